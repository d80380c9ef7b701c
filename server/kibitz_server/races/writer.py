"""The one way in which a stored race changes."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from kibitz_protocol import Player
from kibitz_protocol.errors import KibitzError, Unavailable

from ..access import no_such_race
from ..games.stopping import stop
from ..store import Database, games, progress, races
from ..store.rows import Progress
from ..tasks import Clock, as_value
from . import steps
from .draft import Draft

ATTEMPTS_TO_STOP = 20

Step = Callable[[Draft], None]


class Change(NamedTuple):
    """A step, if any, and the player whose entry it looks at."""

    race: str
    step: Step | None = None
    player: str | None = None


class Outcome(NamedTuple):
    """Whether the race could be locked, and the games that its steps want stopped."""

    locked: bool
    to_stop: Sequence[str] = ()


class RaceWriter:
    """Any mix of steps, on any races, shares a transaction of about ten statements.

    It locks their rows, reads what the steps need, runs them in memory and stores the outcome. A
    race whose lock is held elsewhere waits in a second queue, so that it holds up no other race.
    """

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
        self._if_free = database.writes(partial(_apply, clock=clock, wait=False))
        self._in_turn = database.writes(partial(_apply, clock=clock, wait=True))

    async def change(self, race: str, step: Step | None = None, player: str | None = None) -> None:
        """Bring the race up to date, and then do `step`. Raises what that does, or NotFound."""
        change = Change(race, step, player)
        for _ in range(ATTEMPTS_TO_STOP):
            if not (outcome := await self._if_free(change)).locked:
                outcome = await self._in_turn(change)
            if not outcome.locked:
                raise no_such_race()
            if not outcome.to_stop:
                return
            # Not in the race's transaction, where a move would have to wait for the event's key.
            # The step then goes again: to tally the endings, and for any game that outran them.
            await stop(self._database, outcome.to_stop, self._clock())
        raise Unavailable("Some games are still being stopped. Try again.", retry_ms=100)

    async def tally_if_free(self, race: str) -> None:
        """Whoever holds the race's lock is tallying it anyway."""
        await self._if_free(Change(race))

    async def withdraw(self, player: Player) -> None:
        """Free every race that a banned player would hold open."""
        entered = await self._database.read(races.entered_unfinished, player.id)
        step = partial(steps.withdraw, player=player)
        await asyncio.gather(*(self.change(race, step, player.id) for race in entered))


def _apply(
    connection: Connection, changes: list[Change], clock: Clock, wait: bool
) -> list[Outcome | KibitzError]:
    locked = races.lock(connection, sorted({change.race for change in changes}), wait=wait)
    drafts = {
        race: Draft(row, clock(), partial(races.all_entries, connection, race))
        for race, row in locked.items()
    }
    _tally(connection, drafts, {(race, player) for race, _, player in changes if player})
    for draft in drafts.values():
        steps.advance(draft)
    outcomes = [_attempt(drafts.get(race), step) for race, step, _ in changes]

    changed = [draft for draft in drafts.values() if draft.changed]
    sequels = [draft.sequel for draft in changed if draft.sequel]
    races.add(connection, [row for row, _ in sequels])
    races.save(
        connection, [*sequels, *((one.row, one.changed_entries.values()) for one in changed)]
    )

    games.add(connection, [game for draft in changed for game in draft.new_games])
    return outcomes


def _tally(connection: Connection, drafts: dict[str, Draft], seats: set[tuple[str, str]]) -> None:
    """Take in the races' queued progress, reading the entries for that and for `seats` at once."""
    queued = defaultdict[str, list[Progress]](list)
    for one in progress.take(connection, list(drafts)):
        queued[str(one.race)].append(one)
        seats.add((str(one.race), one.player))
    for race, entry in races.entries_of(connection, [one for one in seats if one[0] in drafts]):
        drafts[race].entries[entry.player.id] = entry
    for race, some in queued.items():
        steps.tally(drafts[race], some)


def _attempt(draft: Draft | None, step: Step | None) -> Outcome | KibitzError:
    if draft is None or step is None:
        return Outcome(locked=draft is not None)
    try:
        step(draft)
    except KibitzError as refusal:
        return as_value(refusal)
    to_stop, draft.to_stop = draft.to_stop, []
    return Outcome(True, to_stop)
