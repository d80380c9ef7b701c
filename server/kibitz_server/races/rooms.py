"""The races in memory, and what players may ask of them."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from datetime import date
from functools import partial

from sqlalchemy import Connection

from kibitz_protocol import Player, requests
from kibitz_protocol.errors import Forbidden, LimitReached, NotFound, WrongState

from .. import metrics
from ..games.tables import DAY_MS, Tables, supplied
from ..ids import digest, is_id, new_id
from ..rules import rules_for
from ..settings import Settings
from ..store import Conflict, Database, races
from ..store.rows import RaceRow
from ..tasks import Clock
from . import steps
from .calendar import ONE_DAY, Calendar
from .reserve import Reserve
from .room import Room

DAILY_TIME_LIMIT_MS = 30 * 60 * 1000
IDLE_SECONDS = 120
CHECK_SECONDS = 0.2
CHUNK = 1000


class Rooms:
    def __init__(
        self, database: Database, tables: Tables, reserve: Reserve, clock: Clock, settings: Settings
    ) -> None:
        self.loaded: dict[str, Room] = {}
        self.calendar = Calendar(clock, settings.time_zone)
        self.counting_down = asyncio.Event()
        self._database, self._tables, self._reserve = database, tables, reserve
        self._clock, self._settings = clock, settings
        self._opening = asyncio.Lock()

    async def get(self, race: str) -> Room:
        """A race as it is stored now. Raises NotFound."""
        if race not in self.loaded:
            row = await self._database.read(races.get, race) if is_id(race) else None
            if row is None:
                raise steps.no_such_race()
            self.loaded.setdefault(race, Room(row, self._database, self._tables))
        room = self.loaded[race]
        room.used = time.monotonic()
        await room.sync()
        return room

    async def daily(self, variant: str, day: date | None = None) -> Room:
        """A day's race, by default today's. Raises NotFound, or Unavailable until it is dealt."""
        rules_for(variant)
        today = self.calendar.today()
        if day is None or day == today:
            return await self.get(await self.open_daily(variant, today))
        race = await self._database.read(races.daily_id, variant, str(day))
        if not race or day > today:
            raise NotFound(f"There is no daily race for {day}.")
        return await self.get(race)

    async def open_daily(self, variant: str, day: date) -> str:
        """The id of a day's race, which is made now if no server has made it yet."""
        while not (race := await self._database.read(races.daily_id, variant, str(day))):
            async with self._opening:  # A crowd at midnight takes one deal, not one each.
                if not await self._database.read(races.daily_id, variant, str(day)):
                    await self._add_daily(variant, day)
        return race

    async def _add_daily(self, variant: str, day: date) -> None:
        closes_at = self.calendar.start(day + ONE_DAY)
        row = RaceRow(
            **vars(await self._reserve.take(variant)),
            id=new_id(),
            kind="daily",
            variant=variant,
            state="running",
            date=str(day),
            audience="public",
            custom=False,
            undo=True,
            boards="sealed",
            time_limit_ms=DAILY_TIME_LIMIT_MS,
            created_at=self._clock(),
            starts_at=self.calendar.start(day),
            closes_at=closes_at,
            due_at=closes_at + DAILY_TIME_LIMIT_MS,
        )
        with contextlib.suppress(Conflict):
            await self._database.write(partial(races.add, row=row))

    async def create(self, host: Player, request: requests.CreateRace) -> Room:
        row = await self._live_race(host, request)
        if isinstance(row, str):
            return await self.get(row)
        try:
            await self._database.write(partial(races.add, row=row))
        except Conflict:  # The same key came by another connection.
            return await self.create(host, request)
        return await self.get(row.id)

    async def _live_race(self, host: Player, request: requests.CreateRace) -> RaceRow | str:
        """A new race's row, or the id of the one that has its key."""
        rules = rules_for(request.variant)
        secret = None if request.deal is None else supplied(rules, request.deal)
        key = None if request.key is None else digest(request.key)
        earlier, hosted = await self._database.read(races.before_create, host.id, key)
        if earlier:
            return earlier
        if hosted >= self._settings.max_races:
            raise LimitReached(f"You host {hosted} unfinished races. Cancel one first.")
        terms = {"variant", "time_limit_ms", "countdown_ms", "undo", "boards", "audience"}
        return RaceRow(
            **vars(secret or await self._reserve.take(request.variant, host.id)),
            **request.model_dump(include=terms),
            id=new_id(),
            kind="live",
            state="open",
            host=host,
            key=key,
            custom=secret is not None,
            created_at=self._clock(),
            due_at=self._clock() + DAY_MS,
        )

    async def rematch(self, race: str, player: Player) -> Room:
        room = await self.get(race)
        old = room.row
        if not (room.boards.entry(player.id) or (old.host and old.host.id == player.id)):
            raise Forbidden("Only a race's host and entrants can ask for a rematch.")
        if old.kind != "live" or not old.over:
            raise WrongState("Only a live race that is over has a rematch.")
        sequel = old.rematch
        if sequel is None:
            same = ("variant", "time_limit_ms", "countdown_ms", "undo", "boards", "audience")
            terms = requests.CreateRace(id=0, **{name: getattr(old, name) for name in same})
            row = await self._live_race(player, terms)
            assert isinstance(row, RaceRow)
            sequel = await self._database.write(partial(steps.rematch, race=race, sequel=row), race)
        return await self.get(sequel)

    async def join(self, race: str, player: Player) -> Room:
        room = await self.get(race)
        if room.boards.entry(player.id):
            return room
        daily, limits = room.row.kind == "daily", self._settings
        most = limits.max_daily_entrants if daily else limits.max_entrants
        now = self._clock()
        steps.check_open(room.row, now, most)  # A refusal costs less here than inside a commit.
        return await self._change(race, partial(steps.join, player=player, now=now, most=most))

    async def leave(self, race: str, player: Player) -> Room:
        return await self._change(race, partial(steps.leave, player=player))

    async def start(self, race: str, player: Player) -> Room:
        room = await self._change(race, partial(steps.start, player=player, now=self._clock()))
        self.counting_down.set()
        return room

    async def cancel(self, race: str, player: Player) -> Room:
        return await self._change(race, partial(steps.cancel, player=player))

    async def _change(self, race: str, step: Callable[[Connection, str], None]) -> Room:
        if not is_id(race):
            raise steps.no_such_race()
        await self._database.write(lambda connection: step(connection, race), race)
        return await self.get(race)

    async def check(self) -> float:
        """Bring watched races up to date with one small query, and let go of idle ones."""
        now = time.monotonic()
        for race, room in list(self.loaded.items()):
            if not room.watchers and now - room.used > IDLE_SECONDS:
                del self.loaded[race]
        metrics.races.set(len(self.loaded))
        watched = [room for room in self.loaded.values() if room.watchers]
        for start in range(0, len(watched), CHUNK):
            rooms = watched[start : start + CHUNK]
            revs = await self._database.read(races.revs, [room.row.id for room in rooms])
            behind = [room for room in rooms if room.behind(revs.get(room.row.id, 0))]
            await asyncio.gather(*(room.sync() for room in behind))
            if any(room.row.state == "countdown" for room in behind):
                self.counting_down.set()
        return CHECK_SECONDS
