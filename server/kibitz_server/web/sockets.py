"""The WebSockets: letting them in, answering each request in turn, pinging and parting."""

import asyncio
import contextlib
from typing import Any, cast

import structlog
from aiohttp import WSMsgType, web

from kibitz_protocol import codec, requests
from kibitz_protocol.errors import BadRequest, KibitzError, server_fault, to_reply
from kibitz_protocol.replies import Close

from .. import metrics
from ..fanout.outbox import PING_FRAME, PONG, Outbox, frame
from ..games.cache import supplied
from ..services import Services
from ..tasks import as_value
from .handlers import HANDLERS, cost
from .limits import Limiter
from .session import Session

PING_ROUNDS = 10
"""A crowd is pinged a part at a time."""
MISSED_PINGS = 2
REQUESTS_IN_A_ROW = 16
"""Requests answered from one connection's buffer before others get a turn."""
_DEALING = {kind for kind in HANDLERS if issubclass(kind, requests.Dealing)}
"""A set of types, since pydantic's `isinstance` is too slow to call for every move."""
log = structlog.get_logger()


class _Socket(web.WebSocketResponse):
    link: asyncio.Transport | None = None

    async def close(self, **how: Any) -> bool:
        # aiohttp keeps the error of writing to a closed link, and its traceback makes a cycle
        # that holds all the connection's memory until a full collection.
        return not (self.link and self.link.is_closing()) and await super().close(**how)


class Sockets:
    def __init__(self, services: Services, limiter: Limiter, capacity: int) -> None:
        self._settings, self._limiter, self._capacity = services.settings, limiter, capacity
        self._new_session = services.supply(Session)
        self._handlers = {kind: services.supply(handler) for kind, handler in HANDLERS.items()}
        self._rounds: list[set[Session]] = [set() for _ in range(PING_ROUNDS)]
        self.count = self._admitted = self._round = 0
        self._closing = False
        self._empty = asyncio.Event()

    def _sessions(self) -> list[Session]:
        return [session for group in self._rounds for session in group]

    async def handle(self, request: web.Request) -> web.WebSocketResponse:
        settings = self._settings
        # aiohttp's heartbeat stays off: it skips the pings of a peer that keeps sending.
        ws = _Socket(
            compress=False,
            autoping=False,
            autoclose=False,
            timeout=1,
            max_msg_size=settings.max_frame_bytes + 1,
        )
        writer, transport = await ws.prepare(request), request.transport
        ws.link = transport
        if transport is None or transport.is_closing():
            return ws
        address = self._limiter.address(request)
        if self._closing:
            await ws.close(code=Close.RESTARTING)
        elif self.count >= self._capacity or not self._limiter.connect(address):
            metrics.drops.labels("full").inc()
            whose = b"This server" if self.count >= self._capacity else b"Your address"
            await ws.close(code=Close.FULL, message=whose + b" has too many connections.")
        else:
            outbox = Outbox(transport, writer.drain, settings.max_backlog_bytes)
            session = self._new_session(self._limiter, outbox, address)
            group = self._enter(session)
            try:
                # As a task of its own, it isn't resumed through every middleware at each frame.
                await asyncio.create_task(self._serve_requests(ws, session))
            finally:
                self._exit(session, group)
        return ws

    def _enter(self, session: Session) -> set[Session]:
        self.count, self._admitted = self.count + 1, self._admitted + 1
        metrics.connections.inc()
        group = self._rounds[self._admitted % PING_ROUNDS]
        group.add(session)
        return group

    def _exit(self, session: Session, group: set[Session]) -> None:
        session.leave()
        session.outbox.hang_up()
        group.remove(session)
        self._limiter.disconnect(session.address)
        self.count -= 1
        metrics.connections.dec()
        if self._closing and not self.count:
            self._empty.set()

    async def _serve_requests(self, ws: web.WebSocketResponse, session: Session) -> None:
        outbox, heard = session.outbox, 0
        while True:
            kind, data, _ = await ws.receive()
            outbox.silence = 0
            if kind is WSMsgType.TEXT or kind is WSMsgType.BINARY:
                if not outbox.closed:
                    session.busy = True
                    outbox.reply(await self._answer(session, data))
                    session.busy = False
                    if self._closing:
                        outbox.close(Close.RESTARTING)
            elif kind is WSMsgType.PING:
                session.count_flood()
                outbox.send(frame(bytes(data), PONG))
            elif kind is WSMsgType.PONG:
                if not outbox.ponged():
                    session.count_flood()
            else:
                return
            if session.pause:
                await asyncio.sleep(session.pause)
                session.pause = 0
            heard += 1
            if outbox.congested() and not outbox.closed:
                await outbox.drained()
            elif heard % REQUESTS_IN_A_ROW == 0:
                await asyncio.sleep(0)

    async def _answer(self, session: Session, data: str | bytes) -> bytes:
        request_id = None
        try:
            try:
                request = codec.decode_request(data, self._settings.max_nesting)
                request_id = request.id
                if type(request) in _DEALING:
                    # A wrong variant or deal comes before every other refusal.
                    supplied(cast(requests.Dealing, request))
            except BadRequest as error:
                if request_id is None:
                    request_id = error.request_id
                session.spend(1)
                raise
            session.spend(cost(request))
            reply = codec.encode(await self._handlers[type(request)](session, request))
            session.note_outcome(request.id, failed=False)
            return reply
        except KibitzError as error:
            refusal = as_value(error)
        except Exception:
            log.exception("request failed")
            refusal = server_fault()
        metrics.refusals.labels(refusal.code).inc()
        if request_id is not None:
            session.note_outcome(request_id, failed=True)
        return codec.encode(to_reply(refusal, request_id))

    async def ping(self) -> float:
        """Ping the next part of the crowd, and drop those in it that have stopped answering."""
        self._round = (self._round + 1) % PING_ROUNDS
        for session in self._rounds[self._round]:
            outbox = session.outbox
            # A request that is slow on our side keeps the peer's pongs unread.
            if session.busy and not outbox.congested():
                outbox.silence = 0
            if outbox.silence >= MISSED_PINGS and not outbox.closed:
                metrics.drops.labels("silent").inc()
                outbox.abort()
            outbox.silence += 1
            outbox.send(PING_FRAME)
        return self._settings.ping_ms / 1000 / PING_ROUNDS

    async def close(self, patience: float) -> None:
        """Let each request in hand finish, and close every socket with 1012."""
        self._closing = True
        for session in self._sessions():
            if not session.busy or session.outbox.congested():
                for loaded in session.watched_games():
                    loaded.stream.catch_up(session.outbox)
                session.outbox.close(Close.RESTARTING)
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(patience):
                while self.count:
                    await self._empty.wait()
        for session in self._sessions():
            session.outbox.close(Close.RESTARTING)
        await asyncio.sleep(0.01)  # uvloop writes at the end of a turn.
        for session in self._sessions():
            session.outbox.abort()
