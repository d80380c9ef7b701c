"""When rounds open and close, from times as people type them.

A zone of None is this computer's own. Times are kept as a wall clock shows them until the last
step, so that a series keeps its hour across a clock change.
"""

import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from kibitz_protocol.notation import quote

DAYS_AHEAD = 90
EVERY = {"day": 1, "week": 7}
EXAMPLES = "19:30, 7pm, tomorrow 9am, fri 19:00, 7 jun 19:00, 2030-06-07 19:00 or +10m"

_DAY = timedelta(days=1)
_WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_MONTHS = [
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
]
_SECONDS = {"seconds": 1, "minutes": 60, "mins": 60, "hours": 3600}
_SPAN = re.compile(r"(?:\+|in )?(\d{1,6}) ?([smhdw][a-z]*)")
_CLOCK = re.compile(r"(?:^|(?<=\d)t|,? (?:at )?)(\d\d?)(?=:| ?[ap]m)(?::(\d\d))? ?([ap]m)?$")
_OFFSET = re.compile(r"\d{4}-.*:\d\d ?(z|[+-]\d\d:?\d\d)")


class Slot(NamedTuple):
    """One round's times, as `add_round` takes them."""

    starts_at: int | None
    closes_at: int | None
    at_once: bool = False
    """A live round whose countdown is to begin as soon as it is made."""


class _Moment(NamedTuple):
    wall: datetime
    typed_hour: bool = False
    """Only an hour that somebody typed is worth a complaint when a clock change meets it.

    Midnight is not: it stands for the turn of the day.
    """
    day_alone: bool = False


def read_zone(name: str) -> ZoneInfo:
    """By its name or its city, in any case. Raises ValueError."""
    wanted = name.strip().lower().replace(" ", "_")
    for known in sorted(available_timezones(), key=lambda known: (known.lower() != wanted, known)):
        if wanted in (known.lower(), known.lower().rpartition("/")[2]):
            return ZoneInfo(known)
    raise ValueError(f"{quote(name)} isn't a time zone such as Europe/London")


def when(instant: int, zone: tzinfo | None = None) -> str:
    """`Fri 7 Jun 19:00 BST`."""
    moment = datetime.fromtimestamp(instant / 1000, UTC).astimezone(zone)
    return f"{moment:%a} {moment.day} {moment:%b %H:%M %Z}"


def schedule(
    at: str | None,
    until: str | None,
    now: int,
    *,
    every: str | None = None,
    count: int = 1,
    zone: tzinfo | None = None,
) -> list[Slot]:
    """A slot for each round. Raises ValueError, in words for the host, if any of them is unfit.

    `until` is the first such time after `at`. A window that should already be open opens now.
    """
    if at is None and until is None:
        if every:
            raise ValueError("a series needs a time for its first round")
        return [Slot(None, None)]
    present = datetime.fromtimestamp(now / 1000, zone)
    opening = _read("now" if at is None else at, present, present, closing=False)
    closing = _read(until, opening.wall, present, closing=True) if until is not None else None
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
        slots.append(Slot(start if start > now else None, close, start == now and not close))
    return slots


def _instant(moment: _Moment, later: timedelta) -> int:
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


def _read(text: str, after: datetime, present: datetime, *, closing: bool) -> _Moment:
    """A day alone means its beginning, or when `closing` its end."""
    typed, zone = " ".join(text.lower().split()), after.tzinfo
    try:
        if not typed:
            raise ValueError
        if typed == "now":
            return _Moment(present)
        if _OFFSET.fullmatch(typed):
            stamp = datetime.fromisoformat(typed.upper()).timestamp()
            return _Moment(datetime.fromtimestamp(stamp, zone))
        if (span := _SPAN.fullmatch(typed)) and (later := _add(after, int(span[1]), span[2])):
            return _Moment(later)
        clock = _CLOCK.search(typed)
        offset = _time_of_day(*clock.groups()) if clock else _DAY * closing
        days = _days(typed[: clock.start()] if clock else typed, after.date(), present.date())
        walls = [datetime.combine(day, time(), zone) + offset for day in days]
        wall = next((one for one in walls if one > after or not clock), walls[-1])
        wall.timestamp()  # A year that the calendar can't hold fails here.
        return _Moment(wall, typed_hour=wall.time() != time(), day_alone=not clock)
    except (ValueError, OverflowError, OSError):
        raise ValueError(f"{quote(text)} isn't a time such as {EXAMPLES}") from None


def _add(start: datetime, number: int, unit: str) -> datetime | None:
    for name, days in EVERY.items():
        if f"{name}s".startswith(unit):
            return start + timedelta(days=number * days)
    for name, seconds in _SECONDS.items():
        if name.startswith(unit):
            return datetime.fromtimestamp(start.timestamp() + number * seconds, start.tzinfo)
    return None


def _time_of_day(hours: str, minutes: str | None, half: str | None) -> timedelta:
    hour, minute = int(hours), int(minutes or 0)
    if minute > 59 or (hour, minute) > (24, 0) or (half and not 1 <= hour <= 12):
        raise ValueError
    return timedelta(hours=hour % 12 + 12 * (half == "pm") if half else hour, minutes=minute)


def _days(typed: str, first: date, today: date) -> list[date]:
    """The days that it may mean, from `first` on."""
    match typed.split():
        case []:
            return [first, first + _DAY]
        case ["today" | "tomorrow" as word]:
            return [today + _DAY * (word == "tomorrow")]
        case [word] if word.isalpha():
            day = first + _DAY * ((_place(word, _WEEKDAYS) - first.weekday()) % 7)
            return [day, day + 7 * _DAY]
        case [one, other]:
            number, month = (one, other) if one.isdecimal() else (other, one)
            named = _place(month, _MONTHS) + 1, int(number)
            return [date(first.year + (named < (first.month, first.day)), *named)]
    return [date.fromisoformat(typed)]


def _place(word: str, names: list[str]) -> int:
    return [len(word) >= 3 and name.startswith(word) for name in names].index(True)
