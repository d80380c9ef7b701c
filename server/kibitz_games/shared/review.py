"""Where a game was lost. Winnable positions all come before lost ones, so it is a bisection."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from math import inf
from typing import NamedTuple

from .cards import Cards
from .play import Play
from .rules import Position, Rules
from .search import Failure, Spent

Judge = Callable[[Position, Spent], list[str] | Failure]


class Effort(NamedTuple):
    """Budgets, as multiples of the positions that a game's solver expands in about a second."""

    halving: tuple[float, ...]
    """For one search, in each pass that bisects what is still open."""
    stepping: tuple[float, ...]
    """For one search, in each later pass, which steps back from the earliest loss."""
    total: float
    """For all the passes."""
    hint: float
    """For the search that follows the hint, once the losing move is found."""


EFFORTS = (
    Effort(halving=(0.03, 0.4), stepping=(), total=1.5, hint=0.4),
    Effort(halving=(0.4,), stepping=(4,), total=11, hint=3),
    Effort(halving=(3,), stepping=(40,), total=90, hint=20),
)
"""For the quick review, and then for each depth."""
DEEPEST = len(EFFORTS) - 1
SLICE, ODDS_IN_A_SLICE = 0.1, 1000
"""A slice of a quick review begins no search after this budget, and reckons so many odds."""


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

    Until then they lie just outside the game: at -1, and one past its last move. It holds no
    position and nothing of the solver's, so it is cheap to keep between two slices of its work.
    """

    def __init__(self, moves: Sequence[str]) -> None:
        self.moves = moves
        self.won_at, self.lost_at = -1, len(moves) + 1
        self.line: list[str] | None = None
        self._expanded = self._passes_done = 0
        self._undecided: list[int] = []

    def note_win(self, at: int, line: list[str]) -> None:
        """Note that `line` wins after `at` moves, and so after each move that followed it."""
        kept = sum(takewhile(bool, map(str.__eq__, line, self.moves[at:])))
        self.won_at, self.line = at + kept, line[kept:]

    def run(
        self,
        judge: Judge,
        positions: Sequence[Position],
        effort: Effort,
        pace: int,
        pause_after: float = inf,
    ) -> bool:
        """Tighten the bounds, with a solver that expands `pace` positions in about a second.

        False if it has spent the budget `pause_after`, and must be run again to go on.
        """
        passes = [(self._halve, look * pace) for look in effort.halving]
        passes += [(self._step_back, look * pace) for look in effort.stepping]
        total, before = effort.total * pace, self._expanded
        for choose, look in passes[self._passes_done :]:
            while self._expanded < total and (at := choose(self._undecided)) is not None:
                found = self.search(judge, positions[at], min(look, total - self._expanded))
                if found == "unwinnable":
                    self.lost_at = at
                elif isinstance(found, list):
                    self.note_win(at, found)
                else:
                    self._undecided.append(at)
                if (self._expanded - before) / pace > pause_after:
                    return False
            self._passes_done, self._undecided = self._passes_done + 1, []
        return True

    def search(self, judge: Judge, position: Position, look: float) -> list[str] | Failure:
        """Search at most `look` positions, counted here since a solver may restart its count."""
        until = self._expanded + look

        def spent(_: int) -> bool:
            self._expanded += 1
            return self._expanded > until

        return judge(position, spent)

    def _step_back(self, undecided: list[int]) -> int | None:
        """The move before the earliest loss, until that is undecided, and then as `_halve`.

        A loss takes more proving the earlier it is, so nothing before a failure can be proved
        lost. Halving would spend a whole look on each such position that it tried.
        """
        at = self.lost_at - 1
        if at > self.won_at and not undecided:
            return at
        return self._halve(undecided)

    def _halve(self, undecided: list[int]) -> int | None:
        """The game's end, and then the middle of the gap on either side of what is undecided."""
        last = len(self.moves)
        if self.won_at < last < self.lost_at and last not in undecided:
            return last
        inside = [at for at in undecided if self.won_at < at < self.lost_at]
        below = self.won_at, min(inside, default=self.lost_at)
        above = max(inside, default=self.won_at), self.lost_at
        return next(((low + high) // 2 for low, high in (below, above) if high - low > 1), None)

    @property
    def verdict(self) -> str:
        if self.won_at == len(self.moves):
            return "still_winnable" if self.line else "won"
        if self.lost_at == 0:
            return "never_winnable"
        return "lost_by_move" if self.lost_at == self.won_at + 1 else "unknown"


class Draft(NamedTuple):
    """A quick review between two slices of its work."""

    found: Bisection
    odds: list[float]
