"""Lockout with every card known: what to try first, and what to give up on."""

from collections.abc import Iterator
from functools import lru_cache

from ..shared.rules import Position, Rules
from ..shared.search import Puzzle
from .bound import Bound
from .model import (
    ALL_HOME,
    CACHED_PILES,
    CLOSED,
    CODES,
    DOWN,
    FOUNDED,
    GROUPS,
    KING,
    State,
    every_step,
    key,
    safe_step,
    state_of,
)
from .moves import tidy_line
from .value import tangle

Step = int
"""A place in the list of a state's steps."""

CARD = {code: card for card, code in CODES.items()}


class LockoutPuzzle(Puzzle[State, Step]):
    capacity = 500_000

    def __init__(self, rules: Rules, position: Position, bound: Bound) -> None:
        self._rules, self._position, self._bound = rules, position, bound
        self.start = state_of(position)

    def steps(self, state: State) -> list[tuple[Step, State]]:
        return list(enumerate(_onward(state))) if self._bound.hopeful(state) else []

    def key(self, state: State) -> bytes:
        return key(state)

    def won(self, state: State) -> bool:
        return state.wanted == ALL_HOME

    def rank(self, state: State) -> tuple[int, float]:
        piles, row, penalty, wanted, stock, _ = state
        left = (sum(ALL_HOME) - sum(wanted)) // 4
        cost = sum(map(_burden, (*piles[:GROUPS], *piles[CLOSED:], penalty or b""))) + 0.5 * left
        for held, group in zip(row, piles[GROUPS:CLOSED], strict=True):
            cost += 1.5 * (held > FOUNDED) + 0.5 * bool(group)
        return (26 + len(stock) if stock else left // 2), cost

    def line(self, steps: list[Step]) -> list[str]:
        position, line = self._position, []
        for step in steps:
            state = _onward(state_of(position))[step]
            moves, position = next(
                one for one in real_steps(self._rules, position) if state_of(one[1]) == state
            )
            line += moves
        return tidy_line(self._rules, self._position, line)


def real_steps(rules: Rules, position: Position) -> Iterator[tuple[list[str], Position]]:
    """Each legal move, with the placing of any card that it brings to the hand."""
    for move in rules.legal(position):
        after = rules.play(position, move)
        if after.piles["waste"].up:
            yield from (([move, *rest], placed) for rest, placed in real_steps(rules, after))
        else:
            yield [move], after


def _onward(state: State) -> list[State]:
    return [safe] if (safe := safe_step(state)) else every_step(state)


@lru_cache(CACHED_PILES)
def _burden(pile: bytes) -> float:
    """How hard a pile is to clear. A king may as well stay at the bottom."""
    column = [card % DOWN for card in pile[: 1 + sum(card >= DOWN for card in pile)]]
    if not column:
        return 0
    return (
        len(column) - (column[0] >= KING) + tangle(tuple(map(CARD.__getitem__, column)), 0.3, 1, 1)
    )
