"""Days, in the operator's time zone."""

from collections.abc import Collection, Iterable
from datetime import date, datetime, time, timedelta

from ..clock import Clock
from ..settings import time_zone

ONE_DAY = timedelta(days=1)


class Calendar:
    def __init__(self, clock: Clock, zone: str) -> None:
        self._clock, self._zone = clock, time_zone(zone)

    def today(self) -> date:
        day = datetime.fromtimestamp(self._clock() // 1000, self._zone).date()
        # Where clocks go back across midnight, the day that has closed doesn't come again.
        return day + ONE_DAY if self._clock() >= self.start(day + ONE_DAY) else day

    def start(self, day: date) -> int:
        """The day's first instant, also where a clock change skips or repeats midnight."""
        return int(datetime.combine(day, time(), self._zone).timestamp()) * 1000


def streaks(
    attempts: Collection[tuple[str, bool]], held: Iterable[str], today: str
) -> tuple[int, int]:
    """The current and the longest run of days won.

    `attempts` has a date for each daily won (True) or still in play (False). `held` has the
    dates that had a daily: any other day neither counts nor breaks a run. Today's race, or
    yesterday's game, may yet be won.
    """
    won = {day for day, is_won in attempts if is_won}
    undecided = {day for day, is_won in attempts if not is_won}
    run = best = 0
    missed = False
    for day in sorted(held):
        if day in won:
            run, missed = 1 if missed else run + 1, False
            best = max(best, run)
        elif day < today:
            run, missed = run if day in undecided else 0, True
    return run, best
