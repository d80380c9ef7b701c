"""Lockout."""

from collections.abc import Sequence

from kibitz_protocol.variants import Button, Variant

from ..shared.building import SAFE
from ..shared.expert import Expert
from ..shared.hints import just
from ..shared.odds import Signs
from ..shared.review import Judge
from ..shared.rules import Position
from ..shared.search import Failure, Lost, Spent, winning_line
from . import adviser
from .bound import Bound
from .layout import layout
from .rules import Lockout
from .signs import signs
from .solver import LockoutPuzzle
from .text import GLOSSARY, LESSON, TEXT


class LockoutExpert(Expert[Lockout]):
    short_search, quick_to_prove = 600, False
    pace = 12_000

    def _search(self, position: Position, spent: Spent) -> list[str] | Failure:
        return self._searcher()(position, spent)

    def _searcher(self) -> Judge:
        rules, bound, lost = self.rules, Bound(), Lost()
        return lambda at, spent: winning_line(LockoutPuzzle(rules, at, bound), spent, lost)

    def signs(self, position: Position, legal: Sequence[str]) -> Signs:
        return signs(position, legal)

    def _hints(self, history: list[Position], line: list[str]) -> list[str]:
        return just(adviser.advise(self.rules, history, line))


_VARIANT = Variant(
    id="lockout",
    name="Lockout",
    family="Lockout",
    rules=TEXT,
    layout=layout(),
    glossary=GLOSSARY | SAFE,
    lesson=LESSON,
    buttons=[Button(move="turn", label="Turn")],
)
EXPERTS = (LockoutExpert(Lockout(_VARIANT)),)
