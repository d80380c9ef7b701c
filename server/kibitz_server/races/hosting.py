"""Making live races, and what a host may do with one."""

from collections.abc import Callable
from functools import partial

from kibitz_protocol import Player, requests
from kibitz_protocol.errors import LimitReached
from kibitz_protocol.events import part
from kibitz_protocol.notation import count

from .. import access
from ..clock import Clock
from ..games.cache import DAY_MS, supplied
from ..ids import digest, new_id
from ..settings import LOBBY_SHARE, Settings
from ..store import Database, races
from ..store.rows import RaceRow, RaceTerms, Secret
from . import steps
from .presence import Presence
from .reserve import Reserve
from .room import Room
from .rooms import Rooms

MayList = Callable[[], bool]
"""Counts a new public race against its host's address: is it within their share of the lobby?"""


class Hosting:
    def __init__(
        self,
        database: Database,
        rooms: Rooms,
        presence: Presence,
        reserve: Reserve,
        clock: Clock,
        settings: Settings,
    ) -> None:
        self._presence = presence
        self._rooms, self._reserve, self._clock, self._settings = rooms, reserve, clock, settings
        self._before_create = database.reads(races.before_create)
        self._add = database.writes(races.add)

    async def create(self, host: Player, request: requests.CreateRace, may_list: MayList) -> Room:
        key = None if request.key is None else digest(request.key)
        terms = RaceTerms(**part(request, RaceTerms))
        while True:  # Again if the same key comes by another connection meanwhile.
            earlier, hosted = await self._before_create((host.id, key))
            if earlier:
                return await self._rooms.get(earlier)
            row = await self._new_race(host, terms, supplied(request), hosted, may_list)
            row.key = key
            if await self._add(row):
                return await self._rooms.get(row.id)

    async def rematch(self, race: str, player: Player, may_list: MayList) -> Room:
        """Once it is cancelled, asking again at either race gives everyone one new race."""
        rooms = self._rooms
        room = await rooms.get(race)
        access.check_may_ask_rematch(player, room.row, room.boards.known.get(player.id))
        if room.row.state == "cancelled" and room.row.prequel:
            room = await rooms.get(room.row.prequel)
        old, earlier = room.row, await rooms.get(room.row.rematch) if room.row.rematch else None
        if earlier and earlier.row.state != "cancelled":
            return earlier
        removed = (
            [one for one in earlier.boards.known.values() if one.mark == "removed"]
            if earlier
            else []
        )
        access.check_not_removed(player, removed)
        _, hosted = await self._before_create((player.id, None))
        sequel = await self._new_race(player, old, None, hosted, may_list)
        sequel.prequel, sequel.first_host = old.id, old.first_host or (old.host or player).id
        step = partial(steps.rematch, sequel=sequel, instead_of=old.rematch, removed=removed)
        await rooms.change(room, step)
        if earlier:
            await rooms.change(earlier, partial(steps.point_to, sequel=str(room.row.rematch)))
        return await rooms.get(str(room.row.rematch))

    async def start(self, race: str, player: Player) -> Room:
        room = await self._rooms.get(race, exact=False)
        seat = room.boards.entry(player.id)
        if seat and room.row.gathering and not access.hosts(player, room.row):
            await self._presence.look([room])
        access.check_may_start(player, room.row, seat, room.attendance.host_gone)
        return await self._rooms.change(room, steps.start)

    async def cancel(self, race: str, host: Player) -> Room:
        return await self._rooms.change(await self._hosted(race, host, "cancel"), steps.cancel)

    async def lock(self, race: str, host: Player, locked: bool) -> Room:
        room = await self._hosted(race, host, "lock")
        return await self._rooms.change(room, partial(steps.lock, locked=locked))

    async def remove(self, race: str, host: Player, player: str) -> Room:
        room = await self._hosted(race, host, "remove somebody from")
        return await self._rooms.change(room, partial(steps.remove, player=player), player)

    async def end(self, race: str, host: Player) -> Room:
        return await self._rooms.change(await self._hosted(race, host, "end"), steps.end)

    async def _hosted(self, race: str, player: Player, doing: str) -> Room:
        room = await self._rooms.get(race, exact=False)
        access.check_hosts(player, room.row, doing)
        return room

    async def _new_race(
        self, host: Player, terms: RaceTerms, secret: Secret | None, hosted: int, may_list: MayList
    ) -> RaceRow:
        if hosted >= self._settings.max_races:
            raise LimitReached(f"You host {count(hosted, 'unfinished race')}. Cancel one first.")
        return RaceRow(
            **vars(secret or self._reserve.take(terms.variant, host.id)),
            **part(terms, RaceTerms),
            id=new_id(),
            kind="live",
            state="open",
            host=host,
            custom=secret is not None,
            created_at=self._clock(),
            due_at=self._clock() + DAY_MS,
            surplus=terms.audience == "public" and (hosted >= LOBBY_SHARE or not may_list()),
        )
