"""Time zones as people type them: by name, by city, or as an offset from UTC."""

import re
import unicodedata
from datetime import datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from .notation import quote

OFFSET = re.compile(r"(?:(?:utc|gmt) ?)?([+-]) ?(\d\d?)(?:[:.]?(00|15|30|45))?")
"""In text that has been through `tidy`."""

_DASHES = str.maketrans("\u2212\u2010\u2012\u2013\u2014", "-----")
_HOURS_AHEAD = range(-12, 15)
_NO_SUMMER_TIME = {"est": ("America/New_York", "UTC-5"), "mst": ("America/Denver", "UTC-7")}
"""People use these names all year, but the zones that bear them never change their clocks."""


def tidy(text: str) -> str:
    """In lower case, with plain digits, dashes and spaces, and no invisible marks."""
    plain = unicodedata.normalize("NFKC", text).translate(_DASHES).lower()
    return " ".join("".join(one for one in plain if unicodedata.category(one) != "Cf").split())


def read_zone(text: str) -> tzinfo:
    """`Europe/London`, `london` or `UTC+2`. Raises ValueError, saying what to write instead.

    An offset is ahead of UTC when it has a plus sign. The time zone database means the opposite
    by its `Etc/GMT+2`, so such a name could be meant either way, and is refused.
    """
    typed = tidy(text)
    if offset := OFFSET.fullmatch(typed):
        sign, hours, minutes = offset.groups("0")
        if int(sign + hours) not in _HOURS_AHEAD:
            raise ValueError(f"{quote(text)} isn't an offset from UTC-12 to UTC+14")
        ahead = timedelta(hours=int(hours), minutes=int(minutes))
        return timezone(ahead if sign == "+" else -ahead)
    if backwards := re.fullmatch(r"etc/gmt[+-]([1-9]\d?)", typed):
        raise ValueError(
            f"{quote(text)} means the opposite of its sign. "
            f"Write UTC+{backwards[1]} for ahead of UTC, or UTC-{backwards[1]} for behind it"
        )
    if typed in _NO_SUMMER_TIME:
        city, fixed = _NO_SUMMER_TIME[typed]
        raise ValueError(
            f"{quote(text)} has no summer time. Write {city} to follow the clocks, or else {fixed}"
        )
    zones = _named(typed.replace(" ", "_"))
    if not zones:
        raise ValueError(f"{quote(text)} isn't a time zone such as Europe/London or UTC+2")
    if len({zone.utcoffset(datetime(2030, 1, 1)) for zone in zones}) > 1:
        raise ValueError(f"{quote(text)} could be {' or '.join(map(str, zones))}")
    return zones[0]


def _named(typed: str) -> list[ZoneInfo]:
    """The zone with that whole name, or else those whose names end with it."""
    names = sorted(available_timezones())
    whole = [name for name in names if name.lower() == typed]
    ending = [name for name in names if name.lower().endswith(f"/{typed}")]
    return [ZoneInfo(name) for name in whole or ending]
