"""The fast path: WebSocket frames built once and written straight to each transport.

Everything that the server sends on a socket goes through its `Outbox`, pings and closes too, so
the order of calls is the order on the wire. Compression must be off for this.
"""

import asyncio
import os
import struct
import time
from collections.abc import Awaitable, Callable, Iterable
from itertools import repeat
from typing import Protocol

from kibitz_protocol.replies import Close

from .. import metrics
from .pacing import Pacer

TEXT, CLOSE, PING, PONG = 0x81, 0x88, 0x89, 0x8A
HIGH_WATER = 32 * 1024
CLOSING_GRACE = 30
"""Seconds that a peer has to read up to its close frame."""
BACKLOG_REST = 0.1
"""Seconds until a summary looks again at a connection that has unsent data."""

# On Windows a socket is no file, and everything is left to the transport.
_write: Callable[[int, bytes], int] = os.write if os.name == "posix" else lambda fd, data: 0
_SHORT, _MEDIUM, _LONG = (struct.Struct(form).pack for form in ("!BB", "!BBH", "!BBQ"))


def frame(body: bytes, kind: int = TEXT) -> bytes:
    size = len(body)
    if size < 126:
        return _SHORT(kind, size) + body
    return (_MEDIUM(kind, 126, size) if size < 65536 else _LONG(kind, 127, size)) + body


def frames(bodies: Iterable[bytes]) -> bytes:
    return b"".join(map(frame, bodies))


PING_FRAME = frame(b"", PING)


class News(Protocol):
    def latest_for(self, outbox: "Outbox") -> tuple[bytes, int] | None:
        """A summary as it is now, and the rows that `outbox` asked for; None if it has left."""


class Outbox:
    """One connection's way out. Sending never waits: a reader too far behind is dropped."""

    __slots__ = (
        "_drain",
        "_fd",
        "_grace",
        "_limit",
        "_owed",
        "_pacer",
        "_preface",
        "_rest",
        "_transport",
        "closed",
        "silence",
    )

    def __init__(
        self, transport: asyncio.Transport, drain: Callable[[], Awaitable[None]], limit: int
    ) -> None:
        transport.set_write_buffer_limits(HIGH_WATER)
        self._transport, self._drain, self._limit = transport, drain, limit
        self._grace: asyncio.TimerHandle | None = None
        self._fd: int = transport.get_extra_info("socket").fileno()
        self._owed: dict[News, bool] = {}
        """Summaries that have changed since they were sent, oldest first, and which are urgent."""
        self._pacer = Pacer()
        self._rest: asyncio.TimerHandle | None = None
        self._preface = b""
        self.closed = False
        self.silence = 0
        """Pings sent since the peer last showed life."""

    def send(self, frames: bytes) -> None:
        if self.closed:
            return
        transport = self._transport
        if transport.is_closing():  # uvloop raises on a write to a lost connection.
            self.closed = True
        elif transport.get_write_buffer_size() > self._limit:
            metrics.drops.labels("too_slow").inc()
            self.close(Close.TOO_SLOW, "You read too slowly. Reconnect and resume.")
        else:
            transport.write(frames)

    def send_with_reply(self, frames: bytes) -> None:
        """Hold a request's own events for one write with its `reply`, which must come at once."""
        self._preface = frames

    def reply(self, body: bytes) -> None:
        frames, self._preface = self._preface + frame(body), b""
        self.send(frames)

    @staticmethod
    def send_to_all(outboxes: "Iterable[Outbox]", frames: bytes) -> None:
        """As `send` to each, but writing to the sockets themselves where nothing is queued."""
        clear = []
        for outbox in outboxes:
            transport = outbox._transport
            # Once a transport is closing, its descriptor may be another connection's.
            if outbox.closed or transport.is_closing() or transport.get_write_buffer_size():
                outbox.send(frames)
            else:
                clear.append(outbox)
        # `map` runs no bytecode between the system calls, which leave the CPU's caches cold.
        writes = map(_write, [outbox._fd for outbox in clear], repeat(frames))
        counts: list[int] = []
        while len(counts) < len(clear):
            try:
                counts += writes
            except OSError:  # Full or lost: the transport will find the same, and deal with it.
                counts.append(0)
        if sum(counts) < len(frames) * len(clear):
            for outbox, count in zip(clear, counts, strict=True):
                if count < len(frames):
                    outbox._transport.write(frames[count:])

    def owe(self, summary: News, *, urgent: bool) -> None:
        """Send a summary when the link is clear and the budget allows, as it is by then."""
        self._owed[summary] = urgent or self._owed.get(summary, False)
        if urgent or self._rest is None:
            self._send_owed()

    def ponged(self) -> bool:
        """Note a pong. True if it answers the ping that followed some summaries."""
        confirmed = self._pacer.confirm(time.monotonic())
        if confirmed:
            self._send_owed()
        return confirmed

    def _send_owed(self) -> None:
        if self._rest:
            self._rest.cancel()
            self._rest = None
        owed, now = self._owed, time.monotonic()
        while owed and not self.closed:
            summary = max(owed, key=owed.__getitem__)
            wait = self._pacer.wait(now, urgent=owed[summary])
            if wait or self._transport.get_write_buffer_size():
                loop = asyncio.get_running_loop()
                self._rest = loop.call_later(wait or BACKLOG_REST, self._send_owed)
                return
            del owed[summary]
            if latest := summary.latest_for(self):
                body, rows = latest
                self.send(frame(body) + PING_FRAME * self._pacer.spend(now, len(body), rows))
        owed.clear()

    def congested(self) -> bool:
        return self._transport.get_write_buffer_size() > HIGH_WATER

    async def drained(self) -> None:
        """Wait until the peer has read its backlog. Only the connection's own task may call it."""
        try:
            await self._drain()
        except ConnectionError:
            self.closed = True
        self.silence = 0

    def close(self, code: int, reason: str = "") -> None:
        """Send nothing more but a close frame, and cut the link if the peer doesn't follow."""
        if not self.closed and not self._transport.is_closing():
            self._transport.write(frame(code.to_bytes(2) + reason.encode(), CLOSE))
        self.closed = True
        if self._grace is None:
            self._grace = asyncio.get_running_loop().call_later(CLOSING_GRACE, self.abort)

    def hang_up(self) -> None:
        """The conversation is over: flush what the peer will take, and let go."""
        self.close(1000)
        self._send_owed()  # With nothing more to send, this stops its timer.
        self._transport.close()
        if self._grace and not self._transport.get_write_buffer_size():
            self._grace.cancel()

    def abort(self) -> None:
        self.closed = True
        # asyncio raises on the abort of a transport that has flushed and closed.
        if self._transport.get_write_buffer_size() or not self._transport.is_closing():
            self._transport.abort()
