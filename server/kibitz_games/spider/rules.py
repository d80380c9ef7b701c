"""Spider, in one, two or four suits."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from kibitz_protocol.errors import IllegalMove
from kibitz_protocol.notation import RANKS, Transfer, transfer
from kibitz_protocol.variants import Variant

from ..shared import text as shared_text
from ..shared.building import Building, follows_suit, one_lower
from ..shared.cards import EMPTY, RANK, Card, Cards, Pile, Piles, shifted
from ..shared.refusals import texts_in
from ..shared.rules import Position, Rules, Unseen
from ..shared.stuck import enclosed, turns_up
from . import text

BUILDING, IN_SUIT = Building(one_lower), Building(follows_suit)
"""Any suit may be built on, but only a run in one suit moves."""
TABLEAU = tuple(f"t{n}" for n in range(1, 11))
FOUNDATIONS = tuple(f"f{n}" for n in range(1, 9))
DEALT, SUIT = 54, len(RANKS)
STUCK_POSITIONS = 60
DUEL_MINUTES = {1: 15, 2: 20, 4: 30}
"""By the number of suits."""

Spread = tuple[tuple[bool, Cards], ...]
"""For each column, in sorted order: whether it has face-down cards, and its face-up ones."""


def complete(cards: Cards) -> bool:
    """Whether a column's face-up cards end in a run from king to ace."""
    return len(cards) >= SUIT and cards[-1][0] == "A" and len(IN_SUIT.run(cards)) == SUIT


def may_draw(piles: Piles) -> bool:
    """Not over an empty column, unless there are too few cards left to fill them all."""
    heights = [len(piles[name].down) + len(piles[name].up) for name in TABLEAU]
    return bool(piles["stock"].down) and (all(heights) or sum(heights) < len(TABLEAU))


class Spider(Rules):
    progress_is_home = False
    refusals = texts_in(text)

    def __init__(self, variant: Variant, deck: Cards) -> None:
        super().__init__(variant, deck)
        self.duel_minutes = DUEL_MINUTES[len({card[1] for card in deck})]

    def deal(self, cards: Cards) -> Position:
        piles = {"stock": Pile(down=cards[DEALT:][::-1]), **dict.fromkeys(FOUNDATIONS, EMPTY)}
        for column, name in enumerate(TABLEAU):
            dealt = cards[column : DEALT : len(TABLEAU)]
            piles[name] = Pile(dealt[:-1], dealt[-1:])
        return Position(piles, score=500)

    def legal(self, position: Position) -> list[str]:
        piles = position.piles
        runs = [(name, IN_SUIT.run(piles[name].up)) for name in TABLEAU]
        moves = BUILDING.moves(piles, runs, TABLEAU) + ["draw"] * may_draw(piles)
        moves.sort()
        return moves

    def play(self, position: Position, move: str) -> Position:
        before, home, score, _ = position
        if parts := transfer(move):
            piles, touched = shifted(before, *parts), [parts.target]
        else:
            stock, touched = before["stock"].down, list(TABLEAU)
            piles = before | {"stock": Pile(stock[: -len(TABLEAU)])}
            for name, card in zip(TABLEAU, reversed(stock), strict=False):
                piles[name] = piles[name].plus((card,))
        for name in touched:
            if complete(piles[name].up):
                piles = shifted(piles, name, FOUNDATIONS[home // SUIT], SUIT)
                home, score = home + SUIT, score + 100
        return Position(piles, home, score - 1)

    def progress(self, position: Position) -> int:
        """Cards home, and each that lies on the next higher of its suit."""
        pairs = (pair for name in TABLEAU for pair in pairwise(position.piles[name].up))
        return position.home + sum([card in IN_SUIT.fitting[below] for below, card in pairs])

    def stuck(self, position: Position, legal: list[str], unseen: Unseen) -> bool:
        piles = position.piles
        if piles["stock"].down or turns_up(piles, legal):
            return False
        return _dead_end(
            tuple(sorted([(bool(piles[name].down), piles[name].up) for name in TABLEAU]))
        )

    def finishable(self, position: Position) -> bool:
        return False

    def _remoteness(self, position: Position, move: Transfer) -> int:
        """Onto its own suit, then onto another, and last into an empty column."""
        card, onto = position.piles[move.source].up[-move.size], position.piles[move.target].up
        return 2 if not onto else int(onto[-1][1] != card[1])

    def _why_not_plain(self, position: Position, move: str) -> IllegalMove:
        if move != "draw":
            return super()._why_not_plain(position, move)
        if position.piles["stock"].down:
            return text.DRAW_OVER_SPACE()
        return shared_text.NO_REDEAL()

    def _why_not_between(self, source: str, target: str) -> IllegalMove | None:
        if source in FOUNDATIONS or target in FOUNDATIONS:
            return text.RUNS_GO_HOME_THEMSELVES()
        return super()._why_not_between(source, target)

    def _why_not_transfer(self, position: Position, move: Transfer, head: Card) -> IllegalMove:
        if move.size > len(IN_SUIT.run(position.piles[move.source].up)):
            return text.RUN_NOT_IN_SUIT(card=head)
        top = position.piles[move.target].up[-1]
        if top[0] == "A":
            return text.ONTO_ACE()
        return BUILDING.why_not(head, position.piles[move.target])


@lru_cache(maxsize=1024)  # A player who is nearly stuck comes back to the same few tables.
def _dead_end(spread: Spread) -> bool:
    return enclosed(spread, _shuffles, STUCK_POSITIONS)


def _shuffles(spread: Spread) -> Iterator[Spread | None]:
    """Where each move leads, or None if it turns a card up or completes a run."""
    space = [] if spread[0][1] else [0]  # Empty columns are all alike, and sort first.
    takers: dict[int, list[int]] = {}
    for target, (_, onto) in enumerate(spread):
        if onto:
            takers.setdefault(RANK[onto[-1]] - 1, space.copy()).append(target)
    for source, (covers, up) in enumerate(spread):
        for size, card in enumerate(reversed(IN_SUIT.run(up)), 1):
            for target in takers.get(RANK[card], space):
                after, (hides, onto) = list(spread), spread[target]
                after[source], after[target] = (covers, up[:-size]), (hides, onto + up[-size:])
                opens = (covers and size == len(up)) or complete(after[target][1])
                yield None if opens else tuple(sorted(after))
