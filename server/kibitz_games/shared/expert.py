"""What a game's solver and adviser offer. The first sees every card, the second only those seen."""

from abc import ABC, abstractmethod
from itertools import accumulate
from time import process_time
from typing import Generic, Literal, NamedTuple, TypeVar

from .cards import Cards
from .play import wins
from .rules import Position, Rules
from .search import Failure, Spent

R = TypeVar("R", bound=Rules, covariant=True)


class Solution(NamedTuple):
    verdict: Literal["winnable", "unwinnable", "unknown"]
    moves: list[str] | None
    """A winning line that has been replayed through the rules, if the verdict is "winnable"."""


class Expert(ABC, Generic[R]):
    """A variant's rules, with its solver and adviser."""

    short_search: int
    """Positions to expand before a fresh deal is the better bet."""

    def __init__(self, rules: R) -> None:
        self.rules = rules

    @abstractmethod
    def _search(self, position: Position, spent: Spent) -> list[str] | Failure:
        """A winning line. "unwinnable" is a proof, so a search that cuts corners never says it."""

    @abstractmethod
    def _advise(self, history: list[Position], line: list[str]) -> str | None:
        """`history` is the position before each move of `line`, and then the present one."""

    def solve(self, position: Position, seconds: float) -> Solution:
        """Judges a position with all its cards known, within `seconds` of CPU time."""
        # The rest of the time is for tidying a line, and for freeing what the search held.
        return self._checked(position, self._search(position, within(0.94 * seconds)))

    def prove(self, deal: Cards) -> list[str] | None:
        """A winning line, if a short search finds one. Another deal is cheaper than a long one."""
        position = self.rules.deal(deal)
        found = self._search(position, lambda count: count >= self.short_search)
        return self._checked(position, found).moves

    def advise(self, start: Position, line: list[str]) -> str | None:
        """A move to follow what `Play.recalled` gives, or None if none helps.

        It depends on its arguments alone, and following it always ends in a win or in None.
        """
        return self._advise(list(accumulate(line, self.rules.play, initial=start)), line)

    def _checked(self, position: Position, found: list[str] | Failure) -> Solution:
        if isinstance(found, str):
            return Solution(found, None)
        if not wins(self.rules, position, found):
            raise AssertionError("The solver found a line that the rules refuse.")
        return Solution("winnable", found)


def within(seconds: float) -> Spent:
    """A budget of CPU time, from now."""
    until = process_time() + seconds
    return lambda count: count % 8 == 0 and process_time() >= until
