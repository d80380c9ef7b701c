"""Hints for FreeCell: the way to a win if a short search finds one, or else to more cards home."""

from collections import deque
from functools import lru_cache, partial
from itertools import pairwise
from operator import le
from typing import NamedTuple

from ..shared.cards import DECK, Pile
from ..shared.rules import Position, Rules
from ..shared.search import search
from .model import FITTING, State, Step, after, cards_home, safe_step, state_of, steps
from .moves import move_for
from .solver import FreeCellPuzzle

RETHINK = 6
"""While there is no progress, a new plan may begin after every so many moves."""
PATIENCE = 60
"""Moves without progress after which any progress will do. More than this are always recalled."""
LOOKS = ((len(DECK), 1000), (4, 150), (1, 150))
"""Goals in turn: how many more cards to bring home, and the positions to expand for that."""
PLAN = 20
"""Steps that are tidied of a plan that doesn't win. The first progress brings a new one anyway."""
NEAR = 2000
"""How many positions `_towards_progress` searches."""


class Plan(NamedTuple):
    moves: list[str]
    wins: bool


def hints(rules: Rules, history: list[Position], line: list[str]) -> list[str]:
    """The next move of the oldest of three plans that have been kept to, or all of one that wins.

    Planning afresh at every move could loop, as a bounded search sees something else from each
    position. Trying a plan from every position since the last progress would cost too many
    searches. Three almost always reach progress, and `_towards_progress` makes sure of an end.
    """
    position, now = history[-1], len(line)
    state, idle = state_of(position), _idle_moves(history)
    if step := safe_step(state):
        return [move_for(position, step)]
    if idle >= PATIENCE:
        step = _towards_progress(state)
        return [move_for(position, step)] if step else []
    for age in (idle, idle % RETHINK, 0):
        plan, wins = _plan(rules, tuple(history[now - age].piles.items()))
        if len(plan) > age and plan[:age] == line[now - age :]:
            return plan[age:] if wins else [plan[age]]
    return []


def _idle_moves(history: list[Position]) -> int:
    """How many moves have been made since the last progress."""
    remaining = _remaining(state_of(history[-1]))
    for idle, position in enumerate(reversed(history[:-1])):
        if _remaining(state_of(position)) > remaining:
            return idle
    return len(history) - 1


def _remaining(state: State) -> int:
    """Cards not home, plus cards on one that they don't fit. No move makes this greater."""
    pairs = (pair for column in state[0] for pair in pairwise(column))
    return len(DECK) - cards_home(state) + sum(card not in FITTING[under] for under, card in pairs)


@lru_cache(maxsize=256)  # Each takes 9 KB. The server keeps the wins, so few are asked for again.
def _plan(rules: Rules, piles: tuple[tuple[str, Pile], ...]) -> Plan:
    """A whole win, or else the first moves towards the best goal in sight."""
    position = Position(dict(piles))
    home = cards_home(state_of(position))
    for more, look in LOOKS:
        goal = min(home + more, len(DECK))
        puzzle = FreeCellPuzzle(rules, position, goal)
        found = search(puzzle, partial(le, look))
        if not isinstance(found, str):
            wins = goal == len(DECK)
            return Plan(puzzle.line(found if wins else found[:PLAN]), wins)
    return Plan([], wins=False)


def _towards_progress(start: State) -> Step | None:
    """The first step of a shortest way. The next such way is shorter still, so they can't loop."""
    remaining, visited = _remaining(start), {start}
    queue: deque[tuple[State, Step | None]] = deque([(start, None)])
    while queue and len(visited) < NEAR:
        state, first = queue.popleft()
        for step in steps(state):
            if (onward := after(state, step)) not in visited:
                if _remaining(onward) < remaining:
                    return first or step
                visited.add(onward)
                queue.append((onward, first or step))
    return None
