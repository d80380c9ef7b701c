"""Lockout with every card known. It is searched over the real rules, with no move held safe."""

from collections.abc import Hashable
from functools import lru_cache

from ..shared.cards import RANK, Pile
from ..shared.rules import Position, Rules
from ..shared.search import Puzzle
from .moves import distinct_moves, key, tidy_line
from .rules import PENALTY, SLOT_UNDER, TABLEAU
from .value import tangle

Step = tuple[str, ...]


class LockoutPuzzle(Puzzle[Position, Step]):
    capacity = 100_000

    def __init__(self, rules: Rules, position: Position) -> None:
        self._rules, self.start = rules, position

    def steps(self, state: Position) -> list[tuple[Step, Position]]:
        """Moves, each with the placing of any card that it brings to the hand."""
        found: list[tuple[Step, Position]] = []
        for move in distinct_moves(self._rules, state):
            after = self._rules.play(state, move)
            if after.piles["waste"].up:
                found += [((move, *rest), placed) for rest, placed in self.steps(after)]
            else:
                found.append(((move,), after))
        return found

    def key(self, state: Position) -> Hashable:
        return key(state)

    def won(self, state: Position) -> bool:
        return self._rules.won(state)

    def rank(self, state: Position) -> tuple[int, float]:
        piles = state.piles
        cost = sum([_burden(piles[name]) for name in TABLEAU + PENALTY]) - 0.5 * state.home
        for place, slot in SLOT_UNDER.items():
            if (up := piles[slot].up) and RANK[up[0]] > 1:
                cost += 1.5
            if piles[place].up:
                cost += 0.5
        stock = len(piles["stock"].down)
        return (26 + stock if stock else (52 - state.home) // 2), cost

    def line(self, steps: list[Step]) -> list[str]:
        return tidy_line(self._rules, self.start, [move for step in steps for move in step])


@lru_cache(maxsize=1 << 14)
def _burden(pile: Pile) -> float:
    """How hard a pile is to clear. A king may as well stay at the bottom."""
    column = pile.down + pile.up[:1]
    return len(column) - (RANK[column[0]] == 13) + tangle(column, 0.3, 1, 1) if column else 0
