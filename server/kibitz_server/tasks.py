"""Small tools for work that happens in the background."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from math import inf
from typing import Any, Generic, TypeVar

import structlog

from kibitz_protocol.errors import KibitzError, Unavailable

T = TypeVar("T")
E = TypeVar("E", bound=Exception)

LONG_REST = 30
"""Seconds that a chore, which is work that `repeat` runs, waits when it has nothing to do."""

log = structlog.get_logger()
_background_tasks: set[asyncio.Task[None]] = set()


def in_background(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """Run short work that nobody waits for."""
    task = asyncio.create_task(work)
    _background_tasks.add(task)
    task.add_done_callback(_background_task_done)
    return task


def _background_task_done(task: asyncio.Task[None]) -> None:
    _background_tasks.discard(task)
    error = None if task.cancelled() else task.exception()
    if error and not isinstance(error, Unavailable):
        log.error("background task failed", exc_info=error)


class Alarm:
    """A timer for a chore's next run, which others can bring forward when they have work for it."""

    def __init__(self) -> None:
        self._due = inf
        self._timer: asyncio.TimerHandle | None = None
        self._rung = asyncio.Event()

    def within(self, seconds: float) -> None:
        """Have the chore run again within this many seconds, even if it is running now."""
        loop = asyncio.get_running_loop()
        if (due := loop.time() + seconds) < self._due:
            if self._timer:
                self._timer.cancel()
            self._due, self._timer = due, loop.call_at(due, self._rung.set)

    async def rest(self, seconds: float) -> None:
        self.within(seconds)
        await self._rung.wait()
        self._rung.clear()
        if self._timer:
            self._timer.cancel()
        self._due = inf


async def repeat(chore: Callable[[], Awaitable[float]], alarm: Alarm | None = None) -> None:
    """Do `chore` for ever, resting for the seconds that it returns, or until `alarm` says."""
    alarm = alarm or Alarm()
    while True:
        try:
            rest = await chore()
        except Unavailable:  # The store has logged why.
            rest = 0.5
        except Exception:
            log.exception("chore failed", chore=chore.__qualname__)
            rest = 5
        await alarm.rest(rest)


class Coalesced(Generic[T]):
    """Shares runs of the same work among its callers. Each gets one that began after the call.

    Joining a run in progress would be cheaper still, but its answer could predate the question.
    The work is an argument, since a kept method would tie its owner in a reference cycle.
    """

    __slots__ = ("_running", "_waiting")

    def __init__(self) -> None:
        self._waiting: list[asyncio.Future[T]] = []
        self._running = False

    def __call__(self, work: Callable[[], Awaitable[T]]) -> asyncio.Future[T]:
        self._waiting.append(asyncio.get_running_loop().create_future())
        if not self._running:
            self._running = True
            in_background(self._run(work))
        return self._waiting[-1]

    async def _run(self, work: Callable[[], Awaitable[T]]) -> None:
        while self._waiting:
            answers, self._waiting = self._waiting, []
            try:
                result: T | Exception = await work()
            except KibitzError as error:
                result = as_value(error)
            except Exception as error:
                result = error
            for answer in answers:
                settle(answer, result)
        self._running = False


def chunks(items: Sequence[T], size: int) -> list[Sequence[T]]:
    """For work that is done a part at a time, so that other work has its turn in between."""
    return [items[start : start + size] for start in range(0, len(items), size)]


def as_value(refusal: E) -> E:
    """Drop an error's traceback, which would form a cycle with the frame that keeps the error."""
    refusal.__context__ = None
    return refusal.with_traceback(None)


def settle(future: asyncio.Future[T], result: T | Exception) -> None:
    """Give a future its result or error, unless its waiter has gone."""
    if future.done():
        return
    if isinstance(result, Exception):
        future.set_exception(result)
    else:
        future.set_result(result)
