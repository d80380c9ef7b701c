"""A server's address, from the ways that people write one."""

import ipaddress
from urllib.parse import urlsplit

from kibitz_protocol.errors import BadRequest
from kibitz_protocol.notation import quote

DEFAULT_SERVER = "http://127.0.0.1:8000"
_SCHEMES = {"http": "http", "ws": "http", "https": "https", "wss": "https"}


def origin(server: str) -> str:
    """`http://host:port` from `host:port`, a socket's URL or a link to any page."""
    text = server.strip()
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        scheme, host, port = _SCHEMES[parts.scheme], parts.hostname, parts.port
        if not host or " " in host:
            raise ValueError
        host.encode("idna")
    except (KeyError, ValueError):
        raise BadRequest(f"{quote(server)} isn't an address such as {DEFAULT_SERVER}.") from None
    suffix = "" if port in (None, 443 if scheme == "https" else 80) else f":{port}"
    return f"{scheme}://{f'[{host}]' if ':' in host else host}{suffix}"


def is_local(server: str) -> bool:
    """Whether the server is on this machine, where no proxy of the environment can reach it."""
    host = urlsplit(server).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
