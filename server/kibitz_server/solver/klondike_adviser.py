"""Hints for Klondike: the best way to turn up one more card, going by the cards seen.

Hints can't loop. Every step but taking a card back is progress, and a card is taken back only
for a step that can't be reversed, which the next hint is then bound to choose. Drawing towards a
card leaves the state as it is once the waste has been turned over, and so the choice too.
"""

from heapq import heappop, heappush

from ..rules.base import Position
from ..rules.klondike import Klondike
from .klondike import (
    ANY,
    CARDS,
    KINGS,
    NUMBER,
    TAKEN_BACK,
    UNSEEN,
    State,
    Step,
    Table,
    _served_by,
    members,
)
from .klondike_solver import moves_for

P = dict(
    n=150,
    dep=1,
    hid=6,
    t=0.0,
    home=0.3,
    step=0.5,
    bad=1.0,
    first=0,
    more=30,
    reach=0,
    play=0,
    free=0,
    anch=2,
    disc=0,
    ko=0,
)


def advise_klondike(rules: Klondike, history: list[Position], line: list[str]) -> str | None:
    position = history[-1]
    table = Table(rules.draw, position)
    start = table.start
    for n in reversed(range(len(line))):
        if line[n][0] == "f":
            card = NUMBER[history[n].piles[line[n][:2]].up[-1]]
            bound = (*start[:5], TAKEN_BACK | _served_by(card))
            if _steps(table, bound):
                start = bound
        if line[n] != "draw" and not _crosses(history[n], history[n + 1], line[n]):
            break
    step = _choose(table, start)
    if step is None:
        return "draw" if UNSEEN in start[3] else None
    return moves_for(rules, position, step)[0]


def _crosses(before: Position, after: Position, move: str) -> bool:
    return (
        move[0] == "t" == move[3]
        and bool(after.piles[move[:2]].up)
        and len(before.piles[move[:2]].down) == len(after.piles[move[:2]].down)
    )


def _steps(table: Table, state: State) -> list[tuple[Step, State]]:
    steps = table.steps(state)
    if state[5] != ANY and state[5] & TAKEN_BACK:
        return [
            (s, a)
            for s, a in steps
            if (a[1] != state[1] or a[3] != state[3]) and state[5] >> s[0] & 1
        ]
    return steps


def _choose(table: Table, start: State) -> Step | None:
    best, choice = (False, -1e9), None
    visited, queue = {start}, [(0.0, 0, start, None)]
    for _ in range(150):
        if not queue:
            break
        cost, _, state, first = heappop(queue)
        for step, after in _steps(table, state):
            if after in visited:
                continue
            visited.add(after)
            opens = after[1] > CARDS or after[2] == KINGS << 4
            hidden = sum(len(table.below[card]) for card in members(after[1] & CARDS))
            value = (opens, -hidden - cost)
            if after[5] == ANY and value > best and (opens or UNSEEN not in start[3]):
                best, choice = value, first or step
            if not opens:
                heappush(queue, (cost + 0.5, len(visited), after, first or step))
    return choice
