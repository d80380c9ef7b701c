"""Spider, in one, two or four suits."""

from kibitz_protocol.pages import Variant

from ..shared.cards import DECK
from ..shared.expert import Expert
from ..shared.rules import Position
from ..shared.search import Failure, Spent
from .layout import layout
from .rules import Spider
from .text import TEXT


class SpiderExpert(Expert[Spider]):
    short_search = 0

    def _search(self, position: Position, spent: Spent) -> list[str] | Failure:
        raise NotImplementedError

    def _advise(self, history: list[Position], line: list[str]) -> str | None:
        raise NotImplementedError


def _spider(variant: str, level: str, suits: str) -> SpiderExpert:
    about = Variant(
        id=variant,
        name=f"Spider, {level}",
        family="Spider",
        level=level.capitalize(),
        rules=TEXT.format(suits=level),
        layout=layout(),
    )
    deck = tuple(card for card in DECK if card[1] in suits) * (8 // len(suits))
    return SpiderExpert(Spider(about, deck))


EXPERTS = (
    _spider("spider-1suit", "one suit", "S"),
    _spider("spider-2suit", "two suits", "HS"),
    _spider("spider", "four suits", "CDHS"),
)
