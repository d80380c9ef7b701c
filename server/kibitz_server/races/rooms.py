"""The races in memory, and entering and leaving them."""

import asyncio
import contextlib
import time
from functools import partial
from math import inf

from kibitz_protocol import Player
from kibitz_protocol.errors import Unavailable
from kibitz_protocol.pages import Reveal

from .. import access, metrics
from ..clock import Clock
from ..games.cache import GameCache
from ..games.loaded import LoadedGame
from ..ids import is_id
from ..settings import Settings
from ..store import Database, progress, races
from ..store.rows import Entry, GameRow, RaceRow
from ..tasks import LONG_REST, Alarm
from . import steps
from .room import CHUNK, Room
from .writer import RaceWriter, Step

CHECK_SECONDS, TALLY_SECONDS = 0.2, 2
TALLY_PATIENCE = 2
"""Seconds that a reader waits for the latest moves to be tallied."""


class Rooms:
    def __init__(
        self, database: Database, game_cache: GameCache, clock: Clock, settings: Settings
    ) -> None:
        self.loaded: dict[str, Room] = {}
        self.writer = RaceWriter(database, clock)
        self.watched, self.referee_alarm = Alarm(), Alarm()
        self._database, self._game_cache = database, game_cache
        self._clock, self._settings = clock, settings
        self._row, self._version = database.reads(races.get), database.reads(races.versions)
        self._changes = database.reads(races.changes)

    async def get(self, race: str, *, exact: bool = True) -> Room:
        """A race as it is stored now: if `exact`, with every move so far. Raises NotFound."""
        if race not in self.loaded:
            if (row := await self._row(race) if is_id(race) else None) is None:
                raise access.no_such_race()
            limits = self._settings
            most = limits.max_daily_entrants if row.kind == "daily" else limits.max_entrants
            self.loaded.setdefault(race, Room(row, most, self._read, self._game_cache, self._clock))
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

    async def check_sees_cards(self, viewer: Player | None, game: GameRow) -> None:
        """Raises NotFound or Sealed unless the viewer may see the game's cards and moves."""
        access.check_exists(viewer, game)
        if access.may_be_sealed(viewer, game):
            room = await self.get(str(game.race))
            access.check_unsealed(game, room.row, room.boards.entry(viewer.id if viewer else None))

    async def check_may_hint(self, game: GameRow) -> None:
        if game.race:  # Its terms never change, so any copy will do.
            room = self.loaded.get(game.race) or await self.get(game.race, exact=False)
            access.check_may_hint(room.row)

    async def game_reveal(self, loaded: LoadedGame) -> Reveal | None:
        if loaded.row.race is None:
            return loaded.row.reveal() if loaded.state.ended else None
        return access.race_reveal((await self.get(loaded.row.race)).row)

    async def join(self, room: Room, player: Player) -> Room:
        return await self.change(
            room, partial(steps.join, player=player, most=room.most), player.id
        )

    async def leave(self, race: str, player: Player) -> Room:
        room = await self.get(race, exact=False)
        return await self.change(room, partial(steps.leave, player=player), player.id)

    async def change(self, room: Room, step: Step, player: str | None = None) -> Room:
        """Tried on a copy first, so that a refusal or a repeat takes no lock and no commit."""
        step(trial := room.draft(self._clock(), player))
        if trial.changed or trial.to_stop:
            await self.writer.change(room.row.id, step, player)
            await room.sync()
            self.tell_referee(room.row)
        return room

    def tell_referee(self, race: RaceRow) -> None:
        """It may have a new time to keep: its own, or the deadline of a game just dealt."""
        wait_ms = race.time_limit_ms if race.state == "running" else inf
        if race.due_at is not None:
            wait_ms = min(wait_ms, race.due_at - self._clock())
        self.referee_alarm.within(wait_ms / 1000)

    async def check(self) -> float:
        """Bring watched races up to date, and let go of idle ones."""
        for race, room in list(self.loaded.items()):
            if room.idle:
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
        return CHECK_SECONDS if watched else LONG_REST

    async def _catch_up(self, room: Room, queued: bool) -> None:
        if queued:
            await self.writer.tally_if_free(room.row.id)
        await room.sync()
        self.tell_referee(room.row)

    async def tally(self) -> float:
        """Tally the races that nobody watches, and what a server that died left queued."""
        waiting = await self._database.read(progress.waiting)
        await asyncio.gather(*map(self.writer.tally_if_free, waiting))
        return TALLY_SECONDS if waiting or self.loaded else LONG_REST / 3
