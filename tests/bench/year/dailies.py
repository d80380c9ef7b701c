"""Every variant's daily races, and the tables of their weeks and months."""

from collections import defaultdict
from datetime import UTC, datetime

import orjson

from kibitz_games.catalogue import EXPERTS
from kibitz_server.clock import DAY_MS
from kibitz_server.contests.periods import DROPPED_DAYS, Period, points

from .world import TIME_LIMIT_MS

VETERANS_DAILIES = "klondike", "klondike-draw1", "freecell", "spider-1suit"


class Dailies:
    def __init__(self, world):
        self._world, self._periods = world, defaultdict(dict)

    def add_day(self):
        world, people = self._world, self._world.people
        start, today = world.began + world.day * DAY_MS, world.day == world.size.days - 1
        day = datetime.fromtimestamp(start / 1000, UTC).date()
        for variant in EXPERTS:
            race = world.race("daily", variant, start, date=str(day), closes_at=start + DAY_MS)
            race["scored"] = not today
            if today:
                race.update(state="running", due_at=start + DAY_MS + TIME_LIMIT_MS)
            first = [people.veteran] if variant in VETERANS_DAILIES else []
            first += [people.newcomer] if today and variant == "klondike" else []
            count = world.size.featured if variant == "klondike" else world.size.others
            seats = world.seat(race, people.some(count, *first))
            for kind in () if today else DROPPED_DAYS:
                self._score(Period.around(variant, kind, day), day, seats)
        for period in [one for one in self._periods if today or one.last == day]:
            for person, days in self._periods.pop(period).items():
                row = {"period": period.key, "player": person.id, "bot": person.bot}
                row.update(points=period.total(days), days=orjson.dumps(days).decode())
                world.add("period_scores", row)

    def _score(self, period, day, seats):
        lines, place = self._periods[period], (day - period.first).days
        bots = sum(person.bot for person, _ in seats)
        for person, entry in seats:
            field = bots if person.bot else len(seats) - bots
            days = lines.setdefault(person, [None] * period.length)
            days[place] = points(entry["rank"], field, moved=True)
