"""Making tournaments and their rounds, joining them, and what a host may do with one."""

from functools import partial
from typing import Any

from kibitz_protocol import Player, requests
from kibitz_protocol.errors import BadRequest, LimitReached
from kibitz_protocol.events import part
from kibitz_protocol.notation import count

from .. import access
from ..clock import Clock
from ..games.cache import DAY_MS, supplied
from ..ids import digest, new_id
from ..races.hosting import MayList
from ..races.reserve import Reserve
from ..races.room import Room
from ..races.rooms import Rooms
from ..races.roster import IDLE_MS
from ..settings import Settings
from ..store import Database, races, tournaments
from ..store.rows import RaceRow, RaceTerms, TournamentRow
from . import steps
from .hall import Hall
from .halls import Halls

DAYS_AHEAD = 90


class Organising:
    def __init__(
        self,
        database: Database,
        halls: Halls,
        rooms: Rooms,
        reserve: Reserve,
        clock: Clock,
        settings: Settings,
    ) -> None:
        self._halls, self._rooms, self._reserve = halls, rooms, reserve
        self._clock, self._settings = clock, settings
        self._before_create = database.reads(tournaments.before_create)
        self._before_round = database.reads(races.before_create)
        self._add = database.writes(tournaments.add)

    async def create(self, host: Player, request: requests.CreateTournament) -> Hall:
        key = None if request.key is None else digest(request.key)
        while True:  # Again if the same key comes by another connection meanwhile.
            earlier, hosted = await self._before_create((host.id, key))
            if earlier:
                return await self._halls.get(earlier)
            if hosted >= self._settings.max_tournaments:
                raise LimitReached(f"You host {count(hosted, 'open tournament')}. End one first.")
            row = TournamentRow(
                id=new_id(),
                title=request.title,
                host=host,
                key=key,
                audience=request.audience,
                created_at=self._clock(),
                due_at=self._clock() + IDLE_MS,
            )
            if await self._add(row):
                return await self._halls.get(row.id)

    async def join(self, hall: Hall, player: Player) -> Hall:
        step = partial(steps.join, player=player, most=hall.most)
        return await self._halls.change(hall, step, player.id)

    async def leave(self, tournament: str, player: Player) -> Hall:
        hall = await self._halls.get(tournament)
        return await self._halls.change(hall, partial(steps.leave, player=player), player.id)

    async def lock(self, tournament: str, host: Player, locked: bool) -> Hall:
        hall = await self.hosted(tournament, host, "lock")
        return await self._halls.change(hall, partial(steps.lock, locked=locked))

    async def remove(self, tournament: str, host: Player, player: str) -> Hall:
        hall = await self.hosted(tournament, host, "remove somebody from")
        return await self._halls.change(hall, partial(steps.remove, player=player), player)

    async def end(self, tournament: str, host: Player) -> Hall:
        return await self._halls.change(await self.hosted(tournament, host, "end"), steps.end)

    async def hosted(self, tournament: str, player: Player, doing: str) -> Hall:
        hall = await self._halls.get(tournament)
        access.check_hosts(player, hall.row, doing)
        return hall

    async def add_round(self, hall: Hall, request: requests.AddRound, may_list: MayList) -> Room:
        """Its deal is taken now, so that it never waits for one at its start."""
        host, most = hall.row.host, self._settings.max_rounds
        # Every round has a key, by which it is found once stored. No race's own key is as long.
        key = digest(hall.id + digest(new_id() if request.key is None else request.key))
        race, _ = await self._before_round((host.id, key))
        if race is None:
            steps.check_room_for_round(hall.draft(self._clock()), most)
            _check_terms(request, hall.row, self._clock())
            secret = supplied(request) or self._reserve.take(request.variant, host.id)
            terms: dict[str, Any] = part(request, RaceTerms) | {"audience": hall.row.audience}
            row = RaceRow(
                **vars(secret),
                **terms | _timetable(request, self._clock()),
                id=new_id(),
                rev=0,
                state="open",
                host=host,
                key=key,
                tournament=hall.id,
                custom=request.supplied,
                created_at=self._clock(),
            )
            row.surplus = row.audience == "public" and (bool(request.starts_at) or not may_list())
            step = partial(steps.add_round, new=row, most_rounds=most, most_members=hall.most)
            await self._halls.writer.change(hall.id, step)
            self._rooms.referee_alarm.within(0)
            await hall.sync()
            race, _ = await self._before_round((host.id, key))
        return await self._rooms.get(str(race))


def _check_terms(request: requests.AddRound, tournament: TournamentRow, now: int) -> None:
    if request.audience not in (None, tournament.audience):
        raise BadRequest(f"Bad `audience`: a round has its tournament's, `{tournament.audience}`.")
    for name, at in (("starts_at", request.starts_at), ("closes_at", request.closes_at)):
        if at is not None and at <= now:
            raise BadRequest(f"Bad `{name}`: it is in the past. Give milliseconds since 1970.")
        if at is not None and at > now + DAYS_AHEAD * DAY_MS:
            raise BadRequest(f"Bad `{name}`: it is more than {DAYS_AHEAD} days away.")


def _timetable(request: requests.AddRound, now: int) -> dict[str, Any]:
    """The fields that say when a round is played, and so what kind it is."""
    if request.closes_at is not None:
        opens = request.starts_at or now
        times = {"starts_at": opens, "due_at": opens, "closes_at": request.closes_at}
        return {"kind": "window", "countdown_ms": None, "late": False, **times}
    due_at = request.starts_at - request.countdown_ms if request.starts_at else now + DAY_MS
    return {"kind": "live", "starts_at": request.starts_at, "due_at": due_at}
