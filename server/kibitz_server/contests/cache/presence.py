"""Who is at each contest that waits for people, and whether its host has gone."""

from collections.abc import Sequence
from functools import partial
from heapq import nlargest
from typing import Any
from weakref import WeakSet

from ...clock import Clock
from ...ids import new_id
from ...store import Database, presence
from ...tasks import LONG_REST, Alarm
from .contest import LoadedContest

HOST_GONE_MS = 60_000
LEASE_MS, RENEWED_WITH_MS_LEFT = 15_000, 7000
"""How long a server's report that somebody is here lasts, so that a dead server's expires."""
TICK_SECONDS = 0.5
ATTENDED_LISTED = 500


class Presence:
    """To be here is to have a connection that watches the race or tournament.

    Servers that share a database tell each other through it, so that they agree without Redis.
    """

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
        self._followed = WeakSet[LoadedContest[Any]]()
        self._server, self._started_at = new_id(), clock()
        self.alarm = Alarm()
        self._leases: dict[tuple[str, str], int] = {}

    def follow(self, contest: LoadedContest[Any]) -> None:
        """Keep its attendance for as long as it takes any and is in memory."""
        self._followed.add(contest)
        self.alarm.within(TICK_SECONDS)

    def attended(self) -> list[str]:
        """The newest public contests at which somebody is waiting here, or the host lately was."""
        gone_before = self._clock() - HOST_GONE_MS
        found = (
            contest.id
            for contest in self._followed
            if contest.awaited and (contest.row.state, contest.row.audience) == ("open", "public")
            if contest.present() or contest.attendance.host_seen_at > gone_before
        )
        return nlargest(ATTENDED_LISTED, found)

    async def tick(self) -> float:
        contests = [
            contest
            for contest in self._followed
            if contest.takes_attendance and (contest.watchers or contest.attendance.here)
        ]
        if self._database.shared:
            await self._report(
                {(contest.id, one) for contest in contests for one in contest.present()}
            )
        await self.update(contests)
        return TICK_SECONDS if contests else LONG_REST

    async def update(self, contests: Sequence[LoadedContest[Any]]) -> None:
        """Bring their `attendance` up to date, and tell their watchers of any change."""
        ids, elsewhere = [contest.id for contest in contests], {}
        if contests and self._database.shared:
            elsewhere = await self._database.read(presence.elsewhere, self._server, ids)
        now = self._clock()
        for contest in contests:
            seen, leases, gone = contest.attendance, elsewhere.get(contest.id, {}), False
            here = contest.present() | {player for player, until in leases.items() if until > now}
            if hosts := contest.awaited:
                there = any(host in here or host in seen.here for host in hosts)
                last = now if there else max(leases.get(host, 0) for host in hosts)
                # Nobody could be here while the server was off.
                seen.host_seen_at = max(seen.host_seen_at, last, self._started_at)
                gone = now - seen.host_seen_at >= HOST_GONE_MS
            if (here, gone) != (seen.here, seen.host_gone):
                contest.changed(contest.watchers if gone != seen.host_gone else ())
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
