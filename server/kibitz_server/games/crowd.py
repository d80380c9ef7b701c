"""The connections that watch one game."""

from typing import Protocol

from kibitz_protocol import codec
from kibitz_protocol.replies import CrowdPush

from ..fanout.outbox import Outbox
from ..fanout.topics import Stream, Summary


class Mover(Protocol):
    """Where a game's moves come from: a connection, or a house bot."""

    closed: bool


class Crowd(Summary):
    """Adds watchers to a game's stream. It tells them their number, and if the player is there."""

    __slots__ = ("_attended_elsewhere", "_elsewhere", "_game", "_mover", "_own", "_stream")

    def __init__(self, game: str, stream: Stream) -> None:
        super().__init__(stream.cursors)
        self._game, self._stream = game, stream
        self._own: set[Outbox] = set()
        self._mover: Mover | None = None
        self._elsewhere, self._attended_elsewhere = 0, False

    @property
    def here(self) -> int:
        """Connections to this server that watch, the player's own aside."""
        return len(self._stream.cursors) - len(self._own)

    @property
    def watchers(self) -> int:
        return self.here + self._elsewhere

    @property
    def attended(self) -> bool:
        """Whether its player watches it on this server, or moves in it and is still connected."""
        return bool(self._own or (self._mover and not self._mover.closed))

    @property
    def present(self) -> bool:
        return self.attended or self._attended_elsewhere

    def seat(self, mover: Mover) -> None:
        self._mover = mover

    def admit(self, outbox: Outbox, *, own: bool) -> None:
        """Send `outbox` every event from now on."""
        self._stream.cursors[outbox] = self._stream.seq
        if own:
            self._own.add(outbox)
        if self.watchers:
            self.changed()

    def dismiss(self, outbox: Outbox) -> None:
        watched, own = self._stream.cursors.pop(outbox, None) is not None, outbox in self._own
        self._own.discard(outbox)
        if self._mover is outbox:
            self._mover = None
        if watched and (self.here or not own):
            self.changed()

    def count_elsewhere(self, watchers: int, attended: bool) -> None:
        before = self.watchers, self.present
        self._elsewhere, self._attended_elsewhere = watchers, attended
        if before[0] != self.watchers or (self.here and before[1] != self.present):
            self.changed()

    def _render(self, outbox: Outbox) -> tuple[bytes, int]:
        push = CrowdPush(game=self._game, watchers=self.watchers, present=self.present)
        return codec.encode(push), 0
