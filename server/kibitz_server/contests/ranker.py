"""Stores the ranks of each race that has finished, so that no later order can change them."""

from functools import partial
from itertools import islice

from sortedcontainers import SortedList

from ..lookalikes import look
from ..store import Database, races, standings
from ..store.rows import RaceRow
from .kinds import kind_of
from .order import Place, place, with_ranks

RACES_AT_ONCE, ENTRIES_AT_ONCE = 20, 500
LOOK_SECONDS = 10


class Ranker:
    """It works after the finish, a few entries at a time, since a daily has too many to write in
    one transaction without holding up moves. Results no longer change by then, so any number of
    servers may rank the same race, and one may stop half way.
    """

    def __init__(self, database: Database) -> None:
        self._database = database

    async def tick(self) -> float:
        waiting = await self._database.read(races.without_ranks, RACES_AT_ONCE)
        for race in waiting:
            await self._rank(race)
        return 0 if waiting else LOOK_SECONDS

    async def _rank(self, race: RaceRow) -> None:
        """The disqualified are ranked too, so that they can be put back in their places."""
        boards: tuple[SortedList[Place], SortedList[Place]] = SortedList(), SortedList()
        database, kind, after = self._database, kind_of(race), ""
        while some := await database.read(standings.joined, race.id, after, ENTRIES_AT_ONCE):
            after = some[-1].player.id
            looks = [(one.player.id, look(one.player.name)) for one in some]
            await database.write(partial(standings.store_looks, race=race.id, looks=looks))
            for entry in some:
                if entry.status != "left":
                    boards[kind.bots_apart and entry.player.bot].add(place(race, kind, entry))
        for board, ranks in enumerate(map(with_ranks, boards)):
            while chunk := list(islice(ranks, ENTRIES_AT_ONCE)):
                store = partial(standings.store_ranks, race=race.id, board=board, ranks=chunk)
                await database.write(store)
        await database.write(partial(standings.mark_stored, race=race.id))
