"""FreeCell."""

from kibitz_protocol.pages import Variant

from ..shared.expert import Expert
from ..shared.rules import Position
from ..shared.search import Failure, Spent
from .layout import layout
from .rules import FreeCell
from .text import TEXT


class FreeCellExpert(Expert[FreeCell]):
    short_search = 0

    def _search(self, position: Position, spent: Spent) -> list[str] | Failure:
        raise NotImplementedError

    def _advise(self, history: list[Position], line: list[str]) -> str | None:
        raise NotImplementedError


_VARIANT = Variant(
    id="freecell", name="FreeCell", family="FreeCell", rules=TEXT, layout=layout(), numbered=True
)
EXPERTS = (FreeCellExpert(FreeCell(_VARIANT)),)
