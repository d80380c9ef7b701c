"""Proves deals winnable from all the cards, and suggests moves from those seen. No I/O."""

from itertools import accumulate
from time import process_time
from typing import Any, Literal, NamedTuple

from ..rules.base import Position, Rules
from ..rules.cards import Cards
from ..rules.klondike import Klondike
from ..rules.play import wins
from .klondike_adviser import advise_klondike
from .klondike_solver import KlondikePuzzle
from .lockout_adviser import advise_lockout
from .lockout_solver import LockoutPuzzle
from .search import Failure, Puzzle, Spent, search

__all__ = ["Solution", "advise", "prove", "solve"]


class Solution(NamedTuple):
    verdict: Literal["winnable", "unwinnable", "unknown"]
    moves: list[str] | None
    """A winning line that has been replayed through the rules, if the verdict is "winnable"."""


def solve(rules: Rules, position: Position, seconds: float) -> Solution:
    """Judges a position with all its cards known, within `seconds` of CPU time."""
    began = process_time()

    def until(share: float) -> Spent:
        return lambda count: count % 8 == 0 and process_time() >= began + share * seconds

    puzzle = _puzzle(rules, position)
    if isinstance(rules, Klondike) and rules.draw > 1:
        # Most deals fall at once. Of the rest, many are lost even in draw one, a smaller search.
        if (found := search(puzzle, until(0.1))) != "unknown":
            return _solution(rules, position, puzzle, found)
        if search(KlondikePuzzle(rules, position, draw=1), until(0.4)) == "unwinnable":
            return Solution("unwinnable", None)
    # The rest of the time is for tidying a line, and for freeing what the search held.
    return _solution(rules, position, puzzle, search(puzzle, until(0.94)))


def prove(rules: Rules, deal: Cards) -> list[str] | None:
    """A winning line, if a short search finds one. Another deal is cheaper than a long search."""
    position = rules.deal(deal)
    puzzle = _puzzle(rules, position)
    found = search(puzzle, lambda count: count >= puzzle.short_search)
    return _solution(rules, position, puzzle, found).moves


def advise(rules: Rules, start: Position, line: list[str]) -> str | None:
    """A move to follow what `Play.recalled` gives, or None if none helps.

    It depends on its arguments alone, and following it always ends in a win or in None.
    """
    history = list(accumulate(line, rules.play, initial=start))
    if isinstance(rules, Klondike):
        return advise_klondike(rules, history, line)
    return advise_lockout(rules, history, line)


def _puzzle(rules: Rules, position: Position) -> Puzzle[Any, Any]:
    if isinstance(rules, Klondike):
        return KlondikePuzzle(rules, position, rules.draw)
    return LockoutPuzzle(rules, position)


def _solution(
    rules: Rules, position: Position, puzzle: Puzzle[Any, Any], found: list[Any] | Failure
) -> Solution:
    if isinstance(found, str):
        return Solution(found, None)
    line = puzzle.line(found)
    if not wins(rules, position, line):
        raise AssertionError("The solver found a line that the rules refuse.")
    return Solution("winnable", line)
