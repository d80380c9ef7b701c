"""A race's standings: all in memory while they can change, and read from the store afterwards."""

from collections.abc import AsyncIterator, Collection, Iterable
from itertools import islice
from typing import NamedTuple

from sortedcontainers import SortedList
from sqlalchemy import Connection

from kibitz_protocol import Player, Standing
from kibitz_protocol.requests import STANDINGS_SHOWN

from ...store import Database, standings
from ...store.rows import Entry, RaceRow
from ...store.standings import Ranked
from ..drafts import Kind
from ..order import Place, merit, place, with_ranks
from .namesakes import Namesakes

ROWS_AT_ONCE = 200


class Page(NamedTuple):
    """Part of a board, the counts of both boards, and the standing of whoever asked."""

    standings: list[Standing]
    totals: tuple[int, int]
    own: Standing | None


class LiveStandings:
    """Every entry, in order. A change, a page and one rank each take logarithmic time."""

    def __init__(self, race: RaceRow, kind: Kind) -> None:
        self._race, self._kind = race, kind
        self.entries: dict[str, Entry] = {}
        """It includes those who have left, or are only invited."""
        self.missing: dict[str, Player] = {}
        """Those who are invited, and have no seat."""
        self.unmoved: set[str] = set()
        """Those whose games are in play, and have had no move."""
        self._boards: tuple[SortedList[Place], SortedList[Place]] = SortedList(), SortedList()
        self._namesakes = Namesakes()

    def update(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            player, board = entry.player, self._board_of(entry)
            if (old := self.entries.get(player.id)) and old.listed:
                board.remove(place(self._race, self._kind, old))
            if entry.listed:
                board.add(place(self._race, self._kind, entry))
            self._namesakes.replace(old, entry)
            self.entries[player.id] = entry
            self.missing.pop(player.id, None)
            if (entry.status, entry.mark) == ("left", "invited"):
                self.missing[player.id] = player
            self.unmoved.discard(player.id)
            if entry.game and not entry.moves and not entry.outcome:
                self.unmoved.add(player.id)

    def of(self, player: str) -> Standing | None:
        if (entry := self.entries.get(player)) is None or not entry.listed:
            return None
        ahead = self._board_of(entry).bisect_left((merit(self._race, self._kind, entry), -1, ""))
        return _standing(Ranked(ahead + 1, self._namesakes.number(entry), entry))

    def top(self, limit: int) -> Page:
        return self.page(0, limit, bots=False, player="")

    def page(self, offset: int, limit: int, *, bots: bool, player: str) -> Page:
        places = self._boards[bots].islice(offset, offset + limit)
        shown = [one for *_, who in places if (one := self.of(who))]
        return Page(shown, (len(self._boards[0]), len(self._boards[1])), self.of(player))

    async def read(self, offset: int, limit: int, *, bots: bool, player: str) -> Page:
        return self.page(offset, limit, bots=bots, player=player)

    async def of_players(self, players: Collection[str]) -> list[Standing]:
        """The standings that these players have, in the order of their ranks."""
        return _in_order(filter(None, map(self.of, players)))

    async def whole(self, *, bots: bool) -> AsyncIterator[list[Ranked]]:
        """A snapshot of a whole board, a part at a time, without namesakes' numbers."""
        ranks, entries = with_ranks(list(self._boards[bots])), self.entries.copy()
        while some := list(islice(ranks, ROWS_AT_ONCE)):
            yield [Ranked(rank, None, entries[player]) for rank, player in some]

    def _board_of(self, entry: Entry) -> SortedList[Place]:
        return self._boards[self._kind.bots_apart and entry.player.bot]


class StoredStandings:
    """A finished race's standings. It holds only what `fetch` has read for its viewers."""

    def __init__(self, race: str, database: Database) -> None:
        self._race, self._database = race, database
        self.entries: dict[str, Entry] = {}
        self.missing: dict[str, Player] = {}
        self.unmoved: set[str] = set()
        self.fetched: set[str] = set()
        """The players whose entries it holds, or knows that they have none."""
        self._top: Page | None = None
        self._own: dict[str, Standing] = {}

    async def fetch(self, players: set[str]) -> None:
        """Hold the top of the board, and the entries of these players only."""
        for gone in self.fetched - players:
            self.entries.pop(gone, None)
            self._own.pop(gone, None)
        self.fetched &= players
        players = players - self.fetched
        self._top = self._top or await self.read(0, STANDINGS_SHOWN, bots=False, player="")
        for one in await self._database.read(standings.of_players, self._race, players):
            self.entries[one.entry.player.id] = one.entry
            if one.entry.listed:
                self._own[one.entry.player.id] = _standing(one)
        self.fetched.update(players)

    def of(self, player: str) -> Standing | None:
        return self._own.get(player)

    def top(self, limit: int) -> Page:
        assert self._top, "nothing has been fetched"
        return self._top._replace(standings=self._top.standings[:limit])

    async def read(self, offset: int, limit: int, *, bots: bool, player: str) -> Page:
        def query(connection: Connection) -> Page:
            shown = standings.page(connection, self._race, bots, offset, limit)
            own = standings.of_players(connection, self._race, [player] if player else [])
            return Page(
                list(map(_standing, shown)),
                standings.totals(connection, self._race),
                next((_standing(one) for one in own if one.entry.listed), None),
            )

        return await self._database.read(query)

    async def of_players(self, players: Collection[str]) -> list[Standing]:
        found = await self._database.read(standings.of_players, self._race, players)
        return _in_order(_standing(one) for one in found if one.entry.listed)

    async def whole(self, *, bots: bool) -> AsyncIterator[list[Ranked]]:
        read, last = self._database.read, None
        while some := await read(standings.after, self._race, bots, last, ROWS_AT_ONCE):
            yield some
            last = some[-1].entry


def _in_order(some: Iterable[Standing]) -> list[Standing]:
    return sorted(some, key=lambda one: (one.rank, one.player.id))


def _standing(ranked: Ranked) -> Standing:
    entry = ranked.entry
    return Standing(
        rank=ranked.rank,
        player=entry.player,
        game=entry.game,
        home=entry.home,
        moves=entry.moves,
        undos=entry.undos,
        elapsed_ms=entry.elapsed_ms,
        outcome=entry.outcome,
        hints=entry.hints,
        assisted=entry.assisted,
        unconfirmed=bool(entry.unconfirmed),
        progress=entry.progress,
        reached_ms=entry.reached_ms,
        namesake=ranked.namesake,
        rating=entry.rating,
        provisional=None if entry.provisional is None else bool(entry.provisional),
        rating_change=entry.rating_change,
    )
