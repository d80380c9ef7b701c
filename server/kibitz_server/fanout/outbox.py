"""The fast path: WebSocket frames built once and written straight to each transport.

Everything that the server sends on a socket goes through its `Outbox`, pings and closes too, so
the order of calls is the order on the wire. Compression must be off for this.
"""

import asyncio
import struct
from collections.abc import Awaitable, Callable

from kibitz_protocol.replies import Close

from .. import metrics

TEXT, CLOSE, PING, PONG = 0x81, 0x88, 0x89, 0x8A
HIGH_WATER = 32 * 1024
CLOSING_GRACE = 30
"""Seconds that a peer has to read up to its close frame."""

_SHORT, _MEDIUM, _LONG = (struct.Struct(form).pack for form in ("!BB", "!BBH", "!BBQ"))


def frame(body: bytes, kind: int = TEXT) -> bytes:
    size = len(body)
    if size < 126:
        return _SHORT(kind, size) + body
    return (_MEDIUM(kind, 126, size) if size < 65536 else _LONG(kind, 127, size)) + body


class Outbox:
    """One connection's way out. Sending never waits: a reader too far behind is dropped."""

    __slots__ = ("_drain", "_grace", "_limit", "_transport", "closed", "silence")

    def __init__(
        self, transport: asyncio.Transport, drain: Callable[[], Awaitable[None]], limit: int
    ) -> None:
        transport.set_write_buffer_limits(HIGH_WATER)
        self._transport, self._drain, self._limit = transport, drain, limit
        self._grace: asyncio.TimerHandle | None = None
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

    def congested(self) -> bool:
        return self._transport.get_write_buffer_size() > HIGH_WATER

    async def drained(self) -> None:
        """Wait for a reader who asked for much. Only that connection's own task may."""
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
        self._transport.close()
        if self._grace and not self._transport.get_write_buffer_size():
            self._grace.cancel()

    def abort(self) -> None:
        self.closed = True
        self._transport.abort()
