"""How promising a Lockout position looks to a player. The weights were fitted by playing."""

from functools import lru_cache
from typing import NamedTuple

from kibitz_protocol.notation import FACE_DOWN

from ..shared.building import alternates
from ..shared.cards import DECK, KINGS, NEXT_HOME, RANK, Cards, Pile
from ..shared.rules import Position
from .rules import BUILDING, PENALTY, SLOT_UNDER, TABLEAU

BIT = {card: 1 << n for n, card in enumerate(DECK)} | {FACE_DOWN: 0}


@lru_cache(maxsize=1024)
def _bits(cards: Cards) -> int:
    return sum(BIT[card] for card in cards)


ACCEPTS = {card: _bits(BUILDING.fitting[card]) for card in DECK} | {FACE_DOWN: 0}


class _Summary(NamedTuple):
    worth: float
    accepts: int = 0
    buried: int = 0
    """Face-down cards that have been seen."""
    next_up: int = 0


def unseen_cards(position: Position) -> int:
    """The cards of the stock and those face down in the tableau, as a set of bits."""
    piles = position.piles
    placed = sum(_bits(pile.up) for pile in piles.values())
    return _bits(DECK) - placed - sum(_bits(piles[name].down) for name in PENALTY)


def value(position: Position, unseen: int) -> float:
    piles, closed = position.piles, position.extra.closed
    parts = [_tableau(piles[name]) for name in TABLEAU]
    parts += [_closed(piles[name]) for name in PENALTY[:closed]]
    parts.append(_open(piles[PENALTY[closed]].down))
    total: float = 0.47 * position.home - 5.2 * position.extra.turned
    accepts = buried = next_up = wanted = lifts = 0
    for part in parts:
        total += part.worth
        accepts |= part.accepts
        buried |= part.buried
        next_up |= part.next_up
    heights, room = [], False
    for place, slot in SLOT_UNDER.items():
        group, row = piles[place].up, piles[slot].up
        founded = bool(row) and RANK[row[0]] == 1
        heights.append(len(row) * founded)
        if founded:
            wanted |= BIT[NEXT_HOME.get(row[-1], FACE_DOWN)]
        elif row:
            total -= 4.7 - 0.4 * (RANK[row[0]] - 7)
            if not group:
                total += 1.4
                lifts |= ACCEPTS[row[0]]
        else:
            room = True
        if group:
            total += 0.1 * (RANK[group[-1]] - 1) + 0.6 * (RANK[group[0]] - 7)
            total -= 0.4 * len(group) * founded
            accepts |= ACCEPTS[group[-1]]
    if room:
        total += 5.1
    elif piles["stock"].down:
        total += 0.9 * (lifts & ~accepts & unseen).bit_count()
    return (
        total
        - 0.11 * (max(heights) - min(heights)) ** 2
        + 1.1 * (accepts & unseen).bit_count()
        + 0.6 * (accepts & buried).bit_count()
        + 1.2 * (next_up & (accepts | wanted)).bit_count()
    )


@lru_cache(maxsize=1024)
def _tableau(pile: Pile) -> _Summary:
    down, up = pile
    if not up:
        return _Summary(-1.4, _bits(KINGS))
    if up[0] == FACE_DOWN:
        return _Summary(3 - 4.9 * len(down))
    worth = 0.1 * (RANK[up[-1]] - 1) - 4.9 * len(down)
    if down:
        worth -= 0.6 + 0.11 * (len(up) - 1) + 2.2 * (RANK[up[0]] == 13)
    elif RANK[up[0]] < 13:
        worth -= 0.6
    return _Summary(worth, ACCEPTS[up[-1]])


@lru_cache(maxsize=1024)
def _closed(pile: Pile) -> _Summary:
    down, up = pile
    if not up:
        return _Summary(3.5, _bits(KINGS))
    worth = 0.1 * (RANK[up[-1]] - 1)
    if not down:
        return _Summary(worth, ACCEPTS[up[-1]])
    worth -= 1.8 * len(down) + 0.11 * (len(up) - 1) + tangle((*down, up[0]), 0.34, 1.9, 1.3)
    return _Summary(worth, ACCEPTS[up[-1]], _bits(down), BIT[down[-1]])


@lru_cache(maxsize=1024)
def _open(down: Cards) -> _Summary:
    return _Summary(-3 * len(down) - tangle(down, 0.6, 0.9, 2.1), buried=_bits(down))


@lru_cache(maxsize=1024)
def tangle(column: Cards, lower: float, same_suit: float, fitting: float) -> float:
    """Adds up, for each card, the cards beneath it that are lower, of its suit too, or take it."""
    return sum(
        lower + same_suit * (card[1] == under[1])
        if RANK[under] < RANK[card]
        else fitting * alternates(card, under)
        for depth, card in enumerate(column)
        for under in column[:depth]
    )
