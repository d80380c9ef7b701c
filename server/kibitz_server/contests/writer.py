"""The one way in which a stored race or tournament changes."""

import asyncio
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from sqlalchemy import Connection

from kibitz_protocol import Player
from kibitz_protocol.errors import KibitzError, NotFound, Unavailable

from ..clock import Clock
from ..games.stopping import stop
from ..store import Database, races, seeks, tournaments
from ..store.database import MAX_SET
from ..tasks import as_value
from . import steps
from .drafts import Draft, RaceDraft, TournamentDraft
from .kinds import duel, tournament
from .transaction import Seats, Transaction

ATTEMPTS_TO_STOP = 20
TOURNAMENT_STEPS_AT_ONCE = 20
"""This is low, since one step may write an entry for every round, or for every member."""

D = TypeVar("D", bound=Draft[Any, Any])


class Change(NamedTuple, Generic[D]):
    """A contest's id, the step to run on it if any, and the player whose seat the step reads."""

    contest: str
    step: Callable[[D], None] | None = None
    player: str | None = None


class Outcome(NamedTuple):
    """Whether the contest could be locked, and the games that its step wants stopped."""

    locked: bool
    to_stop: Sequence[str] = ()


Opener = Callable[[Transaction, Collection[str], Seats], Mapping[str, D]]


class Writer(Generic[D]):
    """Any mix of steps, on any contests, shares a transaction of about ten statements.

    It locks their rows, reads what the steps need, runs them in memory and stores the outcome. One
    whose lock is held elsewhere waits in a second queue, so that it holds up no other.
    """

    def __init__(
        self, database: Database, clock: Clock, name: str, opener: Opener[D], at_once: int
    ) -> None:
        self._database, self._clock, self._name = database, clock, name
        self._if_free, self._in_turn = (
            database.writes(partial(_apply, opener=opener, clock=clock, wait=wait), at_once)
            for wait in (False, True)
        )

    def not_found(self) -> NotFound:
        return NotFound("There is no such {contest}.", "no_contest", contest=self._name)

    async def change(
        self, contest: str, step: Callable[[D], None] | None = None, player: str | None = None
    ) -> None:
        """Bring a contest up to date, and run `step`. Raises the step's refusal, or NotFound."""
        change = Change(contest, step, player)
        for _ in range(ATTEMPTS_TO_STOP):
            if not (outcome := await self._if_free(change)).locked:
                outcome = await self._in_turn(change)
            if not outcome.locked:
                raise self.not_found()
            if not outcome.to_stop:
                return
            # Games are stopped outside the race's transaction, or their moves would wait for it.
            # The step then runs again, to tally the endings and stop any game that moved first.
            await stop(self._database, outcome.to_stop, self._clock)
        raise Unavailable(
            "Some games are still being stopped. Try again.", "still_stopping", retry_ms=100
        )

    async def tally_if_free(self, contest: str) -> None:
        """Do nothing if the contest is locked, since whoever holds the lock tallies it anyway."""
        await self._if_free(Change(contest))


def _apply(
    connection: Connection, changes: list[Change[D]], opener: Opener[D], clock: Clock, wait: bool
) -> list[Outcome | KibitzError]:
    transaction = Transaction(connection, clock, wait=wait)
    seats = {(one.contest, one.player) for one in changes if one.player}
    drafts = opener(transaction, {one.contest for one in changes}, seats)
    outcomes: list[Outcome | KibitzError] = []
    for contest, step, _ in changes:
        if (draft := drafts.get(contest)) is None or step is None:
            outcomes.append(Outcome(locked=draft is not None))
            continue
        try:
            step(draft)
            outcomes.append(Outcome(True, draft.take_games_to_stop()))
        except KibitzError as refusal:
            outcomes.append(as_value(refusal))
    transaction.store()
    return outcomes


class Writers:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
        self.races = Writer(database, clock, "race", Transaction.open_races, MAX_SET)
        self.tournaments = Writer(
            database, clock, "tournament", Transaction.open_tournaments, TOURNAMENT_STEPS_AT_ONCE
        )

    async def add_race(self, race: RaceDraft) -> None:
        """Store a new race that has entrants already."""

        def add(connection: Connection) -> None:
            transaction = Transaction(connection, self._clock, wait=True)
            transaction.new_races.append(race)
            transaction.store()

        await self._database.write(add)

    async def withdraw(self, player: Player) -> None:
        """Take a banned or deleted player out of every contest that would wait for them."""
        await self._in_tournaments(player.id, partial(tournament.withdraw, player=player))
        for run in await self._database.read(seeks.runs_of, player.id):
            await self.races.change(run.id, duel.close_run)
        await self._in_races(player.id, partial(steps.withdraw, player=player))

    async def hand_over(self, player: str) -> None:
        """Pass each contest that a deleted player hosts to a co-host, or end it."""
        await self._in_tournaments(player, partial(tournament.lose_host, player=player))
        await self._in_races(player, partial(steps.lose_host, player=player))

    async def _in_tournaments(self, player: str, step: Callable[[TournamentDraft], None]) -> None:
        for one in await self._database.read(tournaments.involving, player):
            await self.tournaments.change(one, step, player)

    async def _in_races(self, player: str, step: Callable[[RaceDraft], None]) -> None:
        entered = await self._database.read(races.entered_unfinished, player)
        await asyncio.gather(*(self.races.change(race, step, player) for race in entered))
