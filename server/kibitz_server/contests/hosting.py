"""Making the contests that have a host: races, rematches, tournaments and rounds."""

from collections.abc import Callable
from functools import partial

from kibitz_protocol import Player, requests
from kibitz_protocol.errors import LimitReached
from kibitz_protocol.events import part

from ..clock import Clock
from ..games.cache import supplied
from ..ids import digest, new_id
from ..settings import LOBBY_SHARE, Settings
from ..store import Database, races, tournaments
from ..store.rows import RaceRow, RaceTerms, Secret, TournamentRow
from . import steps
from .cache.race import LoadedRace
from .cache.tournament import LoadedTournament
from .caches import Contests
from .kinds import house, kind_of, live, rounds, tournament
from .reserve import Reserve

MayList = Callable[[], bool]
"""Counts a new public race against an address. False if that exceeds its share of the lobby."""


class Hosting:
    """If another connection stores the same `key` first, a method loops and gives that result."""

    def __init__(
        self,
        database: Database,
        contests: Contests,
        reserve: Reserve,
        clock: Clock,
        settings: Settings,
    ) -> None:
        self._races, self._tournaments = contests.races, contests.tournaments
        self._database, self._writers = database, contests.writers
        self._reserve, self._clock, self._settings = reserve, clock, settings
        self._before_race = database.reads(races.before_create)
        self._before_tournament = database.reads(tournaments.before_create)
        self._add_race = database.writes(races.add)
        self._add_tournament = database.writes(tournaments.add)

    async def create_race(
        self, host: Player, request: requests.CreateRace, may_list: MayList
    ) -> LoadedRace:
        key = None if request.key is None else digest(request.key)
        terms = RaceTerms(**part(request, RaceTerms))
        while True:
            earlier, hosted = await self._before_race((host.id, key))
            if earlier:
                return await self._races.get_for(host, earlier)
            row = self._new_race(host, terms, supplied(request), hosted, may_list)
            row.key, row.titled_by = key, row.title and host.id
            if await self._add_race(row):
                return await self._races.get_for(host, row.id)

    async def rematch(self, player: Player, race_id: str, may_list: MayList) -> LoadedRace:
        """Once a rematch is cancelled, asking again at either race gives everyone one new race."""
        get = partial(self._races.get_for, player)
        race = await get(race_id)
        if refusal := race.why_no_rematch(player):
            raise refusal
        if race.row.state == "cancelled" and race.row.prequel:
            race = await get(race.row.prequel)
        old, earlier = race.row, await get(race.row.rematch) if race.row.rematch else None
        if earlier and earlier.row.state != "cancelled":
            return earlier
        entries = earlier.standings.entries.values() if earlier else ()
        removed = [one for one in entries if one.mark == "removed"]
        if any(one.player.id == player.id for one in removed):
            raise steps.removed()
        _, hosted = await self._before_race((player.id, None))
        sequel = self._new_race(player, old, None, hosted, may_list)
        sequel.prequel, sequel.first_host = old.id, old.first_host or (old.host or player).id
        sequel.titled_by = old.title and old.titled_by
        step = partial(live.rematch, sequel=sequel, instead_of=old.rematch, removed=removed)
        await self._races.change(race, step)
        if earlier:
            await self._races.change(earlier, partial(live.point_to, sequel=str(race.row.rematch)))
        return await get(str(race.row.rematch))

    async def house_race_in_play(self, host: Player) -> LoadedRace | None:
        """The host's race against the bot, if their own game in it hasn't ended.

        One in which only the bot is still playing is ended, so that a host has one at a time.
        """
        for one in await self._database.read(races.unfinished_of_kind, host.id, "house"):
            race = await self._races.get_for(host, one)
            if (seat := race.seat(host)) and not seat.outcome and not race.over:
                return race
            await self._races.change(race, house.stop)
        return None

    async def create_house_race(
        self, host: Player, bot: Player, request: requests.RaceHouseBot
    ) -> LoadedRace:
        secret = self._reserve.take(request.variant, host.id)
        race = house.new_race(host, bot, request.variant, request.pace, secret, self._clock())
        await self._writers.add_race(race)
        return await self._races.get_for(host, race.row.id)

    async def create_tournament(
        self, host: Player, request: requests.CreateTournament
    ) -> LoadedTournament:
        key = None if request.key is None else digest(request.key)
        while True:
            earlier, hosted = await self._before_tournament((host.id, key))
            if earlier:
                return await self._tournaments.get(earlier)
            if hosted >= self._settings.max_tournaments:
                message = "You host {count:#open tournament}. End one first."
                raise LimitReached(message, "too_many_tournaments", count=hosted)
            row = TournamentRow(
                id=new_id(),
                title=request.title,
                titled_by=host.id,
                host=host,
                key=key,
                audience=request.audience,
                created_at=self._clock(),
                due_at=self._clock() + tournament.IDLE_MS,
            )
            if await self._add_tournament(row):
                return await self._tournaments.get(row.id)

    async def add_round(
        self, by: Player, loaded: LoadedTournament, request: requests.AddRound, may_list: MayList
    ) -> LoadedRace:
        """The round's deal is taken now, so that its start never waits for a proof."""
        most, now = self._settings.max_rounds, self._clock()
        # Every round gets a key, to find it by once it is stored. The text that is hashed is longer
        # than a client's key may be, so it can't match the key of another race.
        key = digest(loaded.id + digest(new_id() if request.key is None else request.key))
        while (race := (await self._before_race((loaded.row.host_id, key)))[0]) is None:
            loaded.try_step(partial(tournament.check_room_for_round, most=most), None, now)
            rounds.check_terms(request, loaded.row, now)
            secret = supplied(request) or self._reserve.take(request.variant, by.id)
            row = rounds.new_round(request, loaded.row, secret, now)
            row.key, row.titled_by = key, row.title and by.id
            row.surplus = row.audience == "public" and (bool(request.starts_at) or not may_list())
            step = partial(
                tournament.add_round,
                new=row,
                kind=kind_of(row),
                most_rounds=most,
                most_members=loaded.most,
            )
            await self._tournaments.change(loaded, step)
        return await self._races.get_for(by, race)

    def _new_race(
        self, host: Player, terms: RaceTerms, secret: Secret | None, hosted: int, may_list: MayList
    ) -> RaceRow:
        if hosted >= self._settings.max_races:
            message = "You host {count:#unfinished race}. Cancel one first."
            raise LimitReached(message, "too_many_races", count=hosted)
        secret = secret or self._reserve.take(terms.variant, host.id)
        row = live.new_race(host, terms, secret, self._clock())
        row.surplus = terms.audience == "public" and (hosted >= LOBBY_SHARE or not may_list())
        return row
