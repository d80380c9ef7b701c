"""Which pages may open a socket or read the API, and who may read the metrics."""

import secrets
from ipaddress import ip_address

from aiohttp import web

from kibitz_protocol.errors import Forbidden

from ..ids import digest
from ..settings import ANY_SITE, Settings, origin
from .address import ADDED_BY_PROXIES


def check_origin(request: web.Request, settings: Settings) -> None:
    """Refuse another site's page. A program sends no `Origin`, and our own page's is the site's
    public address, or matches `Host`.

    A proxy that changes `Host` may keep the first in `X-Forwarded-Host`, which no page can set.
    """
    if "Origin" not in request.headers or ANY_SITE in (allowed := settings.origins.split()):
        return
    site = origin(request.headers["Origin"])
    hosts = request.host, *request.headers.get("X-Forwarded-Host", "").split(",")
    own = (origin(f"{site.partition(':')[0]}://{host.strip()}") for host in hosts)
    if not site or site not in (*own, *allowed, settings.public_url):
        raise Forbidden(
            "This server takes no sockets from that site's pages. Its operator can name the site"
            " in KIBITZ_ORIGINS.",
            "origin_not_allowed",
        )


def may_read_metrics(request: web.Request, token: str | None) -> bool:
    """True with the token, or from a private address that doesn't come through a proxy."""
    scheme, _, borne = request.headers.get("Authorization", "").partition(" ")
    if token and secrets.compare_digest(digest(borne.strip()), digest(token)):
        return scheme.lower() == "bearer"
    if not request.remote or any(name in request.headers for name in ADDED_BY_PROXIES):
        return False
    peer = ip_address(request.remote)
    return (getattr(peer, "ipv4_mapped", None) or peer).is_private


def cors_headers(request: web.Request, allowed: str) -> dict[str, str]:
    """What lets an allowed site's page read an answer of the API, if the request has no token."""
    sites = allowed.split()
    reads_api = request.method in ("GET", "HEAD") and request.path.startswith("/api/")
    if not (sites and reads_api) or "Authorization" in request.headers:
        return {}
    site = ANY_SITE if ANY_SITE in sites else origin(request.headers.get("Origin", ""))
    if site not in sites:
        return {"Vary": "Origin"}
    exposed = "Retry-After, Content-Disposition"
    return {
        "Vary": "Origin",
        "Access-Control-Allow-Origin": site,
        "Access-Control-Expose-Headers": exposed,
    }
