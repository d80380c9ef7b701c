"""Each variant's race of the day."""

from collections import defaultdict
from datetime import date
from functools import partial
from statistics import median
from typing import NamedTuple

from kibitz_games.catalogue import rules_for
from kibitz_protocol.errors import NotFound

from ..clock import Clock
from ..store import Database, races, wins
from ..store.rows import RaceRow
from ..tasks import Coalesced
from .calendar import ONE_DAY, Calendar
from .kinds.daily import new_daily
from .reserve import Reserve

DAYS_APART = 3
"""How far from today a change of time zone can leave the date of the open daily."""
WINS_FOR_PAR = 100


class OpenDaily(NamedTuple):
    race: str
    day: date
    closes_at: int


class Dailies:
    def __init__(self, database: Database, reserve: Reserve, clock: Clock, zone: str) -> None:
        self.calendar = Calendar(clock, zone)
        self._database, self._reserve, self._clock = database, reserve, clock
        self._open: dict[str, OpenDaily] = {}
        self._openings = defaultdict[str, Coalesced[None]](Coalesced)

    def today(self) -> date:
        """The open dailies' date, which is the calendar's unless the time zone has changed."""
        days = (one.day for one in self._open.values() if one.closes_at > self._clock())
        return min(days, default=self.calendar.today())

    async def find(self, variant: str, day: date | None = None) -> str:
        """A day's race, by default today's. Raises NotFound, or Unavailable until it is dealt."""
        rules_for(variant)
        if day is None or day >= self.today():
            current = await self.open(variant)
            if day in (None, current.day):
                return current.race
        if not (race := await self._database.read(races.daily, variant, str(day))):
            raise NotFound("There is no daily race for {date}.", "no_daily", date=str(day))
        return race.id

    async def open(self, variant: str) -> OpenDaily:
        """Today's race, which is made now if no server has made it yet."""
        while (known := self._open.get(variant)) is None or known.closes_at <= self._clock():
            # Requests that come together at midnight share one call, and so use up one deal.
            await self._openings[variant](partial(self._find_or_add, variant))
        return known

    async def par(self, race: RaceRow) -> int | None:
        """A daily's time to beat: the median of its variant's latest clean wins before its day.

        A server that had none by then uses those since, on other deals.
        """
        for before in (race.starts_at or 0, race.closes_at or 0):
            if times := await self._database.read(wins.latest_times, race, before, WINS_FOR_PAR):
                return round(median(times))
        return None

    async def _find_or_add(self, variant: str) -> None:
        """A race keeps the closing time that it was made with, whatever the time zone is now.

        So the one that has begun stays today's until it closes. The next has today's date, or the
        first date after those that have closed.
        """
        today, now = self.calendar.today(), self._clock()
        horizon = str(today + (DAYS_APART + 1) * ONE_DAY)
        near = await self._database.read(races.days, variant, horizon, 2 * DAYS_APART + 1)
        closed, begun = [], []
        for one in near:
            if (one.closes_at or 0) <= now:
                closed.append(date.fromisoformat(str(one.date)))
            elif (one.starts_at or 0) <= now and not one.over:
                begun.append(date.fromisoformat(str(one.date)))
        day = min(begun, default=max([today, *(one + ONE_DAY for one in closed)]))
        while (race := await self._of_day(variant, day)).over:  # It ended while the clock was fast.
            day += ONE_DAY
        self._open[variant] = OpenDaily(race.id, day, race.closes_at or 0)

    async def _of_day(self, variant: str, day: date) -> RaceRow:
        while not (race := await self._database.read(races.daily, variant, str(day))):
            await self._add(variant, day)
        return race

    async def _add(self, variant: str, day: date) -> None:
        times = self._clock(), self.calendar.start(day), self.calendar.start(day + ONE_DAY)
        row = new_daily(variant, day, self._reserve.take(variant), *times)
        await self._database.write(partial(races.add, new=[row]))
