"""The server's HTTP routes."""

import ssl
from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from typing import TYPE_CHECKING, NoReturn
from urllib.parse import quote, urlencode

import orjson
from yarl import URL

from kibitz_protocol import codec
from kibitz_protocol.errors import Unavailable, from_reply
from kibitz_protocol.replies import Error

from .link import Disconnected, unreachable, with_retries
from .proxy import proxy_for

if TYPE_CHECKING:
    from aiohttp import BaseConnector, ClientResponse

TIMEOUT = 30
LONGEST_LINE = 2**20
"""Bytes. The moves of the longest game take about a tenth of this."""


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


async def pieces(
    server: str, path: str, token: str | None, patience: float | None, *, lines: bool = False
) -> AsyncGenerator[bytes, None]:
    """The body at `path` as it arrives, or its `lines`. Raises Disconnected if it is cut short."""
    async with AsyncExitStack() as stack:
        response = await with_retries(
            lambda: stack.enter_async_context(_opened(server, path, token, 500)), patience
        )
        with _as_unreachable(server, None):
            async for piece in response.content if lines else response.content.iter_any():
                yield piece


async def _fetch(server: str, path: str, token: str | None, retry_ms: int | None) -> bytes:
    async with _opened(server, path, token, retry_ms) as response:
        with _as_unreachable(server, retry_ms):
            return await response.read()


@asynccontextmanager
async def _opened(
    server: str, path: str, token: str | None, retry_ms: int | None
) -> AsyncIterator["ClientResponse"]:
    """A successful answer, whose body is still to be read."""
    import aiohttp  # It is slow to import, and many a command needs only the socket.

    proxy = proxy_for(server)
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    timeout = aiohttp.ClientTimeout(connect=TIMEOUT, sock_read=TIMEOUT)
    async with AsyncExitStack() as stack:
        with _as_unreachable(server, retry_ms):
            session = aiohttp.ClientSession(
                connector=_tunnel(proxy) if proxy else None, read_bufsize=LONGEST_LINE
            )
            await stack.enter_async_context(session)
            request = session.get(server + path, headers=headers, timeout=timeout)
            response = await stack.enter_async_context(request)
            refusal = None if response.ok else await response.read()
        if response.status == 202:
            raise Unavailable("The server is still working that out. Try again.", retry_ms=1000)
        if refusal is not None:
            _raise_refusal(server, response.status, refusal, retry_ms)
        yield response


@contextmanager
def _as_unreachable(server: str, retry_ms: int | None) -> Iterator[None]:
    from aiohttp import ClientConnectorError

    try:
        yield
    except Exception as error:  # A proxy's failures share no base class.
        cause = error.os_error if isinstance(error, ClientConnectorError) else error
        raise unreachable(server, cause, retry_ms) from None


def _raise_refusal(server: str, status: int, body: bytes, retry_ms: int | None) -> NoReturn:
    try:
        reply = codec.decode(Error, orjson.loads(body))
    except ValueError:  # A gateway's own page.
        wait = retry_ms if status in (502, 503, 504) else None
        raise Disconnected(f"{server} answered with HTTP {status}.", retry_ms=wait) from None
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
