"""Many callers' work, done a set at a time."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from kibitz_protocol.errors import Unavailable

from ..tasks import as_value, settle

A = TypeVar("A")
T = TypeVar("T")


class Batches(Generic[A, T]):
    """Items that arrive during one run of `work` share the next, up to `most` of them.

    `work` gives a result for each item, in order. A result that is an exception is raised to its
    caller alone, which is how to refuse one item at no cost to the rest. If `work` itself raises:

    - `Unavailable` answers everyone who waits, who would otherwise each wait out an outage in
      turn. The next batch is half the size, in case it was the size that the database couldn't
      take; the callers' retries would form the same batch for ever.
    - Anything else is one item's fault, and the batch is halved until that item is alone.
    """

    def __init__(
        self,
        work: Callable[[list[A]], Awaitable[Sequence[T | Exception]]],
        most: int,
        wait: Callable[[], float] = lambda: 0,
    ) -> None:
        """`wait` gives the seconds for which to gather more items, unless there are enough."""
        self._work, self._most, self._size, self._wait = work, most, most, wait
        self._queue: list[tuple[A, asyncio.Future[T]]] = []
        self.running: asyncio.Task[None] | None = None

    def __call__(self, item: A) -> asyncio.Future[T]:
        if self.running is None:
            self.running = asyncio.create_task(self._drain())
        answer: asyncio.Future[T] = self.running.get_loop().create_future()
        self._queue.append((item, answer))
        return answer

    async def _drain(self) -> None:
        while self._queue:
            if len(self._queue) < self._size and (seconds := self._wait()):
                await asyncio.sleep(seconds)
            batch, self._queue = self._queue[: self._size], self._queue[self._size :]
            await self._run(batch)
        self.running = None

    async def _run(self, batch: list[tuple[A, asyncio.Future[T]]]) -> None:
        try:
            results = await self._work([item for item, _ in batch])
            self._size = min(self._most, self._size + self._size // 4 + 1)
        except Unavailable as error:
            self._size = max(1, len(batch) // 2)
            batch, self._queue = batch + self._queue, []
            results = [as_value(error)] * len(batch)
        except Exception as error:
            if len(batch) > 1:
                await self._run(batch[: len(batch) // 2])
                await self._run(batch[len(batch) // 2 :])
                return
            results = [error]
        for (_, answer), result in zip(batch, results, strict=True):
            settle(answer, result)
