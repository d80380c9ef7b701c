"""One race in memory: a copy of the store's rows, and the connections that watch it."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import fields
from typing import Any, NamedTuple, Protocol

from kibitz_protocol import Player, Race, Standing, codec
from kibitz_protocol.objects import ListedRace

from ..fanout.outbox import Outbox
from ..fanout.topics import Summary
from ..games.table import Table
from ..games.tables import Tables
from ..store.rows import Entry, RaceRow
from ..tasks import Coalesced
from .board import Boards
from .draft import Draft

CHUNK = 2000
"""Entries ranked between turns of the loop."""

Reader = Callable[[RaceRow, int], Awaitable[tuple[RaceRow | None, list[Entry]]]]
"""Gives a race as it is stored, and its entries that changed after a `rev`."""


class Watcher(Protocol):
    outbox: Outbox
    player: Player | None

    def dealt(self, table: Table, events: list[bytes]) -> None:
        """The race has started, and this is the watcher's own game, with all its events."""


class _Interest(NamedTuple):
    watcher: Watcher
    top: int


def _listed(row: RaceRow) -> dict[str, Any]:
    names = (field.name for field in fields(ListedRace) if field.name != "commitment")
    return {name: getattr(row, name) for name in names} | {"commitment": row.commitment()}


def listed(row: RaceRow) -> ListedRace:
    return ListedRace(**_listed(row))


class Room(Summary):
    """Changes go to the store and come back by `sync`, whichever server or command made them."""

    def __init__(self, row: RaceRow, read: Reader, tables: Tables) -> None:
        self.watchers: dict[Outbox, _Interest] = {}
        super().__init__(self.watchers)
        self.row = row
        self.rev = 0
        self.boards = Boards(bots_apart=row.kind == "daily")
        self.used = time.monotonic()
        self._syncs = Coalesced[None]()
        self._awaiting_deal: dict[Outbox, Watcher] = {}
        self._read, self._tables = read, tables
        self._views: dict[int, tuple[Race, bytes]] = {}

    def race(self, top: int) -> Race:
        return self._view(top)[0]

    def page(self, offset: int, limit: int, *, bots: bool = False) -> Race:
        return Race(**_listed(self.row), standings=self.boards.page(offset, limit, bots=bots))

    def standing(self, player: Player | None) -> Standing | None:
        return self.boards.standing(player.id if player else None)

    def admit(self, watcher: Watcher, top: int) -> None:
        self.watchers[watcher.outbox] = _Interest(watcher, top)
        if self.row.gathering:
            self._awaiting_deal[watcher.outbox] = watcher

    def dismiss(self, outbox: Outbox) -> None:
        self.used = time.monotonic()
        self.watchers.pop(outbox, None)
        self._awaiting_deal.pop(outbox, None)

    def _view(self, top: int) -> tuple[Race, bytes]:
        if top not in self._views:
            race = self.page(0, top)
            self._views[top] = race, codec.encode(race)
        return self._views[top]

    def _render(self, outbox: Outbox) -> tuple[bytes, int]:
        """A `RacePush`, around the part that is encoded once for everyone."""
        watcher, top = self.watchers[outbox]
        you = codec.encode(self.standing(watcher.player))
        return b'{"type":"race","race":%b,"you":%b}' % (self._view(top)[1], you), top

    def behind(self, rev: int) -> bool:
        return rev > self.rev or (self.row.dealt and bool(self._awaiting_deal))

    def sync(self) -> asyncio.Future[None]:
        return self._syncs(self._sync)

    def draft(self, now: int, player: str | None) -> Draft:
        """A copy on which to try a player's step, without the store."""
        draft = Draft(self.row, now, self.boards.ranked)
        if entry := self.boards.entry(player):
            draft.entries[entry.player.id] = entry
        return draft

    async def _sync(self) -> None:
        row, entries = await self._read(self.row, self.rev)
        if row and row.rev > self.rev:
            for start in range(0, len(entries), CHUNK):
                if start:
                    await asyncio.sleep(0)
                self.boards.update(entries[start : start + CHUNK])
            self.changed(self._impatient(row, entries))
            self.row, self.rev, self._views = row, row.rev, {}
        if self.row.dealt and self._awaiting_deal:
            await self._hand_out()

    def _impatient(self, row: RaceRow, entries: list[Entry]) -> Iterable[Outbox]:
        """Those who mustn't wait for their budget: all at a new stage, a player at their result."""
        if (row.state, row.rematch) != (self.row.state, self.row.rematch):
            return self.watchers
        ended = {entry.player.id for entry in entries if entry.outcome}
        watching = self.watchers.items() if ended else ()
        return [outbox for outbox, (one, _) in watching if one.player and one.player.id in ended]

    async def _hand_out(self) -> None:
        """Give each waiting entrant their game. If the store fails, the next sync tries again."""
        seats = [
            self._seat(watcher, entry.game)
            for watcher in self._awaiting_deal.values()
            if watcher.player and (entry := self.boards.entry(watcher.player.id)) and entry.game
        ]
        await asyncio.gather(*seats)
        self._awaiting_deal.clear()

    async def _seat(self, watcher: Watcher, game: str) -> None:
        table, events = await self._tables.get(game), list[bytes]()
        while len(events) < table.seq:  # Another connection may have begun to play it.
            events += await table.events_after(len(events))
        if self._awaiting_deal.pop(watcher.outbox, None):
            watcher.dealt(table, events)
