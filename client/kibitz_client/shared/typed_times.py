"""One time, as somebody types it or as Kibitz prints it.

A time is kept as a wall clock shows it, and one with no zone is in this computer's own. What
could be meant in two ways is refused, which is why no general parser of dates is used: they guess.
"""

import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from kibitz_protocol.notation import quote
from kibitz_protocol.zones import OFFSET, read_zone, tidy

EXAMPLES = "19:30, 7pm, tomorrow 9am, fri 19:00, 7 jun 19:00, 2030-06-07 19:00 or +10m"

_DAY = timedelta(days=1)
_WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_MONTHS = [
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
]
_DAYS = {"days": 1, "weeks": 7}
_SECONDS = {"seconds": 1, "secs": 1, "minutes": 60, "mins": 60, "hours": 3600, "hrs": 3600}
_SPAN = re.compile(r"(?:\+ ?|in )?(\d{1,6}) ?([smhdw][a-z]*)")
_HOURS = re.compile(r"(\d\d?) ?h(?:rs?)? ?(\d\d)?|(\d\d?)(\d\d) ?h(?:rs?|ours)?")
"""`19h`, `19h30` and `1900 hours`, each of which is a time of day to some and a span to others."""
_CLOCK = re.compile(
    r"""(?:^|\s|(?<=\d)t)
    (?: (?:12\s?)?(?P<word>noon|midday|midnight)
      | (?P<hour>\d\d?)(?=[:.]\d\d|h|\s?[ap]m)
        (?:[:.h](?P<minute>\d\d)(?::(?P<second>\d\d(?:\.\d+)?))?|h)?
        (?:\s?(?P<half>[ap]m))?
    )(?=$|[\s+z-])""",
    re.VERBOSE,
)
_RANGE = re.compile(r"(?! -\d\d(?:\d\d)?$) ?- ?\d")
"""The end of `9:00-11:00`, but not of `9:00 -11`, which is how some zones are printed."""
_ABBREVIATION = re.compile(r"\b(?!(?:sat|oct|sept|next|last)$)[a-z]{1,4}t$")


class TypedTime(NamedTuple):
    wall: datetime
    typed_hour: bool = False
    """Whether to refuse this time if a clock change skips or repeats it.

    Only an hour that somebody typed is refused. Midnight isn't, as it stands for the day's start.
    """
    day_alone: bool = False


class _Ambiguous(Exception):
    """The text has the form of a time, but doesn't name just one. The message follows the text."""


def read_time(text: str, after: datetime, present: datetime, *, closing: bool) -> TypedTime:
    """The first such time from `after` on, in its zone. Raises ValueError, saying what to write.

    A day alone means its beginning, or when `closing` its end.
    """
    try:
        return _read(_words(text), after, present, closing)
    except _Ambiguous as problem:
        raise ValueError(f"{quote(text)} {problem}") from None
    except (ValueError, OverflowError, OSError):
        raise ValueError(f"{quote(text)} isn't a time such as {EXAMPLES}") from None


def _words(text: str) -> str:
    """Without the marks and small words that carry no meaning."""
    typed = re.sub(r"(?<![a-z])([ap])\. ?m\b", r"\1m", tidy(text))
    typed = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b|\b(?:at|on|the|of)\b|,|\.(?!\d)", " ", typed)
    return " ".join(typed.split())


def _read(typed: str, after: datetime, present: datetime, closing: bool) -> TypedTime:
    if not typed:
        raise ValueError
    if typed == "now":
        return TypedTime(present)
    _refuse_ambiguous(typed)
    if (span := _SPAN.fullmatch(typed)) and (later := _add(after, int(span[1]), span[2])):
        return TypedTime(later)
    if not (clock := _CLOCK.search(typed)):
        day = _days(typed, after.date(), present.date())[0]
        return TypedTime(_wall(day, _DAY * closing, after.tzinfo), day_alone=True)

    if _RANGE.match(typed, clock.end()) and not re.match(r"\d{4}-", typed):
        raise _Ambiguous(
            "could be two times or have an offset. Write one time, as in 7pm or 7pm UTC-5"
        )
    following, offset, name = _without_offset(typed[clock.end() :], after)
    days = f"{typed[: clock.start()]} {following}".strip()
    if clock["word"] == "midnight" and days not in ("", "today"):
        raise _Ambiguous("could be either end of that day. Write 00:00 or 24:00")
    if not offset:
        wall = _next(days, _time_of_day(clock), after, present)
        return TypedTime(wall, typed_hour=wall.time() != time())
    there = _next(days, _time_of_day(clock), after.astimezone(offset), present.astimezone(offset))
    wall = datetime.fromtimestamp(there.timestamp(), after.tzinfo)
    if name and name != (shown := wall.astimezone(after.tzinfo).tzname()):
        raise _Ambiguous(f"is when the clocks show {shown}. Leave out {name}, or write {offset}")
    return TypedTime(wall)


