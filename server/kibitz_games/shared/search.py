"""A search that suits most games."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from heapq import heappop, heappush
from random import Random
from typing import Any, Generic, Literal, TypeVar

State = TypeVar("State")
Step = TypeVar("Step")
Failure = Literal["unwinnable", "unknown"]
Spent = Callable[[int], bool]
"""Whether the budget is used up, given the number of positions expanded so far."""
Lost = set[Hashable]
"""The keys of states that are proved lost. Searches share it if their keys mean the same."""


class Puzzle(ABC, Generic[State, Step]):
    """A position with every card known, in the form that is best to search."""

    start: State
    capacity: int
    """States to hold at most, which bounds memory."""

    @abstractmethod
    def steps(self, state: State) -> list[tuple[Step, State]]:
        """Each step and its state. Any that are left out must never be the only way to win."""

    @abstractmethod
    def key(self, state: State) -> Hashable:
        """Equal for two states only if both can be won or neither."""

    @abstractmethod
    def rank(self, state: State) -> tuple[int, float]:
        """The stage of the game, falling as it goes on, and a cost to compare within a stage."""

    @abstractmethod
    def won(self, state: State) -> bool: ...

    @abstractmethod
    def line(self, steps: list[Step]) -> list[str]:
        """Winning steps as tidy moves of the real game."""


def winning_line(
    puzzle: Puzzle[State, Step], spent: Spent, lost: Lost | None = None
) -> list[str] | Failure:
    found = search(puzzle, spent, lost)
    return found if isinstance(found, str) else puzzle.line(found)


def search(
    puzzle: Puzzle[State, Step], spent: Spent, lost: Lost | None = None
) -> list[Step] | Failure:
    """Steps that win. "unwinnable" means that every state within reach was expanded.

    Each sweep expands the cheapest state of every stage, first to last, staying in a stage while
    the cost falls. So a sweep is one greedy attempt at the game, and an early mistake can't trap
    the search as it would a depth-first one.

    It passes over the states in `lost`, and adds those that it proves lost, unless that would be
    more than the puzzle's capacity.
    """
    if puzzle.won(puzzle.start):
        return []
    steps, key, rank, won = puzzle.steps, puzzle.key, puzzle.rank, puzzle.won
    expanded, blur, noise = 0, 0.0, Random(0).random
    known = lost or set()
    capacity = puzzle.capacity + len(known)
    while True:
        visited = known | {key(puzzle.start)}
        # An entry is (cost, tie-break, length, state, trail); a trail is (step, earlier trail).
        stages: dict[int, list[tuple[float, int, int, State, Any]]] = {
            0: [(0, 0, 0, puzzle.start, None)]
        }
        stage = 0
        while len(visited) < capacity:
            if not stages:
                if lost is not None and len(visited) <= puzzle.capacity:
                    lost |= visited
                return "unwinnable"
            if spent(expanded):
                return "unknown"
            expanded += 1
            while stage not in stages:
                stage = stage - 1 if stage > 0 else max(stages)
            least, _, length, state, trail = heappop(stages[stage])
            if not stages[stage]:
                del stages[stage]
            onward = steps(state)
            while len(onward) == 1 and (name := key(onward[0][1])) not in visited:
                step, state = onward[0]  # With no choice to make, there is no need to queue.
                if won(state):
                    break
                visited.add(name)
                onward, trail = steps(state), (step, trail)
            for step, after in onward:
                if (name := key(after)) in visited:
                    continue
                if won(after):
                    return _unwound((step, trail))
                visited.add(name)
                level, cost = rank(after)
                cost += 0.05 * length + blur * noise()
                entry = (cost, -len(visited), length + 1, after, (step, trail))
                heappush(stages.setdefault(level, []), entry)
            if stage not in stages or stages[stage][0][0] >= least:
                stage -= 1
        blur += 2  # Memory is full: start afresh, in another order.


def _unwound(trail: Any) -> list[Any]:
    steps = []
    while trail:
        step, trail = trail
        steps.append(step)
    return steps[::-1]
