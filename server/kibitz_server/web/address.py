"""The address at which other people can reach the site."""

import socket
from ipaddress import ip_address

from aiohttp import web

from ..settings import Settings, origin

ADDED_BY_PROXIES = ("X-Forwarded-For", "Forwarded", "X-Real-IP")
_EVERY_ADDRESS = ("all", "0.0.0.0", "::", "")


def on_local_network(settings: Settings, port: int) -> str | None:
    """This machine's address for phones in the room, if it listens there with no proxy in front."""
    if settings.host not in _EVERY_ADDRESS or settings.proxies:
        return None
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            # Connecting a UDP socket sends nothing. It only has the system choose a route.
            probe.connect(("192.0.2.1", 9))
        except OSError:
            return None
        return f"http://{probe.getsockname()[0]}:{port}"


def for_links(request: web.Request, settings: Settings) -> str | None:
    """What links should begin with, or None if the address that the request came by will do."""
    if settings.public_url:
        return settings.public_url
    direct = not any(name in request.headers for name in ADDED_BY_PROXIES)
    if direct and _is_this_machine(request.remote) and request.transport:
        host = request.host.rpartition(":")[0].strip("[]") or request.host
        if host == "localhost" or _is_this_machine(host):
            return on_local_network(settings, request.transport.get_extra_info("sockname")[1])
    return None


def link_to(path: str, request: web.Request, settings: Settings) -> str:
    """For where the server itself must write a link. A browser's page knows its own address."""
    secure = settings.proxies and request.headers.get("X-Forwarded-Proto") == "https"
    came_by = origin(f"{'https' if secure else 'http'}://{request.host}")
    return (for_links(request, settings) or came_by) + path


def _is_this_machine(host: str | None) -> bool:
    try:
        address = ip_address(host or "")
    except ValueError:
        return False
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback or address.is_unspecified
