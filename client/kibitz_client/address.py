"""A server's address, from the ways that people write one."""

import ipaddress
from urllib.parse import urlsplit

from kibitz_protocol.errors import BadRequest
from kibitz_protocol.notation import quote

DEFAULT_SERVER = "http://127.0.0.1:8000"
_SCHEMES = {"http": "http", "ws": "http", "https": "https", "wss": "https"}
_FIRST_SEGMENTS = (
    "game beat race tournament daily ratings player tv me ws api static healthz metrics index.html"
)
"""The first segment of every path that a server answers."""
_OPENERS, _CLOSERS = "<(\"'`“‘«*", ">)\"'`”’»*.,;:!?…"


def pasted(text: str) -> str:
    """A link or an id without the marks of the sentence that it was copied from."""
    return text.strip().lstrip(_OPENERS).rstrip(_CLOSERS + "/").strip()


def origin(server: str) -> str:
    """`http://host:port` from `host:port`, a socket's URL or a link to any page."""
    text = pasted(server)
    try:
        parts = urlsplit(text if ":/" in server else f"http://{text}")
        scheme, host, port = _SCHEMES[parts.scheme], parts.hostname, parts.port
        if not host or " " in host:
            raise ValueError
        host.encode("idna")
    except (KeyError, ValueError):
        raise BadRequest(f"{quote(server)} isn't an address such as {DEFAULT_SERVER}.") from None
    suffix = "" if port in (None, 443 if scheme == "https" else 80) else f":{port}"
    root = f"{scheme}://{f'[{host}]' if ':' in host else host}{suffix}"
    if (first := parts.path.strip("/").partition("/")[0]) and first not in _FIRST_SEGMENTS.split():
        raise BadRequest(
            f"Kibitz can't live under a path such as {quote(f'/{first}/')}. "
            f"It needs a host or port of its own, as in {root}"
        )
    return root


def is_local(server: str) -> bool:
    """Whether the server is on this machine, where no proxy of the environment can reach it."""
    host = urlsplit(server).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified
