"""How fast a game was played: when it made progress, and whether too fast for a person. Pure."""

from typing import NamedTuple

FASTEST_PERSON = 6
"""Moves a second."""


class Pace(NamedTuple):
    """`moves` leaves out those that need no thought: one that sends a card home, and a finish."""

    moves: int = 0
    reached_ms: tuple[int, ...] = ()
    """When each degree of progress, from 0, was first reached."""

    def after(self, *, counts: bool, progress: int, elapsed_ms: int) -> "Pace":
        new = progress + 1 - len(self.reached_ms)
        return Pace(self.moves + counts, self.reached_ms + (elapsed_ms,) * new)

    def per_move(self, elapsed_ms: int) -> float | None:
        return elapsed_ms / self.moves if self.moves else None

    def hasty(self, elapsed_ms: int) -> bool:
        return self.moves * 1000 > FASTEST_PERSON * elapsed_ms
