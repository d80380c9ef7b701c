"""Lockout as bytes, which the solver searches far faster than `Position`.

A card is 4 × its rank + its suit, with the two suits of a colour adjacent. So `card ^ 1` is its
*twin*, of the same rank and colour, and `card >> 1` is the *kind* that they share. A pile is its
cards from the bottom up, with `DOWN` added to those that lie face down.

A step is a move, together with the placing of any card that it brings to the hand.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..shared.cards import DECK, RANK, Pile
from ..shared.rules import Position
from .rules import (
    FIRST_CLOSING_SIZE,
    FULL_STOCK,
    LOCKOUT,
    PENALTY,
    ROW,
    TABLEAU,
    is_foundation,
    open_pile,
)

CODES = {card: 4 * RANK[card] + "CSDH".index(card[1]) for card in DECK}
ACE, TWO, THREE, KING = 4, 8, 12, 52
"""The lowest card of each of these ranks."""
DOWN = 64
TAKES = [((card >> 1) - 2) ^ 1 for card in range(DOWN)]
"""The kind that fits on each card."""
FREE, FOUNDED = 0, 1
"""What a row slot holds, if not a loose card."""
GROUPS, CLOSED = 4, 8
"""Where the groups and the closed penalty piles begin among a state's piles."""
ALL_HOME = bytes(range(KING + 4, KING + 8))
CACHED_PILES = 1024
"""Enough for one long search. Another deal has other piles, so more would be kept for nothing."""
_BYTE = [bytes([code]) for code in range(2 * DOWN)]

Piles = tuple[bytes, ...]
Takers = dict[int, list[int]]
"""For each kind, the piles that take it, in order."""


class State(NamedTuple):
    piles: Piles
    """The tableau, the groups and the closed penalty piles."""
    row: bytes
    penalty: bytes | None
    """The open penalty pile, or None after the turn."""
    wanted: bytes
    """The card that each suit needs at home."""
    stock: bytes
    """With the next card last."""
    hand: bytes = b""
    """Only a search's first state can have a card in hand."""


def state_of(position: Position) -> State:
    piles, penalty = position.piles, open_pile(position)
    row, wanted = bytearray(len(ROW)), bytearray(range(ACE, TWO))
    for slot, name in enumerate(ROW):
        if up := piles[name].up:
            row[slot] = top = CODES[up[-1]]
            if is_foundation(piles[name]):
                row[slot], wanted[top & 3] = FOUNDED, top + 4
    building = TABLEAU + LOCKOUT + PENALTY[: position.extra.closed]
    return State(
        tuple(_coded(piles[name]) for name in building),
        bytes(row),
        _coded(piles[penalty]) if penalty else None,
        bytes(wanted),
        bytes(CODES[card] for card in piles["stock"].down),
        _coded(piles["waste"]),
    )


def _coded(pile: Pile) -> bytes:
    return bytes([CODES[card] + DOWN for card in pile.down] + [CODES[card] for card in pile.up])


def key(state: State) -> bytes:
    """Within one deal, equal for states that differ only in the order of piles of one sort.

    A slot goes with the group above it. The cards that the key lacks are those at home.
    """
    piles, row, penalty, _, stock, hand = state
    slots = [_BYTE[held] + piles[place] for place, held in enumerate(row, GROUPS)]
    parts = sorted(piles[:GROUPS]) + sorted(slots) + sorted(piles[CLOSED:])
    parts += b"\xfe" if penalty is None else penalty, _BYTE[len(stock)] + hand
    return b"\xff".join(parts)


def closing_size(piles: Piles) -> int:
    """The number of cards that closes the open penalty pile."""
    return FIRST_CLOSING_SIZE + len(piles) - CLOSED


def every_step(state: State) -> list[State]:
    """Where each legal step leads."""
    piles, row, penalty, wanted, stock, hand = state
    if hand:
        return list(_placings(state._replace(hand=b""), hand[0], _takers(piles)))
    found: list[State] = []
    if aces := _piles_with_aces(piles):
        for source in aces:
            rest = _with_pile(piles, source, _runs(piles[source])[-1][1])
            found += _placings(state._replace(piles=rest), piles[source][-1], _takers(rest))
        return found
    takers = _takers(piles)
    for source, pile in enumerate(piles):
        if not pile:
            continue
        locked = _is_locked(source, row)
        if pile[-1] in wanted and not locked:
            found.append(_sent_home(state, source))
        for run, left in _runs(pile)[:1] if locked else _runs(pile):
            for target in takers.get(run[0] >> 1, ()):
                if target < GROUPS or not locked:
                    after = list(piles)
                    after[source], after[target] = left, piles[target] + run
                    found.append(State(tuple(after), row, penalty, wanted, stock))
    may_draw = True
    for slot, card in enumerate(row):
        if card > FOUNDED:
            freed = _with_card(row, slot, FREE)
            found += _builds(State(piles, freed, penalty, wanted, stock), card, takers)
            if len(stock) == FULL_STOCK and _fits_tableau(card, takers):
                may_draw = False
    if stock and may_draw:
        found += _placings(State(piles, row, penalty, wanted, stock[:-1]), stock[-1], takers)
    elif penalty and not stock:
        found.append(_turned(state, penalty))
    return found


