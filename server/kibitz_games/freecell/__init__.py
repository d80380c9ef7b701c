"""FreeCell."""

from collections.abc import Sequence

from kibitz_protocol.variants import Variant

from ..shared.building import SAFE
from ..shared.expert import Expert
from ..shared.odds import Signs
from ..shared.rules import Position
from ..shared.search import Failure, Spent, winning_line
from . import adviser
from .layout import layout
from .rules import FreeCell
from .signs import signs
from .solver import FreeCellPuzzle
from .text import TEXT


class FreeCellExpert(Expert[FreeCell]):
    short_search = 400

    def _search(self, position: Position, spent: Spent) -> list[str] | Failure:
        return winning_line(FreeCellPuzzle(self.rules, position), spent)

    def signs(self, position: Position, legal: Sequence[str]) -> Signs:
        return signs(position, legal)

    def _hints(self, history: list[Position], line: list[str]) -> list[str]:
        return adviser.hints(self.rules, history, line)


_VARIANT = Variant(
    id="freecell",
    name="FreeCell",
    family="FreeCell",
    rules=TEXT,
    layout=layout(),
    numbered=True,
    glossary=SAFE,
)
EXPERTS = (FreeCellExpert(FreeCell(_VARIANT)),)
