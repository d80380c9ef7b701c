"""What is being played now, on this server and on the others."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

import orjson

from kibitz_protocol import codec
from kibitz_protocol.replies import LobbyPush
from kibitz_protocol.requests import LISTED

from .. import access
from ..clock import Clock
from ..contests.cache.presence import HOST_GONE_MS, Presence
from ..contests.cache.race import listed
from ..fanout.broker import Broker
from ..fanout.outbox import Outbox
from ..fanout.topics import Summary
from ..games.cache import GameCache
from ..store import Database, races
from ..tasks import LONG_REST, Alarm, Coalesced
from . import candidates
from .candidates import Candidate

TICK_SECONDS = 0.5
REPEAT_PACES, FORGET_PACES = 4, 14
"""An unchanged report is sent again after this many paces, and a silent server is forgotten."""
HEARD_BYTES_A_SECOND = 500_000
TOPIC = "lobby"


@dataclass
class Report:
    """What a server tells the others: its best games, and its count of spectators for each game.

    `attended` has the games whose players are on it, among its best and those watched elsewhere.
    """

    server: str
    candidates: list[Candidate]
    crowds: dict[str, int]
    attended: list[str] = field(default_factory=list)


class Heard(NamedTuple):
    report: Report
    at: float
    size: int


class Lobby(Summary):
    over = False

    def __init__(
        self,
        database: Database,
        game_cache: GameCache,
        presence: Presence,
        broker: Broker | None,
        clock: Clock,
    ) -> None:
        self.watchers: dict[Outbox, int | None] = {}
        """How many games and races each is shown."""
        super().__init__(self.watchers)
        self.alarm = Alarm()
        self.arrivals = [self.alarm]
        """Rung when somebody comes into an empty lobby."""
        self._refreshes = Coalesced[None]()
        self._shortlist: list[str] = []
        self._shortlisted_at = 0.0
        self._database, self._game_cache = database, game_cache
        self._presence, self._broker, self._clock = presence, broker, clock
        self._latest = LobbyPush(games=[], races=[], featured=None, featured_race=None)
        self._encoded: dict[int | None, bytes] = {}
        self._reports: dict[str, Heard] = {}
        self._reported, self._report_again = (0.0, b""), False
        self._elsewhere: Counter[str] = Counter()
        self._attended = set[str]()
        if broker:
            broker.subscribe(TOPIC, self._hear)

    def admit(self, outbox: Outbox, top: int | None) -> None:
        if not self.watchers:
            for arrival in self.arrivals:
                arrival.within(0)
        self.watchers[outbox] = top

    def dismiss(self, outbox: Outbox) -> None:
        self.watchers.pop(outbox, None)

    def view(self, top: int | None) -> LobbyPush:
        if top is None:
            return self._latest
        live = [race for race in self._latest.races if race.date is None]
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
        return TICK_SECONDS if self._broker or self.watchers else LONG_REST

    def pace(self) -> float:
        """Seconds between reports. Every server reads them all, so they slow as the service grows.

        Our own report's size counts too. It slows the others, and we must wait as long for theirs.
        """
        size = len(self._reported[1]) + sum(one.size for one in self._reports.values())
        return max(TICK_SECONDS, size / HEARD_BYTES_A_SECOND)

    def refresh(self) -> asyncio.Future[None]:
        return self._refreshes(self._refresh)

    async def _refresh(self) -> None:
        now, attended = self._clock(), self._presence.attended()
        rows = await self._database.read(races.public, LISTED, attended, now, now - HOST_GONE_MS)
        found = self._candidates_anywhere()
        games = candidates.arrange(found, self._clock())
        latest = LobbyPush(
            games=games,
            races=list(map(listed, rows)),
            featured=next((game.id for game in games if game.present), None),
            featured_race=candidates.closest_race(found, self._clock()),
        )
        if latest != self._latest:
            self._latest, self._encoded = latest, {}
            self.changed()

    def _candidates_anywhere(self) -> list[Candidate]:
        """The most watched and most recent games on every server."""
        found = {one.game.id: one for one in self._candidates()}
        for heard in self._reports.values():
            for one in heard.report.candidates:
                game, loaded = one.game.id, self._game_cache.games.get(one.game.id)
                if loaded and loaded.state.ended:
                    continue
                # The player's own server is the first to know that they are there.
                ours = found.get(game)
                if not ours or (ours.seq, ours.game.present) < (one.seq, one.game.present):
                    watchers = loaded.crowd.watchers if loaded else self._elsewhere[game]
                    found[game] = replace(one, game=replace(one.game, watchers=watchers))
        return list(found.values())

    def _candidates(self) -> list[Candidate]:
        """This server's best games. It looks at them all once a tick, however often it is asked,
        and in between only at the last look's best and at the newest.
        """
        loaded = self._game_cache.games
        if whole := time.monotonic() - self._shortlisted_at >= TICK_SECONDS:
            self._shortlisted_at = time.monotonic()
        ids = loaded if whole else {*self._shortlist, *islice(reversed(loaded), LISTED)}
        public = (one for one in filter(None, map(loaded.get, ids)) if access.in_lobby(one.row))
        best = candidates.choose(public, self._clock(), self._attended)
        self._shortlist = [one.game.id for one in best]
        return best

    def _report(self, broker: Broker, pace: float) -> None:
        when, previous = self._reported
        age = time.monotonic() - when
        if age < pace - TICK_SECONDS:
            return
        games = self._game_cache.games.items()
        crowds = {game: loaded.crowd.here for game, loaded in games if loaded.crowd.here}
        best = self._candidates()
        wanted = self._elsewhere.keys() | self._shortlist
        attended = [game for game, loaded in games if game in wanted and loaded.crowd.attended]
        report = codec.encode(Report(broker.server, best, crowds, attended))
        if report != previous or self._report_again or age > REPEAT_PACES * pace:
            self._reported, self._report_again = (time.monotonic(), report), False
            broker.publish(TOPIC, report)

    def _hear(self, message: bytes | None) -> None:
        report = codec.decode(Report, orjson.loads(message)) if message else None
        if report is None or report.server not in self._reports:
            self._report_again = True  # A newcomer, or our own link is new: say it all again.
        if report and message:
            self._reports[report.server] = Heard(report, time.monotonic(), len(message))

    def _count_crowds(self, pace: float) -> None:
        oldest = time.monotonic() - FORGET_PACES * pace
        self._reports = {name: one for name, one in self._reports.items() if one.at > oldest}
        before = self._elsewhere.keys() | self._attended
        self._elsewhere, self._attended = Counter(), set()
        for heard in self._reports.values():
            self._elsewhere.update(heard.report.crowds)
            self._attended.update(heard.report.attended)
        if self._broker and not self._broker.connected:  # Any player might be on another server.
            games = self._game_cache.games.items()
            self._attended.update(game for game, loaded in games if loaded.crowd.here)
        for game in before | self._elsewhere.keys() | self._attended:
            if loaded := self._game_cache.games.get(game):
                loaded.crowd.count_elsewhere(self._elsewhere[game], game in self._attended)
