"""What a game can redo, and which of its moves were redone. Both follow from its log. Pure."""

from collections.abc import Sequence
from sys import intern
from typing import NamedTuple

import orjson

from kibitz_protocol.events import redo_after


class Redos(NamedTuple):
    """The memory budget doesn't count this, since each of its moves has left the game's `Play`."""

    moves: Sequence[str] = ()
    """The game's `redo`."""
    played: int = 0
    """A bit for each event, which is set if it played the next of those. It tells a retry."""

    def after(self, seq: int, kind: str, move: str | None) -> "Redos":
        moves, played = self
        if not moves and kind != "undone":
            return self
        if kind == "moved" and move == moves[0]:
            played |= 1 << seq
        return Redos(redo_after(moves, kind, move and intern(move)), played)

    def after_stored(self, body: bytes) -> "Redos":
        if not self.moves and b'"undone"' not in body:  # Nearly all need no parsing.
            return self
        event = orjson.loads(body)
        return self.after(event["seq"], event["kind"], event.get("move"))

    def played_at(self, seq: int) -> bool:
        return bool(self.played >> seq & 1)
