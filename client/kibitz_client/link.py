"""A WebSocket that outlives its connections: it reconnects, resumes and sends again."""

import asyncio
import contextlib
import itertools
import random
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import orjson
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from kibitz_protocol import codec
from kibitz_protocol.errors import BadRequest, KibitzError, Unavailable, from_reply
from kibitz_protocol.replies import Close, Error
from kibitz_protocol.requests import Request

from .proxy import proxy_for

T = TypeVar("T")
FIRST_BACKOFF, LAST_BACKOFF = 0.1, 5.0
_CANT_CONNECT = (OSError, TimeoutError, WebSocketException)


class Disconnected(KibitzError):
    """No server answers, or the client is closed. A request that was sent may have taken effect."""

    code = "disconnected"


def unreachable(server: str, cause: BaseException, retry_ms: int | None = None) -> Disconnected:
    if isinstance(cause, InvalidStatus):
        why = f"it answered with HTTP {cause.response.status_code}"
    elif isinstance(cause, ConnectionRefusedError):
        why = "the connection was refused"
    else:
        why = ": ".join(filter(None, [str(cause), str(cause.__cause__ or "")])) or "it timed out"
    if proxy := proxy_for(server):
        shown = f"{proxy.scheme}://{proxy.host_subcomponent}:{proxy.port}"  # With no password.
        problem = f"Can't reach {server} through the proxy {shown} ({why})."
    else:
        problem = f"No Kibitz server answers at {server} ({why}). Start one with: kibitz-server"
    return Disconnected(problem, "unreachable", retry_ms=retry_ms)


async def with_retries(attempt: Callable[[], Awaitable[T]], patience: float | None) -> T:
    """Repeat `attempt` for as long as the server says to try again, up to `patience` seconds."""
    problem: KibitzError = Disconnected("The server hasn't answered in time.", "no_answer")
    try:
        async with asyncio.timeout(patience):
            while True:
                try:
                    return await attempt()
                except KibitzError as error:
                    if error.retry_ms is None:
                        raise
                    gone = isinstance(error, Disconnected)
                    problem = (Disconnected if gone else Unavailable)(error.message, error.reason)
                    problem.params = error.params
                    await asyncio.sleep(error.retry_ms / 1000 * random.uniform(1, 1.25))
    except TimeoutError:
        raise problem from None


@dataclass
class _Pending:
    frame: bytes
    adopt: Callable[[dict[str, Any]], Any]
    answer: asyncio.Future[Any]


