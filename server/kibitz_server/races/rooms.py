"""The races in memory, and what players may ask of them."""

import asyncio
import contextlib
import time
from collections import defaultdict
from datetime import date
from functools import partial

from kibitz_protocol import Player, requests
from kibitz_protocol.errors import Forbidden, LimitReached, NotFound, Unavailable, WrongState

from .. import metrics
from ..games.tables import DAY_MS, Tables, supplied
from ..ids import digest, is_id, new_id
from ..rules import rules_for
from ..settings import LOBBY_SHARE, Settings
from ..store import Database, progress, races
from ..store.rows import Entry, RaceRow
from ..tasks import Clock, Coalesced
from . import steps
from .calendar import ONE_DAY, Calendar
from .reserve import Reserve
from .room import CHUNK, Room
from .writer import RaceWriter, Step

DAILY_TIME_LIMIT_MS = 30 * 60 * 1000
IDLE_SECONDS = 120
CHECK_SECONDS, TALLY_SECONDS = 0.2, 2
TALLY_PATIENCE = 2
"""Seconds that a reader waits for the latest moves to be tallied."""


class Rooms:
    def __init__(
        self, database: Database, tables: Tables, reserve: Reserve, clock: Clock, settings: Settings
    ) -> None:
        self.loaded: dict[str, Room] = {}
        self.calendar = Calendar(clock, settings.time_zone)
        self.writer = RaceWriter(database, clock)
        self.counting_down = asyncio.Event()
        self._database, self._tables, self._reserve = database, tables, reserve
        self._clock, self._settings = clock, settings
        self._row, self._version = database.reads(races.get), database.reads(races.versions)
        self._before_create = database.reads(races.before_create)
        self._changes = database.reads(races.changes)
        self._add = database.writes(races.add)
        self._dailies: dict[str, tuple[date, str]] = {}
        self._openings = defaultdict[str, Coalesced[None]](Coalesced)

    async def get(self, race: str, *, exact: bool = True) -> Room:
        """A race as it is stored now: if `exact`, with every move so far. Raises NotFound."""
        if race not in self.loaded:
            if (row := await self._row(race) if is_id(race) else None) is None:
                raise steps.no_such_race()
            self.loaded.setdefault(race, Room(row, self._read, self._tables))
        room = self.loaded[race]
        room.used = time.monotonic()
        rev, queued = await self._version(race)
        if tallying := queued and exact:
            # Standings that lag are better than none, and they only keep cards sealed for longer.
            with contextlib.suppress(Unavailable, TimeoutError):
                async with asyncio.timeout(TALLY_PATIENCE):
                    await self.writer.change(race)
        if tallying or room.behind(rev):
            await room.sync()
        return room

    async def _read(self, row: RaceRow, rev: int) -> tuple[RaceRow | None, list[Entry]]:
        if row.rev - rev > CHUNK:  # A big race's first read is slow, and would hold up its batch.
            return (await self._database.read(races.changes, [(row.id, rev)]))[0]
        return await self._changes((row.id, rev))

    async def daily(self, variant: str, day: date | None = None) -> Room:
        """A day's race, by default today's. Raises NotFound, or Unavailable until it is dealt."""
        rules_for(variant)
        today = self.calendar.today()
        if day is None or day == today:
            return await self.get(await self.open_daily(variant))
        race = await self._database.read(races.daily_id, variant, str(day))
        if not race or day > today:
            raise NotFound(f"There is no daily race for {day}.")
        return await self.get(race)

    async def open_daily(self, variant: str) -> str:
        """The id of today's race, which is made now if no server has made it yet."""
        while (latest := self._dailies.get(variant)) is None or latest[0] != self.calendar.today():
            # A crowd at midnight takes one deal, not one each.
            await self._openings[variant](partial(self._open_daily, variant))
        return latest[1]

    async def _open_daily(self, variant: str) -> None:
        day = self.calendar.today()
        while not (race := await self._database.read(races.daily_id, variant, str(day))):
            await self._add_daily(variant, day)
        self._dailies[variant] = day, race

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
        await self._add(row)

    async def create(self, host: Player, request: requests.CreateRace, surplus: bool) -> Room:
        """`surplus` says that the host's address has had its share of the lobby."""
        key = None if request.key is None else digest(request.key)
        while True:  # Again if the same key comes by another connection meanwhile.
            earlier, hosted = await self._before_create((host.id, key))
            if earlier:
                return await self.get(earlier)
            row = await self._live_race(host, request, hosted, surplus)
            row.key = key
            if await self._add(row):
                return await self.get(row.id)

    async def _live_race(
        self, host: Player, request: requests.CreateRace, hosted: int, surplus: bool
    ) -> RaceRow:
        if hosted >= self._settings.max_races:
            raise LimitReached(f"You host {hosted} unfinished races. Cancel one first.")
        rules = rules_for(request.variant)
        secret = None if request.deal is None else supplied(rules, request.deal)
        terms = {"variant", "time_limit_ms", "countdown_ms", "undo", "boards", "audience"}
        return RaceRow(
            **vars(secret or await self._reserve.take(request.variant, host.id)),
            **request.model_dump(include=terms),
            id=new_id(),
            kind="live",
            state="open",
            host=host,
            custom=secret is not None,
            created_at=self._clock(),
            due_at=self._clock() + DAY_MS,
            surplus=surplus or hosted >= LOBBY_SHARE,
        )

    async def rematch(self, race: str, player: Player, surplus: bool) -> Room:
        room = await self.get(race)
        old = room.row
        if not (room.boards.entry(player.id) or (old.host and old.host.id == player.id)):
            raise Forbidden("Only a race's host and entrants can ask for a rematch.")
        if old.kind != "live" or not old.over:
            raise WrongState("Only a live race that is over has a rematch.")
        if old.rematch is None:
            same = ("variant", "time_limit_ms", "countdown_ms", "undo", "boards", "audience")
            terms = requests.CreateRace(id=0, **{name: getattr(old, name) for name in same})
            _, hosted = await self._before_create((player.id, None))
            sequel = await self._live_race(player, terms, hosted, surplus)
            await self._change(room, player, partial(steps.rematch, sequel=sequel))
        return await self.get(str(room.row.rematch))

    async def join(self, race: str, player: Player) -> Room:
        room, limits = await self.get(race, exact=False), self._settings
        if room.boards.entry(player.id):
            return await self.get(race)
        most = limits.max_daily_entrants if room.row.kind == "daily" else limits.max_entrants
        return await self._change(room, player, partial(steps.join, player=player, most=most))

    async def leave(self, race: str, player: Player) -> Room:
        room = await self.get(race, exact=False)
        return await self._change(room, player, partial(steps.leave, player=player))

    async def start(self, race: str, player: Player) -> Room:
        room = await self.get(race, exact=False)
        await self._change(room, player, partial(steps.start, player=player))
        self.counting_down.set()
        return room

    async def cancel(self, race: str, player: Player) -> Room:
        room = await self.get(race, exact=False)
        return await self._change(room, player, partial(steps.cancel, player=player))

    async def _change(self, room: Room, player: Player, step: Step) -> Room:
        """Tried on a copy first, so that a refusal or a repeat takes no lock and no commit."""
        step(trial := room.draft(self._clock(), player.id))
        if trial.changed:
            await self.writer.change(room.row.id, step, player.id)
            await room.sync()
        return room

    async def check(self) -> float:
        """Bring watched races up to date, and let go of idle ones."""
        now = time.monotonic()
        for race, room in list(self.loaded.items()):
            if not room.watchers and now - room.used > IDLE_SECONDS:
                del self.loaded[race]
        metrics.races.set(len(self.loaded))
        if watched := [room for room in self.loaded.values() if room.watchers]:
            versions = await self._database.read(races.versions, [one.row.id for one in watched])
            stale = [
                self._catch_up(room, queued)
                for room, (rev, queued) in zip(watched, versions, strict=True)
                if queued or room.behind(rev)
            ]
            await asyncio.gather(*stale)
        return CHECK_SECONDS

    async def _catch_up(self, room: Room, queued: bool) -> None:
        if queued:
            await self.writer.tally_if_free(room.row.id)
        await room.sync()
        if room.row.state == "countdown":
            self.counting_down.set()

    async def tally(self) -> float:
        """Tally the races that nobody watches, and what a server that died left queued."""
        waiting = await self._database.read(progress.waiting)
        await asyncio.gather(*map(self.writer.tally_if_free, waiting))
        return TALLY_SECONDS
