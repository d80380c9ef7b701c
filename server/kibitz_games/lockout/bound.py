"""A far easier Lockout, quick to decide. What is lost even here is lost in the real game.

Here a card of the stock, the hand or the row is *spare*: it needs no place, can always be built
on, and goes home as soon as it is wanted. The open penalty pile has been turned, and every pile
that could yet be closed is there already, empty. Only a foundation locks a group, and then only
the cards that are in it now, and its head may go to any pile.

So runs cross freely between twins, and it is enough to count the face-up cards of each kind. Sets
of cards are the bits of an int.
"""

from functools import lru_cache

from .model import (
    ACE,
    CACHED_PILES,
    CLOSED,
    DOWN,
    FOUNDED,
    GROUPS,
    KING,
    TAKES,
    THREE,
    TWO,
    Piles,
    State,
    closing_size,
)

Table = tuple[Piles, Piles, int, int, int, int]
"""The columns, the locked groups, the placed, spare and wanted cards, and the number of piles.

A column is a pile's cards as far as the first that is face up. The face-up cards above that one
are *placed*, and so is a king at the bottom of a pile.
"""

EFFORT, MOST_SAVED = 8, 2000
"""Each question earns the right to examine `EFFORT` new tables, and may use what others saved."""
MEMORY = 150_000

TWINS = [3 << (card & ~1) for card in range(DOWN)]
CARRIED = [3 << 2 * TAKES[card] if card >= THREE else 0 for card in range(DOWN)]
"""The cards that could be built on each card."""
CARRIERS = [3 << (((card & ~1) + 4) ^ 2) for card in range(DOWN)]
"""The cards that each card could be built on."""
KINGS = 15 << KING
UP_THE_SUIT = sum(1 << 4 * rank for rank in range(13))
"""Multiplying by it adds the higher cards of each card's suit."""


class Bound:
    def __init__(self) -> None:
        self._known: dict[Table, bool] = {}
        self._effort = MOST_SAVED

    def hopeful(self, state: State) -> bool:
        """False only if the state can't be won."""
        if len(self._known) > MEMORY:
            self._known.clear()
        self._effort = min(self._effort + EFFORT, MOST_SAVED)
        return self._clears(_table(state)) is not False

    def _clears(self, table: Table) -> bool | None:
        """Whether every column and locked group can be moved, or None if the effort ran out."""
        if not (table[0] or table[1]):
            return True
        if (known := self._known.get(table)) is not None or not self._effort:
            return known
        self._effort -= 1
        clears: bool | None = False
        for after in _onward(table):
            if (clears := self._clears(after)) is not False:
                break
        if clears is not None:
            self._known[table] = clears
        return clears


def _table(state: State) -> Table:
    piles, row, penalty, wanted, stock, hand = state
    spare = _bits(stock) | _bits(row + hand) >> ACE << ACE
    building = piles[:GROUPS] + piles[CLOSED:]
    room, columns, groups, placed = len(building), [], [], 0
    if penalty is not None:
        waiting, size = len(penalty) + spare.bit_count(), closing_size(piles)
        while waiting > 0:
            room, waiting, size = room + 1, waiting - size, size + 1
        building += (penalty,)
    for column, above in map(_split, building):
        placed |= above
        if column:
            columns.append(column)
    for held, group in zip(row, piles[GROUPS:CLOSED], strict=True):
        if group and held == FOUNDED:
            groups.append(group)
        elif group:
            spare |= 1 << group[0]
            placed |= _bits(group[1:])
    return tuple(sorted(columns)), tuple(sorted(groups)), placed, spare, _bits(wanted), room


def _onward(table: Table) -> list[Table]:
    """Where each move leads, or just one that can't lose a win."""
    columns, groups, placed, spare, wanted, room = table
    while ready := wanted & spare:
        wanted ^= ready | ready << 4
    up = placed | spare
    for pile in columns + groups:
        up |= 1 << pile[-1]
    need_places = wanted * UP_THE_SUIT & ~spare

    def is_bare(card: int) -> bool:
        return (up & TWINS[card]).bit_count() > (placed & CARRIED[card]).bit_count()

    def has_place(card: int) -> bool:
        if card >= KING:
            return (placed & KINGS).bit_count() + len(columns) < room
        return (up & CARRIERS[card]).bit_count() > (placed & TWINS[card]).bit_count()

    found: list[Table] = []
    for n, group in enumerate(groups):
        if has_place(group[0]):
            others = groups[:n] + groups[n + 1 :]
            found.append((columns, others, placed | _bits(group), spare, wanted, room))
    for n, column in enumerate(columns):
        card = column[-1]
        bit, lone_king = 1 << card, card >= KING and len(column) == 1
        goes_home = wanted & bit and is_bare(card)
        is_built = lone_king or (card >= TWO and has_place(card))
        if goes_home or is_built:
            rest = columns[:n] + ((column[:-1],) if column[:-1] else ()) + columns[n + 1 :]
            if goes_home:
                found.append((rest, groups, placed, spare, wanted ^ bit ^ bit << 4, room))
                if not need_places & CARRIED[card]:
                    return found[-1:]
            if is_built:
                found.append((rest, groups, placed | bit, spare, wanted, room))
                if lone_king:
                    return found[-1:]
    ready = wanted & placed
    while ready:
        card = ready.bit_length() - 1
        bit = 1 << card
        ready ^= bit
        if is_bare(card):
            found.append((columns, groups, placed ^ bit, spare, wanted ^ bit ^ bit << 4, room))
            if not need_places & CARRIED[card]:
                return found[-1:]
    return found


@lru_cache(CACHED_PILES)
def _split(pile: bytes) -> tuple[bytes, int]:
    """A pile's column, and its placed cards."""
    if pile and KING <= pile[0] < DOWN:
        return b"", _bits(pile)
    size = 1 + sum(card >= DOWN for card in pile)
    return bytes(card % DOWN for card in pile[:size]), _bits(pile[size:])


@lru_cache(CACHED_PILES)
def _bits(cards: bytes) -> int:
    return sum(1 << card for card in set(cards))