class Link:
    """`resume` runs first on each new connection; only its own requests go out until it is done."""

    def __init__(
        self,
        server: str,
        *,
        heartbeat: float,
        patience: float | None,
        resume: Callable[[], Awaitable[None]],
        receive: Callable[[codec.Push], None],
    ) -> None:
        self.server, self.patience = server, patience
        self._heartbeat, self._resume, self._receive = heartbeat, resume, receive
        self._ids = itertools.count(1)
        self._pending: dict[int, _Pending] = {}
        self._outbox: asyncio.Queue[bytes] = asyncio.Queue()
        self._resuming: asyncio.Task[None] | None = None
        self._task: asyncio.Task[None] | None = None
        self._changed = asyncio.Event()
        self._heard = self.connected = False
        self.connections = 0
        """How many connections have been made so far."""
        self.failure: KibitzError | None = None

    async def open(self) -> None:
        try:
            socket = await self._dial()
        except _CANT_CONNECT as error:
            raise unreachable(self.server, error) from None
        self._task = asyncio.create_task(self._run(socket))
        try:
            await with_retries(lambda: self.until(lambda: self.connected), self.patience)
        except BaseException:
            await self.close()
            raise

    async def close(self) -> None:
        self._fail(Disconnected("The client is closed.", "client_closed"))
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait for something that a frame will make true. Raises if the link fails for good."""
        while not condition():
            if self.failure:
                raise self.failure
            await self._changed.wait()

    def wake(self) -> None:
        self._changed.set()
        self._changed.clear()

    async def ask(self, kind: type[Request], adopt: Callable[[Any], T], /, **fields: Any) -> T:
        """Make a request. `adopt` gets the typed reply before any later frame is read."""
        # The server judges the fields, since a later one may accept more than this release does.
        request = kind.model_construct(id=0, **fields)
        resuming = asyncio.current_task() is self._resuming

        async def attempt() -> T:
            if self.failure:
                raise self.failure
            request.id = number = next(self._ids)
            try:
                frame = codec.encode_request(request)
            except TypeError as error:
                raise BadRequest(f"The request can't be written as JSON: {error}.") from None
            answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
            self._pending[number] = _Pending(
                frame, lambda reply: adopt(codec.decode(kind.reply, reply)), answer
            )
            if self.connected or resuming:
                self._outbox.put_nowait(frame)
            try:
                return await answer
            finally:
                del self._pending[number]

        return await with_retries(attempt, None if resuming else self.patience)

    def tell(self, kind: type[Request], **fields: Any) -> None:
        """Make a request that matters only to this connection, without waiting for its reply."""
        if self.connected:
            request = kind.model_construct(id=next(self._ids), **fields)
            self._outbox.put_nowait(codec.encode_request(request))

    async def _dial(self) -> ClientConnection:
        proxy = proxy_for(self.server)
        return await connect(
            f"ws{self.server.removeprefix('http')}/ws",
            proxy=str(proxy) if proxy else None,
            compression=None,
            max_size=None,
            ping_interval=None,
            close_timeout=min(1, self._heartbeat),
        )

    async def _run(self, socket: ClientConnection | None) -> None:
        backoff = FIRST_BACKOFF
        try:
            while not self.failure:
                with contextlib.suppress(*_CANT_CONNECT):
                    if await self._serve(socket or await self._dial()):
                        backoff = FIRST_BACKOFF
                await asyncio.sleep(backoff * random.uniform(0.5, 1))
                socket, backoff = None, min(backoff * 2, LAST_BACKOFF)
        except Exception as error:
            self._fail(Disconnected(f"The server sent what this client can't read: {error}"))

    async def _serve(self, socket: ClientConnection) -> bool:
        """Use one connection until it is lost, and say whether it got as far as resuming."""
        self._outbox = asyncio.Queue()
        self.connections += 1
        work = self._catch_up(), self._write(socket), self._notice_silence(socket)
        jobs = list(map(asyncio.create_task, work))
        try:
            with contextlib.suppress(ConnectionClosed):
                async for frame in socket:
                    self._heard = True
                    self._read(orjson.loads(frame))
            if socket.close_code == Close.TOO_BIG and self._pending:
                largest = max(self._pending.values(), key=lambda pending: len(pending.frame))
                self._refuse(largest, BadRequest("The request is too big for this server."))
            return self.connected
        finally:
            self.connected = False
            self.wake()
            for job in jobs:
                job.cancel()
            await asyncio.wait(jobs)
            await socket.close()

    async def _write(self, socket: ClientConnection) -> None:
        with contextlib.suppress(ConnectionClosed):
            while True:
                await socket.send(await self._outbox.get(), text=True)

    async def _notice_silence(self, socket: ClientConnection) -> None:
        """Any frame counts as an answer, since a pong may queue behind a long replay."""
        with contextlib.suppress(ConnectionClosed):
            while True:
                await asyncio.sleep(self._heartbeat)
                self._heard = False
                try:
                    async with asyncio.timeout(self._heartbeat):
                        await (await socket.ping())
                except TimeoutError:
                    if not self._heard:
                        socket.transport.abort()

    async def _catch_up(self) -> None:
        self._resuming = asyncio.current_task()
        try:
            await self._resume()
        except KibitzError as error:
            self._fail(error)
            return
        for pending in self._pending.values():
            if not pending.answer.done():
                self._outbox.put_nowait(pending.frame)
        self.connected = True
        self.wake()

    def _read(self, fields: dict[str, Any]) -> None:
        if fields["type"] not in ("ok", "error"):
            if (push := codec.decode_push(fields)) is not None:
                self._receive(push)
        elif (pending := self._pending.get(fields["id"])) and not pending.answer.done():
            if fields["type"] == "ok":
                pending.answer.set_result(pending.adopt(fields))
            else:
                self._refuse(pending, from_reply(codec.decode(Error, fields)))
        self.wake()

    def _refuse(self, pending: _Pending, error: KibitzError) -> None:
        if not pending.answer.done():
            pending.answer.set_exception(error)

    def _fail(self, error: KibitzError) -> None:
        self.failure = self.failure or error
        for pending in self._pending.values():
            self._refuse(pending, error)
        self.wake()
