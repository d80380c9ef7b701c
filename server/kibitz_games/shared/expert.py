"""What a game's solver, adviser and odds offer. Only the solver sees every card."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import reduce
from itertools import accumulate
from time import process_time
from typing import Generic, Literal, NamedTuple, TypeVar

from kibitz_protocol.notation import transfer
from kibitz_protocol.pages import Review

from . import odds
from .cards import Cards
from .play import Play, wins
from .review import EFFORTS, ODDS_IN_A_SLICE, SLICE, Bisection, Draft, Effort, Judge, standing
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
    """Positions that `prove` expands. After that, trying another deal is quicker."""
    quick_to_prove = True
    """Whether a proven deal takes under about 50 ms, so that a server can keep many."""
    pace = 50_000
    """Positions that a search expands in about a second, which scales a review's budgets."""

    def __init__(self, rules: R) -> None:
        self.rules = rules

    @abstractmethod
    def _search(self, position: Position, spent: Spent) -> list[str] | Failure:
        """A winning line. "unwinnable" is a proof, so a search that cuts corners never says it."""

    def _searcher(self) -> Judge:
        """A `_search` for positions of one deal, which may remember what it has proved."""
        return self._search

    @abstractmethod
    def _hints(self, history: list[Position], line: list[str]) -> list[str]:
        """`history` is the position before each move of `line`, and then the present one."""

    def signs(self, position: Position, legal: Sequence[str]) -> odds.Signs:
        """What its odds are reckoned from, quickly. The unseen cards are blanked out."""
        return {"home": position.home}

    def odds(self, play: Play, legal: Sequence[str], *, stuck: bool, finishable: bool) -> float:
        """The chance that following hints wins from here, given what its event says of it."""
        if stuck or finishable or self.rules.won(play.position):
            return float(not stuck)
        weights = odds.weights(type(self).__module__, self.rules.variant.id)
        chance = odds.chance(self.signs(play.blanked(play.position), legal), weights)
        return min(0.99, max(0.01, round(chance, 2)))  # Only a proof is certain.

    def review(self, deal: Cards, actions: list[str | None], solution: list[str] | None) -> Review:
        """Where a game was lost, as far as about two seconds can tell. None is an undo.

        Its searches are bounded in positions, so the answer is the same on any machine.
        """
        so_far = self.review_slice(deal, actions, solution, None)
        while isinstance(so_far, Draft):
            so_far = self.review_slice(deal, actions, solution, so_far)
        return so_far

    def review_slice(
        self,
        deal: Cards,
        actions: list[str | None],
        solution: list[str] | None,
        draft: Draft | None,
    ) -> Review | Draft:
        """The next half second or so of `review`. Give back each draft, until it gives a review."""
        moves, plays = standing(self.rules, deal, actions)
        found, chances = draft or Draft(Bisection(moves), [])
        if draft is None and (win := moves if self.rules.won(plays[-1].position) else solution):
            found.note_win(0, win)
        for number in range(len(chances), len(plays))[:ODDS_IN_A_SLICE]:
            chances.append(self.odds_of(plays[number], just_dealt=not number))
        judge, positions = self._judge(), [play.position for play in plays]
        if len(chances) == len(plays) and found.run(judge, positions, EFFORTS[0], self.pace, SLICE):
            return self._reviewed(found, judge, plays, EFFORTS[0], chances)
        return Draft(found, chances)

    def deepen(self, deal: Cards, actions: list[str | None], review: Review, depth: int) -> Review:
        """The game's `review` after a larger search, which can only tighten its bounds.

        `depth` is from 1, about 15 seconds, to `DEEPEST`, about two minutes.
        """
        if review.verdict != "unknown":
            return review
        moves, plays = standing(self.rules, deal, actions)
        found, judge = Bisection(moves), self._judge()
        if review.winnable_after is not None and review.line is not None:
            found.note_win(review.winnable_after, review.line.split())
        if review.lost_after is not None:
            found.lost_at = review.lost_after
        found.run(judge, [play.position for play in plays], EFFORTS[depth], self.pace)
        return self._reviewed(found, judge, plays, EFFORTS[depth], review.odds)

    def _judge(self) -> Judge:
        """A `_searcher` whose every win is checked against the rules."""
        search = self._searcher()

        def judge(position: Position, spent: Spent) -> list[str] | Failure:
            found = search(position, spent)
            self._checked(position, found)
            return found

        return judge

    def _reviewed(
        self,
        found: Bisection,
        judge: Judge,
        plays: list[Play],
        effort: Effort,
        chances: list[float],
    ) -> Review:
        moves, hint, keeps = found.moves, None, None
        if found.verdict == "lost_by_move":
            before = plays[found.won_at]
            hint = self.advise(*before.recalled())
            if hint == moves[found.won_at] or not (choice := self._choice(before)):
                keeps = False
            elif choice == (found.line or [])[: len(choice)]:
                keeps = True
            else:
                hinted = reduce(self.rules.play, choice, before.position)
                onward = found.search(judge, hinted, effort.hint * self.pace)
                keeps = None if onward == "unknown" else isinstance(onward, list)
                found.line = [*choice, *onward] if keeps else found.line
        return Review(
            verdict=found.verdict,
            moves=" ".join(moves),
            winnable_after=found.won_at if found.line is not None else None,
            lost_after=found.lost_at if found.lost_at <= len(moves) else None,
            line=None if found.line is None else " ".join(found.line),
            hint=hint,
            hint_keeps_win=keeps,
            odds=chances,
        )

    def _choice(self, play: Play) -> list[str]:
        """The hints as far as one that moves a card, since a draw only puts the choice off.

        Empty if they run out first.
        """
        line = []
        while move := self.advise(*play.recalled()):
            line.append(move)
            play = play.moved(move)
            if transfer(move):
                return line
        return []

    def odds_of(self, play: Play, *, just_dealt: bool) -> float:
        """As `odds`, for a play with no event, so it must work out `stuck` and `finishable`."""
        facts = play.facts(search=not just_dealt)
        return self.odds(play, facts["legal"], stuck=facts["stuck"], finishable=facts["finishable"])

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
        return next(iter(self.hints(start, line)), None)

    def hints(self, start: Position, line: list[str]) -> list[str]:
        """What `advise` gives, as a list. If it leads to a win in sight, the rest of that follows.

        Whoever gives hints keeps such a win as a `KeptLine`, and needn't ask again.
        """
        return self._hints(list(accumulate(line, self.rules.play, initial=start)), line)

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
