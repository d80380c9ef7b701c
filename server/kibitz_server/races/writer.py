"""The one way in which a stored race changes."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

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


Outcome = Literal["done", "not locked", "outrun"]
"""The last: a game that was to be stopped got a move in first."""


class RaceWriter:
    """Any mix of steps, on any races, shares a transaction of about ten statements.

    It locks their rows, reads what the steps need, runs them in memory and stores the outcome. A
    race whose lock is held elsewhere waits in a second queue, so that it holds up no other race.
    """

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._if_free = database.writes(partial(_apply, clock=clock, wait=False))
        self._in_turn = database.writes(partial(_apply, clock=clock, wait=True))

    async def change(self, race: str, step: Step | None = None, player: str | None = None) -> None:
        """Tally the race's queued moves, and then do `step`. Raises what that does, or NotFound."""
        change = Change(race, step, player)
        for _ in range(ATTEMPTS_TO_STOP):
            if (outcome := await self._if_free(change)) == "not locked":
                outcome = await self._in_turn(change)
            if outcome == "not locked":
                raise no_such_race()
            if outcome == "done":
                return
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
    refusals = [_attempt(drafts.get(race), step) for race, step, _ in changes]
    games.add(connection, [game for draft in drafts.values() for game in draft.new_games])
    if stopping := {game: race for race, draft in drafts.items() for game in _to_stop(draft)}:
        stop(connection, stopping, clock())
        _tally(connection, drafts, set())

    changed = [draft for draft in drafts.values() if draft.changed]
    sequels = [draft.sequel for draft in changed if draft.sequel]
    races.add(connection, [row for row, _ in sequels])
    races.save(
        connection, [*sequels, *((one.row, one.changed_entries.values()) for one in changed)]
    )

    outcomes: dict[str, Outcome] = {
        race: "outrun" if _to_stop(draft) else "done" for race, draft in drafts.items()
    }
    return [
        refusal or outcomes.get(change.race, "not locked")
        for change, refusal in zip(changes, refusals, strict=True)
    ]


def _tally(connection: Connection, drafts: dict[str, Draft], seats: set[tuple[str, str]]) -> None:
    """Take in the races' queued progress, reading the entries for that and for `seats` at once."""
    queued = defaultdict[str, list[Progress]](list)
    for one in progress.take(connection, list(drafts)):
        queued[str(one.race)].append(one)
        seats.add((str(one.race), one.player))
    unread = [
        (race, who) for race, who in seats if race in drafts and who not in drafts[race].entries
    ]
    for race, entry in races.entries_of(connection, unread):
        drafts[race].entries[entry.player.id] = entry
    for race, some in queued.items():
        steps.tally(drafts[race], some)


def _attempt(draft: Draft | None, step: Step | None) -> KibitzError | None:
    try:
        if draft and step:
            step(draft)
    except KibitzError as refusal:
        return as_value(refusal)
    return None


def _to_stop(draft: Draft) -> list[str]:
    entries = map(draft.entries.__getitem__, draft.stopping)
    return [str(entry.game) for entry in entries if entry.in_play]
