"""Turns seeks into duels.

Every server that has a seeker reads all the seeks, and plans the duels that they call for. It then
makes those whose seekers it can lock unchanged. So any number may try the same pair, and a crash
leaves either a whole duel or none.
"""

import asyncio
import contextlib
from collections import defaultdict
from collections.abc import Awaitable, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from sqlalchemy import Connection

from kibitz_protocol import Player
from kibitz_protocol.errors import Unavailable

from ..clock import Clock
from ..fanout.outbox import Outbox
from ..store import Database, ratings, seeks
from ..store.rows import Secret
from ..store.seeks import Saved, Seek, Seeker
from ..tasks import LONG_REST, Alarm, in_background
from .cache.race import LoadedRace
from .caches import Races
from .kinds import duel
from .pairing import pair_up
from .rating_model import first_rating
from .reserve import Reserve
from .transaction import Transaction

TICK_SECONDS = 0.1
RENEWED_EVERY_MS, LASTS_MS = 500, 2000
"""A server renews its seeks, so that those of a server that has died are soon ignored."""
DUELS_AT_ONCE = 25
"""The most in one transaction. It is low, since on SQLite a move may have to wait for it."""


class SeekingConnection(Protocol):
    outbox: Outbox

    def duel_found(self, race: LoadedRace) -> None: ...


class Waiting(NamedTuple):
    connection: SeekingConnection
    player: Player
    seek: Seek


class Plan(NamedTuple):
    """A duel to make: with a new deal for one or two seekers, or by seating one in an open run."""

    seekers: Sequence[Seeker]
    secret: Secret | None = None
    run: str | None = None

    @property
    def players(self) -> list[str]:
        return [one.player.id for one in self.seekers]


class Matchmaker:
    over = False

    def __init__(
        self, database: Database, races: Races, reserve: Reserve, clock: Clock, most_runs: int
    ) -> None:
        self.alarm = Alarm()
        self._database, self._races, self._reserve = database, races, reserve
        self._clock, self._most_runs = clock, most_runs
        # Beginnings, renewals and ends share one queue, so that they are stored in order.
        self._save = database.writes(_save)
        self._waiting: dict[Outbox, Waiting] = {}
        self._renewed_at, self._found_work = 0, False

    async def seek(
        self, connection: SeekingConnection, player: Player, variant: str, wait_ms: int
    ) -> None:
        """Store a seek, in place of the connection's last. `duel_found` is called later."""
        self._waiting.pop(connection.outbox, None)
        now = self._clock()
        seek = Seek(player.id, variant, now, now + wait_ms, now)
        saved = await self._save((player, seek))
        waiting = Waiting(connection, player, seek._replace(after=saved.after))
        self._waiting[connection.outbox] = waiting
        self.alarm.within(0)

    async def unseek(self, outbox: Outbox) -> None:
        """End a connection's seek. If a duel was made for it first, it is told of that."""
        if waiting := self._waiting.pop(outbox, None):
            saved = await self._end(waiting)
            if saved.latest != saved.after:
                race = await self._races.get_for(waiting.player, saved.latest, exact=False)
                waiting.connection.duel_found(race)

    def dismiss(self, outbox: Outbox) -> None:
        if waiting := self._waiting.pop(outbox, None):
            in_background(_wait_for(self._end(waiting)))

    def _end(self, waiting: Waiting) -> asyncio.Future[Saved]:
        return self._save((waiting.player, waiting.seek._replace(seen_at=None)))

    async def tick(self) -> float:
        """It goes on while it finds work, even for others' seekers, who may be short of deals."""
        if not (self._waiting or self._found_work):
            return LONG_REST
        await self._renew()
        await self._answer()
        plans = await self._plan()
        self._found_work = bool(plans)
        if plans:
            await self._make(plans)
        return 0 if plans else TICK_SECONDS

    async def _renew(self) -> None:
        now = self._clock()
        if abs(now - self._renewed_at) >= RENEWED_EVERY_MS:
            self._renewed_at = now
            renewals = (
                (one.player, one.seek._replace(seen_at=now)) for one in self._waiting.values()
            )
            await asyncio.gather(*map(self._save, renewals))

    async def _answer(self) -> None:
        """Tell this server's seekers of the duels that any server has made for them."""
        waiting = list(self._waiting.values())
        latest = await self._database.read(seeks.latest_duels, {one.player.id for one in waiting})
        found = ((one, latest.get(one.player.id)) for one in waiting)
        await asyncio.gather(
            *(self._tell(one, race) for one, race in found if race and race != one.seek.after)
        )

    async def _tell(self, waiting: Waiting, race_id: str) -> None:
        race = await self._races.get_for(waiting.player, race_id, exact=False)
        if self._waiting.get(waiting.connection.outbox) is waiting:
            del self._waiting[waiting.connection.outbox]
            waiting.connection.duel_found(race)

    async def _plan(self) -> list[Plan]:
        found = await self._database.read(seeks.current, self._clock() - LASTS_MS)
        now, ours = self._clock(), {one.player.id for one in self._waiting.values()}
        pairs, left = pair_up(found, now)
        # Our own seekers go first, so that servers seldom try the same pair.
        pairs.sort(key=lambda pair: sum(one.player.id not in ours for one in pair))
        plans: list[Plan] = []
        for pair in pairs:
            # Another server's seeker must have been seen since both seeks began. So nobody is
            # paired with a player whose server had already died.
            began = max(one.since for one in pair)
            if all(one.player.id in ours or one.seen_at >= began for one in pair):
                if plan := self._with_new_deal(pair):
                    plans.append(plan)
                else:
                    left += pair
            if len(plans) == DUELS_AT_ONCE:
                return plans
        due = defaultdict[str, list[Seeker]](list)
        for one in left:
            if one.player.id in ours and one.due_at <= now:
                due[one.pool].append(one)
        return plans + [plan for some in due.values() if (plan := await self._for_one_of(some))]

    async def _for_one_of(self, due: list[Seeker]) -> Plan | None:
        """An open run or a new duel for one of a pool's seekers whose wait is up.

        There are several only when deals are short. Any run that the first can't take is their own,
        so the second can.
        """
        for one in due[:2]:
            if run := await self._database.read(seeks.nearest_run, one):
                return Plan([one], run=run)
        return self._with_new_deal(due[:1])

    def _with_new_deal(self, seekers: Sequence[Seeker]) -> Plan | None:
        """None while a deal for them is being proved."""
        with contextlib.suppress(Unavailable):
            return Plan(seekers, self._reserve.take(seekers[0].variant, *Plan(seekers).players))
        return None

    async def _make(self, plans: list[Plan]) -> None:
        """If the write fails, its deals are dropped, since it may have been stored after all."""
        step = partial(_make, plans=plans, clock=self._clock, most_runs=self._most_runs)
        seated = await self._database.write(step)
        for plan in plans:
            if plan.secret and plan.players[0] not in seated:
                self._reserve.put_back(plan.seekers[0].variant, plan.secret, *plan.players)


