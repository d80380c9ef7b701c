"""TCP connections that aren't WebSockets: how many there may be, and how long they may idle."""

import asyncio
import contextlib
import socket
import time
from collections import OrderedDict
from typing import Any, cast

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from kibitz_protocol.errors import BadRequest

from .. import metrics
from ..settings import Settings
from .api import refusal_response
from .limits import network

SEND_BUFFER = 64 * 1024
"""Left to itself, the kernel hides megabytes of a slow reader's backlog."""
PROXY_IDLE_SECONDS = 650
"""Longer than proxies keep an idle connection: closing one as it is reused would cause a 502."""
LINGER_SECONDS, LINGERING = 2, 64


class HttpConnection(web.RequestHandler):
    """aiohttp's protocol for one connection, which reports to `HttpConnections`."""

    def __init__(self, server: web.Server, connections: "HttpConnections") -> None:
        super().__init__(
            server,
            loop=asyncio.get_running_loop(),
            access_log=None,  # type: ignore[arg-type]
            auto_decompress=False,
        )
        self.connections = connections
        self.address = ""
        self.moved_at = 0.0
        self.served = self.working = self._cut_short = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # aiohttp forgets its transport on closing it, while the close still waits for the reader.
        self.wire = cast(asyncio.Transport, transport)
        with contextlib.suppress(OSError):
            link = transport.get_extra_info("socket")
            link.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
        self.address = network((transport.get_extra_info("peername") or ("",))[0])
        self.connections.enter(self)

    def connection_lost(self, exc: BaseException | None) -> None:
        self.connections.leave(self, linger=self._cut_short and exc is None)
        super().connection_lost(exc)

    def resume_writing(self) -> None:
        super().resume_writing()
        self.connections.touch(self)

    def close(self) -> None:
        """aiohttp stops reading here, such as at a frame that is too big."""
        self._cut_short = True
        super().close()

    def handle_error(
        self,
        request: web.BaseRequest,
        status: int = 500,
        exc: BaseException | None = None,
        message: str | None = None,
    ) -> web.StreamResponse:
        """What failed before any route saw it. aiohttp would log the line, token and all."""
        refusal = BadRequest(
            "The request isn't valid HTTP, or a line of it is too long.", "not_http"
        )
        response = refusal_response(refusal, refusal.status)
        response.force_close()
        self._cut_short = True
        return response

    def log_exception(self, *args: Any, **kw: Any) -> None:
        if not isinstance(kw.get("exc_info"), HttpProcessingError | web.RequestPayloadError):
            super().log_exception(*args, **kw)


class HttpConnections:
    """Over a limit, the connection that has been idle for longest makes way for the new one.

    Refusing the new one would let whoever opens connections and sends nothing shut others out.
    """

    def __init__(self, server: web.Server, settings: Settings, descriptors: int) -> None:
        self._server, self._settings, self._descriptors = server, settings, descriptors
        self._open = 0
        self._plain: OrderedDict[HttpConnection, None] = OrderedDict()
        self._from: dict[str, dict[HttpConnection, None]] = {}
        self._lingering: set[asyncio.Task[None]] = set()

    def new_protocol(self) -> HttpConnection:
        return HttpConnection(self._server, self)

    def enter(self, link: HttpConnection) -> None:
        settings = self._settings
        self._open += 1
        neighbours = self._from.get(link.address, {})
        # Behind a proxy every connection has the proxy's address.
        by_address = settings.rate_limits and not settings.proxies
        if by_address and len(neighbours) >= settings.max_address_connections:
            self._drop(next(iter(neighbours)), "crowded_out")
        elif self._plain and (
            len(self._plain) >= settings.max_connections or self._open > self._descriptors
        ):
            self._drop(next(iter(self._plain)), "crowded_out")
        self._add(link)

    def touch(self, link: HttpConnection) -> None:
        """Note that the peer has just sent a request, or read more of an answer."""
        if self.release(link):
            self._add(link)

    def release(self, link: HttpConnection) -> bool:
        """Stop applying these limits to a connection. False if that had stopped already."""
        if link not in self._plain:
            return False
        del self._plain[link], self._from[link.address][link]
        if not self._from[link.address]:
            del self._from[link.address]
        return True

    def leave(self, link: HttpConnection, *, linger: bool) -> None:
        self._open -= 1
        self.release(link)
        if linger and len(self._lingering) < LINGERING:
            with contextlib.suppress(OSError):
                task = asyncio.create_task(_drain_input(link.wire.get_extra_info("socket").dup()))
                self._lingering.add(task)
                task.add_done_callback(self._lingering.discard)

    async def sweep(self) -> float:
        """Drop those that have kept the server waiting for too long."""
        now, patience = time.monotonic(), self._settings.handshake_ms / 1000
        for link in list(self._plain):
            if (idle := now - link.moved_at) < patience:
                break
            if link.wire.get_write_buffer_size():
                self._drop(link, "stalled")
            elif link.working:
                self.touch(link)
            elif not link.served:
                self._drop(link, "no_request")
            elif idle > PROXY_IDLE_SECONDS or not self._settings.proxies:
                link.wire.close()
        return min(1, patience / 4) if self._plain else patience

    async def close(self) -> None:
        for link in list(self._plain):
            link.wire.abort()
        await asyncio.sleep(0)
        for task in self._lingering:
            task.cancel()

    def _add(self, link: HttpConnection) -> None:
        link.moved_at = time.monotonic()
        self._plain[link] = self._from.setdefault(link.address, {})[link] = None

    def _drop(self, link: HttpConnection, reason: str) -> None:
        metrics.drops.labels(reason).inc()
        self.release(link)
        link.wire.abort()


async def _drain_input(peer: socket.socket) -> None:
    """Closing with input unread resets the connection, and the peer would never learn why."""
    with peer, contextlib.suppress(OSError):
        peer.setblocking(False)
        peer.shutdown(socket.SHUT_WR)
        async with asyncio.timeout(LINGER_SECONDS):
            while True:
                await asyncio.sleep(0)  # A read that finds data gives nobody else a turn.
                if not await asyncio.get_running_loop().sock_recv(peer, 2**18):
                    return


@web.middleware
async def note_activity(request: web.Request, handler: Handler) -> web.StreamResponse:
    """The time that the server takes over a request doesn't count against its sender."""
    link = cast(HttpConnection, request.protocol)
    link.served = link.working = True
    link.connections.touch(link)
    try:
        return await handler(request)
    finally:
        link.working = False
        link.connections.touch(link)


def upgraded(request: web.Request) -> None:
    """From here on the connection has a WebSocket's limits."""
    link = cast(HttpConnection, request.protocol)
    link.connections.release(link)
