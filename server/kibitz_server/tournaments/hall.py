"""One tournament in memory: a copy of the store's rows, and the connections that watch it."""

from collections.abc import Awaitable, Callable

from kibitz_protocol import Player, Tournament, TournamentStanding
from kibitz_protocol.events import part
from kibitz_protocol.objects import ListedRace
from kibitz_protocol.tournaments import ListedTournament, TournamentView

from .. import access
from ..fanout.outbox import Outbox
from ..races.namesakes import Namesakes
from ..races.room import listed
from ..races.roster import Roster
from ..races.venue import Venue, Watcher
from ..store.rows import Entry, Member, RaceRow, TournamentRow

ROWS_PER_ROUND = 2
"""What a round counts for, beside a line of the table, in a connection's budget for summaries."""

Stored = tuple[TournamentRow, list[RaceRow], list[Member]]
Reader = Callable[[str, int], Awaitable[Stored]]
"""Gives a tournament as it is stored, its rounds, and its members that changed after a `rev`."""


class Hall(Venue):
    """As a race's `Room`. The table is ranked when it changes, so a page of it is a slice."""

    kind = "tournament"

    def __init__(self, row: TournamentRow, most: int, read: Reader) -> None:
        super().__init__(row.id, row.created_at)
        self.row, self.most = row, most
        """The tournament, and how many members it takes."""
        self.rounds: list[ListedRace] = []
        self.members: dict[str, Member] = {}
        self._order: list[str] = []
        self._ranks: dict[str, int] = {}
        self._lines: dict[str, TournamentStanding] = {}
        """Made as they are asked for, since all at once would hold up moves."""
        self._namesakes = Namesakes()
        self._read = read
        self._told: dict[Outbox, int] = {}
        """The `rev` last sent to each watcher who has no standings, and so no news of presence."""

    @property
    def over(self) -> bool:
        return self.row.over

    @property
    def gathering(self) -> bool:
        return not self.row.over

    @property
    def unfinished(self) -> int:
        return sum(not race.over for race in self.rounds)

    def has(self, player: Player) -> bool:
        return player.id in self.members and self.members[player.id].status == "in"

    def _view(self, viewer: Player | None, page: Tournament, top: int) -> TournamentView:
        member = self.members.get(viewer.id if viewer else "")
        refusal, here = access.why_not_enrol(self.row, member, self.most), self.attendance.here
        told = not self.over or (member and member.status == "removed")
        listed_ids = (one.player.id for one in page.standings if not one.left)
        return TournamentView(
            tournament=page,
            you=self.standing(viewer),
            barred=refusal.message if refusal and told else None,
            away=[] if self.over else [one for one in listed_ids if one not in here],
        )

    def page(self, offset: int, limit: int) -> Tournament:
        return Tournament(
            **part(self.row, ListedTournament),
            rounds=self.rounds,
            standings=list(map(self._line, self._order[offset : offset + limit])),
            ranked=len(self._order),
        )

    def standing(self, player: Player | None) -> TournamentStanding | None:
        return self._line(player.id) if player and player.id in self._ranks else None

    def draft(self, now: int, player: str | None = None) -> Roster:
        """A copy without rounds, on which to try a step for its refusal."""
        draft = Roster(self.row, now, list)
        if member := self.members.get(player or ""):
            draft.members[member.player.id] = member
        return draft

    def admit(self, watcher: Watcher, top: int) -> None:
        self._told[watcher.outbox] = self.rev
        super().admit(watcher, top)

    def dismiss(self, outbox: Outbox) -> None:
        super().dismiss(outbox)
        self._told.pop(outbox, None)

    def latest_for(self, outbox: Outbox) -> tuple[bytes, int] | None:
        if self._told.get(outbox) == self.rev and not self.top_of(outbox):
            return None
        return super().latest_for(outbox)

    def _render(self, outbox: Outbox) -> tuple[bytes, int]:
        self._told[outbox] = self.rev
        body, rows = super()._render(outbox)
        return body, rows + ROWS_PER_ROUND * len(self.rounds)

    async def _sync(self) -> None:
        row, rounds, members = await self._read(self.id, self.rev)
        if row.rev > self.rev:
            stages = [race.state for race in self.rounds]
            if (self.row.state, stages) != (row.state, [race.state for race in rounds]):
                self.changed(self.watchers)  # Nobody may wait for their budget to hear of a round.
            else:
                self.changed()
            self.row, self.rev, self._tops = row, row.rev, {}
            self.rounds = list(map(listed, rounds))
            for member in members:
                before = self.members.get(member.player.id)
                self._namesakes.replace(before and _as_entry(before), _as_entry(member))
                self.members[member.player.id] = member
            if members or len(stages) != len(rounds):
                self._rank()
            self.recount()

    def _rank(self) -> None:
        ranked = sorted(
            (-one.points, one.joined, one.player.id)
            for one in self.members.values()
            if one.in_table
        )
        self._order, self._ranks, self._lines = [one[-1] for one in ranked], {}, {}
        first: dict[int, int] = {}
        for place, (loss, _, player) in enumerate(ranked, 1):
            self._ranks[player] = first.setdefault(loss, place)

    def _line(self, player: str) -> TournamentStanding:
        if player not in self._lines:
            member = self.members[player]
            self._lines[player] = TournamentStanding(
                rank=self._ranks[player],
                player=member.player,
                points=member.points,
                rounds=[*member.scores, *[None] * (len(self.rounds) - len(member.scores))],
                left=member.status == "left",
                namesake=self._namesakes.number(_as_entry(member)),
            )
        return self._lines[player]


def _as_entry(member: Member) -> Entry:
    return Entry(member.player, "in" if member.in_table else "left", member.joined)
