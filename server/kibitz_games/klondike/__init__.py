"""Klondike, drawing three cards or one."""

from collections.abc import Sequence
from time import process_time

from kibitz_protocol.variants import Variant

from ..shared.building import SAFE
from ..shared.expert import Expert, Solution, within
from ..shared.hints import just
from ..shared.odds import Signs
from ..shared.rules import Position
from ..shared.search import Failure, Spent, search, winning_line
from . import adviser, text
from .layout import layout
from .rules import Klondike
from .signs import signs
from .solver import KlondikePuzzle


class KlondikeExpert(Expert[Klondike]):
    short_search = 800

    def _search(self, position: Position, spent: Spent) -> list[str] | Failure:
        return winning_line(KlondikePuzzle(self.rules, position, self.rules.draw), spent)

    def signs(self, position: Position, legal: Sequence[str]) -> Signs:
        return signs(self.rules.draw, position)

    def _hints(self, history: list[Position], line: list[str]) -> list[str]:
        return just(adviser.advise(self.rules, history, line))

    def solve(self, position: Position, seconds: float) -> Solution:
        until = process_time() + seconds
        if self.rules.draw > 1:
            # Most deals fall at once. Many others are lost even in draw one, a smaller search.
            if (quick := super().solve(position, 0.1 * seconds)).verdict != "unknown":
                return quick
            easier = KlondikePuzzle(self.rules, position, draw=1)
            if search(easier, within(0.3 * seconds)) == "unwinnable":
                return Solution("unwinnable", None)
        return super().solve(position, until - process_time() - 0.02 * seconds)


_THREE = Variant(
    id="klondike",
    name="Klondike",
    family="Klondike",
    level="Draw three",
    rules=text.DRAW_THREE,
    layout=layout(3),
    glossary=SAFE,
)
_ONE = Variant(
    id="klondike-draw1",
    name="Klondike, draw one",
    family="Klondike",
    level="Draw one",
    rules=text.DRAW_ONE,
    layout=layout(1),
    glossary=SAFE,
)
EXPERTS = (
    KlondikeExpert(Klondike(_THREE, draw=3, free_passes=2, pass_cost=20)),
    KlondikeExpert(Klondike(_ONE, draw=1, free_passes=0, pass_cost=100)),
)
