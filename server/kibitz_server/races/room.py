"""One race in memory: a copy of the store's rows, and the connections that watch it."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import fields
from itertools import islice
from typing import Any

from kibitz_protocol import Player, Race, Standing
from kibitz_protocol.errors import LimitReached
from kibitz_protocol.objects import Gathering, ListedRace, RaceView

from .. import access
from ..clock import Clock
from ..fanout.outbox import Outbox
from ..games.cache import GameCache
from ..store.rows import Entry, RaceRow
from .board import Boards
from .draft import Trial
from .venue import Venue, Watcher

CHUNK = 2000
"""Entries ranked between turns of the loop."""

Reader = Callable[[RaceRow, int], Awaitable[tuple[RaceRow | None, list[Entry]]]]
"""Gives a race as it is stored, and its entries that changed after a `rev`."""


_COPIED = [one.name for one in fields(ListedRace) if one.name != "commitment"]


def _listed(row: RaceRow) -> dict[str, Any]:
    return {name: getattr(row, name) for name in _COPIED} | {"commitment": row.commitment()}


def listed(row: RaceRow) -> ListedRace:
    return ListedRace(**_listed(row))


class Room(Venue):
    """Changes go to the store and come back by `sync`, whichever server or command made them."""

    kind = "race"

    def __init__(
        self, row: RaceRow, most: int, read: Reader, game_cache: GameCache, clock: Clock
    ) -> None:
        super().__init__(row.id, row.created_at)
        self.row, self.most = row, most
        """The race, and how many entrants it takes."""
        self.boards = Boards(row)
        self._awaiting_deal: dict[Outbox, Watcher] = {}
        self._read, self._game_cache, self._clock = read, game_cache, clock

    @property
    def over(self) -> bool:
        return self.row.over

    @property
    def gathering(self) -> bool:
        return self.row.gathering

    @property
    def awaited(self) -> Player | None:
        return None if self.row.tournament else self.row.host

    def _view(self, viewer: Player | None, page: Race, top: int) -> RaceView:
        who, gathering = viewer.id if viewer else "", None
        if self.row.gathering:
            here, gone = self.attendance.here, self.attendance.host_gone
            may_start = access.may_start(viewer, self.row, self.boards.entry(who), gone)
            gathering = Gathering(
                away=[one.player.id for one in page.standings if one.player.id not in here],
                missing=list(islice(self.boards.missing.values(), top)),
                host_gone=gone,
                may_start=may_start and not self.row.own_clocks,
            )
        row, entry = self.row, self.boards.known.get(who)
        return RaceView(
            race=page,
            you=self.standing(viewer),
            barred=access.barred(row, entry, self._clock(), self.most),
            gathering=gathering,
            may_rematch=row.has_rematch and access.may_ask_rematch(viewer, row, entry),
        )

    def page(self, offset: int, limit: int, *, bots: bool = False) -> Race:
        return Race(
            **_listed(self.row),
            standings=self.boards.page(offset, limit, bots=bots),
            ranked=self.boards.total(),
            ranked_bots=self.boards.total(bots=True),
        )

    def standing(self, player: Player | None) -> Standing | None:
        return self.boards.standing(player.id if player else None)

    def admit(self, watcher: Watcher, top: int) -> None:
        super().admit(watcher, top)
        if self.row.gathering:
            self._awaiting_deal[watcher.outbox] = watcher

    def dismiss(self, outbox: Outbox) -> None:
        super().dismiss(outbox)
        self._awaiting_deal.pop(outbox, None)

    def has(self, player: Player) -> bool:
        return access.hosts(player, self.row) or self.boards.entry(player.id) is not None

    def behind(self, rev: int) -> bool:
        return rev > self.rev or (self.row.dealt and bool(self._awaiting_deal))

    def draft(self, now: int, player: str | None) -> Trial:
        """A copy on which to try a player's step, without the store."""
        draft = Trial(self.row, now, self.boards.known.values)
        if entry := self.boards.known.get(player or ""):
            draft.entries[entry.player.id] = entry
        return draft

    async def _sync(self) -> None:
        row, entries = await self._read(self.row, self.rev)
        if row and row.rev > self.rev:
            await self._end_games(entries)
            for start in range(0, len(entries), CHUNK):
                if start:
                    await asyncio.sleep(0)
                self.boards.update(entries[start : start + CHUNK])
            self.changed(self._impatient(row, entries))
            self.row, self.rev, self._tops = row, row.rev, {}
            self.recount()
        if self.row.dealt and self._awaiting_deal:
            await self._hand_out()

    async def _end_games(self, entries: list[Entry]) -> None:
        """Nothing else tells a game in memory at once that it has been stopped."""
        game_cache = (self._game_cache.games.get(one.game or "") for one in entries if one.outcome)
        await asyncio.gather(
            *(loaded.sync() for loaded in game_cache if loaded and not loaded.state.ended)
        )

    def _impatient(self, row: RaceRow, entries: list[Entry]) -> Iterable[Outbox]:
        """Those who mustn't wait for their budget: all at a new stage, a player at their end."""
        if (row.state, row.rematch) != (self.row.state, self.row.rematch):
            return self.watchers
        ended = {entry.player.id for entry in entries if entry.outcome or entry.status != "in"}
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
        try:
            loaded = await self._game_cache.bring(game, watcher.address, under_way=True)
        except LimitReached:  # `race.join` will say so.
            return
        events: list[bytes] = []
        while len(events) < loaded.seq:  # Another connection may have begun to play it.
            events += await loaded.events_after(len(events))
        if self._awaiting_deal.pop(watcher.outbox, None):
            watcher.dealt(loaded, events)
