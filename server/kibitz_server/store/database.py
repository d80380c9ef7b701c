"""A database of either kind, with group commit."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

import structlog
from sqlalchemy import Connection, select
from sqlalchemy.exc import IntegrityError

from kibitz_protocol.errors import Unavailable

from .. import metrics
from ..tasks import Coalesced, settle
from . import progress, reserve
from .rows import EventRow, Progress
from .schema import players

P = ParamSpec("P")
T = TypeVar("T")
MAX_BATCH = 1000
log = structlog.get_logger()


class Unusable(Exception):
    """The database can't be opened. The message is one line for the operator."""


class Conflict(Exception):
    """A key is taken: another writer got there first."""


class Outage(Exception):
    """The database can't be reached or written for now. A commit may or may not have landed."""


class Write(NamedTuple):
    done: asyncio.Future[Any]
    events: Sequence[EventRow] = ()
    progress: Progress | None = None
    step: Callable[[Connection], Any] | None = None
    races: Sequence[str] = ()


class Database(ABC):
    """Runs the query modules' plain functions, each given a connection, without blocking the loop.

    Writes that arrive during one commit share the next. Every call may raise `Unavailable`.
    """

    name: str
    """For people; it holds no password."""
    shared: bool
    """Whether other servers may be writing games too."""

    def __init__(self) -> None:
        self._queue: list[Write] = []
        self._committer: asyncio.Task[None] | None = None
        self._failing: set[str] = set()
        self.healthy = Coalesced(self._probe)

    @abstractmethod
    async def _read(self, work: Callable[[Connection], T]) -> T: ...

    @abstractmethod
    async def _transact(self, work: Callable[[Connection], T]) -> T: ...

    @abstractmethod
    def _lock_races(self, connection: Connection, races: list[str]) -> None: ...

    @abstractmethod
    def _insert_events(self, connection: Connection, rows: list[EventRow]) -> None: ...

    @abstractmethod
    async def _disconnect(self) -> None: ...

    @abstractmethod
    async def maintain(self, work: Callable[[Connection], T]) -> T:
        """Run long work, such as a migration, alone in a transaction with no time limit."""

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        try:
            result = await self._read(lambda connection: query(connection, *args, **kwargs))
        except Outage as outage:
            raise self._failed("read", outage) from None
        self._worked("read")
        return result

    async def write(self, step: Callable[[Connection], T], *races: str) -> T:
        """Commit `step`, with the rows of `races` locked. It may run again after a rollback.

        Raises `Conflict` for a key that is taken, or whatever `step` raises.
        """
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._enqueue(Write(done, step=step, races=races))
        return await done

    def append(self, events: Sequence[EventRow], progress: Progress | None) -> asyncio.Future[None]:
        """Add one game's events, all or none. Raises `Conflict` if a number is taken."""
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        races = (progress.race,) if progress and progress.race else ()
        self._enqueue(Write(done, events, progress, None, races))
        return done

    async def close(self) -> None:
        """Finish the writes that have been asked for, and disconnect."""
        if self._committer:
            await asyncio.wait([self._committer])
        await self._disconnect()

    def _enqueue(self, write: Write) -> None:
        self._queue.append(write)
        if self._committer is None:
            self._committer = asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        while self._queue:
            batch, self._queue = self._queue[:MAX_BATCH], self._queue[MAX_BATCH:]
            await self._commit(batch)
        self._committer = None

    async def _commit(self, batch: list[Write]) -> None:
        began = time.perf_counter()
        try:
            results = await self._store(batch)
        except Outage as outage:
            results = [self._failed("write", outage) for _ in batch]
        except Exception as error:
            if len(batch) > 1:  # One write's fault must not fail the rest: halve until it is alone.
                await self._commit(batch[: len(batch) // 2])
                await self._commit(batch[len(batch) // 2 :])
                return
            results = [Conflict() if isinstance(error, IntegrityError) else error]
        else:
            self._worked("write")
            metrics.commit_time.observe(time.perf_counter() - began)
            stored = zip(batch, results, strict=True)
            metrics.moves.inc(sum([not write.step and not result for write, result in stored]))
        for write, result in zip(batch, results, strict=True):
            settle(write.done, result)

    async def _store(self, batch: list[Write]) -> list[Any]:
        """Commit the writes as one, and give the result of each."""
        return await self._transact(partial(self._apply, batch))

    def _apply(self, batch: list[Write], connection: Connection) -> list[Any]:
        # Races, then events, each in order: so two servers' batches never wait for each other.
        if races := sorted({race for write in batch for race in write.races}):
            self._lock_races(connection, races)
        if rows := sorted([row for write in batch for row in write.events]):
            self._insert_events(connection, rows)
        if changes := [write.progress for write in batch if write.progress]:
            progress.record(connection, changes)
        return [write.step and write.step(connection) for write in batch]

    async def _probe(self) -> bool:
        """Whether moves can be taken. After a failed write, only a write can tell."""
        try:
            await self.read(lambda connection: connection.scalar(select(players.c.id).limit(1)))
            if "write" in self._failing:
                await self.write(reserve.scribble)
        except Unavailable:
            return False
        return True

    def _failed(self, kind: str, outage: Outage) -> Unavailable:
        if kind not in self._failing:
            self._failing.add(kind)
            log.error("database failing", operation=kind, cause=str(outage))
        return Unavailable("The database isn't available. Try again.", retry_ms=500)

    def _worked(self, kind: str) -> None:
        if kind in self._failing:
            self._failing.remove(kind)
            log.info("database recovered", operation=kind)


def first_line(error: BaseException) -> str:
    """The driver's own words for an error, without SQLAlchemy's statement and link."""
    cause = getattr(error, "orig", None) or error
    return (str(cause.__cause__ or cause).strip() or type(cause).__name__).splitlines()[0]
