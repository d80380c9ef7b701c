"""FreeCell as a puzzle: what to try first. The weights were fitted on random deals."""

from collections.abc import Set
from functools import lru_cache

from ..shared.cards import DECK
from ..shared.rules import Position, Rules
from ..shared.search import Puzzle
from .model import FITTING, State, Step, after, cards_home, settled, state_of, steps
from .moves import moves_for, without_detours

W = [1.0, 1.0, 0.7, 0.1, 1.0, 1.0, 0.3, 52, 0.0]


class FreeCellPuzzle(Puzzle[State, Step]):
    capacity = 200_000

    def __init__(
        self, start: State, goal: int = len(DECK), avoided: Set[State] = frozenset()
    ) -> None:
        """It is won with `goal` cards home, by a way through none of the `avoided` states."""
        self.start, self._goal, self._avoided = settled(start), goal, avoided

    def steps(self, state: State) -> list[tuple[Step, State]]:
        found = [(step, settled(after(state, step))) for step in steps(state)]
        return [one for one in found if one[1] not in self._avoided] if self._avoided else found

    def key(self, state: State) -> State:
        return state

    def won(self, state: State) -> bool:
        return cards_home(state) >= self._goal

    def rank(self, state: State) -> tuple[int, float]:
        columns, cells, wanted = state
        cost = sum(map(_burden, columns)) + (W[0] + W[4] + W[8] * len(cells)) * len(cells)
        cards = b"".join(columns)
        for column in columns:
            for card in wanted:
                if card in column:
                    cost += W[6] * (len(column) - column.index(card) - 1)
        return (len(cards) + len(cells)) // W[7], cost

    def line(self, steps: list[Step]) -> list[str]:
        return []


@lru_cache(maxsize=1 << 14)
def _burden(column: bytes) -> float:
    """How hard a column is to clear."""
    cost, lowest = W[0] * len(column) + W[5], column[0] // 4
    for under, card in zip(column, column[1:], strict=False):
        if card not in FITTING[under]:
            cost += W[2] + W[3] * (12 - lowest)
        cost += W[1] * (card // 4 > lowest)
        lowest = min(lowest, card // 4)
    return cost
