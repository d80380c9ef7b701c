"""Spider, in one, two or four suits."""

from collections.abc import Sequence
from functools import partial

from kibitz_protocol.variants import Variant

from ..shared.cards import DECK, Cards
from ..shared.expert import Expert
from ..shared.hints import just
from ..shared.odds import Signs
from ..shared.review import Judge
from ..shared.rules import Position
from ..shared.search import Failure, Lost, Spent
from . import adviser
from .layout import layout
from .rules import Spider
from .signs import signs
from .solver import Beam, judge, sweep
from .text import PROGRESS, TEXT


class SpiderExpert(Expert[Spider]):
    pace = 22_000

    def __init__(self, rules: Spider, beam: Beam) -> None:
        super().__init__(rules)
        self._beam, self.quick_to_prove = beam, beam.look < 100

    def prove(self, deal: Cards) -> list[str] | None:
        """One sweep, whose beam bounds the work."""
        position = self.rules.deal(deal)
        line = sweep(position, self._beam, lambda _: False)
        return self._checked(position, line or "unknown").moves

    def _search(self, position: Position, spent: Spent) -> list[str] | Failure:
        return judge(position, spent, Lost())

    def _searcher(self) -> Judge:
        return partial(judge, lost=Lost())

    def signs(self, position: Position, legal: Sequence[str]) -> Signs:
        return signs(position, legal)

    def _hints(self, history: list[Position], line: list[str]) -> list[str]:
        return just(adviser.advise(history, line))


def _spider(variant: str, level: str, suits: str, beam: Beam) -> SpiderExpert:
    about = Variant(
        id=variant,
        name=f"Spider, {level}",
        family="Spider",
        level=level.capitalize(),
        rules=TEXT.format(suits=level),
        layout=layout(),
        progress=PROGRESS,
    )
    deck = tuple(card for card in DECK if card[1] in suits) * (8 // len(suits))
    return SpiderExpert(Spider(about, deck), beam)


EXPERTS = (
    _spider("spider-1suit", "one suit", "S", Beam(look=80, keep=6)),
    _spider("spider-2suit", "two suits", "HS", Beam(look=300, keep=20)),
    _spider("spider", "four suits", "CDHS", Beam(look=1000, keep=60)),
)
