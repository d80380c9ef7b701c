"""Checking a very fast daily win against its player's pace on deals that they can't have seen."""

from collections.abc import Sequence

from sqlalchemy import Connection

from ..store import wins
from ..store.rows import Entry
from .drafts import RaceDraft

FAST_MS = 1000
"""A win that takes less than this for each counted move needs confirming."""
ALLOWANCE = 1.5
"""The confirming win may take this many times as long for each move."""
_ROUNDING = 1e-9


def pace_to_show(entry: Entry) -> float | None:
    """The most for each move that confirms this entry's win, or None if it needs no confirming."""
    fast = entry.pace is not None and entry.pace < FAST_MS and not entry.assisted
    return ALLOWANCE * entry.pace + _ROUNDING if fast and entry.pace else None


def judge(connection: Connection, tallied: Sequence[tuple[RaceDraft, str]]) -> None:
    """Set `unconfirmed` for these pairs of a race and a player, with one query for them all."""
    fast = [
        (race, race.seats[player], needed)
        for race, player in tallied
        if race.kind.checks_pace and not race.row.over
        if (needed := pace_to_show(race.seats[player]))
    ]
    keys = {(entry.player.id, race.row.variant) for race, entry, _ in fast}
    best = wins.best_paces(connection, keys)
    for race, entry, needed in fast:
        shown = best[entry.player.id, race.row.variant]
        if (unconfirmed := shown is None or shown > needed) != entry.unconfirmed:
            race.change(entry._replace(unconfirmed=unconfirmed))