async def _wait_for(work: Awaitable[object]) -> None:
    await work


def _save(connection: Connection, items: list[tuple[Player, Seek]]) -> list[Saved]:
    saved = seeks.save(connection, [seek for _, seek in items])
    new = {(one.id, seek.variant, one.bot) for one, seek in items if seek.after is None}
    ratings.add_if_new(connection, (first_rating(*one) for one in new))
    return saved


def _make(
    connection: Connection, plans: list[Plan], clock: Clock, most_runs: int
) -> dict[str, str]:
    """Carry out the plans that still hold, and give each seated player's duel."""
    free = seeks.lock_unchanged(connection, [one for plan in plans for one in plan.seekers])
    plans = [plan for plan in plans if free.issuperset(plan.players)]
    openers = [plan.seekers[0] for plan in plans if plan.secret and len(plan.seekers) == 1]
    oldest = [run for one in openers for run in _making_way(connection, one, most_runs)]
    transaction = Transaction(connection, clock, wait=True)
    runs = transaction.open_races([*oldest, *(plan.run for plan in plans if plan.run)], set())
    seated: dict[str, str] = {}
    for plan in plans:
        first, *rest = plan.seekers
        if plan.secret:
            now = clock()
            if rest:
                race = duel.live_pair(first, rest[0], plan.secret, now)
            else:
                race = duel.open_run(first, plan.secret, now)
            transaction.new_races.append(race)
        elif not duel.take_run(race := runs[str(plan.run)], first):
            continue
        seated |= dict.fromkeys(plan.players, race.row.id)
    for run in oldest:
        duel.close_run(runs[run], by=runs[run].row.opener)
    seeks.answer(connection, seated)
    transaction.store()
    return seated


def _making_way(connection: Connection, opener: Seeker, most_runs: int) -> list[str]:
    """The oldest runs of a player who is to open another, and has as many as they may.

    Each variant counts apart, or runs in one could be used to withdraw a bad run in another.
    """
    runs = seeks.runs_of(connection, opener.player.id)
    return [run.id for run in runs if run.variant == opener.variant][most_runs - 1 :]
