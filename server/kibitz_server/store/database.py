"""A database of either kind, with one queue of writes for moves and another for the rest."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Container, Sequence
from typing import Any, Concatenate, ParamSpec, TypeVar

import structlog
from sqlalchemy import Connection, delete, insert, select
from sqlalchemy.exc import IntegrityError

from kibitz_protocol.errors import Unavailable

from .. import metrics
from ..tasks import Alarm, Coalesced
from . import games
from .batches import Batches
from .rows import Action, EventRow, Progress
from .schema import players, presence
from .spacing import Spacing

P = ParamSpec("P")
A = TypeVar("A")
T = TypeVar("T")
ForSet = Callable[[Connection, list[A]], Sequence[T | Exception]]
"""A query or a step that takes a set of items, and gives a result for each."""

MAX_ACTIONS, MAX_SET = 1000, 250
"""The most in one commit. A set is kept small, since on SQLite a move may have to wait for it."""
log = structlog.get_logger()


class Unusable(Exception):
    """The database can't be opened. The message is one line for the operator."""


class Conflict(Exception):
    """A key is taken: another writer got there first."""


class Outage(Exception):
    """The database can't be reached or written for now. A commit may or may not have landed."""


class Database(ABC):
    """Runs the query modules' plain functions, each given a connection, without blocking the loop.

    Actions that arrive during one commit share the next, and share it with nothing else. Every
    call may raise `Unavailable`.
    """

    name: str
    """Its name in messages, which holds no password."""
    shared: bool
    """Whether other servers may be writing games too."""

    def __init__(self) -> None:
        self._spacing = spacing = Spacing()
        self._actions = Batches(
            self._commit_actions, MAX_ACTIONS, lambda: spacing.wait(time.monotonic())
        )
        self._batches: list[Batches[Any, Any]] = [self._actions]
        self._failing: set[str] = set()
        self.writes_failing = Alarm()
        """Rung when writes begin to fail."""
        self._probes = Coalesced[bool]()

    @abstractmethod
    async def _read(self, work: Callable[[Connection], T]) -> T: ...

    @abstractmethod
    async def _transact(self, work: Callable[[Connection], T]) -> T: ...

    @abstractmethod
    async def _append(self, actions: list[Action]) -> Container[tuple[str, int]]:
        """Commit the actions, and give the key of each one that no other writer had taken.

        It may instead raise for a key that is taken, and commit none.
        """

    @abstractmethod
    async def _disconnect(self) -> None: ...

    @abstractmethod
    async def maintain(self, work: Callable[[Connection], T]) -> T:
        """Run long work, such as a migration, alone in a transaction with no time limit."""

    async def check(self) -> None:  # noqa: B027
        """Raises Unusable if it can be reached, but wouldn't work."""

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        try:
            result = await self._read(lambda connection: query(connection, *args, **kwargs))
        except Outage as outage:
            raise self._failed("read", outage) from None
        self._worked("read")
        return result

    async def write(self, step: Callable[[Connection], T]) -> T:
        """Commit `step` in a transaction of its own. It may run again after a rollback.

        Raises `Conflict` for a key that is taken, or whatever `step` raises.
        """
        return await self._commit(self._transact(step))

    def append(self, events: Sequence[EventRow], progress: Progress | None) -> asyncio.Future[None]:
        """Add one game's events, all or none. Raises `Conflict` if a number is taken."""
        return self._actions(Action(events[0][:2], events, progress))

    def reads(self, query: ForSet[A, T], most: int = MAX_SET) -> Batches[A, T]:
        """A way to ask `query` about one item, sharing its round trips with other callers."""
        self._batches.append(Batches(lambda items: self.read(query, items), most))
        return self._batches[-1]

    def writes(self, step: ForSet[A, T], most: int = MAX_SET) -> Batches[A, T]:
        """A way to commit `step` for one item, sharing its transaction with other callers."""

        def work(items: list[A]) -> Awaitable[Sequence[T | Exception]]:
            return self.write(lambda connection: step(connection, items))

        self._batches.append(Batches(work, most))
        return self._batches[-1]

    async def healthy(self) -> bool:
        """Whether moves can be taken."""
        return await self._probes(self._probe)

    async def close(self) -> None:
        """Finish the batches that have been asked for, and disconnect."""
        while running := [one.running for one in self._batches if one.running]:
            await asyncio.wait(running)
        await self._disconnect()

    async def _commit(self, commit: Awaitable[T]) -> T:
        began = time.perf_counter()
        try:
            result = await commit
        except Outage as outage:
            raise self._failed("write", outage) from None
        except IntegrityError:
            raise Conflict from None
        self._worked("write")
        metrics.commit_time.observe(time.perf_counter() - began)
        return result

    async def _commit_actions(self, actions: list[Action]) -> list[Conflict | None]:
        # Of two with one key the first wins. Sorted, two servers' commits can't deadlock.
        first = {action.key: action for action in reversed(actions)}
        ordered = [first[key] for key in sorted(first)]
        self._spacing.began(time.monotonic(), (game for game, _ in first))
        try:
            stored = await self._commit(self._append(ordered))
        except Conflict:  # Rare: a move has met the stopping of its game, or its packing.
            latest = await self.read(games.latest_seqs, [game for game, _ in first])
            ordered = [one for one in ordered if one.key[1] > latest[one.key[0]]]
            stored = await self._commit(self._append(ordered))
        results = [
            None if action.key in stored and first[action.key] is action else Conflict()
            for action in actions
        ]
        metrics.moves.inc(results.count(None))
        return results

    async def _probe(self) -> bool:
        """Try a read, and also a write if the last one failed."""
        try:
            await self.read(lambda connection: connection.scalar(select(players.c.id).limit(1)))
            if "write" in self._failing:
                await self.write(_try_writing)
        except Unavailable:
            return False
        return True

    def _failed(self, kind: str, outage: Outage) -> Unavailable:
        if kind not in self._failing:
            self._failing.add(kind)
            log.error("database failing", operation=kind, cause=str(outage))
            if kind == "write":
                self.writes_failing.within(0)
        return Unavailable(
            "The database isn't available. Try again.", "database_down", retry_ms=500
        )

    def _worked(self, kind: str) -> None:
        if kind in self._failing:
            self._failing.remove(kind)
            log.info("database recovered", operation=kind)


def _try_writing(connection: Connection) -> None:
    """A write that reaches the disk and leaves nothing behind."""
    connection.execute(insert(presence).values(race="", player="", server="", until=0))
    connection.execute(delete(presence).where(presence.c.race == ""))


def first_line(error: BaseException) -> str:
    """The driver's own words for an error, without SQLAlchemy's statement and link."""
    cause = getattr(error, "orig", None) or error
    return (str(cause.__cause__ or cause).strip() or type(cause).__name__).splitlines()[0]
