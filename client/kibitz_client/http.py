"""The server's HTTP routes."""

import ssl
from typing import TYPE_CHECKING
from urllib.parse import quote, urlencode

import orjson
from yarl import URL

from kibitz_protocol import codec
from kibitz_protocol.errors import Unavailable, from_reply
from kibitz_protocol.replies import Error

from .link import Disconnected, unreachable, with_retries
from .proxy import proxy_for

if TYPE_CHECKING:
    from aiohttp import BaseConnector

TIMEOUT = 30


def route(*steps: str, **query: object) -> str:
    """A path under /api, with the parameters that aren't None."""
    given = {name: str(value).lower() for name, value in query.items() if value is not None}
    path = "/".join(quote(step, safe="", errors="replace") for step in steps)
    return f"/api/{path}" + (f"?{urlencode(given)}" if given else "")


async def get(
    server: str, path: str, token: str | None, patience: float | None, *, known: bool = False
) -> bytes:
    """The body at `path`. Raises the server's refusal, or Disconnected.

    A server that is `known` to have been there is waited for, as it may be restarting.
    """
    retry_ms = 500 if known else None
    return await with_retries(lambda: _fetch(server, path, token, retry_ms), patience)


async def _fetch(server: str, path: str, token: str | None, retry_ms: int | None) -> bytes:
    import aiohttp  # It is slow to import, and many a command needs only the socket.

    proxy = proxy_for(server)
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    timeout = aiohttp.ClientTimeout(connect=TIMEOUT, sock_read=TIMEOUT)
    try:
        async with (
            aiohttp.ClientSession(connector=_tunnel(proxy) if proxy else None) as session,
            session.get(server + path, headers=headers, timeout=timeout) as response,
        ):
            body = await response.read()
    except Exception as error:  # A proxy's failures share no base class.
        cause = error.os_error if isinstance(error, aiohttp.ClientConnectorError) else error
        raise unreachable(server, cause, retry_ms) from None
    if response.status == 202:
        raise Unavailable("The server is still working that out. Try again.", retry_ms=1000)
    if response.ok:
        return body
    try:
        reply = codec.decode(Error, orjson.loads(body))
    except ValueError:  # A gateway's own page.
        wait = retry_ms if response.status in (502, 503, 504) else None
        raise Disconnected(
            f"{server} answered with HTTP {response.status}.", retry_ms=wait
        ) from None
    raise from_reply(reply)


def _tunnel(proxy: URL) -> "BaseConnector":
    """HTTP is tunnelled as the socket is, so any proxy that carries the socket carries it too."""
    from aiohttp_socks import ProxyConnector, ProxyType

    return ProxyConnector(
        proxy_type=ProxyType[proxy.scheme.rstrip("ahs").upper()],
        host=str(proxy.raw_host),
        port=proxy.port or 0,
        username=proxy.user,
        password=proxy.password,
        rdns=proxy.scheme in ("socks4a", "socks5h"),
        proxy_ssl=ssl.create_default_context() if proxy.scheme == "https" else None,
    )
