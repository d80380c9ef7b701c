"""Spider with no move left out, so that running out of positions proves it lost."""

from collections.abc import Hashable

from ..shared.rules import Position
from ..shared.search import Puzzle
from .cost import Cost
from .model import (
    Columns,
    Shift,
    columns_of,
    drawn,
    every_shift,
    may_draw,
    rows_of,
    shifted,
    written,
)

State = tuple[Columns, int]
"""The columns, and the number of draws left."""
Step = Shift | None
"""None is a draw."""


class SpiderPuzzle(Puzzle[State, Step]):
    capacity = 250_000

    def __init__(self, position: Position, cost: Cost) -> None:
        self._rows, self._cost = rows_of(position), cost
        self.start = columns_of(position), len(self._rows)

    def steps(self, state: State) -> list[tuple[Step, State]]:
        columns, left = state
        steps: list[tuple[Step, State]]
        steps = [(shift, (shifted(columns, shift), left)) for shift in every_shift(columns)]
        if left and may_draw(columns):
            steps.append((None, (drawn(columns, self._rows[-left]), left - 1)))
        return steps

    def key(self, state: State) -> Hashable:
        """The order of the columns matters only to a draw."""
        columns, left = state
        return state if left else tuple(sorted(columns))

    def rank(self, state: State) -> tuple[int, float]:
        columns, left = state
        return left, sum(map(self._cost, columns))

    def won(self, state: State) -> bool:
        columns, left = state
        return not left and not any(columns)

    def line(self, steps: list[Step]) -> list[str]:
        return [written(step) if step else "draw" for step in steps]
