"""Hints for Lockout: the best table that can be made before the next unseen card shows."""

from collections.abc import Iterator
from heapq import heappop, heappush

from kibitz_protocol.notation import FACE_DOWN

from ..shared.cards import Pile
from ..shared.rules import Position, Rules
from .moves import distinct_moves, key, progress
from .rules import TABLEAU
from .value import unseen_cards, value

Plan = tuple[str, ...]

PATIENCE = 3
"""Moves in a row that a plan may spend without progress."""
LOOK, LOOK_AT_THE_END = 12, 80
"""Positions that a plan expands, while there is a stock and afterwards."""
CLEAR_GAIN = 8
"""A gain in value that makes the longer look needless."""


def advise(rules: Rules, history: list[Position], line: list[str]) -> str | None:
    """Carries on with the oldest plan that the moves since the last progress have kept to.

    Planning afresh at every move could loop, as a bounded search sees something else from each
    position. This way a plan gives way only to an older one, and each ends in progress.
    """
    now = start = len(line)
    while start > max(0, now - PATIENCE) and not progress(history[start - 1], history[start]):
        start -= 1
    for then in range(start, now + 1):
        plan = _plan(rules, history[then])
        if len(plan) > now - then and list(plan[: now - then]) == line[then:]:
            return plan[now - then]
    return None


def _plan(rules: Rules, start: Position) -> Plan:
    """The moves, as far as the first progress, towards the best position in sight."""
    unseen = unseen_cards(start)
    now = value(start, unseen)
    may_draw = "draw" in rules.legal(start)
    best: Plan = ("draw",) if may_draw else ()
    most = now if may_draw else float("-inf")
    visited = {key(start)}
    # An entry is (-value, tie-break, position, moves, of them idle at the end, plan).
    queue: list[tuple[float, int, Position, int, int, Plan]] = [(0, 0, start, 0, 0, ())]
    for count in range(LOOK if start.piles["stock"].down else LOOK_AT_THE_END):
        if not queue or (count > LOOK and most > now + CLEAR_GAIN):
            break
        _, _, position, length, idle, plan = heappop(queue)
        for move, after in _options(rules, position):
            wait = 0 if progress(position, after) else idle + 1
            if wait > PATIENCE or (name := key(after)) in visited:
                continue
            visited.add(name)
            way = (*plan, move) if idle == length else plan
            worth = value(after, unseen) - 0.1 * (length + 1) + 1000 * rules.won(after)
            if wait <= length and worth > most:
                best, most = way, worth
            if not _blind_piles(after):
                heappush(queue, (-worth, len(visited), after, length + 1, wait, way))
    return best


def _options(rules: Rules, position: Position) -> Iterator[tuple[str, Position]]:
    """Moves but `draw`, each with where it leads once any card in hand has been placed."""
    # The rules can't say what fits on an unseen card. For a card in hand, a two is as good.
    stand_ins = {name: Pile(up=("2C",)) for name in _blind_piles(position)}
    readable = position._replace(piles=position.piles | stand_ins) if stand_ins else position
    for move in distinct_moves(rules, readable):
        if move != "draw":
            after = rules.play(position, move)
            if after.piles["waste"].up:
                yield from ((move, placed) for _, placed in _options(rules, after))
            else:
                yield move, after


def _blind_piles(position: Position) -> list[str]:
    return [name for name in TABLEAU if position.piles[name].up == (FACE_DOWN,)]
