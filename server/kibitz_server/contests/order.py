"""The one order in which a race's entrants are ranked. Pure."""

from collections.abc import Iterable, Iterator

from ..store.rows import Entry, RaceRow
from .drafts import Kind

CLEAN_WIN, UNCONFIRMED_WIN, ASSISTED_WIN, MOVED, NO_MOVE = range(5)
Merit = tuple[int, ...]
"""A sort key. The lower merit ranks first, and entrants with equal merits share a rank."""
Place = tuple[Merit, int, str]
"""Entrants who share a rank are listed in the order that they joined."""


def merit(race: RaceRow, kind: Kind, entry: Entry) -> Merit:
    """Once a race's ranks are stored they stand, whatever order a later release has."""
    if race.ranks_stored:
        return (entry.rank or 0,)
    if entry.outcome == "won":
        among_people = not (kind.bots_apart or kind.ranks_bots_as_people)
        assisted = entry.assisted or (entry.player.bot and among_people)
        unassisted = UNCONFIRMED_WIN if entry.unconfirmed else CLEAN_WIN
        return ASSISTED_WIN if assisted else unassisted, entry.elapsed_ms or 0
    if entry.moves:
        tie_breaks = (entry.moves, entry.reached_ms or 0) if kind.breaks_ties else ()
        return MOVED, -entry.progress, *tie_breaks
    return (NO_MOVE,)


def place(race: RaceRow, kind: Kind, entry: Entry) -> Place:
    return merit(race, kind, entry), entry.joined, entry.player.id


def with_ranks(places: Iterable[Place]) -> Iterator[tuple[int, str]]:
    """The rank and the player of each of these places, which are in order."""
    rank, merit_before = 0, None
    for number, (its_merit, _, player) in enumerate(places, 1):
        if its_merit != merit_before:
            rank, merit_before = number, its_merit
        yield rank, player
