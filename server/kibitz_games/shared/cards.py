"""Cards and piles."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from sys import intern
from typing import NamedTuple

from kibitz_protocol.errors import BadRequest, IllegalMove
from kibitz_protocol.notation import FACE_DOWN, RANKS, SUITS, Transfer

from . import text

Card = str
Cards = tuple[Card, ...]

DECK: Cards = tuple(intern(rank + suit) for suit in SUITS for rank in RANKS)
"""Interned, as dealt cards are, so that all games share them and compare them by address."""

RANK = {card: RANKS.index(card[0]) + 1 for card in DECK}
ACES = frozenset(card for card in DECK if RANK[card] == 1)
KINGS = tuple(card for card in DECK if RANK[card] == 13)


def is_red(card: Card) -> bool:
    return card[1] in "DH"


NEXT_HOME = {card: intern(RANKS[RANK[card]] + card[1]) for card in DECK if RANK[card] < 13}
"""The card that follows each card on its foundation."""


class Pile(NamedTuple):
    """Face-down cards with face-up cards on them, each bottom to top."""

    down: Cards = ()
    up: Cards = ()

    def view(self) -> Cards:
        """The pile as anyone may see it. Cards leave the rules by no other way."""
        return (FACE_DOWN,) * len(self.down) + self.up if self.down else self.up

    def plus(self, cards: Cards) -> "Pile":
        return Pile(self.down, self.up + cards)

    def minus(self, size: int) -> "Pile":
        """Without its top cards. A card that this uncovers turns up."""
        down, up = self
        return Pile(down, up[:-size]) if size < len(up) else Pile(down[:-1], down[-1:])


EMPTY = Pile()
Piles = dict[str, Pile]


def shifted(piles: Piles, source: str, target: str, size: int) -> Piles:
    """The piles after `size` cards go from one to another."""
    after, giver = piles.copy(), piles[source]
    after[target] = piles[target].plus(giver.up[-size:])
    after[source] = giver.minus(size)
    return after


@cache
def written(source: str, target: str, size: int) -> str:
    """A move in its written form, as one string that all games share."""
    return intern(str(Transfer(source, target, size)))


def homeward_moves(piles: Piles, sources: Iterable[str], homes: Mapping[Card, str]) -> list[str]:
    """Every move of one of these piles' top cards to the foundation that `homes` names for it."""
    moves = []
    for source in sources:
        if (up := piles[source].up) and up[-1] in homes:
            moves.append(written(source, homes[up[-1]], 1))
    return moves


def suit_homes(piles: Piles, foundation_of: Mapping[str, str]) -> dict[Card, str]:
    """The card that each unfinished foundation needs, where each belongs to a suit."""
    homes = {}
    for suit, name in foundation_of.items():
        if not (up := piles[name].up):
            homes["A" + suit] = name
        elif up[-1] in NEXT_HOME:
            homes[NEXT_HOME[up[-1]]] = name
    return homes


def why_not_home(card: Card, size: int, wanted: Card | None) -> IllegalMove:
    """Why a foundation that needs `wanted` refuses `size` cards headed by `card`."""
    if size > 1:
        return text.HOME_ONE_AT_A_TIME()
    if wanted is None:
        return text.FOUNDATION_COMPLETE()
    return text.FOUNDATION_NEEDS_OTHER(card=card, wanted=wanted)


def check_deal(deal: Sequence[Card], deck: Cards) -> None:
    """Raises BadRequest, naming what is doubled or missing, unless `deal` is the deck."""
    held, wanted = Counter(deal), Counter(deck)
    if held == wanted:
        return
    doubled, missing = list(held - wanted), list(wanted - held)
    faults = ["it has {cards:#card}, not {wanted}"] if len(deal) != len(deck) else []
    for cards, fault in ((doubled, "doubled"), (missing, "missing")):
        if cards:
            named = " ".join(cards[:8]) + (" and more" if len(cards) > 8 else "")
            faults.append(f"{named} {'is' if len(cards) == 1 else 'are'} {fault}")
    raise BadRequest(
        "Bad `deal`: " + "; ".join(faults) + ".",
        "wrong_cards" if len(deal) == len(deck) else "wrong_number_of_cards",
        field="deal",
        cards=len(deal),
        wanted=len(deck),
        doubled=" ".join(doubled),
        missing=" ".join(missing),
    )
