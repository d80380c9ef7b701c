"""The one way in which a stored race or tournament changes."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from sqlalchemy import Connection

from kibitz_protocol import Player
from kibitz_protocol.errors import KibitzError, NotFound, Unavailable

from ..clock import Clock
from ..games.stopping import stop
from ..store import Database, races
from ..store.database import MAX_SET
from ..tasks import as_value
from . import steps
from .draft import Draft
from .ledger import Ledger

ATTEMPTS_TO_STOP = 20

D = TypeVar("D")
Step = Callable[[Draft], None]


@dataclass(slots=True)
class Change(Generic[D]):
    """The id of what is to change, a step if any, and the player whom that looks at."""

    subject: str
    step: Callable[[D], None] | None = None
    player: str | None = None


class Outcome(NamedTuple):
    """Whether the subject could be locked, and the games that its step wants stopped."""

    locked: bool
    to_stop: Sequence[str] = ()


class Writer(ABC, Generic[D]):
    """Any mix of steps, on any subjects, shares a transaction of about ten statements.

    It locks their rows, reads what the steps need, runs them in memory and stores the outcome. One
    whose lock is held elsewhere waits in a second queue, so that it holds up no other.
    """

    kind: str
    at_once = MAX_SET

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
        self._if_free, self._in_turn = (
            database.writes(partial(self._apply, clock=clock, wait=wait), self.at_once)
            for wait in (False, True)
        )

    @staticmethod
    @abstractmethod
    def _open(ledger: Ledger, ids: set[str], pairs: set[tuple[str, str]]) -> dict[str, D]:
        """The drafts of those that could be locked, up to date, and knowing these players."""

    @staticmethod
    @abstractmethod
    def _races_of(draft: D) -> Iterable[Draft]:
        """The races that a step on it may touch."""

    async def change(
        self, subject: str, step: Callable[[D], None] | None = None, player: str | None = None
    ) -> None:
        """Bring it up to date, and then do `step`. Raises what that does, or NotFound."""
        change = Change(subject, step, player)
        for _ in range(ATTEMPTS_TO_STOP):
            if not (outcome := await self._if_free(change)).locked:
                outcome = await self._in_turn(change)
            if not outcome.locked:
                raise NotFound(f"There is no such {self.kind}.")
            if not outcome.to_stop:
                return
            # Not in the race's transaction, where a move would have to wait for the event's key.
            # The step then goes again: to tally the endings, and for any game that outran them.
            await stop(self._database, outcome.to_stop, self._clock)
        raise Unavailable("Some games are still being stopped. Try again.", retry_ms=100)

    @classmethod
    def _apply(
        cls, connection: Connection, changes: list[Change[D]], clock: Clock, wait: bool
    ) -> list[Outcome | KibitzError]:
        ledger = Ledger(connection, clock, wait=wait)
        pairs = {(one.subject, one.player) for one in changes if one.player}
        drafts = cls._open(ledger, {one.subject for one in changes}, pairs)
        outcomes = [cls._attempt(drafts.get(one.subject), one.step) for one in changes]
        ledger.store()
        return outcomes

    @classmethod
    def _attempt(cls, draft: D | None, step: Callable[[D], None] | None) -> Outcome | KibitzError:
        if draft is None or step is None:
            return Outcome(locked=draft is not None)
        try:
            step(draft)
        except KibitzError as refusal:
            return as_value(refusal)
        to_stop = []
        for race in cls._races_of(draft):
            to_stop += race.to_stop
            race.to_stop = []
        return Outcome(True, to_stop)


class RaceWriter(Writer[Draft]):
    kind = "race"

    @staticmethod
    def _open(ledger: Ledger, ids: set[str], pairs: set[tuple[str, str]]) -> dict[str, Draft]:
        ledger.open_races(ids, pairs)
        return ledger.drafts

    @staticmethod
    def _races_of(draft: Draft) -> Iterable[Draft]:
        return [draft]

    async def tally_if_free(self, race: str) -> None:
        """Whoever holds the race's lock is tallying it anyway."""
        await self._if_free(Change(race))

    async def withdraw(self, player: Player) -> None:
        """Free every race that a banned player would hold open."""
        entered = await self._database.read(races.entered_unfinished, player.id)
        step = partial(steps.withdraw, player=player)
        await asyncio.gather(*(self.change(race, step, player.id) for race in entered))
