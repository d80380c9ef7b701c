"""The races and tournaments that one transaction has locked, as drafts."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import partial

from sqlalchemy import Connection

from ..clock import Clock
from ..store import Conflict, games, progress, races, tournaments
from ..store.rows import Progress
from . import steps
from .draft import Draft
from .roster import Roster


class Ledger:
    """Tournaments are locked before races, and a round only with its tournament. So a round and
    the points from it are stored together, and a step sees a tournament and its rounds at rest.

    Unless it may `wait`, it leaves out whatever another writer holds.
    """

    def __init__(self, connection: Connection, clock: Clock, *, wait: bool) -> None:
        self.drafts: dict[str, Draft] = {}
        self.rosters: dict[str, Roster] = {}
        self._connection, self._clock, self._wait = connection, clock, wait

    def open_races(self, ids: Collection[str], seats: Iterable[tuple[str, str]]) -> None:
        """Lock races, and bring them up to date, with the entries for pairs of race and player."""
        owners = tournaments.owners(self._connection, ids)
        self._lock_tournaments(set(owners.values()))
        free = [race for race in ids if race not in owners or owners[race] in self.rosters]
        self._lock_races(free, wait=self._wait)
        self._tally({seat for seat in seats if seat[0] in self.drafts})

    def open_tournaments(self, ids: Collection[str], pairs: Collection[tuple[str, str]]) -> None:
        """The same for tournaments, with their unfinished rounds, and those members' entries."""
        self._lock_tournaments(ids)
        self._lock_races(tournaments.unfinished_rounds(self._connection, self.rosters), wait=True)
        pairs = [pair for pair in pairs if pair[0] in self.rosters]
        for tournament, member in tournaments.members_of(self._connection, pairs):
            self.rosters[tournament].members[member.player.id] = member
        self._tally(
            {(race.row.id, player) for one, player in pairs for race in self.rosters[one].rounds}
        )

    def store(self) -> None:
        connection, rosters = self._connection, self.rosters.values()
        for roster in rosters:
            roster.follow_rounds()
        tournaments.save(
            connection, [(one.row, one.changed_members.values()) for one in rosters if one.changed]
        )
        new = [race for roster in rosters for race in roster.rounds if race.new]
        changed = [draft for draft in (*self.drafts.values(), *new) if draft.changed]
        sequels = [draft.sequel for draft in changed if draft.sequel]
        if not all(
            races.add(connection, [*(row for row, _ in sequels), *(one.row for one in new)])
        ):
            raise Conflict  # A round's key came twice, and the first was over before the second.
        races.save(
            connection, [*sequels, *((one.row, one.changed_entries.values()) for one in changed)]
        )
        games.add(connection, [game for draft in changed for game in draft.new_games])

    def _lock_tournaments(self, ids: Collection[str]) -> None:
        for one, row in tournaments.lock(self._connection, ids, wait=self._wait).items():
            fetch = partial(tournaments.members_since, self._connection, one)
            self.rosters[one] = Roster(row, self._clock(), fetch)

    def _lock_races(self, ids: Iterable[str], *, wait: bool) -> None:
        for race, row in races.lock(self._connection, sorted(ids), wait=wait).items():
            fetch = partial(races.all_entries, self._connection, race)
            self.drafts[race] = Draft(row, self._clock(), fetch)
            if row.tournament:
                self.rosters[row.tournament].rounds.append(self.drafts[race])

    def _tally(self, seats: set[tuple[str, str]]) -> None:
        """Take in the queued progress, reading the entries for that and for `seats` at once."""
        queued = defaultdict[str, list[Progress]](list)
        for one in progress.take(self._connection, list(self.drafts)):
            queued[str(one.race)].append(one)
            seats.add((str(one.race), one.player))
        for race, entry in races.entries_of(self._connection, seats):
            self.drafts[race].entries[entry.player.id] = entry
        for race, draft in self.drafts.items():
            steps.tally(draft, queued[race])
            steps.advance(draft)
