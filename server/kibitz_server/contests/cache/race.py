"""One race in memory."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import fields
from itertools import islice
from math import inf
from typing import Any, NamedTuple

from kibitz_protocol import Player, Race
from kibitz_protocol.errors import Forbidden, KibitzError, LimitReached
from kibitz_protocol.objects import Cause, Gathering, ListedRace, RaceView
from kibitz_protocol.pages import RacePage
from kibitz_protocol.requests import STANDINGS_SHOWN

from ...access import hosts
from ...clock import Clock
from ...fanout.outbox import Outbox
from ...games.cache import GameCache
from ...settings import Settings
from ...store import Database, races
from ...store.rows import Entry, RaceRow, Version
from ...tasks import Alarm
from ..confirmation import pace_to_show
from ..drafts import RaceDraft
from ..kinds import kind_of
from ..kinds.live import why_no_rematch
from ..steps import why_not_join
from .contest import LoadedContest, Watcher
from .standings import LiveStandings, Page, StoredStandings

CHUNK = 2000
"""Entries ranked between turns of the loop."""
VIEWER_SECONDS = 30
"""How long a request may take between getting a race and showing it."""
_COPIED = [one.name for one in fields(ListedRace) if one.name != "commitment"]


def _listed(row: RaceRow) -> dict[str, Any]:
    return {name: getattr(row, name) for name in _COPIED} | {"commitment": row.commitment()}


def listed(row: RaceRow) -> ListedRace:
    return ListedRace(**_listed(row))


class RaceContext(NamedTuple):
    """What all loaded races share."""

    database: Database
    changes: Callable[[tuple[str, int]], Awaitable[tuple[RaceRow | None, list[Entry]]]]
    """`races.changes`, in batches."""
    game_cache: GameCache
    clock: Clock
    settings: Settings
    due: Alarm
    """Wakes the scheduler."""


class LoadedRace(LoadedContest[RaceDraft]):
    name = "race"
    row: RaceRow

    def __init__(self, row: RaceRow, context: RaceContext) -> None:
        super().__init__(row.id, row.created_at)
        self.row, self.kind, self._context = row, kind_of(row), context
        self.most = self.kind.most_entrants(context.settings)
        self.standings: LiveStandings | StoredStandings = LiveStandings(row, self.kind)
        if row.ranks_stored:
            self.standings, self.rev = StoredStandings(row.id, context.database), row.rev
        self._viewers: OrderedDict[str, float] = OrderedDict()
        """When each player last asked for it on a socket, where "" is a visitor."""
        self._awaiting_deal: dict[Outbox, Watcher] = {}

    @property
    def takes_attendance(self) -> bool:
        """After the deal it does only while an absentee might be holding it open."""
        return self.row.gathering or (self.kind.waits_for_host and bool(self.standings.unmoved))

    @property
    def awaited(self) -> tuple[str, ...]:
        host = self.row.host_id
        return (host, *self.row.cohosts) if host and self.kind.waits_for_host else ()

    @property
    def always_needed(self) -> bool:
        return self.kind.always_needed and not self.row.ranks_stored

    def _seats_held(self) -> int:
        if isinstance(self.standings, LiveStandings):
            return len(self.standings.entries)
        fetched = len(self.standings.fetched)
        return fetched + STANDINGS_SHOWN if fetched else 0

    def entry(self, player: Player | None) -> Entry | None:
        """Any entry of theirs, even one without a seat."""
        return self.standings.entries.get(player.id) if player else None

    def seat(self, player: Player | None) -> Entry | None:
        """Their entry as an entrant, even if their result is disqualified."""
        return entry if (entry := self.entry(player)) and entry.status != "left" else None

    def has(self, player: Player) -> bool:
        if self.row.dealt:
            return hosts(player, self.row) or player.id in self.standings.unmoved
        return hosts(player, self.row) or self.seat(player) is not None

    def why_not_start(self, player: Player | None) -> KibitzError | None:
        seated, gone = self.seat(player) is not None, self.attendance.host_gone
        return self.kind.why_not_start(self.row, player, seated=seated, host_gone=gone)

    @property
    def abandoned(self) -> bool:
        """Whether its host has gone, and only absentees with no move are still to finish."""
        unmoved, seen = self.standings.unmoved, self.attendance
        only_unmoved = self.kind.waits_for_host and 0 < self.row.playing == len(unmoved)
        return only_unmoved and seen.host_gone and unmoved.isdisjoint(seen.here)

    def why_no_rematch(self, player: Player | None) -> KibitzError | None:
        return why_no_rematch(self.row, self.kind, player, self.entry(player))

    async def read_page(
        self, viewer: Player | None, offset: int, limit: int, *, bots: bool
    ) -> RacePage:
        page = await self.standings.read(offset, limit, bots=bots, player=_id(viewer))
        reveal = self.row.reveal() if self.row.over else None
        latest = None
        if self.row.rematch:
            latest = await self._context.database.read(races.latest_rematch, self.row.rematch)
        return RacePage(
            race=self._race(page),
            reveal=reveal,
            total=page.totals[bots],
            you=page.own,
            latest_rematch=latest,
        )

    def _top(self, limit: int) -> Race:
        return self._race(self.standings.top(limit))

    def _race(self, page: Page) -> Race:
        people, bots = page.totals
        return Race(**_listed(self.row), standings=page.standings, ranked=people, ranked_bots=bots)

    def _view(self, viewer: Player | None, page: Race, top: int) -> RaceView:
        gathering, absent, here = None, [], self.attendance.here
        if self.row.dealt and self.takes_attendance:
            absent = self._absent(page)
        if self.row.gathering:
            gathering = Gathering(
                away=[one.player.id for one in page.standings if one.player.id not in here],
                missing=list(islice(self.standings.missing.values(), top)),
                host_gone=self.attendance.host_gone,
                may_start=not self.why_not_start(viewer),
            )
        own = self.entry(viewer)
        to_show = pace_to_show(own) if own and own.unconfirmed and not self.over else None
        barred = self._barred(own)
        return RaceView(
            race=page,
            you=self.standings.of(_id(viewer)),
            confirm_ms=int(to_show) if to_show else None,
            barred=barred.message if barred else None,
            barred_by=Cause(reason=barred.reason, params=barred.params) if barred else None,
            gathering=gathering,
            absent=absent,
            may_rematch=self.over and not self.why_no_rematch(viewer),
            may_end=self.row.state == "running"
            and (hosts(viewer, self.row) or (self.abandoned and self.seat(viewer) is not None)),
        )

    def _absent(self, page: Race) -> list[str]:
        shown = (one.player.id for one in page.standings if not one.moves and not one.outcome)
        return [player for player in shown if player not in self.attendance.here]

    def _barred(self, entry: Entry | None) -> KibitzError | None:
        """Why a viewer with this entry has no place in the race and can't take one."""
        if entry and entry.status != "left":
            if entry.listed:
                return None
            return Forbidden("You have been disqualified from this race.", "disqualified")
        mark = entry.mark if entry else None
        if self.over and mark != "removed":
            return None
        return why_not_join(self.row, self.kind, mark, self._context.clock(), self.most)

    def admit(self, watcher: Watcher, top: int) -> None:
        super().admit(watcher, top)
        if self.row.gathering:
            self._awaiting_deal[watcher.outbox] = watcher

    def dismiss(self, outbox: Outbox) -> None:
        super().dismiss(outbox)
        self._awaiting_deal.pop(outbox, None)

    def note_viewer(self, viewer: Player | None) -> bool:
        now, who = time.monotonic(), _id(viewer)
        self._viewers[who] = now
        self._viewers.move_to_end(who)
        while next(iter(self._viewers.values())) < now - VIEWER_SECONDS:
            self._viewers.popitem(last=False)
        return self._lacks(who)

    def _lacks(self, player: str) -> bool:
        return isinstance(self.standings, StoredStandings) and player not in self.standings.fetched

    def behind(self, stored: Version) -> bool:
        waiting = self.row.dealt and bool(self._awaiting_deal)
        return stored.rev > self.rev or stored.ranks_stored > self.row.ranks_stored or waiting

    def try_step(self, step: Callable[[RaceDraft], None], player: str | None, now: int) -> bool:
        if player and self._lacks(player):  # Without their entry, only the writer can decide.
            return True
        draft = RaceDraft(self.row, self.kind, now, self.standings.entries.values)
        if entry := self.standings.entries.get(player or ""):
            draft.seats[entry.player.id] = entry
        step(draft)
        return draft.changed or bool(draft.take_games_to_stop())

    async def _sync(self) -> None:
        row, entries = await self._read()
        if row and (row.rev > self.rev or row.ranks_stored > self.row.ranks_stored):
            await self._end_games(entries)
            if row.ranks_stored:
                self.standings = await self._fetch(StoredStandings(row.id, self._context.database))
            elif isinstance(self.standings, LiveStandings):
                for start in range(0, len(entries), CHUNK):
                    if start:
                        await asyncio.sleep(0)
                    self.standings.update(entries[start : start + CHUNK])
            if row.rev > self.rev:
                self.changed(self._urgent_for(row, entries))
            self.row, self.rev, self._tops = row, row.rev, {}
            self.forget_present()
            self._wake_scheduler()
        elif isinstance(self.standings, StoredStandings):
            await self._fetch(self.standings)
        if self.row.dealt and self._awaiting_deal:
            await self._hand_out()

    async def _read(self) -> tuple[RaceRow | None, list[Entry]]:
        """The race as it is stored, and its entries that have changed since it was last read."""
        if self.row.rev - self.rev > CHUNK:  # A big read goes alone, so as not to delay a batch.
            return (await self._context.database.read(races.changes, [(self.id, self.rev)]))[0]
        return await self._context.changes((self.id, self.rev))

    async def _fetch(self, stored: StoredStandings) -> StoredStandings:
        """Fetch the entries of everyone who watches the race, or is about to be shown it."""
        watching = {_id(one.watcher.player) for one in self.watchers.values()}
        while (wanted := watching | self._viewers.keys()) - stored.fetched:
            await stored.fetch(wanted)
            if stored is self.standings:  # Whoever has come since is waiting for the next sync.
                break
        return stored

    def _wake_scheduler(self) -> None:
        """Have the scheduler run by the race's next due time, or a new game's deadline."""
        wait_ms = self.row.time_limit_ms if self.row.state == "running" else inf
        if self.row.due_at is not None:
            wait_ms = min(wait_ms, self.row.due_at - self._context.clock())
        self._context.due.within(wait_ms / 1000)

    async def _end_games(self, entries: list[Entry]) -> None:
        """Have the games in memory read their endings, or they would learn of a stop late."""
        games = self._context.game_cache.games
        ended = (games.get(one.game or "") for one in entries if one.outcome)
        await asyncio.gather(*(one.sync() for one in ended if one and not one.state.ended))

    def _urgent_for(self, row: RaceRow, entries: list[Entry]) -> Iterable[Outbox]:
        """The connections to update at once, outside their traffic budget: everyone when the race
        changes state, and a player whose own game has ended.
        """
        if (row.state, row.rematch) != (self.row.state, self.row.rematch):
            return self.watchers
        ended = {entry.player.id for entry in entries if entry.outcome or not entry.listed}
        watching = self.watchers.items() if ended else ()
        return [outbox for outbox, (one, _) in watching if _id(one.player) in ended]

    async def _hand_out(self) -> None:
        """Give each waiting entrant their game. If the store fails, the next sync tries again."""
        seated = ((one, self.seat(one.player)) for one in self._awaiting_deal.values())
        await asyncio.gather(
            *(self._deal(one, its.game) for one, its in seated if its and its.game)
        )
        self._awaiting_deal.clear()

    async def _deal(self, watcher: Watcher, game: str) -> None:
        try:
            loaded = await self._context.game_cache.bring(game, watcher.address, under_way=True)
        except LimitReached:  # `race.join` will say so.
            return
        events: list[bytes] = []
        while len(events) < loaded.seq:  # Another connection may have begun to play it.
            events += await loaded.events_after(len(events))
        if self._awaiting_deal.pop(watcher.outbox, None):
            watcher.dealt(loaded, events)


def _id(player: Player | None) -> str:
    return player.id if player else ""
