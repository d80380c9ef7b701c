"""One tournament in memory."""

from collections.abc import Callable

from sqlalchemy import Connection

from kibitz_protocol import Player, Tournament, TournamentStanding
from kibitz_protocol.events import part
from kibitz_protocol.objects import Cause, ListedRace
from kibitz_protocol.tournaments import ListedTournament, TournamentView

from ...fanout.outbox import Outbox
from ...store import Database, races, tournaments
from ...store.rows import Member, RaceRow, TournamentRow
from ..drafts import TournamentDraft
from ..kinds.tournament import why_not_join
from .contest import LoadedContest, Watcher
from .namesakes import Namesakes
from .race import listed

ROWS_PER_ROUND = 2
"""A round counts as this many standings, in the budgets for memory and for traffic."""


class LoadedTournament(LoadedContest[TournamentDraft]):
    """Its members are ranked when they change, so a page of standings is a slice."""

    name = "tournament"
    row: TournamentRow

    def __init__(self, row: TournamentRow, most: int, database: Database) -> None:
        super().__init__(row.id, row.created_at)
        self.row, self.most = row, most
        self.rounds: list[ListedRace] = []
        self.members: dict[str, Member] = {}
        self._order: list[str] = []
        self._ranks: dict[str, int] = {}
        self._lines: dict[str, TournamentStanding] = {}
        """Standings are made on demand, since making them all at once would hold up moves."""
        self._namesakes = Namesakes()
        self._database = database
        self._told: dict[Outbox, int] = {}
        """The `rev` last sent to each watcher. One with no standings needs only a new `rev`."""

    def _seats_held(self) -> int:
        """A member counts as two seats, since their scores can double their size."""
        return 2 * len(self.members) + ROWS_PER_ROUND * len(self.rounds)

    @property
    def takes_attendance(self) -> bool:
        return not self.row.over

    @property
    def unfinished(self) -> int:
        return sum(not race.over for race in self.rounds)

    def has(self, player: Player) -> bool:
        return player.id in self.members and self.members[player.id].status == "in"

    def _view(self, viewer: Player | None, page: Tournament, top: int) -> TournamentView:
        member = self.members.get(viewer.id if viewer else "")
        here = self.attendance.here
        told = not self.over or (member and member.status == "removed")
        barred = why_not_join(self.row, member, self.most) if told else None
        listed_ids = (one.player.id for one in page.standings if not one.left)
        return TournamentView(
            tournament=page,
            you=self.standing(viewer),
            barred=barred.message if barred else None,
            barred_by=Cause(reason=barred.reason, params=barred.params) if barred else None,
            away=[] if self.over else [one for one in listed_ids if one not in here],
        )

    def _top(self, limit: int) -> Tournament:
        return self.page(0, limit)

    def page(self, offset: int, limit: int) -> Tournament:
        return Tournament(
            **part(self.row, ListedTournament),
            rounds=self.rounds,
            standings=list(map(self._line, self._order[offset : offset + limit])),
            ranked=len(self._order),
        )

    def standing(self, player: Player | None) -> TournamentStanding | None:
        return self._line(player.id) if player and player.id in self._ranks else None

    def try_step(
        self, step: Callable[[TournamentDraft], None], player: str | None, now: int
    ) -> bool:
        """The copy has no rounds, so it can show a refusal, but not that nothing would change."""
        draft = TournamentDraft(self.row, now)
        if member := self.members.get(player or ""):
            draft.seats[member.player.id] = member
        step(draft)
        return True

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
        row, rounds, members = await self._database.read(_stored, self.id, self.rev)
        if row.rev > self.rev:
            stages = [race.state for race in self.rounds]
            if (self.row.state, stages) != (row.state, [race.state for race in rounds]):
                self.changed(self.watchers)  # A round's new state goes at once, outside the budget.
            else:
                self.changed()
            self.row, self.rev, self._tops = row, row.rev, {}
            self.rounds = list(map(listed, rounds))
            for member in members:
                self._namesakes.replace(self.members.get(member.player.id), member)
                self.members[member.player.id] = member
            if members or len(stages) != len(rounds):
                self._rank()
            self.forget_present()

    def _rank(self) -> None:
        ranked = sorted(
            (-one.points, one.joined, one.player.id) for one in self.members.values() if one.listed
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
                namesake=self._namesakes.number(member),
            )
        return self._lines[player]


def _stored(
    connection: Connection, tournament: str, rev: int
) -> tuple[TournamentRow, list[RaceRow], list[Member]]:
    """The tournament, its rounds, and its members that changed after `rev`.

    The queries share no snapshot, so it reads again if a round was added or ended between them.
    """
    while True:
        (row,) = tournaments.get(connection, [tournament])
        assert row is not None
        if row.rev <= rev:
            return row, [], []
        rounds = races.rounds(connection, tournament)
        members = tournaments.members_since(connection, tournament, rev)
        unfinished = set(tournaments.unfinished_rounds(connection, [tournament]))
        if unfinished == {race.id for race in rounds if not race.over}:
            return row, rounds, members
