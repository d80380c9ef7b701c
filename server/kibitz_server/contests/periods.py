"""Weeks and months of dailies, and the points that a day adds to them. Pure."""

from calendar import monthrange
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from .calendar import ONE_DAY

DROPPED_DAYS = {"week": 2, "month": 8}
MOST_POINTS = 100


class Period(NamedTuple):
    variant: str
    kind: str
    first: date
    length: int

    @classmethod
    def around(cls, variant: str, kind: str, day: date) -> "Period":
        """The week, from Monday, or the month that has this day."""
        if kind == "week":
            return cls(variant, kind, day - day.weekday() * ONE_DAY, 7)
        return cls(variant, kind, day.replace(day=1), monthrange(day.year, day.month)[1])

    @property
    def key(self) -> str:
        return f"{self.variant} {self.kind} {self.first}"

    @property
    def last(self) -> date:
        return self.first + (self.length - 1) * ONE_DAY

    @property
    def counted(self) -> int:
        return self.length - DROPPED_DAYS[self.kind]

    def total(self, days: Iterable[int | None]) -> int:
        return sum(sorted(filter(None, days), reverse=True)[: self.counted])


def points(rank: int, field: int, *, moved: bool) -> int:
    """First place gets the most, whatever the size of the field, and any move gets at least one."""
    return max(1, MOST_POINTS * (field - rank + 1) // field) if moved else 0
