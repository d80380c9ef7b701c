"""Deeper searches for the reviews that are still undecided, on CPU time that is to spare."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import Callable
from functools import partial
from sys import intern
from typing import NamedTuple

from kibitz_games.shared.cards import Cards
from kibitz_games.shared.review import DEEPEST
from kibitz_protocol.errors import NotFound, Unavailable

from ..settings import Settings
from ..store import Database, reviews
from ..store.reviews import StoredReview
from ..tasks import LONG_REST, Alarm
from ..workers import IDLE, Worker
from . import log
from .cache import GameCache

PATIENCE = 3600
"""Seconds for one search. It is long, since on a busy machine the search hardly runs."""
BUSY_SECONDS = 0.5


class Played(NamedTuple):
    """A game, as a review needs it."""

    variant: str
    deal: Cards
    actions: list[str | None]
    """Its moves, with None for each undo."""
    solution: list[str]


class Job(NamedTuple):
    address: str
    depth: int


class DeeperReviews:
    """Each search starts when no quick review is waiting, in a process of its own, so a quick one
    never waits for it.

    The shallowest goes first, and among those the one whose address has the fewest in the queue.
    The queue is kept only in memory: after a restart, asking for a review puts it back.
    """

    def __init__(
        self,
        database: Database,
        game_cache: GameCache,
        settings: Settings,
        busy: Callable[[], bool],
    ) -> None:
        self.alarm, self.worker = Alarm(), Worker("deep reviewer", IDLE, PATIENCE)
        self._database, self._game_cache, self._busy = database, game_cache, busy
        self._most, self._deepest = settings.max_queued_reviews, DEEPEST * settings.deep_reviews
        self._jobs: dict[str, Job] = {}

    def ask_for(self, game: str, address: str, stored: StoredReview) -> bool:
        """Queue the review's next search, if it needs one. True if it is in the queue.

        An address may fill no more of the queue than is still free.
        """
        if stored.review.verdict != "unknown" or stored.depth >= self._deepest:
            return False
        if game not in self._jobs and self._queued()[address] < self._most - len(self._jobs):
            self._jobs[game] = Job(address, stored.depth + 1)
            self.alarm.within(0)
        return game in self._jobs

    def _queued(self) -> Counter[str]:
        return Counter(job.address for job in self._jobs.values())

    async def tick(self) -> float:
        if not self._jobs:
            await self.worker.stop()  # That gives the searches' memory back.
            return LONG_REST
        if self._busy():
            return BUSY_SECONDS
        queued = self._queued()
        game, job = min(self._jobs.items(), key=lambda one: (one[1].depth, queued[one[1].address]))
        try:
            stored = await self._search(game, job.depth)
        except NotFound:  # It was a house bot's, and has been deleted.
            stored = None
        finally:
            del self._jobs[game]
        if stored:
            self.ask_for(game, job.address, stored)
        return 0

    async def _search(self, game: str, depth: int) -> StoredReview | None:
        (stored,) = await self._database.read(reviews.get, [game])
        if stored is None or stored.depth >= depth:  # Another server has done it.
            return stored
        variant, deal, actions, _ = await read_played(self._game_cache, game)
        # A search that fails has been logged, and counts as done, or it would be tried for ever.
        review = stored.review
        with contextlib.suppress(Unavailable):
            search = self.worker.run(
                "deepen", variant, deal, actions, review, depth, about={"game": game}
            )
            review = await search or review
        await self._database.write(partial(reviews.save, game=game, review=review, depth=depth))
        return StoredReview(review, depth)


async def read_played(game_cache: GameCache, game: str) -> Played:
    loaded = await game_cache.current(game)
    row, actions = loaded.row, list[str | None]()
    async for events in loaded.pages(loaded.seq):
        done = filter(None, map(log.action, events))
        actions += [intern(one) if isinstance(one, str) else None for one in done]
        await asyncio.sleep(0)
    return Played(row.variant, tuple(row.deal.split()), actions, (row.solution or "").split())
