"""Klondike with every card known: what to try first, and what to give up on."""

from functools import lru_cache

from ..shared.rules import Position
from ..shared.search import Puzzle
from .bound import Bound
from .model import ANY, CARD, WON, Model, State, Step, members
from .moves import tidy_line
from .rules import Klondike


class KlondikePuzzle(Puzzle[State, Step]):
    capacity = 400_000

    def __init__(self, rules: Klondike, position: Position, draw: int) -> None:
        """A `draw` of 1 in a game of three makes an easier puzzle, whose wins don't count."""
        self._rules, self._position = rules, position
        self._model = Model(draw, position)
        self._bound = Bound(self._model)
        self._burdens: dict[int, float] = {}
        self.start = self._model.start

    def steps(self, state: State) -> list[tuple[Step, State]]:
        return self._model.steps(state) if self._bound.hopeful(state) else []

    def key(self, state: State) -> State:
        return state

    def won(self, state: State) -> bool:
        return state[2] == WON

    def rank(self, state: State) -> tuple[int, float]:
        up, anchors, _, talon, _, allowed = state
        if (burden := self._burdens.get(anchors)) is None:
            columns = [(*self._model.below[card], card) for card in members(anchors)]
            burden = self._burdens[anchors] = sum(map(_burden, columns))
        return len(talon), burden + up.bit_count() + (allowed != ANY)

    def line(self, steps: list[Step]) -> list[str]:
        return tidy_line(self._rules, self._position, steps)


@lru_cache(maxsize=1024)
def _burden(column: tuple[int, ...]) -> float:
    """How hard an anchor and the cards beneath it are to clear.

    A card is worse for lying on a lower one of its suit, or on one that it fits.
    """
    return 2 * len(column) + sum(
        (lower < card and CARD[lower][1] == CARD[card][1]) or lower >> 1 == (card + 4) >> 1
        for depth, card in enumerate(column)
        for lower in column[:depth]
    )
