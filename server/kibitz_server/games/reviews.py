"""Finished games' reviews: worked out quickly when first asked for, and stored."""

import asyncio
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from kibitz_protocol import Review
from kibitz_protocol.errors import KibitzError, Unavailable, from_reply, to_reply

from ..settings import Settings
from ..store import Database, reviews
from ..store.reviews import StoredReview
from ..tasks import as_value
from ..workers import Worker
from .cache import GameCache
from .deeper import DeeperReviews, read_actions

WAIT_SECONDS = 0.5
"""A request waits this long, since most reviews are then ready."""


class Reviews:
    """Reviews run in the background worker, so a hint never waits for one.

    Addresses take turns at it, and each may fill no more of the queue than is still free.
    """

    def __init__(
        self, database: Database, game_cache: GameCache, worker: Worker, settings: Settings
    ) -> None:
        self.deeper = DeeperReviews(database, game_cache, settings, busy=lambda: bool(self._jobs))
        self._game_cache, self._worker = game_cache, worker
        self._database, self._most_queued = database, settings.max_queued_reviews
        self._stored = database.reads(reviews.get)
        self._jobs: dict[str, asyncio.Task[KibitzError | None]] = {}
        self._queued = Counter[str]()
        self._turns = WeakValueDictionary[str, asyncio.Lock]()

    async def get(self, game: str, address: str, charge: Callable[[], None]) -> Review | None:
        """An ended game's review, or None if it isn't ready. `charge` may refuse a new one."""
        if found := await self._stored(game):
            return self._shown(game, address, found)
        if (job := self._jobs.get(game)) is None:
            if self._queued[address] >= self._most_queued - len(self._jobs):
                raise Unavailable(
                    "Many games are waiting for review. Try again.",
                    "review_queue_full",
                    retry_ms=5000,
                )
            charge()
            self._queued[address] += 1
            job = self._jobs[game] = asyncio.create_task(self._job(game, address))
        await asyncio.wait([job], timeout=WAIT_SECONDS)
        if job.done() and (failure := job.result()):
            raise from_reply(to_reply(failure))  # Each who waited needs an exception of their own.
        found = await self._stored(game) if job.done() else None
        return self._shown(game, address, found) if found else None

    def _shown(self, game: str, address: str, stored: StoredReview) -> Review:
        return replace(stored.review, searching=self.deeper.ask_for(game, address, stored))

    async def stop(self) -> None:
        await self.deeper.worker.stop()
        for job in (jobs := list(self._jobs.values())):
            job.cancel()
        await asyncio.gather(*jobs, return_exceptions=True)

    async def _job(self, game: str, address: str) -> KibitzError | None:
        try:
            async with self._turns.setdefault(address, asyncio.Lock()):
                self.deeper.ask_for(game, address, StoredReview(await self._review(game), 0))
        except KibitzError as failure:
            return as_value(failure)
        finally:
            del self._jobs[game]
            self._queued -= Counter([address])
        return None

    async def _review(self, game: str) -> Review:
        loaded = await self._game_cache.current(game)
        row, actions = loaded.row, await read_actions(loaded)
        deal, solution = tuple(row.deal.split()), (row.solution or "").split()
        review: Review | None = await self._worker.run(
            "review", row.variant, deal, actions, solution, about={"game": game}
        )
        if review is None:
            raise Unavailable(
                "The review failed, and the server's log says why.",
                "review_failed",
                retry_ms=60_000,
            )
        await self._database.write(partial(reviews.save, game=game, review=review))
        return review
