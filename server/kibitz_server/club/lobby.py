"""What is being played now, on this server and on the others."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple, TypeVar

import orjson

from kibitz_protocol import codec
from kibitz_protocol.objects import ListedGame
from kibitz_protocol.replies import LobbyPush
from kibitz_protocol.requests import LISTED

from .. import access
from ..fanout.broker import Broker
from ..fanout.outbox import Outbox
from ..fanout.topics import Summary
from ..games.table import Table
from ..games.tables import Tables
from ..races.room import listed
from ..settings import LOBBY_SHARE
from ..store import Database, races
from ..tasks import Clock, Coalesced

T = TypeVar("T")
LIVE_MS, LIVELY_MS = 10 * 60_000, 30_000
"""A game is listed, and preferred for featuring, for this long after its latest event."""
TICK_SECONDS = 0.5
REPEAT_PACES, FORGET_PACES = 4, 14
"""An unchanged report is sent again after this many paces, and a silent server is forgotten."""
HEARD_BYTES_A_SECOND = 500_000
TOPIC = "lobby"


@dataclass
class Sighting:
    game: ListedGame
    seq: int
    at: int
    origin: int = 0
    """The same for games from one address, on one server."""


@dataclass
class Report:
    """One server's best games, and the spectators that it has of any game."""

    server: str
    sightings: list[Sighting]
    crowds: dict[str, int]


class Heard(NamedTuple):
    report: Report
    at: float
    size: int


