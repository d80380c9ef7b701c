"""Winning lines for Spider: search up to a draw, keep the best few tables, draw, and go on."""

from heapq import nsmallest
from itertools import count, islice
from operator import attrgetter
from typing import NamedTuple

from ..shared.rules import Position
from ..shared.search import Failure, Spent, winning_line
from .cost import Weights, pricing
from .exhaustive import SpiderPuzzle
from .explore import Node, explore, filled
from .model import Columns, columns_of, drawn, rows_of

COST = pricing(Weights(8, 4, 3, 4, 4, 8, 2, 0, 0.02, 0.3))
EFFORT = 0.3
WIDEST = 20_000
"""Positions between two draws at most, which bounds memory."""


class Beam(NamedTuple):
    look: int
    """Positions to expand between two draws."""
    keep: int
    """Tables to carry over a draw."""
    hopeless: tuple[float, ...] = ()
    """By the draws left, the cost of the best table at which a fresh deal is the better bet."""


def sweep(position: Position, beam: Beam, spent: Spent) -> list[str] | None:
    """One attempt at the game. Failing proves nothing."""
    columns, expanded = columns_of(position), count()
    starts = [Node(sum(map(COST, columns)), columns)]
    rows = rows_of(position)
    for left, row in zip(count(len(rows) - 1, -1), rows):
        found: dict[Columns, Node] = {}
        for node in islice(explore(starts, COST, EFFORT), beam.look):
            if spent(next(expanded)):
                return None
            node = filled(node, COST)
            after = drawn(node.columns, row)
            change = sum(map(COST, after)) - sum(map(COST, node.columns))
            found.setdefault(after, Node(node.cost + change, after, None, node))
        starts = nsmallest(beam.keep, found.values(), key=attrgetter("cost"))
        if left < len(beam.hopeless) and starts[0].cost > beam.hopeless[left]:
            return None
    for node in islice(explore(starts, COST, EFFORT), 3 * beam.look):
        if not any(node.columns):
            return node.line()
        if spent(next(expanded)):
            break
    return None


def judge(position: Position, spent: Spent) -> list[str] | Failure:
    """Ever wider sweeps, taking turns with the only search that can show a position to be lost."""
    look = 200
    while not spent(0):
        if (line := sweep(position, Beam(look, look // 10), spent)) is not None:
            return line
        found = _exhaust(position, look, spent)
        if found != "unknown":
            return found
        look = min(2 * look, WIDEST)
    return "unknown"


def _exhaust(position: Position, limit: int, spent: Spent) -> list[str] | Failure:
    return winning_line(SpiderPuzzle(position, COST), lambda count: count >= limit or spent(count))
