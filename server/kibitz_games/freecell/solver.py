"""FreeCell as a puzzle: what to try first. The weights were fitted on random deals."""

from functools import lru_cache
from itertools import pairwise

from ..shared.cards import DECK
from ..shared.rules import Position, Rules
from ..shared.search import Puzzle
from .model import FITTING, State, Step, after, cards_home, settled, state_of, steps
from .moves import moves_for, without_detours


class FreeCellPuzzle(Puzzle[State, Step]):
    capacity = 200_000

    def __init__(self, rules: Rules, position: Position, goal: int = len(DECK)) -> None:
        """It is won with `goal` cards home."""
        self._rules, self._position, self._goal = rules, position, goal
        self.start = settled(state_of(position))

    def steps(self, state: State) -> list[tuple[Step, State]]:
        return [(step, settled(after(state, step))) for step in steps(state)]

    def key(self, state: State) -> State:
        return state

    def won(self, state: State) -> bool:
        return cards_home(state) >= self._goal

    def rank(self, state: State) -> tuple[int, float]:
        columns, cells, wanted = state
        cost = (2.7 + 0.22 * len(cells)) * len(cells)
        for column in columns:
            cost += burden(column, wanted)
        return (len(DECK) - cards_home(state)) // 4, cost

    def line(self, steps: list[Step]) -> list[str]:
        return moves_for(self._rules, self._position, without_detours(self.start, steps))


@lru_cache(maxsize=2048)
def burden(column: bytes, wanted: bytes) -> float:
    """How hard a column is to clear.

    A card is worse for lying on one that it doesn't fit, above a lower one, or above a wanted one.
    """
    cost, lowest = 2.7 + 0.35 * len(column), column[0] // 4
    for depth, (under, card) in enumerate(pairwise(column), 1):
        if card not in FITTING[under]:
            cost += 2.27 - 0.07 * lowest
        if card // 4 > lowest:
            cost += 0.38
        else:
            lowest = card // 4
        if under in wanted:
            cost += 0.28 * (len(column) - depth)
    return cost
