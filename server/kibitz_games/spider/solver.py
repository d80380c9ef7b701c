"""Winning lines for Spider: search up to a draw, keep the best few tables, draw, and go on."""

from heapq import nsmallest
from itertools import count, islice
from math import inf
from operator import attrgetter
from typing import NamedTuple

from ..shared.rules import Position
from ..shared.search import Failure, Lost, Spent, winning_line
from .cost import Weights, pricing
from .exhaustive import SpiderPuzzle
from .explore import Node, explore, filled
from .model import Columns, columns_of, drawn, rows_of

WEIGHTS = Weights(
    occupied=11.4,
    on_king=11.4,
    down=1.7,
    last_down=13,
    off_suit=21,
    gap=8,
    blocking=2,
    unseen=0,
    long_run=0.08,
    buried=0.7,
)
"""Fitted on random deals. Building off suit costs much, so it is done only for a later gain."""
COST = pricing(WEIGHTS)
EFFORT = 0.25
"""The cost of a move, which keeps detours out of a line."""
LOOKS = (200, 400, 800, 1600, 3200, 6400)
"""The sweeps of a long search. The widest bounds its memory."""


class Beam(NamedTuple):
    look: int
    """Positions to expand between two draws. After the last it is three times as many."""
    keep: int
    """Tables to carry over a draw."""


def sweep(position: Position, beam: Beam, spent: Spent) -> list[str] | None:
    """One attempt at the game. Failing proves nothing.

    Tables are compared after the draw, so the search lays out its cards to suit those to come.
    """
    columns, expanded = columns_of(position), count()
    starts = [Node(sum(map(COST, columns)), columns)]
    for row in rows_of(position):
        found: dict[Columns, Node] = {}
        for node in islice(explore(starts, COST, EFFORT), beam.look):
            if spent(next(expanded)):
                return None
            node = filled(node, COST)
            after = drawn(node.columns, row)
            change = sum(map(COST, after)) - sum(map(COST, node.columns))
            found.setdefault(after, Node(node.cost + change, after, None, node))
        starts = nsmallest(beam.keep, found.values(), key=attrgetter("cost"))
    for node in islice(explore(starts, COST, EFFORT), 3 * beam.look):
        if not any(node.columns):
            return node.line()
        if spent(next(expanded)):
            break
    return None


def judge(position: Position, spent: Spent, lost: Lost) -> list[str] | Failure:
    """Ever wider sweeps, taking turns with the only search that can show a position to be lost."""
    for look in LOOKS:
        if (line := sweep(position, Beam(look, look // 15), spent)) is not None:
            return line
        if (found := _exhaust(position, look, spent, lost)) != "unknown" or spent(0):
            return found
    return _exhaust(position, inf, spent, lost)


def _exhaust(position: Position, limit: float, spent: Spent, lost: Lost) -> list[str] | Failure:
    return winning_line(SpiderPuzzle(position, COST), lambda n: n >= limit or spent(n), lost)
