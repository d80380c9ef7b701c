"""Each variant's race of the day."""

from collections import defaultdict
from datetime import date
from functools import partial

from kibitz_games.catalogue import rules_for
from kibitz_protocol.errors import NotFound

from ..ids import new_id
from ..store import Database, races
from ..store.rows import RaceRow
from ..tasks import Clock, Coalesced
from .calendar import ONE_DAY, Calendar
from .reserve import Reserve
from .room import Room
from .rooms import Rooms

TIME_LIMIT_MS = 30 * 60 * 1000


class Dailies:
    def __init__(
        self, database: Database, rooms: Rooms, reserve: Reserve, clock: Clock, zone: str
    ) -> None:
        self.calendar = Calendar(clock, zone)
        self._database, self._rooms, self._reserve, self._clock = database, rooms, reserve, clock
        self._latest: dict[str, tuple[date, str]] = {}
        self._openings = defaultdict[str, Coalesced[None]](Coalesced)

    async def get(self, variant: str, day: date | None = None) -> Room:
        """A day's race, by default today's. Raises NotFound, or Unavailable until it is dealt."""
        rules_for(variant)
        today = self.calendar.today()
        if day is None or day == today:
            return await self._rooms.get(await self.open(variant))
        race = await self._database.read(races.daily_id, variant, str(day))
        if not race or day > today:
            raise NotFound(f"There is no daily race for {day}.")
        return await self._rooms.get(race)

    async def open(self, variant: str) -> str:
        """The id of today's race, which is made now if no server has made it yet."""
        while (latest := self._latest.get(variant)) is None or latest[0] != self.calendar.today():
            # A crowd at midnight takes one deal, not one each.
            await self._openings[variant](partial(self._open, variant))
        return latest[1]

    async def _open(self, variant: str) -> None:
        day = self.calendar.today()
        while not (race := await self._database.read(races.daily_id, variant, str(day))):
            await self._add(variant, day)
        self._latest[variant] = day, race

    async def _add(self, variant: str, day: date) -> None:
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
            time_limit_ms=TIME_LIMIT_MS,
            created_at=self._clock(),
            starts_at=self.calendar.start(day),
            closes_at=closes_at,
            due_at=closes_at + TIME_LIMIT_MS,
        )
        await self._database.write(partial(races.add, new=[row]))
