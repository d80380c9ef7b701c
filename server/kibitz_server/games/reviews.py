"""Finished games' reviews: worked out quickly when first asked for, and stored."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from kibitz_games.shared.review import Draft
from kibitz_protocol import Review
from kibitz_protocol.errors import KibitzError, Unavailable, from_reply, to_reply

from ..settings import Settings
from ..store import Database, reviews
from ..store.reviews import StoredReview
from ..tasks import LONG_REST, Alarm, as_value
from ..workers import SOON, Worker
from .cache import GameCache
from .deeper import DeeperReviews, Played, read_played

WAIT_SECONDS = 0.5
"""A request waits this long, since most reviews are then ready."""


@dataclass
class Job:
    game: str
    address: str
    played: Played | None = None
    draft: Draft | None = None
    seconds: float = 0
    """How long its slices have taken."""
    ended: asyncio.Future[KibitzError | None] = field(default_factory=asyncio.Future)


class Reviews:
    """Reviews take turns at a process of their own, a slice at a time, so a hint never waits.

    Every second slice goes to the newest review, so an easy one is soon done whatever was queued
    before it. The others go to the address that has had least, and there to the review that has
    had least, so none waits for ever. An address may fill no more of the queue than is still free.
    """

    def __init__(self, database: Database, game_cache: GameCache, settings: Settings) -> None:
        self.alarm, self.worker = Alarm(), Worker("reviewer", SOON)
        self.deeper = DeeperReviews(database, game_cache, settings, busy=lambda: bool(self._jobs))
        self._database, self._game_cache = database, game_cache
        self._most_queued = settings.max_queued_reviews
        self._stored = database.reads(reviews.get)
        self._jobs: dict[str, Job] = {}
        self._slices = 0

    async def get(self, game: str, address: str, charge: Callable[[], None]) -> Review | None:
        """An ended game's review, or None if it isn't ready. `charge` may refuse a new one."""
        if found := await self._stored(game):
            return self._shown(game, address, found)
        ended = (self._jobs.get(game) or self._queue(game, address, charge)).ended
        await asyncio.wait([ended], timeout=WAIT_SECONDS)
        if ended.done() and (failure := ended.result()):
            raise from_reply(to_reply(failure))  # Each who waited needs an exception of their own.
        found = await self._stored(game) if ended.done() else None
        return self._shown(game, address, found) if found else None

    def _queue(self, game: str, address: str, charge: Callable[[], None]) -> Job:
        queued = sum(job.address == address for job in self._jobs.values())
        if queued >= self._most_queued - len(self._jobs):
            raise Unavailable(
                "Many games are waiting for review. Try again.", "review_queue_full", retry_ms=5000
            )
        charge()
        self._jobs[game] = Job(game, address)
        self.alarm.within(0)
        return self._jobs[game]

    def _shown(self, game: str, address: str, stored: StoredReview) -> Review:
        return replace(stored.review, searching=self.deeper.ask_for(game, address, stored))

    async def tick(self) -> float:
        """Do one slice of one review."""
        if not self._jobs:
            return LONG_REST
        job, began, goes_on = self._next_job(), time.monotonic(), False
        failure: KibitzError | None = None
        try:
            goes_on = await self._do_slice(job)
        except KibitzError as error:
            failure = as_value(error)
        finally:
            job.seconds += time.monotonic() - began
            if not goes_on:
                self._jobs.pop(job.game).ended.set_result(failure)
        return 0

    def _next_job(self) -> Job:
        jobs, self._slices = self._jobs.values(), self._slices + 1
        if self._slices % 2:
            return next(reversed(jobs))
        had = defaultdict[str, float](float)
        for job in jobs:
            had[job.address] += job.seconds
        return min(jobs, key=lambda job: (had[job.address], job.seconds))

    async def _do_slice(self, job: Job) -> bool:
        """False once the review is stored."""
        played = job.played = job.played or await read_played(self._game_cache, job.game)
        so_far: Review | Draft | None = await self.worker.run(
            "review_slice", *played, job.draft, about={"game": job.game}
        )
        if so_far is None:
            raise Unavailable(
                "The review failed, and the server's log says why.",
                "review_failed",
                retry_ms=60_000,
            )
        if isinstance(so_far, Draft):
            job.draft = so_far
            return True
        await self._database.write(partial(reviews.save, game=job.game, review=so_far))
        self.deeper.ask_for(job.game, job.address, StoredReview(so_far, 0))
        return False

    async def stop(self) -> None:
        await self.deeper.worker.stop()
        await self.worker.stop()
