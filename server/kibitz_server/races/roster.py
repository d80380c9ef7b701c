"""A tournament as steps and its rounds' results change it, before it is stored. Pure."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from ..games.cache import DAY_MS
from ..store.rows import Entry, Member, RaceRow, TournamentRow
from .draft import Draft
from .order import place, with_ranks

IDLE_MS = 30 * DAY_MS


class Roster:
    """`members` holds those whom its steps concern, and `fetch` gives them all.

    `rounds` has the drafts of its rounds in this transaction: for a step, every unfinished one.
    """

    def __init__(self, row: TournamentRow, now: int, fetch: Callable[[], Iterable[Member]]) -> None:
        self.row, self.now = row, now
        self.members: dict[str, Member] = {}
        self.changed_members: dict[str, Member] = {}
        self.rounds: list[Draft] = []
        self._stored_rev, self._fetch = row.rev, fetch

    @property
    def changed(self) -> bool:
        return self.row.rev > self._stored_rev

    def everyone(self) -> list[Member]:
        """Those who have left or were removed too, in the order of joining."""
        self.members = {one.player.id: one for one in self._fetch()} | self.members
        return sorted(self.members.values(), key=lambda one: one.joined)

    def unfinished(self) -> list[Draft]:
        return [race for race in self.rounds if not race.row.over]

    def change(self, *members: Member, **values: Any) -> None:
        """Put in these members and change these fields, raising `rev`. It is no longer idle."""
        self.row = replace(self.row, rev=self.row.rev + 1, **values)
        self.row.due_at = None if self.row.over else self.now + IDLE_MS
        for one in members:
            self.members[one.player.id] = self.changed_members[one.player.id] = one

    def follow_rounds(self) -> None:
        """Take in what has happened in them. A finished one changes only by a disqualification."""
        for race in self.rounds:
            if race.changed and race.row.state == "finished":
                earned, index = points(race.row, race.everyone()), (race.row.round or 0) - 1
                scored = ((one, _scored(one, index, earned)) for one in self.everyone())
                self.change(*(after for before, after in scored if after != before))
            elif _outline(race.row) != _outline(race.stored):
                self.change()


def points(race: RaceRow, entries: Iterable[Entry]) -> dict[str, int]:
    """0 for no move. Otherwise the number of entrants, less those who moved and rank higher."""
    ranked = [one for one in entries if one.status == "in"]
    movers = with_ranks(sorted(place(race, one) for one in ranked if one.moves))
    earned = {player: len(ranked) + 1 - rank for rank, player in movers}
    return {one.player.id: earned.get(one.player.id, 0) for one in ranked}


def _scored(member: Member, index: int, earned: dict[str, int]) -> Member:
    scores = [*member.scores, *[None] * (index + 1 - len(member.scores))]
    scores[index] = earned.get(member.player.id)
    while scores and scores[-1] is None:
        scores.pop()
    return member._replace(scores=tuple(scores))


def _outline(race: RaceRow) -> tuple[object, ...]:
    """What a tournament shows of a round that can change, apart from its `rev`."""
    return race.state, race.starts_at, race.entrants, race.locked, race.reason
