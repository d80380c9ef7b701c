"""The one way in which a stored race changes."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from kibitz_protocol.errors import KibitzError

from ..access import no_such_race
from ..store import Database, games, progress, races
from ..store.rows import Progress
from ..tasks import Clock, as_value
from . import steps
from .draft import Draft

Step = Callable[[Draft], None]


class Change(NamedTuple):
    """A step, if any, and the player whose entry it looks at."""

    race: str
    step: Step | None = None
    player: str | None = None


class RaceWriter:
    """Any mix of steps, on any races, shares a transaction of at most ten statements.

    It locks their rows, reads what the steps need, runs them in memory and stores the outcome. A
    race whose lock is held elsewhere waits in a second queue, so that it holds up no other race.
    """

    def __init__(self, database: Database, clock: Clock) -> None:
        self._if_free = database.writes(partial(_apply, clock=clock, wait=False))
        self._in_turn = database.writes(partial(_apply, clock=clock, wait=True))

    async def change(self, race: str, step: Step | None = None, player: str | None = None) -> None:
        """Tally the race's queued moves, and then do `step`. Raises what that does, or NotFound."""
        change = Change(race, step, player)
        if not await self._if_free(change) and not await self._in_turn(change):
            raise no_such_race()

    async def tally_if_free(self, race: str) -> None:
        """Whoever holds the race's lock is tallying it anyway."""
        await self._if_free(Change(race))


def _apply(
    connection: Connection, changes: list[Change], clock: Clock, wait: bool
) -> list[bool | KibitzError]:
    """For each change: whether its race could be locked, or else its refusal."""
    locked = races.lock(connection, sorted({change.race for change in changes}), wait=wait)
    drafts = {
        race: Draft(row, clock(), partial(races.all_entries, connection, race))
        for race, row in locked.items()
    }
    queued = defaultdict[str, list[Progress]](list)
    for one in progress.take(connection, list(drafts)):
        queued[str(one.race)].append(one)
    seats = {(race, player) for race, _, player in changes if player and race in drafts}
    seats |= {(race, one.player) for race, some in queued.items() for one in some}
    for race, entry in races.entries_of(connection, seats):
        drafts[race].entries[entry.player.id] = entry

    for race, some in queued.items():
        steps.tally(drafts[race], some)
    results = [race in drafts and _attempt(drafts[race], step) for race, step, _ in changes]

    changed = [draft for draft in drafts.values() if draft.changed]
    races.add(connection, [row for draft in changed for row in draft.new_races])
    races.save(connection, [(draft.row, draft.changed_entries.values()) for draft in changed])
    games.add(connection, [game for draft in changed for game in draft.new_games])
    return results


def _attempt(draft: Draft, step: Step | None) -> bool | KibitzError:
    try:
        if step:
            step(draft)
    except KibitzError as refusal:
        return as_value(refusal)
    return True
