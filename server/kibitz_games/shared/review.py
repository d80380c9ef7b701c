"""Where a game was lost. Winnable positions all come before lost ones, so it is a bisection."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from .cards import Cards
from .play import Play
from .rules import Position, Rules
from .search import Failure, Spent

Judge = Callable[[Position, Spent], list[str] | Failure]

LOOKS = (1500, 20_000)
"""Positions for one search: in a first bisection, and in a second through what that left open."""
BUDGET = 80_000
"""Positions after which no search begins."""


def standing(
    rules: Rules, deal: Cards, actions: Sequence[str | None]
) -> tuple[list[str], list[Play]]:
    """The moves that stand, where an action of None is an undo, and the play before and after each.

    A play knows the cards that had been seen when the move that follows it was last made.
    """
    moves, plays = list[str](), [Play.dealt(rules, deal)]
    for move in actions:
        if move is None:
            moves.pop()
            plays[-1] = plays.pop().undone()[1]
        else:
            moves.append(move)
            plays.append(plays[-1].moved(move))
    return moves, plays


class Bisection:
    """A win is proved after `won_at` moves, by `line`, and a loss after `lost_at`.

    Until then they lie just outside the game: at -1, and one past its last move.
    """

    def __init__(self, judge: Judge, positions: Sequence[Position], moves: Sequence[str]) -> None:
        self._judge, self._positions, self._moves = judge, positions, moves
        self.won_at, self.lost_at = -1, len(positions)
        self.line: list[str] | None = None
        self._expanded = 0

    def note_win(self, at: int, line: list[str]) -> None:
        """Note that `line` wins after `at` moves, and so after each move that followed it."""
        kept = sum(takewhile(bool, map(str.__eq__, line, self._moves[at:])))
        self.won_at, self.line = at + kept, line[kept:]

    def run(self) -> None:
        for look in LOOKS:
            undecided: list[int] = []
            while self._expanded < BUDGET and (at := self._next(undecided)) is not None:
                found = self.search(self._positions[at], look)
                if found == "unwinnable":
                    self.lost_at = at
                elif isinstance(found, list):
                    self.note_win(at, found)
                else:
                    undecided.append(at)

    def search(self, position: Position, look: int) -> list[str] | Failure:
        """Search at most `look` positions, counted here since a solver may restart its count."""
        until = self._expanded + look

        def spent(_: int) -> bool:
            self._expanded += 1
            return self._expanded > until

        return self._judge(position, spent)

    def _next(self, undecided: list[int]) -> int | None:
        """The game's end, and then the middle of the gap on either side of what is undecided."""
        last = len(self._moves)
        if self.won_at < last < self.lost_at and last not in undecided:
            return last
        inside = [at for at in undecided if self.won_at < at < self.lost_at]
        below = self.won_at, min(inside, default=self.lost_at)
        above = max(inside, default=self.won_at), self.lost_at
        return next(((low + high) // 2 for low, high in (below, above) if high - low > 1), None)

    @property
    def verdict(self) -> str:
        if self.won_at == len(self._moves):
            return "still_winnable" if self.line else "won"
        if self.lost_at == 0:
            return "never_winnable"
        return "lost_by_move" if self.lost_at == self.won_at + 1 else "unknown"
