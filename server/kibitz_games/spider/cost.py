"""How far a column is from being cleared."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from .model import CACHED_COLUMNS, DOWN, RANK_BITS, UNSEEN, run_length, without
from .rules import SUIT

Cost = Callable[[bytes], float]
"""Of one column. A table costs the sum of its columns, so a move reprices only two."""


class Weights(NamedTuple):
    occupied: float
    """A column that isn't empty."""
    on_king: float
    """Instead of that, if it starts with a king, which has no better place."""
    down: float
    """Each face-down card."""
    last_down: float
    """Divided among a column's face-down cards, 1, 1/2, 1/3...: short columns are dug first."""
    off_suit: float
    """A card on the next higher of another suit."""
    gap: float
    """A card on any other."""
    blocking: float
    """Added to that if it is the higher of the two."""
    unseen: float
    """A card on an unseen one, which only the adviser meets."""
    long_run: float
    """Each run, times its length, times the cards it lacks: long and short beat two halves."""
    buried: float
    """Each run, times the runs beneath it that have been seen."""


def pricing(weights: Weights) -> Cost:
    @lru_cache(CACHED_COLUMNS)
    def priced(column: bytes) -> tuple[float, int]:
        """The cost, and the number of runs that have been seen."""
        if not column:
            return 0, 0
        size = run_length(column) or 1
        head = column[-size] & RANK_BITS
        total, runs = priced(without(column, size))
        total += weights.buried * runs + weights.long_run * size * (SUIT - size)
        if size == len(column):
            return total + (weights.on_king if head == SUIT else weights.occupied), 1
        below = column[-size - 1]
        if below >= DOWN:
            total += weights.down + weights.last_down / (len(column) - size)
        rank = below & RANK_BITS
        if rank == UNSEEN:
            total += weights.unseen
        elif rank != head + 1:
            total += weights.gap + weights.blocking * (head > rank)
        elif (below ^ column[-size]) & (DOWN - 1) > RANK_BITS:
            total += weights.off_suit
        return total, runs + (head != UNSEEN)

    @lru_cache(CACHED_COLUMNS)
    def cost(column: bytes) -> float:
        return priced(column)[0]

    return cost
