"""Building: which card goes on which, and the moves that follow from that."""

from collections.abc import Callable, Container, Iterable

from kibitz_protocol.errors import IllegalMove
from kibitz_protocol.variants import Term

from . import text
from .cards import ACES, DECK, RANK, Card, Cards, Pile, Piles, is_red, written

Fits = Callable[[Card, Card], bool]

SAFE = {"safe": Term(label="Safe", text="No other card needs this one, so it may as well go home.")}
_OTHER_ACES = {one[1]: {ace for ace in ACES if is_red(ace) != is_red(one)} for one in ACES}
"""For each suit, the aces of the other colour."""


def one_lower(card: Card, onto: Card) -> bool:
    return RANK[card] + 1 == RANK[onto]


def alternates(card: Card, onto: Card) -> bool:
    """One rank lower and of the other colour."""
    return one_lower(card, onto) and is_red(card) != is_red(onto)


def follows_suit(card: Card, onto: Card) -> bool:
    """One rank lower and of the same suit."""
    return one_lower(card, onto) and card[1] == onto[1]


def safe_moves(
    piles: Piles, legal: list[str], foundations: tuple[str, ...], sources: Container[str]
) -> dict[str, str]:
    """Notes for the moves that send home a card on which, with colours alternating, no other
    could still need to be built.
    """
    notes = {}
    for move in legal:
        if move.endswith(foundations) and (source := move[:-3]) in sources:
            card, ready = piles[source].up[-1], 0
            for name in foundations:
                if (up := piles[name].up) and up[0] in _OTHER_ACES[card[1]]:
                    ready += len(up) >= RANK[card] - 1
            if ready == 2 or RANK[card] <= 2:
                notes[move] = "safe"
    return notes


class Building:
    """A rule for piles that are built down. `on_space` are the cards that an empty one takes."""

    def __init__(self, fits: Fits, on_space: Cards = DECK) -> None:
        self.fitting = {onto: tuple(card for card in DECK if fits(card, onto)) for onto in DECK}
        """The cards that fit on each card."""
        self.on_space = on_space

    def accepted(self, pile: Pile) -> Cards:
        return self.fitting[up[-1]] if (up := pile.up) else self.on_space

    def run(self, cards: Cards) -> Cards:
        """The longest end of `cards` in which each fits on the one before."""
        start, fitting = len(cards) - 1, self.fitting
        while start > 0 and cards[start] in fitting.get(cards[start - 1], ()):
            start -= 1
        return cards[start:]

    def moves(
        self, piles: Piles, runs: Iterable[tuple[str, Cards]], targets: Iterable[str]
    ) -> list[str]:
        """Every move of a card in `runs`, with those on it, to a target that accepts it.

        `runs` pairs a pile with those of its top cards that may move.
        """
        takers: dict[Card, tuple[str, ...]] = {}
        for target in targets:
            for card in self.fitting[up[-1]] if (up := piles[target].up) else self.on_space:
                takers[card] = (*takers[card], target) if card in takers else (target,)
        moves = []
        for source, run in runs:
            for card in run:
                if card in takers:
                    size = len(run) - run.index(card)
                    for target in takers[card]:
                        if target != source:
                            moves.append(written(source, target, size))
        return moves

    def why_not(self, card: Card, pile: Pile) -> IllegalMove:
        """Why a pile refuses a card."""
        if card in self.accepted(pile):
            return text.AGAINST_RULES()
        if not pile.up:
            rank = self.on_space[0][0]
            words = text.SPACE_FOR_KING if rank == "K" else text.SPACE_FOR_OTHER
            return words(card=card, rank=rank)
        top = pile.up[-1]
        if not one_lower(card, top):
            return text.NOT_ONE_LOWER(card=card, onto=top)
        if any(other[1] == top[1] for other in self.fitting[top]):
            return text.NOT_SAME_SUIT(card=card, onto=top)
        return text.SAME_COLOUR(card=card, onto=top)
