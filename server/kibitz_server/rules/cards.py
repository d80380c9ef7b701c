"""Cards and piles, and the building rules that the games share."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kibitz_protocol.errors import BadRequest
from kibitz_protocol.notation import FACE_DOWN, RANKS, SUITS, card_name

Card = str
Cards = tuple[Card, ...]

DECK: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)
RANK = {card: RANKS.index(card[0]) + 1 for card in DECK}
KINGS = tuple(card for card in DECK if RANK[card] == 13)


def is_red(card: Card) -> bool:
    return card[1] in "DH"


def fits(card: Card, onto: Card) -> bool:
    """One rank lower and of the other colour."""
    return RANK[card] + 1 == RANK[onto] and is_red(card) != is_red(onto)


FITTING = {onto: tuple(card for card in DECK if fits(card, onto)) for onto in DECK}
"""The cards that fit on each card."""

NEXT_HOME = {card: RANKS[RANK[card]] + card[1] for card in DECK if RANK[card] < 13}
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
    after = piles.copy()
    after[target] = piles[target].plus(piles[source].up[-size:])
    after[source] = piles[source].minus(size)
    return after


def openings(piles: Piles, building: Iterable[str]) -> dict[Card, list[str]]:
    """For each card that any of the `building` piles accepts, the piles that do."""
    found: dict[Card, list[str]] = {}
    for name in building:
        up = piles[name].up
        for card in FITTING[up[-1]] if up else KINGS:
            if card in found:
                found[card].append(name)
            else:
                found[card] = [name]
    return found


def run_moves(source: str, up: Cards, accepting: dict[Card, list[str]]) -> list[str]:
    """Every move of a run from `source` to a pile that accepts its head."""
    moves = []
    size = len(up)
    for head in up:
        if head in accepting:
            for target in accepting[head]:
                if target != source:
                    moves.append(f"{source}-{target}x{size}" if size > 1 else f"{source}-{target}")
        size -= 1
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
