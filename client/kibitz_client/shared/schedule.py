"""Scheduling a tournament's rounds, from times as people type them.

A zone of None is this computer's own. Times are kept as a wall clock shows them until the last
step, so that a series keeps its hour across a clock change.
"""

from collections.abc import AsyncIterator
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any, NamedTuple

from kibitz_protocol import Race
from kibitz_protocol.errors import KibitzError
from kibitz_protocol.notation import quote

from ..tournament import LiveTournament
from .typed_times import TypedTime, read_time

DAYS_AHEAD = 90
EVERY = {"day": 1, "week": 7}


class RoundTimes(NamedTuple):
    """One round's times, as `add_round` takes them."""

    starts_at: int | None
    closes_at: int | None
    at_once: bool = False
    """A live round whose countdown is to begin as soon as it is made."""


def when(instant: int, zone: tzinfo | None = None) -> str:
    """`Fri 7 Jun 19:00 BST`."""
    moment = datetime.fromtimestamp(instant / 1000, UTC).astimezone(zone)
    return f"{moment:%a} {moment.day} {moment:%b %H:%M %Z}"


def plan_rounds(
    at: str | None,
    until: str | None,
    now: int,
    *,
    every: str | None = None,
    count: int = 1,
    zone: tzinfo | None = None,
) -> list[RoundTimes]:
    """A slot for each round. Raises ValueError, in words for the host, if any of them is unfit.

    `until` is the first such time after `at`. A window that should already be open opens now.
    """
    if at is None and until is None:
        if every:
            raise ValueError("a series needs a time for its first round")
        return [RoundTimes(None, None)]
    present = datetime.fromtimestamp(now / 1000, zone)
    opening = read_time("now" if at is None else at, present, present, closing=False)
    closing = read_time(until, opening.wall, present, closing=True) if until is not None else None
    if opening.day_alone and not closing:
        raise ValueError(f"a live round needs a time of day, such as {quote(f'{at} 19:00')}")
    slots = []
    for number in range(count):
        later = timedelta(days=number * EVERY[every or "day"])
        start, close = _instant(opening, later), closing and _instant(closing, later)
        last = close or start
        if last > now + DAYS_AHEAD * 86_400_000:
            fit = f". Only {number} of the {count} would fit" * bool(number)
            raise ValueError(f"{when(last, zone)} is more than {DAYS_AHEAD} days ahead{fit}")
        if close and close <= start:
            raise ValueError(f"it would close at {when(close, zone)}, before it has opened")
        if last < now:
            raise ValueError(f"{when(last, zone)} has passed")
        slots.append(RoundTimes(start if start > now else None, close, start == now and not close))
    return slots


def _instant(moment: TypedTime, later: timedelta) -> int:
    wall = (moment.wall + later).replace(fold=moment.wall.fold)
    first, second = (wall.replace(fold=fold).timestamp() for fold in (0, 1))
    if moment.typed_hour and first != second:
        named = f"{wall:%H:%M} on {wall:%a} {wall.day} {wall:%b}"
        if first > second:
            raise ValueError(f"there is no {named}, when the clocks go forward")
        both = (datetime.fromtimestamp(one, UTC).astimezone(wall.tzinfo) for one in (first, second))
        choice = " or ".join(one.isoformat(timespec="minutes") for one in both)
        advice = "Choose another time" + f", or write {choice}" * (not later)
        raise ValueError(f"{named} comes twice, when the clocks go back. {advice}")
    return round(wall.timestamp() * 1000)


async def add_rounds(
    live: LiveTournament, slots: list[RoundTimes], **terms: Any
) -> AsyncIterator[Race]:
    """Each round as it is made. A refusal part of the way says how many stand."""
    for made, slot in enumerate(slots):
        try:
            race = await live.add_round(starts_at=slot.starts_at, closes_at=slot.closes_at, **terms)
        except KibitzError as refusal:
            if made:
                added = f"Only {made} of {len(slots)} {'was' if made == 1 else 'were'} added."
                raise KibitzError(f"{added} {refusal.message}") from None
            raise
        try:
            if slot.at_once:
                await race.start()
        except KibitzError as refusal:
            waits = f"Round {race.state.round} was added, but not started."
            raise KibitzError(f"{waits} {refusal.message}") from None
        yield race.state
