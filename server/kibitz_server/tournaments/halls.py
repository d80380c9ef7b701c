"""The tournaments in memory."""

import asyncio
import contextlib
import time
from collections.abc import Callable

from sqlalchemy import Connection

from kibitz_protocol.errors import Unavailable

from .. import access
from ..clock import Clock
from ..ids import is_id
from ..races.rooms import CHECK_SECONDS, TALLY_PATIENCE
from ..races.roster import Roster
from ..settings import Settings
from ..store import Database, races, tournaments
from ..tasks import LONG_REST, Alarm
from .hall import Hall, Stored
from .writer import TournamentWriter


class Halls:
    def __init__(self, database: Database, clock: Clock, settings: Settings) -> None:
        self.loaded: dict[str, Hall] = {}
        self.watched = Alarm()
        self.writer = TournamentWriter(database, clock)
        self._database, self._clock, self._settings = database, clock, settings
        self._row = database.reads(tournaments.get)
        self._version = database.reads(tournaments.versions)

    async def get(self, tournament: str) -> Hall:
        """A tournament as it is stored now, with every game that has ended. Raises NotFound."""
        if tournament not in self.loaded:
            if (row := await self._row(tournament) if is_id(tournament) else None) is None:
                raise access.no_such_tournament()
            self.loaded.setdefault(tournament, Hall(row, self._settings.max_entrants, self._read))
        hall = self.loaded[tournament]
        hall.used = time.monotonic()
        rev, queued = await self._version(tournament)
        if queued:
            with contextlib.suppress(Unavailable, TimeoutError):
                async with asyncio.timeout(TALLY_PATIENCE):
                    await self.writer.change(tournament)
        if queued or rev > hall.rev:
            await hall.sync()
        return hall

    async def change(
        self, hall: Hall, step: Callable[[Roster], None], player: str | None = None
    ) -> Hall:
        """Tried on a copy first, so that a refusal takes no lock and no commit."""
        step(hall.draft(self._clock(), player))
        await self.writer.change(hall.id, step, player)
        await hall.sync()
        return hall

    async def check(self) -> float:
        """Bring watched tournaments up to date, and let go of idle ones."""
        for hall in list(self.loaded.values()):
            if hall.idle:
                del self.loaded[hall.id]
        if watched := [hall for hall in self.loaded.values() if hall.watchers]:
            found = await self._database.read(tournaments.versions, [one.id for one in watched])
            pairs = zip(watched, found, strict=True)
            await asyncio.gather(*(hall.sync() for hall, (rev, _) in pairs if rev > hall.rev))
        return CHECK_SECONDS if watched else LONG_REST

    async def _read(self, tournament: str, rev: int) -> Stored:
        return await self._database.read(_stored, tournament, rev)


def _stored(connection: Connection, tournament: str, rev: int) -> Stored:
    """Each statement sees its own moment. It goes again if a round came or ended among them."""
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