def safe_step(state: State) -> State | None:
    """Where a step leads that can't lose a win, if there is one.

    A card on which nothing could still be built may as well go home. But a card in hand that fits
    the tableau can't be parked, lifted or penalised, so a card can be of use just by being in the
    way. While any card may yet come to the hand, these therefore stay: the last face-up card of a
    tableau pile, a king, which could fill an empty one, and a card whose twin is still to come.
    """
    piles, row, penalty, wanted, stock, hand = state
    if hand or _piles_with_aces(piles):
        return None
    hand_is_done = not stock and min(wanted) >= TWO
    if hand_is_done and penalty:
        return _turned(state, penalty)
    for source, pile in enumerate(piles):
        if not pile or (card := pile[-1]) not in wanted or _is_locked(source, row):
            continue
        other_colour = wanted[:2] if card & 2 else wanted[2:]
        if card >= THREE and min(other_colour) >> 2 < card >> 2:
            continue
        is_last = source < GROUPS and len(_runs(pile)) == 1
        if hand_is_done or not (is_last or card >= KING or card ^ 1 in stock + row):
            return _sent_home(state, source)
    return None


def _placings(state: State, card: int, takers: Takers) -> Iterator[State]:
    """Each way to place an ace, or a card in hand, that has left `state`."""
    piles, row, penalty, wanted, stock, _ = state
    free = [slot for slot, held in enumerate(row) if held == FREE]
    if card < TWO:
        wanted = _with_card(wanted, card & 3, card + 4)
        for slot in free or [slot for slot, held in enumerate(row) if held > FOUNDED]:
            after = State(piles, _with_card(row, slot, FOUNDED), penalty, wanted, stock)
            yield from [after] if free else _placings(after, row[slot], takers)
        return
    yield from _builds(state, card, takers)
    if _fits_tableau(card, takers):
        return
    for slot in free:
        yield State(piles, _with_card(row, slot, card), penalty, wanted, stock)
    if free:
        return
    for slot, held in enumerate(row):
        if TAKES[held] == card >> 1 and not piles[GROUPS + slot]:
            lifted = _with_pile(piles, GROUPS + slot, bytes([held, card]))
            yield State(lifted, _with_card(row, slot, FREE), penalty, wanted, stock)
    if penalty is None:
        return
    if len(penalty) + 1 == closing_size(piles):
        yield State((*piles, penalty + _BYTE[card]), row, b"", wanted, stock)
    else:
        yield State(piles, row, penalty + _BYTE[card + DOWN], wanted, stock)


def _builds(state: State, card: int, takers: Takers) -> Iterator[State]:
    """Each way for a card that has left `state` to go on a building pile, or home."""
    piles, row, penalty, wanted, stock, _ = state
    for target in takers.get(card >> 1, ()):
        built = _with_pile(piles, target, piles[target] + _BYTE[card])
        yield State(built, row, penalty, wanted, stock)
    if card in wanted:
        yield State(piles, row, penalty, _with_card(wanted, card & 3, card + 4), stock)


def _sent_home(state: State, source: int) -> State:
    piles, row, penalty, wanted, stock, _ = state
    (card,), left = _runs(piles[source])[-1]
    wanted = _with_card(wanted, card & 3, card + 4)
    return State(_with_pile(piles, source, left), row, penalty, wanted, stock)


def _turned(state: State, penalty: bytes) -> State:
    return state._replace(piles=(*state.piles, _top_up(penalty)), penalty=None)


def _piles_with_aces(piles: Piles) -> list[int]:
    return [source for source in range(GROUPS) if piles[source] and piles[source][-1] < TWO]


def _is_locked(source: int, row: bytes) -> bool:
    return GROUPS <= source < CLOSED and row[source - GROUPS] != FREE


def _takers(piles: Piles) -> Takers:
    takers: Takers = {}
    for target, pile in enumerate(piles):
        if pile:
            takers.setdefault(TAKES[pile[-1]], []).append(target)
        elif not GROUPS <= target < CLOSED:
            takers.setdefault(KING >> 1, []).append(target)
            takers.setdefault((KING >> 1) + 1, []).append(target)
    return takers


def _fits_tableau(card: int, takers: Takers) -> bool:
    return card >> 1 in takers and takers[card >> 1][0] < GROUPS


@lru_cache(CACHED_PILES)
def _runs(pile: bytes) -> list[tuple[bytes, bytes]]:
    """Each run, longest first, with the pile that it would leave."""
    return [(pile[n:], _top_up(pile[:n])) for n, card in enumerate(pile) if card < DOWN]


def _top_up(pile: bytes) -> bytes:
    return pile[:-1] + _BYTE[pile[-1] % DOWN] if pile else pile


def _with_card(cards: bytes, place: int, card: int) -> bytes:
    return cards[:place] + _BYTE[card] + cards[place + 1 :]


def _with_pile(piles: Piles, place: int, pile: bytes) -> Piles:
    return (*piles[:place], pile, *piles[place + 1 :])
