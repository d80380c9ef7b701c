"""Who is at each race that is gathering, and whether its host has gone."""

from functools import partial

from ..ids import new_id
from ..store import Database, presence
from ..tasks import Clock
from .room import Room
from .rooms import Rooms

HOST_GONE_MS = 60_000
LEASE_MS, RENEWED_WITH_MS_LEFT = 15_000, 7000
"""A server that dies stops vouching for its visitors when their leases run out."""
TICK_SECONDS = 0.5


class Presence:
    """To be here is to have a connection that watches the race.

    Servers that share a database tell each other through it, so that they agree without Redis.
    """

    def __init__(self, database: Database, rooms: Rooms, clock: Clock) -> None:
        self._database, self._rooms, self._clock = database, rooms, clock
        self._server, self._started_at = new_id(), clock()
        self._leases: dict[tuple[str, str], int] = {}

    async def tick(self) -> float:
        rooms = [
            room
            for room in self._rooms.loaded.values()
            if room.row.gathering and (room.watchers or room.attendance.here)
        ]
        if self._database.shared:
            await self._report({(room.row.id, one) for room in rooms for one in room.present()})
        await self.look(rooms)
        return TICK_SECONDS

    async def look(self, rooms: list[Room]) -> None:
        """Bring the rooms' `attendance` up to date, and tell their watchers of any change."""
        ids, elsewhere = [room.row.id for room in rooms], {}
        if rooms and self._database.shared:
            elsewhere = await self._database.read(presence.elsewhere, self._server, ids)
        now = self._clock()
        for room in rooms:
            seen, leases = room.attendance, elsewhere.get(room.row.id, {})
            here = room.present() | {player for player, until in leases.items() if until > now}
            host = room.row.host.id if room.row.host else ""
            last_seen = now if host in here or host in seen.here else leases.get(host, 0)
            # Nobody could be here while the server was off.
            seen.host_seen_at = max(seen.host_seen_at, last_seen, self._started_at)
            gone = now - seen.host_seen_at >= HOST_GONE_MS
            if (here, gone) != (seen.here, seen.host_gone):
                room.changed(room.watchers if gone != seen.host_gone else ())
                seen.here, seen.host_gone = here, gone

    async def _report(self, seats: set[tuple[str, str]]) -> None:
        now, leases = self._clock(), self._leases
        due = any(
            leases.get(seat, 0) < now + RENEWED_WITH_MS_LEFT for seat in seats & leases.keys()
        )
        renewed = dict.fromkeys(seats if due else seats - leases.keys(), now + LEASE_MS)
        if news := renewed | dict.fromkeys(leases.keys() - seats, now):
            old = now - 10 * HOST_GONE_MS
            await self._database.write(
                partial(presence.report, server=self._server, seats=news, forget_before=old)
            )
            self._leases = {seat: news.get(seat) or leases[seat] for seat in seats}
