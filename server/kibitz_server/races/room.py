"""One race in memory: a copy of the store's rows, and the connections that watch it."""

import asyncio
import time
from dataclasses import fields
from typing import Any, NamedTuple, Protocol

from kibitz_protocol import Player, Race, Standing, codec
from kibitz_protocol.objects import ListedRace

from ..fanout.outbox import Outbox
from ..fanout.topics import Summary
from ..games.table import Table
from ..games.tables import Tables
from ..store import Database, races
from ..store.rows import RaceRow
from ..tasks import Coalesced
from .board import Boards

CHUNK = 2000
"""Entries ranked between turns of the loop."""


class Watcher(Protocol):
    outbox: Outbox
    player: Player | None

    def dealt(self, table: Table) -> None:
        """The race has started, and this is the watcher's own game."""


class _Seat(NamedTuple):
    watcher: Watcher
    top: int


def _listed(row: RaceRow) -> dict[str, Any]:
    names = (field.name for field in fields(ListedRace) if field.name != "commitment")
    return {name: getattr(row, name) for name in names} | {"commitment": row.commitment()}


def listed(row: RaceRow) -> ListedRace:
    return ListedRace(**_listed(row))


class Room(Summary):
    """Changes go to the store and come back by `sync`, whichever server or command made them."""

    def __init__(self, row: RaceRow, database: Database, tables: Tables) -> None:
        self.watchers: dict[Outbox, _Seat] = {}
        super().__init__(self.watchers)
        self.row = row
        self.rev = 0
        self.boards = Boards(bots_apart=row.kind == "daily")
        self.used = time.monotonic()
        self.sync = Coalesced(self._sync)
        self._awaiting_deal: dict[Outbox, Watcher] = {}
        self._database, self._tables = database, tables
        self._views: dict[int, tuple[Race, bytes]] = {}

    def race(self, top: int) -> Race:
        return self._view(top)[0]

    def page(self, offset: int, limit: int, *, bots: bool = False) -> Race:
        return Race(**_listed(self.row), standings=self.boards.page(offset, limit, bots=bots))

    def standing(self, player: Player | None) -> Standing | None:
        return self.boards.standing(player.id if player else None)

    def admit(self, watcher: Watcher, top: int) -> None:
        self.watchers[watcher.outbox] = _Seat(watcher, top)
        if self.row.state in ("open", "countdown"):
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

    async def _sync(self) -> None:
        row, entries = await self._database.read(races.changes, self.row.id, self.rev)
        if row and row.rev > self.rev:
            for start in range(0, len(entries), CHUNK):
                if start:
                    await asyncio.sleep(0)
                self.boards.update(entries[start : start + CHUNK])
            self.changed(urgent=(row.state, row.rematch) != (self.row.state, self.row.rematch))
            self.row, self.rev, self._views = row, row.rev, {}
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
