"""Spider's table as bytes, which the solver and the adviser search far faster than `Position`.

A card is 16 × its suit + its rank, so `card + 1` is the one that it follows in a run. A column is
its cards from the bottom up, with `DOWN` added to those that lie face down.
"""

from collections.abc import Iterator
from functools import lru_cache

from kibitz_protocol.notation import FACE_DOWN, SUITS, Transfer

from ..shared.cards import DECK, RANK
from ..shared.rules import Position
from .rules import SUIT, TABLEAU

Columns = tuple[bytes, ...]
Shift = tuple[int, int, int]
"""A move's source, target and size."""

RANK_BITS, DOWN = 15, 64
UNSEEN = 15
"""Of a rank that goes on nothing and takes nothing."""
CODES = {card: 16 * SUITS.index(card[1]) + RANK[card] for card in DECK} | {FACE_DOWN: UNSEEN}
COMPLETE = tuple(bytes(range(16 * suit + SUIT, 16 * suit, -1)) for suit in range(len(SUITS)))
CACHED_COLUMNS = 4096


def columns_of(position: Position) -> Columns:
    return tuple(
        bytes([CODES[card] + DOWN for card in down] + [CODES[card] for card in up])
        for down, up in (position.piles[name] for name in TABLEAU)
    )


def rows_of(position: Position) -> list[bytes]:
    """What each of the remaining draws deals, the next one first."""
    stock = bytes(CODES[card] for card in reversed(position.piles["stock"].down))
    return [stock[start : start + len(TABLEAU)] for start in range(0, len(stock), len(TABLEAU))]


def written(shift: Shift) -> str:
    source, target, size = shift
    return str(Transfer(TABLEAU[source], TABLEAU[target], size))


def without(column: bytes, size: int) -> bytes:
    rest = column[:-size]
    return rest[:-1] + bytes([rest[-1] - DOWN]) if rest and rest[-1] >= DOWN else rest


def joined(column: bytes, run: bytes) -> bytes:
    column += run
    return without(column, SUIT) if column.endswith(COMPLETE) else column


def shifted(columns: Columns, shift: Shift) -> Columns:
    source, target, size = shift
    after = list(columns)
    after[source] = without(columns[source], size)
    after[target] = joined(columns[target], columns[source][-size:])
    return tuple(after)


def may_draw(columns: Columns) -> bool:
    return all(columns) or sum(map(len, columns)) < len(columns)


def drawn(columns: Columns, row: bytes) -> Columns:
    return tuple([joined(column, row[n : n + 1]) for n, column in enumerate(columns)])


@lru_cache(CACHED_COLUMNS)
def run_length(column: bytes) -> int:
    """How many cards can move together."""
    if not column or column[-1] == UNSEEN:
        return 0
    size = 1
    while size < len(column) and column[-size - 1] == column[-size] + 1:
        size += 1
    return size


def every_shift(columns: Columns) -> Iterator[Shift]:
    for source, column in enumerate(columns):
        for size in range(1, run_length(column) + 1):
            wanted = (column[-size] & RANK_BITS) + 1
            for target, onto in enumerate(columns):
                if target != source and (not onto or onto[-1] & RANK_BITS == wanted):
                    yield source, target, size
