"""Which finished races are best worth showing again. Pure."""

from collections.abc import Iterable

from ..clock import DAY_MS
from ..store.rows import Entry, RaceRow

RECENT_MS = 14 * DAY_MS
"""Counted from a race's making, and an open run may then wait a week for its rival."""
LISTED = 10


def best(finished: Iterable[tuple[RaceRow, list[Entry]]], now: int) -> list[RaceRow]:
    """Of these races, each with its first two entries, those in which two have moved."""
    contested = [
        (race, leaders[0], leaders[1])
        for race, leaders in finished
        if race.created_at > now - RECENT_MS and len(leaders) == 2 and leaders[1].moves
    ]
    contested.sort(key=lambda one: _merit(*one), reverse=True)
    return [race for race, *_ in contested[:LISTED]]


def _merit(race: RaceRow, first: Entry, second: Entry) -> tuple[int, bool, float, int]:
    """People before bots, then a fair win before none, and then the closer finish."""
    people = sum(not one.player.bot for one in (first, second))
    fair_win = first.outcome == "won" and not first.assisted and not race.custom
    return people, fair_win, _closeness(first, second), race.created_at


def _closeness(first: Entry, second: Entry) -> float:
    """From 1 to 2 if both won, by their times. Otherwise from 0 to 1, by their progress."""
    if second.outcome == "won":
        faster, slower = sorted((first.elapsed_ms or 1, second.elapsed_ms or 1))
        return 1 + faster / slower
    return second.progress / (first.progress or 1)
