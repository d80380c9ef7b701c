"""The best-first search between two draws, which the solver and the adviser share."""

from collections.abc import Iterable, Iterator
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from .cost import Cost
from .model import (
    RANK_BITS,
    Columns,
    Shift,
    joined,
    may_draw,
    run_length,
    shifted,
    without,
    written,
)


class Node(NamedTuple):
    cost: float
    """Of the columns, and of the moves that led to them."""
    columns: Columns
    shift: Shift | None = None
    """The move that led here from `parent`. None is a draw."""
    parent: "Node | None" = None

    def line(self) -> list[str]:
        node, moves = self, []
        while node.parent:
            moves.append(written(node.shift) if node.shift else "draw")
            node = node.parent
        return moves[::-1]


def explore(starts: Iterable[Node], cost: Cost, effort: float) -> Iterator[Node]:
    """The starts and what they lead to without a draw, cheapest first. A move costs `effort`.

    A run is split only to make a longer one, so no move lessens the cards that lie in runs. That
    leaves out a few wins, and a great many pointless moves.
    """
    # Most entries are never taken, so an entry is a move that has yet to be made.
    queue: list[tuple[float, int, Node, Shift | None]]
    queue = [(node.cost, -n, node, None) for n, node in enumerate(starts)]
    heapify(queue)
    visited: set[Columns] = set()
    order = -len(queue)
    while queue:
        total, _, node, shift = heappop(queue)
        columns = shifted(node.columns, shift) if shift else node.columns
        if columns in visited:
            continue
        visited.add(columns)
        if shift:
            node = Node(total, columns, shift, node)
        yield node
        for shift in _shifts(columns):
            source, target, size = shift
            column, onto = columns[source], columns[target]
            change = cost(without(column, size)) - cost(column)
            change += cost(joined(onto, column[-size:])) - cost(onto)
            order -= 1
            heappush(queue, (total + change + effort, order, node, shift))


def _shifts(columns: Columns) -> Iterator[Shift]:
    by_rank: dict[int, list[int]] = {}
    for target, column in enumerate(columns):
        by_rank.setdefault(column[-1] & RANK_BITS if column else 0, []).append(target)
    spaces = by_rank.get(0)
    for source, column in enumerate(columns):
        if not (size := run_length(column)):
            continue
        top = column[-1]
        rank = top & RANK_BITS
        for target in by_rank.get(rank + size, ()):
            yield source, target, size
        if spaces and size < len(column):
            yield source, spaces[0], size
        for part in range(1, size):
            for target in by_rank.get(rank + part, ()):
                onto = columns[target]
                if onto[-1] == top + part and run_length(onto) > size - part:
                    yield source, target, part


def filled(node: Node, cost: Cost) -> Node:
    """With its empty columns filled for a draw, each in the way that costs least."""
    while not may_draw(columns := node.columns):
        options = [
            (cost(without(column, size)) + cost(column[-size:]) - cost(column), source, size)
            for source, column in enumerate(columns)
            for size in range(1, min(run_length(column) + 1, len(column)))
        ]
        if not options:
            break  # Only unseen cards are left to move.
        change, source, size = min(options)
        shift = source, columns.index(b""), size
        node = Node(node.cost + change, shifted(columns, shift), shift, node)
    return node
