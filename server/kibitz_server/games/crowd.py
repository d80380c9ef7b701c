"""The connections that watch one game."""

from kibitz_protocol import codec
from kibitz_protocol.replies import CrowdPush

from ..fanout.outbox import Outbox
from ..fanout.topics import Stream, Summary


class Crowd(Summary):
    """Seats watchers at a game's stream, and tells them how many they are."""

    __slots__ = ("_elsewhere", "_game", "_own", "_stream")

    def __init__(self, game: str, stream: Stream) -> None:
        super().__init__(stream.cursors)
        self._game, self._stream = game, stream
        self._own: set[Outbox] = set()
        self._elsewhere = 0

    @property
    def here(self) -> int:
        """Connections to this server that watch, the player's own aside."""
        return len(self._stream.cursors) - len(self._own)

    @property
    def watchers(self) -> int:
        return self.here + self._elsewhere

    def admit(self, outbox: Outbox, *, own: bool) -> None:
        """Send `outbox` every event from now on."""
        self._stream.cursors[outbox] = self._stream.seq
        if own:
            self._own.add(outbox)
        if self.watchers:
            self.changed()

    def dismiss(self, outbox: Outbox) -> None:
        if self._stream.cursors.pop(outbox, None) is not None and outbox not in self._own:
            self.changed()
        self._own.discard(outbox)

    def count_elsewhere(self, watchers: int) -> None:
        if watchers != self._elsewhere:
            self._elsewhere = watchers
            self.changed()

    def _render(self, outbox: Outbox) -> tuple[bytes, int]:
        return codec.encode(CrowdPush(game=self._game, watchers=self.watchers)), 0
