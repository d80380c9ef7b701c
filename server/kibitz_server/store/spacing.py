"""When to begin the next commit of moves. Pure: times are arguments, in seconds."""

from collections.abc import Iterable
from math import inf

GAP = 0.010
"""Seconds. A longer gap saves more CPU time, and a busy server's moves wait up to this long."""
BUSY_GAMES, WINDOW = 64, 0.25
"""A server is busy while so many different games move in each such stretch of time."""


class Spacing:
    """Leaves a gap between the starts of commits while the server is busy, and otherwise none.

    A commit costs more than the move in it, and at a person's pace few moves arrive during one.
    Games are counted, and not moves, so that a few fast programs make nobody wait.
    """

    def __init__(self) -> None:
        self._games: set[str] = set()
        self._window_began = self._commit_began = self._busy_until = -inf

    def wait(self, now: float) -> float:
        """How long until the next commit may begin."""
        return max(0, self._commit_began + GAP - now) if now < self._busy_until else 0

    def began(self, now: float, games: Iterable[str]) -> None:
        self._commit_began = now
        if now - self._window_began > WINDOW:
            self._games, self._window_began = set(), now
        self._games.update(games)
        if len(self._games) >= BUSY_GAMES:
            self._busy_until = now + 2 * WINDOW
