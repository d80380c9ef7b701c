"""FreeCell."""

from kibitz_protocol.pages import Variant

from ..shared.expert import Expert
from ..shared.rules import Position
from ..shared.search import Failure, Spent, search
from . import adviser
from .layout import layout
from .model import state_of
from .moves import moves_for, without_detours
from .rules import FreeCell
from .solver import FreeCellPuzzle
from .text import TEXT


class FreeCellExpert(Expert[FreeCell]):
    short_search = 1000

    def _search(self, position: Position, spent: Spent) -> list[str] | Failure:
        puzzle = FreeCellPuzzle(state_of(position))
        found = search(puzzle, spent)
        return (
            found
            if isinstance(found, str)
            else moves_for(self.rules, position, without_detours(puzzle.start, found))
        )

    def _advise(self, history: list[Position], line: list[str]) -> str | None:
        return adviser.advise(history)


_VARIANT = Variant(
    id="freecell", name="FreeCell", family="FreeCell", rules=TEXT, layout=layout(), numbered=True
)
EXPERTS = (FreeCellExpert(FreeCell(_VARIANT)),)
