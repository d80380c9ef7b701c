"""One race in memory: a copy of the store's rows, and the connections that watch it."""

import asyncio
import time
from dataclasses import fields
from typing import Any, Protocol

from kibitz_protocol import Player, Race, codec
from kibitz_protocol.objects import ListedRace
from kibitz_protocol.replies import RacePush

from ..fanout.outbox import Outbox
from ..fanout.topics import Summary
from ..games.table import Table
from ..games.tables import Tables
from ..store import Database, races
from ..store.rows import RaceRow
from ..tasks import Coalesced
from .board import Boards

STANDINGS_SHOWN = 100
CHUNK = 2000
"""Entries ranked between turns of the loop."""


class Watcher(Protocol):
    outbox: Outbox
    player: Player | None

    def dealt(self, table: Table) -> None:
        """The race has started, and this is the watcher's own game."""


def _listed(row: RaceRow) -> dict[str, Any]:
    names = (field.name for field in fields(ListedRace) if field.name != "commitment")
    return {name: getattr(row, name) for name in names} | {"commitment": row.commitment()}


def listed(row: RaceRow) -> ListedRace:
    return ListedRace(**_listed(row))


class Room:
    """Changes go to the store and come back by `sync`, whichever server or command made them."""

    def __init__(self, row: RaceRow, database: Database, tables: Tables) -> None:
        self.row = row
        self.rev = 0
        self.boards = Boards(bots_apart=row.kind == "daily")
        self.used = time.monotonic()
        self.sync = Coalesced(self._sync)
        self.watchers: set[Outbox] = set()
        self._awaiting_deal: dict[Outbox, Watcher] = {}
        self._database, self._tables = database, tables
        self._view: Race | None = None
        self._summary = Summary(self.watchers, lambda: codec.encode(RacePush(race=self.race())))

    def race(self) -> Race:
        self._view = self._view or self.page(0, STANDINGS_SHOWN)
        return self._view

    def page(self, offset: int, limit: int, *, bots: bool = False) -> Race:
        return Race(**_listed(self.row), standings=self.boards.page(offset, limit, bots=bots))

    def admit(self, watcher: Watcher) -> None:
        self.watchers.add(watcher.outbox)
        if self.row.state in ("open", "countdown"):
            self._awaiting_deal[watcher.outbox] = watcher

    def dismiss(self, outbox: Outbox) -> None:
        self.used = time.monotonic()
        self.watchers.discard(outbox)
        self._awaiting_deal.pop(outbox, None)

    def behind(self, rev: int) -> bool:
        return rev > self.rev or (self.row.dealt and bool(self._awaiting_deal))

    async def _sync(self) -> None:
        row, entries = await self._database.read(races.changes, self.row.id, self.rev)
        if row and row.rev > self.rev:
            for start in range(0, len(entries), CHUNK):
                if start:
                    await asyncio.sleep(0)
                self.boards.update(entries[start : start + CHUNK])
            self.row, self.rev, self._view = row, row.rev, None
            if self.watchers:
                self._summary.changed()
        if self.row.dealt and self._awaiting_deal:
            await self._hand_out()

    async def _hand_out(self) -> None:
        """Give each waiting entrant their game. If the store fails, the next sync tries again."""
        seats = [
            (watcher, entry.game)
            for watcher in self._awaiting_deal.values()
            if watcher.player and (entry := self.boards.entry(watcher.player.id)) and entry.game
        ]
        tables = await asyncio.gather(*(self._tables.get(game) for _, game in seats))
        for (watcher, _), table in zip(seats, tables, strict=True):
            if watcher.outbox in self._awaiting_deal:
                watcher.dealt(table)
        self._awaiting_deal.clear()