def _refuse_ambiguous(typed: str) -> None:
    """Refuse the forms that are surely a time of day only when they come with a day."""
    if found := _HOURS.fullmatch(typed):
        hour, minute = int(found[1] or found[3]), int(found[2] or found[4] or 0)
        if minute < 60 and (hour, minute) <= (24, 0):
            span = f"+{hour * 60 + minute}m" if minute else f"+{hour}h"
            raise _Ambiguous(
                f"could be a time of day or a length of time. "
                f"Write {hour:02}:{minute:02} for the first, or {span} for the second"
            )
    if found := re.fullmatch(r"(0?[1-9]|1\d|2[0-3])\.(0[1-9]|1[0-2])", typed):
        raise _Ambiguous(
            f"could be a time of day or a date. Write {found[1]}:{found[2]} for the first, "
            f"or {found[1]} {_MONTHS[int(found[2]) - 1][:3]} for the second"
        )


def _add(start: datetime, number: int, unit: str) -> datetime | None:
    for name, days in _DAYS.items():
        if name.startswith(unit):
            return start + timedelta(days=number * days)
    for name, seconds in _SECONDS.items():
        if name.startswith(unit):
            return datetime.fromtimestamp(start.timestamp() + number * seconds, start.tzinfo)
    return None


def _without_offset(text: str, near: datetime) -> tuple[str, tzinfo | None, str | None]:
    """What follows a time of day, the offset from UTC that it gave, and the name used for that.

    An abbreviation such as IST means several things, so only those of the zone in use are known.
    """
    if found := re.search(rf"(?:^| )({OFFSET.pattern})(?= |$)", text):
        return text.replace(found[0], " ", 1), read_zone(found[1]), None
    for months in range(13):
        then = (near + months * 30 * _DAY).astimezone(near.tzinfo)
        if (name := then.tzname()) and f" {_words(name)} " in f"{text} ":
            offset = read_zone(f"{then:%z}")
            return f"{text} ".replace(f" {_words(name)} ", " ", 1), offset, name
    if found := re.search(r"(?:^| )(?:utc|gmt|z)(?= |$)", text):
        return text.replace(found[0], " ", 1), UTC, None
    if found := _ABBREVIATION.search(text):
        raise _Ambiguous(
            f"is in {found[0].upper()}, which isn't the time zone in use. "
            "Write its offset instead, such as UTC-5"
        )
    return text, None, None


def _time_of_day(clock: re.Match[str]) -> timedelta:
    if clock["word"]:
        return timedelta(hours=24 if clock["word"] == "midnight" else 12)
    hour, minute, half = int(clock["hour"]), int(clock["minute"] or 0), clock["half"]
    second = float(clock["second"] or 0)
    if max(minute, second) >= 60 or (hour, minute, second) > (24, 0, 0):
        raise ValueError
    if half:
        if not 1 <= hour <= 12:
            raise ValueError
        hour = hour % 12 + 12 * (half == "pm")
    return timedelta(hours=hour, minutes=minute, seconds=second)


def _next(days: str, time_of_day: timedelta, after: datetime, present: datetime) -> datetime:
    possible = _days(days, after.date(), present.date())
    walls = [_wall(day, time_of_day, after.tzinfo) for day in possible]
    return next((wall for wall in walls if wall > after), walls[-1])


def _wall(day: date, time_of_day: timedelta, zone: tzinfo | None) -> datetime:
    wall = datetime.combine(day, time(), zone) + time_of_day
    wall.timestamp()  # A year that the calendar can't hold fails here.
    return wall


def _days(typed: str, first: date, today: date) -> list[date]:
    """The days that it may mean, from `first` on."""
    match words := typed.split():
        case []:
            return [first, first + _DAY]
        case ["today" | "tomorrow" as word]:
            return [today + _DAY * (word == "tomorrow")]
        case [word, *rest] if (weekday := _index_of(word, _WEEKDAYS)) is not None:
            if not rest:
                day = first + _DAY * ((weekday - first.weekday()) % 7)
                return [day, day + 7 * _DAY]
            # The weekday belongs to the nearest such date, which may have passed.
            day = _date(rest, first - 182 * _DAY)
            if day.weekday() != weekday:
                raise _Ambiguous(f"names two days, since {day.day} {day:%b %Y} is a {day:%A}")
            return [day]
    return [_date(words, first)]


def _date(words: list[str], first: date) -> date:
    """One that has no year is the next from `first` on."""
    if len(words) == 1:
        return date.fromisoformat(words[0])
    one, other, *year = words
    number, name = (one, other) if one.isdecimal() else (other, one)
    if (month := _index_of(name, _MONTHS)) is None or not re.fullmatch(r"(\d{4})?", " ".join(year)):
        raise ValueError
    named = month + 1, int(number)
    return date(int(year[0]) if year else first.year + (named < (first.month, first.day)), *named)


def _index_of(word: str, names: list[str]) -> int | None:
    """The index of the name that a word of three letters or more begins."""
    return next(
        (n for n, name in enumerate(names) if len(word) >= 3 and name.startswith(word)), None
    )
