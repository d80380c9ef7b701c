"""Locking contests, bringing them up to date, and storing them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import partial

from sqlalchemy import Connection

from ..clock import Clock
from ..store import Conflict, games, notices, progress, races, results, tournaments
from ..store.rows import Progress
from . import confirmation, rated, steps
from .drafts import RaceDraft, TournamentDraft
from .kinds import kind_of, tournament

Seats = set[tuple[str, str]]
"""Pairs of a contest and a player."""


class Transaction:
    """The contests that one transaction has locked and brought up to date, as drafts.

    Tournaments are locked before races, and a round only with its tournament. So a round and the
    points from it are stored together, and a step sees a tournament and its rounds at rest. Unless
    it may `wait`, it leaves out whatever another writer holds.
    """

    def __init__(self, connection: Connection, clock: Clock, *, wait: bool) -> None:
        self.races: dict[str, RaceDraft] = {}
        self.tournaments: dict[str, TournamentDraft] = {}
        self.new_races: list[RaceDraft] = []
        self._connection, self._clock, self._wait = connection, clock, wait

    def open_races(self, ids: Collection[str], seats: Seats) -> Mapping[str, RaceDraft]:
        owners = tournaments.owners(self._connection, ids)
        self._lock_tournaments(set(owners.values()))
        free = [race for race in ids if race not in owners or owners[race] in self.tournaments]
        self._lock_races(free, wait=self._wait)
        self._tally({seat for seat in seats if seat[0] in self.races})
        return self.races

    def open_tournaments(self, ids: Collection[str], seats: Seats) -> Mapping[str, TournamentDraft]:
        """Lock these and their unfinished rounds, and read the `seats` in each."""
        self._lock_tournaments(ids)
        locked = self.tournaments
        self._lock_races(tournaments.unfinished_rounds(self._connection, locked), wait=True)
        seats = {seat for seat in seats if seat[0] in locked}
        for one, member in tournaments.members_of(self._connection, seats):
            locked[one].seats[member.player.id] = member
        self._tally({(race.row.id, player) for one, player in seats for race in locked[one].rounds})
        return locked

    def store(self) -> None:
        connection = self._connection
        for one in self.tournaments.values():
            tournament.follow_rounds(one)
        rated.follow(connection, self.races.values())
        changed = [one for one in self.tournaments.values() if one.changed]
        tournaments.save(connection, [(one.row, one.changed_seats.values()) for one in changed])
        old = [race for race in self.races.values() if race.changed]
        new = [race for one in changed for race in one.rounds if not race.stored.rev]
        new += [race.sequel for race in old if race.sequel] + self.new_races
        if not all(races.add(connection, [race.row for race in new])):
            raise Conflict  # Another round has the key. It is over, so `add_round` didn't see it.
        races.save(connection, [(race.row, race.changed_seats.values()) for race in old + new])
        games.add(connection, [game for race in old + new for game in race.new_games()])
        progress.recheck(connection, [one for race in old for one in race.reconsidered])
        finished = [
            race.row for race in old if race.row.state == "finished" and not race.stored.over
        ]
        results.add(connection, [row.id for row in finished if row.audience == "public"])
        told = [notice for race in old + new for notice in race.notices]
        told += [notice for one in changed for notice in one.notices]
        notices.add(connection, told, self._clock())

    def _lock_tournaments(self, ids: Collection[str]) -> None:
        for one, row in tournaments.lock(self._connection, ids, wait=self._wait).items():
            fetch = partial(tournaments.members_since, self._connection, one)
            self.tournaments[one] = TournamentDraft(row, self._clock(), fetch)

    def _lock_races(self, ids: Iterable[str], *, wait: bool) -> None:
        for race, row in races.lock(self._connection, ids, wait=wait).items():
            kind = kind_of(row)
            # `_tally` reads the entries of a race that needs them all.
            fetch = partial(races.all_entries, self._connection, race)
            self.races[race] = RaceDraft(
                row, kind, self._clock(), list if kind.needs_every_entry else fetch, self._clock
            )
            if row.tournament:
                self.tournaments[row.tournament].rounds.append(self.races[race])

    def _tally(self, seats: Seats) -> None:
        """Tally the queued progress. Two queries read all the entries that are needed."""
        queued = defaultdict[str, list[Progress]](list)
        for one in progress.take(self._connection, list(self.races)):
            queued[str(one.race)].append(one)
            seats.add((str(one.race), one.player))
        whole = {race for race, draft in self.races.items() if draft.kind.needs_every_entry}
        found = races.entries_of(self._connection, [one for one in seats if one[0] not in whole])
        for race, entry in found + races.entries_in(self._connection, whole):
            self.races[race].seats[entry.player.id] = entry
        for race, draft in self.races.items():
            steps.tally(draft, queued[race])
        tallied = {(race, one.player) for race, some in queued.items() for one in some}
        confirmation.judge(self._connection, [(self.races[race], who) for race, who in tallied])
        for draft in self.races.values():
            steps.advance(draft)
