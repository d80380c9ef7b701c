"""Cards and piles, and the building rules that the games share."""

from collections import Counter
from collections.abc import Iterable, Sequence
from sys import intern
from typing import NamedTuple

from kibitz_protocol.errors import BadRequest
from kibitz_protocol.notation import FACE_DOWN, RANKS, SUITS, card_name

Card = str
Cards = tuple[Card, ...]

DECK: Cards = tuple(intern(rank + suit) for suit in SUITS for rank in RANKS)
"""Interned, as dealt cards are, so that all games share 52 strings and compare them by address."""

RANK = {card: RANKS.index(card[0]) + 1 for card in DECK}
ACES = frozenset(card for card in DECK if RANK[card] == 1)
KINGS = tuple(card for card in DECK if RANK[card] == 13)


def is_red(card: Card) -> bool:
    return card[1] in "DH"


def fits(card: Card, onto: Card) -> bool:
    """One rank lower and of the other colour."""
    return RANK[card] + 1 == RANK[onto] and is_red(card) != is_red(onto)


FITTING = {onto: tuple(card for card in DECK if fits(card, onto)) for onto in DECK}
"""The cards that fit on each card."""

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


def accepted(pile: Pile) -> Cards:
    """The cards that may go on a building pile."""
    return FITTING[up[-1]] if (up := pile.up) else KINGS


def face_up(piles: Piles, names: Iterable[str]) -> dict[Card, str]:
    """The face-up cards in these piles, and which each is in."""
    return {card: name for name in names for card in piles[name].up}


def building_moves(piles: Piles, movable: dict[Card, str], targets: Iterable[str]) -> list[str]:
    """Every move of a `movable` card, with those on it, to a target that accepts it."""
    moves = []
    for target in targets:
        up = piles[target].up
        for card in FITTING[up[-1]] if up else KINGS:
            if card in movable and (source := movable[card]) != target:
                run = piles[source].up
                size = len(run) - run.index(card)
                moves.append(f"{source}-{target}x{size}" if size > 1 else f"{source}-{target}")
    return moves


def homeward_moves(piles: Piles, movable: dict[Card, str], homes: dict[Card, str]) -> list[str]:
    """Every move of a `movable` card with none on it to the foundation that needs it."""
    moves = []
    for card in homes:
        if card in movable and piles[movable[card]].up[-1] == card:
            moves.append(f"{movable[card]}-{homes[card]}")
    return moves


def why_not_built(card: Card, pile: Pile) -> str | None:
    """Why a building pile refuses a card, or None if it doesn't."""
    if not pile.up:
        if RANK[card] == 13:
            return None
        return f"The {card_name(card)} can't go on an empty pile: only a king can."
    top = pile.up[-1]
    if fits(card, top):
        return None
    rule = "colours must alternate" if RANK[card] + 1 == RANK[top] else "it must be one rank lower"
    return f"The {card_name(card)} can't go on the {card_name(top)}: {rule}."


def why_not_home(card: Card, wanted: Card | None) -> str:
    if wanted is None:
        return "That foundation is complete."
    return f"The {card_name(card)} can't go there: that foundation needs the {card_name(wanted)}."


def check_deal(deal: Sequence[Card], deck: Cards) -> None:
    """Raises BadRequest, naming what is doubled or missing, unless `deal` is the deck."""
    held, wanted = Counter(deal), Counter(deck)
    if held == wanted:
        return
    faults = [f"it has {len(deal)} cards, not {len(deck)}"] if len(deal) != len(deck) else []
    for cards, fault in ((list(held - wanted), "doubled"), (list(wanted - held), "missing")):
        if cards:
            named = " ".join(cards[:8]) + (" and more" if len(cards) > 8 else "")
            faults.append(f"{named} {'is' if len(cards) == 1 else 'are'} {fault}")
    raise BadRequest(f"Bad `deal`: {'; '.join(faults)}.")
