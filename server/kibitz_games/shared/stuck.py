"""Ways to tell whether moves remain. None reads a face-down card."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Set
from typing import TypeVar

from kibitz_protocol.notation import FACE_DOWN, transfer

from .building import Building
from .cards import Card, Cards, Pile, Piles
from .rules import Position

SEARCH_BOUND = 1000
"""Moves that `dead_end` tries. It runs on the server's loop, so it must stay at milliseconds."""

SPACE = "space"
T = TypeVar("T", bound=Hashable)


def turns_up(piles: Piles, legal: list[str]) -> bool:
    """Whether one of these moves uncovers a face-down card, which spares a search."""
    for parts in map(transfer, legal):
        if parts:
            down, up = piles[parts.source]
            if down and parts.size == len(up):
                return True
    return False


def hopeless(
    building: Building,
    columns: Iterable[Pile],
    wanted: Set[Card],
    *,
    groups: Iterable[tuple[Cards, Cards]] = (),
    spares: Iterable[Cards] = (),
    talon: Set[Card] = frozenset(),
) -> bool:
    """A quick proof: even if every card once uncovered stayed free to build on, nothing would give.

    That is, no face-down card in `columns` and no card `wanted` at home could be uncovered, and
    no `talon` card played. `groups` are building piles that take nothing once empty, each with
    its keys: if it has any, it gives nothing until one of them can move. `spares` are piles that
    only give, a card at a time. False means that it can't tell. It suits a deck with no twins,
    whose face-up cards all form runs.
    """
    bare: list[str] = []
    beneath: dict[Card, str] = {}
    for down, up in columns:
        bare.append(up[-1] if up else SPACE)
        beneath.update(zip(up, (FACE_DOWN if down else SPACE, *up), strict=False))
    givers, waiting = [list(cards) for cards in spares], dict(groups)
    accepted = {card for up in waiting for card in building.fitting[up[-1]]}
    while bare:
        for top in bare:
            if top == FACE_DOWN or top in wanted:
                return False
            accepted.update(building.on_space if top == SPACE else building.fitting[top])
        bare = []
        for up, keys in list(waiting.items()):
            if not keys or not accepted.isdisjoint(keys):
                del waiting[up]
                bare.append(up[-1])
                beneath.update(zip(up[1:], up, strict=False))
        bare += [beneath.pop(card) for card in accepted & beneath.keys()]
        for cards in givers:
            while cards and cards[-1] in accepted:
                bare.append(cards.pop())
    return accepted.isdisjoint(talon)


def dead_end(
    start: Position,
    successors: Callable[[Position], Iterable[Position]],
    key: Callable[[Position], Hashable],
    opens: Callable[[Position], bool] = lambda position: False,
) -> bool:
    """Whether no moves from `start` turn a card up, add one home or reach a position that `opens`.

    It is False when `SEARCH_BOUND` moves can't tell.
    """
    visited, queue, tried = {key(start)}, deque([start]), 0
    while queue:
        position = queue.popleft()
        hidden = face_down(position)
        for after in successors(position):
            tried += 1
            if after.home > start.home or face_down(after) < hidden or tried > SEARCH_BOUND:
                return False
            if (name := key(after)) not in visited:
                if opens(after):
                    return False
                visited.add(name)
                queue.append(after)
    return True


def face_down(position: Position) -> int:
    return sum([len(pile.down) for pile in position.piles.values()])


def enclosed(start: T, successors: Callable[[T], Iterable[T | None]], most: int) -> bool:
    """Whether at most `most` states can be reached, and none has a way out, which is None."""
    visited, todo = {start}, [start]
    while todo:
        for after in successors(todo.pop()):
            if after not in visited:
                if after is None or len(visited) == most:
                    return False
                visited.add(after)
                todo.append(after)
    return True
