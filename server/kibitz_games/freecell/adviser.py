"""Hints for FreeCell: the way to a win if a short search finds one, or else to more cards home."""

from collections import deque
from functools import lru_cache
from itertools import pairwise

from ..shared.cards import DECK
from ..shared.rules import Position
from ..shared.search import search
from .model import FITTING, State, Step, after, cards_home, safe_step, state_of, steps
from .moves import move_for, without_detours
from .solver import FreeCellPuzzle

PATIENCE = 60
"""Moves in a row without progress before any progress will do. More than this are recalled."""
LOOK, SECOND_LOOK = 900, 150
"""Positions to expand in search of a win, and then of each lesser goal."""
LESSER_GOALS = (4, 1)
"""More cards home."""
PLAN = 24
"""Steps of a line that are worth tidying, as the first progress brings a new plan."""


def advise(history: list[Position]) -> str | None:
    """Keeps to the plan made at the last progress, or plans afresh if the player has left it.

    Fresh plans could undo each other, as a bounded search sees something else from each position.
    So they may not return to a position seen since the last progress. That leaves only circles too
    long to recall, and before one closes, hints take the shortest way to any progress.
    """
    now = state_of(history[-1])
    step = safe_step(now) or _next_step(_since_progress(history))
    return move_for(history[-1], step) if step else None


def _next_step(path: list[State]) -> Step | None:
    if len(path) > PATIENCE:
        return _towards_progress(path[-1])
    if not safe_step(state := path[0]):
        for step, seen in zip(_plan(state, frozenset()), path, strict=False):
            if state != seen:
                break
            if seen is path[-1]:
                return step
            state = after(state, step)
    plan = _plan(path[-1], frozenset(path[:-1]) - {path[-1]})
    return plan[0] if plan else None


def _since_progress(history: list[Position]) -> list[State]:
    path = [state_of(history[-1])]
    for position in history[-2::-1]:
        if _remaining(state := state_of(position)) > _remaining(path[0]):
            break
        path.insert(0, state)
    return path


def _remaining(state: State) -> int:
    """Cards not home, plus cards on one that they don't fit. No move adds; progress takes away."""
    pairs = (pair for column in state[0] for pair in pairwise(column))
    return len(DECK) - cards_home(state) + sum(card not in FITTING[under] for under, card in pairs)


@lru_cache(maxsize=1024)
def _plan(start: State, avoided: frozenset[State]) -> tuple[Step, ...]:
    """The first steps towards the best goal in sight, from a state with no safe step."""
    goals = [(min(cards_home(start) + more, len(DECK)), SECOND_LOOK) for more in LESSER_GOALS]
    for goal, look in [(len(DECK), LOOK), *goals]:
        found = search(FreeCellPuzzle(start, goal, avoided), look.__le__)
        if not isinstance(found, str):
            return tuple(without_detours(start, found[:PLAN]))
    return ()


def _towards_progress(start: State) -> Step | None:
    """The first step of a shortest way. The next such way is shorter still, so they can't loop."""
    remaining, visited = _remaining(start), {start}
    queue: deque[tuple[State, Step | None]] = deque([(start, None)])
    while queue and len(visited) < LOOK:
        state, first = queue.popleft()
        for step in steps(state):
            if (onward := after(state, step)) not in visited:
                if _remaining(onward) < remaining:
                    return first or step
                visited.add(onward)
                queue.append((onward, first or step))
    return None
