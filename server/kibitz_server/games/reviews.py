"""Finished games' reviews: worked out once, when first asked for, and stored."""

import asyncio
from collections import Counter
from collections.abc import Callable
from functools import partial
from weakref import WeakValueDictionary

from kibitz_protocol import codec
from kibitz_protocol.errors import KibitzError, Unavailable, from_reply, to_reply

from ..store import Database, reviews
from ..tasks import as_value
from ..workers import Worker
from . import log
from .cache import GameCache

WAIT_SECONDS = 0.5
"""A request waits this long, since most reviews are then ready."""


class Reviews:
    """Reviews run in the background worker, so a hint never waits for one.

    Addresses take turns at it, and each may fill no more of the queue than is still free.
    """

    def __init__(
        self, database: Database, game_cache: GameCache, worker: Worker, most_queued: int
    ) -> None:
        self._game_cache, self._worker = game_cache, worker
        self._database, self._most_queued = database, most_queued
        self._stored = database.reads(reviews.get)
        self._jobs: dict[str, asyncio.Task[KibitzError | None]] = {}
        self._queued = Counter[str]()
        self._turns = WeakValueDictionary[str, asyncio.Lock]()

    async def get(self, game: str, address: str, charge: Callable[[], None]) -> bytes | None:
        """An ended game's review, or None if it isn't ready. `charge` may refuse a new one."""
        if found := await self._stored(game):
            return found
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
        return await self._stored(game) if job.done() else None

    async def stop(self) -> None:
        for job in (jobs := list(self._jobs.values())):
            job.cancel()
        await asyncio.gather(*jobs, return_exceptions=True)

    async def _job(self, game: str, address: str) -> KibitzError | None:
        try:
            async with self._turns.setdefault(address, asyncio.Lock()):
                await self._review(game)
        except KibitzError as failure:
            return as_value(failure)
        finally:
            del self._jobs[game]
            self._queued -= Counter([address])
        return None

    async def _review(self, game: str) -> None:
        loaded, actions = await self._game_cache.current(game), list[str | None]()
        async for events in loaded.pages(loaded.seq):
            done = filter(None, map(log.action, events))
            actions += [one if isinstance(one, str) else None for one in done]
            await asyncio.sleep(0)
        row = loaded.row
        deal, solution = tuple(row.deal.split()), (row.solution or "").split()
        review = await self._worker.run(
            "review", row.variant, deal, actions, solution, about={"game": game}
        )
        if review is None:
            raise Unavailable(
                "The review failed, and the server's log says why.",
                "review_failed",
                retry_ms=60_000,
            )
        await self._database.write(partial(reviews.add, game=game, body=codec.encode(review)))
