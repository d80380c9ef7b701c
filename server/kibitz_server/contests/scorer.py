"""Adds each finished daily's points to the tables of its week and its month."""

from collections.abc import Mapping
from datetime import date
from functools import partial

from sqlalchemy import Connection

from ..store import Database, periods, standings
from ..store.rows import RaceRow
from .periods import DROPPED_DAYS, Period, points

ENTRIES_AT_ONCE = 200
LOOK_SECONDS = 10


class Scorer:
    """It works from stored ranks, a few entries at a time, and again after a disqualification.

    Writing a day's points twice changes nothing, so any number of servers may score the same
    daily, and one may stop half way.
    """

    def __init__(self, database: Database) -> None:
        self._database = database

    async def tick(self) -> float:
        if (race := await self._database.read(periods.next_unscored)) is None:
            return LOOK_SECONDS
        fields = await self._database.read(standings.totals, race.id)
        for bots, field in zip((False, True), fields, strict=True):
            await self._score_board(race, bots, field)
        await self._database.write(partial(periods.mark_scored, race=race))
        return 0

    async def _score_board(self, race: RaceRow, bots: bool, field: int) -> None:
        read, write, last = self._database.read, self._database.write, None
        while some := await read(standings.after, race.id, bots, last, ENTRIES_AT_ONCE):
            last = some[-1].entry
            earned = {
                entry.player.id: points(rank, field, moved=entry.moves > 0)
                for rank, _, entry in some
            }
            await write(partial(_store, race=race, bots=bots, earned=earned))
        if struck := await read(periods.disqualified, race.id, int(bots)):
            await write(partial(_store, race=race, bots=bots, earned=dict.fromkeys(struck)))


def _store(
    connection: Connection, race: RaceRow, bots: bool, earned: Mapping[str, int | None]
) -> None:
    day = date.fromisoformat(str(race.date))
    for kind in DROPPED_DAYS:
        period = Period.around(race.variant, kind, day)
        lines = periods.lock_days(connection, period.key, earned, bots, period.length)
        for player, days in lines.items():
            days[(day - period.first).days] = earned[player]
        periods.save(
            connection, period.key, ((one, period.total(days), days) for one, days in lines.items())
        )
