"""Days, in the operator's time zone."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from ..tasks import Clock

ONE_DAY = timedelta(days=1)


class Calendar:
    def __init__(self, clock: Clock, zone: str) -> None:
        self._clock, self._zone = clock, ZoneInfo(zone)

    def today(self) -> date:
        day = datetime.fromtimestamp(self._clock() // 1000, self._zone).date()
        # Where clocks go back across midnight, the day that has closed doesn't come again.
        return day + ONE_DAY if self._clock() >= self.start(day + ONE_DAY) else day

    def start(self, day: date) -> int:
        """The day's first instant, also where a clock change skips or repeats midnight."""
        return int(datetime.combine(day, time(), self._zone).timestamp()) * 1000

    def streaks(self, attempts: Iterable[tuple[str, bool]]) -> tuple[int, int]:
        """The current and the longest run of days, from each daily game's date and whether it is
        won or still in play. Today's race, or yesterday's game, may yet be won.
        """
        run = best = 0
        previous, undecided = date.min, self.today()
        for text, won in sorted(attempts):
            day = date.fromisoformat(text)
            if not won:
                undecided = min(undecided, day)
            elif day != previous:
                run = run + 1 if day - previous == ONE_DAY else 1
                best, previous = max(best, run), day
        return (run if undecided - previous <= ONE_DAY else 0), best
