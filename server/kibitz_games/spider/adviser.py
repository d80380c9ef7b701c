"""Hints for Spider: the best table that can be made from the cards that have been seen."""

from collections.abc import Iterable
from itertools import islice

from ..shared.rules import Position
from .cost import Weights, pricing
from .explore import Node, explore, filled
from .model import DOWN, Columns, columns_of

WEIGHTS = Weights(
    occupied=14,
    on_king=11,
    down=6.5,
    last_down=15,
    off_suit=9.3,
    gap=8,
    blocking=0,
    unseen=12.3,
    long_run=0.05,
    buried=0,
)
"""Fitted by playing random deals of one and two suits."""
COST = pricing(WEIGHTS)
EFFORT = 0.1
"""The cost of a move, so that the shorter of two ways is taken."""
LOOK = 100
"""Positions that a plan expands."""
PATIENCE = 14
"""The most moves in a plan. It is enough to fill nine columns and draw."""


def advise(history: list[Position], line: list[str]) -> str | None:
    """Carries on with the oldest plan that the moves since the last progress have kept to.

    Planning afresh at every move could loop, as a bounded search sees something else from each
    position. This way a plan gives way only to an older one, and each ends in progress. No hint
    takes progress back, except to split a run for an empty column in a plan that ends in a draw.
    """
    now = start = len(line)
    while start > max(0, now - PATIENCE + 1) and line[start - 1] != "draw":
        if _progress(columns_of(history[start - 1]), columns_of(history[start])):
            break
        start -= 1
    for then in range(start, now + 1):
        plan = _plan(columns_of(history[then]), bool(history[then].piles["stock"].down))
        if len(plan) > now - then and plan[: now - then] == line[then:]:
            return plan[now - then]
    return None


def _plan(columns: Columns, has_stock: bool) -> list[str]:
    """The moves, as far as the first progress, towards the best table in sight.

    Where there is no progress on the way, they go right to that table, and draw.
    """
    nodes = islice(explore([Node(0, columns)], COST, EFFORT), LOOK)
    for node in sorted(nodes, key=lambda node: node.cost):
        if first := _first_progress(node):
            plan = first.line()
        elif has_stock:
            node = filled(node, COST)
            plan = first.line() if (first := _first_progress(node)) else [*node.line(), "draw"]
        else:
            continue
        if len(plan) <= PATIENCE:
            return plan
    return []


def _first_progress(node: Node) -> Node | None:
    first = None
    while node.parent:
        if _progress(node.parent.columns, node.columns):
            first = node
        node = node.parent
    return first


def _progress(before: Columns, after: Columns) -> bool:
    """Whether a card has turned up, or two runs have become one, or one has gone home."""
    changed = [n for n, column in enumerate(before) if column != after[n]]
    return _disorder(after[n] for n in changed) < _disorder(before[n] for n in changed)


def _disorder(columns: Iterable[bytes]) -> tuple[int, int]:
    """The number of face-down cards, and of runs."""
    down = runs = 0
    for column in columns:
        below = 0
        for card in column:
            down += card >= DOWN
            runs += card + 1 != below
            below = card
    return down, runs