class Lobby(Summary):
    over = False

    def __init__(
        self, database: Database, tables: Tables, broker: Broker | None, clock: Clock
    ) -> None:
        self.watchers: dict[Outbox, int | None] = {}
        """How many games and races each is shown."""
        super().__init__(self.watchers)
        self.arrivals: list[asyncio.Event] = []
        """Set when somebody comes into an empty lobby."""
        self._refreshes = Coalesced[None]()
        self._shortlist: list[str] = []
        self._shortlisted_at = 0.0
        self._database, self._tables, self._broker, self._clock = database, tables, broker, clock
        self._latest = LobbyPush(games=[], races=[], featured=None)
        self._encoded: dict[int | None, bytes] = {}
        self._reports: dict[str, Heard] = {}
        self._reported, self._unheard = (0.0, b""), False
        self._elsewhere: Counter[str] = Counter()
        if broker:
            broker.subscribe(TOPIC, self._hear)

    def admit(self, outbox: Outbox, top: int | None) -> None:
        if not self.watchers:
            for arrival in self.arrivals:
                arrival.set()
        self.watchers[outbox] = top

    def dismiss(self, outbox: Outbox) -> None:
        self.watchers.pop(outbox, None)

    def view(self, top: int | None) -> LobbyPush:
        if top is None:
            return self._latest
        live = [race for race in self._latest.races if race.kind != "daily"]
        return replace(self._latest, games=self._latest.games[:top], races=live[:top])

    def _render(self, outbox: Outbox) -> tuple[bytes, int]:
        top = self.watchers[outbox]
        if top not in self._encoded:
            self._encoded[top] = codec.encode(self.view(top))
        return self._encoded[top], LISTED if top is None else top

    async def tick(self) -> float:
        if self._broker:
            pace = self.pace()
            self._report(self._broker, pace)
            self._count_crowds(pace)
        if self.watchers:
            await self.refresh()
        return TICK_SECONDS

    def pace(self) -> float:
        """Seconds between reports. Every server reads them all, so they slow as the service grows.

        Our own counts too, or a big server would forget a small one that it had made slow.
        """
        size = len(self._reported[1]) + sum(one.size for one in self._reports.values())
        return max(TICK_SECONDS, size / HEARD_BYTES_A_SECOND)

    def refresh(self) -> asyncio.Future[None]:
        return self._refreshes(self._refresh)

    async def _refresh(self) -> None:
        rows = await self._database.read(races.public, LISTED)
        games = self._games()
        latest = LobbyPush(
            games=games, races=list(map(listed, rows)), featured=games[0].id if games else None
        )
        if latest != self._latest:
            self._latest, self._encoded = latest, {}
            self.changed()

    def _games(self) -> list[ListedGame]:
        """The most watched and most recent games anywhere, best worth watching first."""
        found = {one.game.id: one for one in self._sightings()}
        for heard in self._reports.values():
            for one in heard.report.sightings:
                game, table = one.game.id, self._tables.loaded.get(one.game.id)
                if table and table.state.ended:
                    continue
                if game not in found or found[game].seq < one.seq:
                    watchers = table.crowd.watchers if table else self._elsewhere[game]
                    found[game] = replace(one, game=replace(one.game, watchers=watchers))
        best = sorted(found.values(), key=lambda one: (one.game.watchers, one.at), reverse=True)
        shown = _fairly(best, _origin)
        lively = self._clock() - LIVELY_MS

        def merit(one: Sighting) -> tuple[bool, bool, int, int, str]:
            game = one.game
            return one.at > lively, not game.player.bot, game.watchers, game.home, game.id

        return [one.game for one in _fairly(sorted(shown, key=merit, reverse=True), _origin)]

    def _sightings(self) -> list[Sighting]:
        """This server's best games. It looks at them all once a tick, however often it is asked,
        and in between only at the last look's best and at the newest.
        """
        loaded, since = self._tables.loaded, self._clock() - LIVE_MS
        if whole := time.monotonic() - self._shortlisted_at >= TICK_SECONDS:
            self._shortlisted_at = time.monotonic()
        ids = loaded if whole else {*self._shortlist, *islice(reversed(loaded), LISTED)}
        live = [
            table
            for table in filter(None, map(loaded.get, ids))
            if table.state.last.at > since and not table.state.ended and access.in_lobby(table.row)
        ]
        live.sort(key=lambda table: (table.crowd.watchers, table.state.last.at), reverse=True)
        best = _fairly(live, _address)
        self._shortlist = [table.row.id for table in best]
        return list(map(_sighting, best))

    def _report(self, broker: Broker, pace: float) -> None:
        when, previous = self._reported
        age = time.monotonic() - when
        if age < pace - TICK_SECONDS:
            return
        tables = self._tables.loaded.items()
        crowds = {game: table.crowd.here for game, table in tables if table.crowd.here}
        report = codec.encode(Report(broker.server, self._sightings(), crowds))
        if report != previous or self._unheard or age > REPEAT_PACES * pace:
            self._reported, self._unheard = (time.monotonic(), report), False
            broker.publish(TOPIC, report)

    def _hear(self, message: bytes | None) -> None:
        report = codec.decode(Report, orjson.loads(message)) if message else None
        if report is None or report.server not in self._reports:
            self._unheard = True  # A newcomer, or our own link is new: say it all again.
        if report and message:
            self._reports[report.server] = Heard(report, time.monotonic(), len(message))

    def _count_crowds(self, pace: float) -> None:
        oldest = time.monotonic() - FORGET_PACES * pace
        self._reports = {name: one for name, one in self._reports.items() if one.at > oldest}
        before, self._elsewhere = self._elsewhere, Counter()
        for heard in self._reports.values():
            self._elsewhere.update(heard.report.crowds)
        for game in before.keys() | self._elsewhere.keys():
            if table := self._tables.loaded.get(game):
                table.crowd.count_elsewhere(self._elsewhere[game])


def _sighting(table: Table) -> Sighting:
    row, last = table.row, table.state.last
    game = ListedGame(
        id=row.id,
        variant=row.variant,
        player=row.player,
        home=last.home,
        moves=last.moves,
        watchers=table.crowd.watchers,
    )
    return Sighting(game, last.seq, last.at, hash(_address(table)))


def _address(table: Table) -> str:
    return table.holder or table.row.player.id


def _origin(sighting: Sighting) -> int:
    return sighting.origin or hash(sighting.game.player.id)


def _fairly(best_first: Iterable[T], source: Callable[[T], Hashable]) -> list[T]:
    """As many as are listed, with what a source has beyond its share put after everyone else's."""
    counts, first, surplus = Counter[Hashable](), list[T](), list[T]()
    for one in best_first:
        counts[whose := source(one)] += 1
        (first if counts[whose] <= LOBBY_SHARE else surplus).append(one)
        if len(first) == LISTED:
            break
    return (first + surplus)[:LISTED]
