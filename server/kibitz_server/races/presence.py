"""Who is at each venue that is gathering, and whether its host has gone."""

from collections.abc import Mapping, Sequence
from functools import partial

from ..clock import Clock
from ..ids import new_id
from ..store import Database, presence
from ..tasks import LONG_REST, Alarm
from .venue import Venue

HOST_GONE_MS = 60_000
LEASE_MS, RENEWED_WITH_MS_LEFT = 15_000, 7000
"""A server that dies stops vouching for its visitors when their leases run out."""
TICK_SECONDS = 0.5


class Presence:
    """To be here is to have a connection that watches the race or tournament.

    Servers that share a database tell each other through it, so that they agree without Redis.
    """

    def __init__(self, database: Database, clock: Clock, *loaded: Mapping[str, Venue]) -> None:
        self._database, self._loaded, self._clock = database, loaded, clock
        self._server, self._started_at = new_id(), clock()
        self.alarm = Alarm()
        self._leases: dict[tuple[str, str], int] = {}

    async def tick(self) -> float:
        venues = [
            venue
            for some in self._loaded
            for venue in some.values()
            if venue.gathering and (venue.watchers or venue.attendance.here)
        ]
        if self._database.shared:
            await self._report({(venue.id, one) for venue in venues for one in venue.present()})
        await self.look(venues)
        return TICK_SECONDS if venues else LONG_REST

    async def look(self, venues: Sequence[Venue]) -> None:
        """Bring their `attendance` up to date, and tell their watchers of any change."""
        ids, elsewhere = [venue.id for venue in venues], {}
        if venues and self._database.shared:
            elsewhere = await self._database.read(presence.elsewhere, self._server, ids)
        now = self._clock()
        for venue in venues:
            seen, leases, gone = venue.attendance, elsewhere.get(venue.id, {}), False
            here = venue.present() | {player for player, until in leases.items() if until > now}
            if host := venue.awaited:
                last = now if host.id in here or host.id in seen.here else leases.get(host.id, 0)
                # Nobody could be here while the server was off.
                seen.host_seen_at = max(seen.host_seen_at, last, self._started_at)
                gone = now - seen.host_seen_at >= HOST_GONE_MS
            if (here, gone) != (seen.here, seen.host_gone):
                venue.changed(venue.watchers if gone != seen.host_gone else ())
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
