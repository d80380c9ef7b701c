"""Making live races, and what a host may do with one."""

from functools import partial

from kibitz_protocol import Player, requests
from kibitz_protocol.errors import LimitReached
from kibitz_protocol.events import part

from .. import access
from ..games.tables import DAY_MS, supplied
from ..ids import digest, new_id
from ..rules import rules_for
from ..settings import LOBBY_SHARE, Settings
from ..store import Database, races
from ..store.rows import RaceRow, RaceTerms
from ..tasks import Clock
from . import steps
from .reserve import Reserve
from .room import Room
from .rooms import Rooms
from .writer import Step


class Hosting:
    """`surplus` says that the host's address has had its share of the lobby."""

    def __init__(
        self, database: Database, rooms: Rooms, reserve: Reserve, clock: Clock, settings: Settings
    ) -> None:
        self._rooms, self._reserve, self._clock, self._settings = rooms, reserve, clock, settings
        self._before_create = database.reads(races.before_create)
        self._add = database.writes(races.add)

    async def create(self, host: Player, request: requests.CreateRace, surplus: bool) -> Room:
        key = None if request.key is None else digest(request.key)
        terms = RaceTerms(**part(request, RaceTerms))
        while True:  # Again if the same key comes by another connection meanwhile.
            earlier, hosted = await self._before_create((host.id, key))
            if earlier:
                return await self._rooms.get(earlier)
            row = await self._new_race(host, terms, request.deal, hosted, surplus)
            row.key = key
            if await self._add(row):
                return await self._rooms.get(row.id)

    async def rematch(self, race: str, player: Player, surplus: bool) -> Room:
        room = await self._rooms.get(race)
        access.check_may_ask_rematch(player, room.row, room.boards.entry(player.id))
        if room.row.rematch is None:
            _, hosted = await self._before_create((player.id, None))
            sequel = await self._new_race(player, room.row, None, hosted, surplus)
            await self._rooms.change(room, partial(steps.rematch, sequel=sequel))
        return await self._rooms.get(str(room.row.rematch))

    async def start(self, race: str, player: Player) -> Room:
        room = await self._as_host(race, player, "start", steps.start)
        self._rooms.counting_down.set()
        return room

    async def cancel(self, race: str, player: Player) -> Room:
        return await self._as_host(race, player, "cancel", steps.cancel)

    async def _as_host(self, race: str, player: Player, doing: str, step: Step) -> Room:
        room = await self._rooms.get(race, exact=False)
        access.check_hosts(player, room.row, doing)
        return await self._rooms.change(room, step)

    async def _new_race(
        self, host: Player, terms: RaceTerms, deal: str | None, hosted: int, surplus: bool
    ) -> RaceRow:
        if hosted >= self._settings.max_races:
            raise LimitReached(f"You host {hosted} unfinished races. Cancel one first.")
        secret = None if deal is None else supplied(rules_for(terms.variant), deal)
        return RaceRow(
            **vars(secret or await self._reserve.take(terms.variant, host.id)),
            **part(terms, RaceTerms),
            id=new_id(),
            kind="live",
            state="open",
            host=host,
            custom=secret is not None,
            created_at=self._clock(),
            due_at=self._clock() + DAY_MS,
            surplus=surplus or hosted >= LOBBY_SHARE,
        )
