"""The proxy that the environment names, read once for the socket and for HTTP alike."""

from urllib.parse import unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

from yarl import URL

from kibitz_protocol.errors import BadRequest

from .address import is_local

_PORTS = {"http": 80, "https": 443} | dict.fromkeys(
    ("socks4", "socks4a", "socks5", "socks5h"), 1080
)


def proxy_for(server: str) -> URL | None:
    """Raises BadRequest if the setting can't be read, without repeating it."""
    if is_local(server) or proxy_bypass(urlsplit(server).netloc):
        return None
    secure, settings = server.startswith("https"), getproxies()
    for name in (
        ("wss", "socks", "https", "all") if secure else ("ws", "socks", "https", "http", "all")
    ):
        if name in settings:
            try:
                return _read(settings[name].strip(), socks=name == "socks")
            except (KeyError, ValueError):
                raise BadRequest(
                    f"The proxy in {name}_proxy isn't an address such as http://host:3128 or "
                    "socks5://host:1080."
                ) from None
    return None


def _read(setting: str, *, socks: bool) -> URL:
    scheme, rest = setting.split("://", 1) if "://" in setting else ("http", setting)
    scheme = scheme.lower()
    if scheme == "socks" or (socks and scheme == "http"):  # As a system's own settings say it.
        scheme = "socks5h"
    secret, _, place = rest.rpartition("@")  # A password may hold anything, unescaped.
    parts, usual_port = urlsplit(f"//{place}"), _PORTS[scheme]
    if not (host := (parts.hostname or "").encode("idna").decode()):
        raise ValueError
    user, _, password = map(unquote, secret.partition(":"))
    proxy = URL.build(scheme=scheme, host=host, port=parts.port or usual_port)
    return proxy.with_user(user).with_password(password) if secret else proxy
