"""What the generator's parts share: the dice, the calendar, ids, and writing a game or a race."""

from collections import Counter, defaultdict, deque
from functools import lru_cache
from random import Random

from kibitz_games.catalogue import EXPERTS
from kibitz_protocol.codes import LETTERS
from kibitz_server.clock import DAY_MS
from kibitz_server.store import notices, results

from .models import models
from .people import VETERAN, People

TIME_LIMIT_MS = 1_800_000
_VARIANTS = ["klondike"] * 5 + list(EXPERTS)


@lru_cache(maxsize=4096)
def _minute(number):
    return "".join(LETTERS[number >> shift & 31] for shift in range(25, -1, -5))


class World:
    """The period ends at `now`, part of the way through its last day."""

    def __init__(self, tables, size, now, format_2):
        self.size, self.now, self.format_2 = size, now, format_2
        self.add, self.dice = tables.add, Random(1)
        self.began = now - now % DAY_MS - (size.days - 1) * DAY_MS
        self.models = {variant: models(variant, format_2) for variant in EXPERTS}
        self.played = Counter()
        """Games so far, by player, and under None in all."""
        self._unread = defaultdict(lambda: deque(maxlen=notices.KEPT))
        self._told, self._results = 0, deque(maxlen=results.KEPT)
        self.people = People(self)
        self.day = 0

    def new_id(self, at):
        """It begins with the minute, as a server's do."""
        return f"{_minute(at // 60_000)}{self.dice.getrandbits(72):018x}"

    def so_far(self, total, day):
        return total * (day + 1) // self.size.days

    def todays(self, total):
        """The day's share of a total."""
        return self.so_far(total, self.day) - self.so_far(total, self.day - 1)

    def instant(self):
        """Some time in the day."""
        start = self.began + self.day * DAY_MS
        return start + int(self.dice.random() * min(DAY_MS, self.now - start))

    def variant(self):
        return self.dice.choice(_VARIANTS)

    def game(self, person, model, at, terms):
        game, dice = self.new_id(at), self.dice
        row = model.columns | terms
        row.update(id=game, player=person.id, started_at=at, undo=True, pack=model.pack(game, at))
        row.setdefault("salt", f"{dice.getrandbits(128):032x}")
        if person.bot:
            row["pace"] = None
        self.add("games", row)
        if row["outcome"] and dice.random() < (0.5 if person.id == VETERAN else 0.05):
            self.add("reviews", {"game": game, "body": model.review})
        self.played[person.id] += 1
        self.played[None] += 1
        return game

    def race(self, kind, variant, at, **terms):
        """The row of a race that has finished, for `seat` to fill and store."""
        case = self.models[variant].case
        return {
            "id": self.new_id(at),
            "kind": kind,
            "variant": variant,
            "state": "finished",
            "audience": "public",
            "undo": True,
            "hints": True,
            "boards": "sealed",
            "ranking": 2,
            "time_limit_ms": TIME_LIMIT_MS,
            "created_at": at,
            "starts_at": at,
            "deal": case["deal"],
            "solution": " ".join(case["moves"]),
            "salt": f"{self.dice.getrandbits(128):032x}",
            **terms,
        }

    def seat(self, race, people, absent=(), extras=None):
        """Store a race and its entries, with a game for each if it was dealt.

        It gives each entrant and their entry, the best first. `extras` is given those too, and may
        add to the entries before they are stored.
        """
        its, dice, at = self.models[race["variant"]], self.dice, race["starts_at"]
        finished, daily = race["state"] == "finished", race["kind"] == "daily"
        terms = {name: race[name] for name in ("audience", "salt")}
        terms.update(race=race["id"], sealed=True, fresh=race["kind"] == "duel")
        common = {"race": race["id"], "rev": 2, "created_at": race["created_at"]}
        common["settled"] = finished or race["state"] == "cancelled"
        common["hosted"] = "host" in race and "tournament" not in race
        common["daily"] = f"{race['date']} {race['variant']}" if daily else None
        seats = []
        for joined, person in enumerate(people, 1):
            entry = common | {"player": person.id, "status": "in", "joined": joined}
            if finished or race["state"] == "running":
                won = dice.random() < (0.95 if person.id == VETERAN else 0.55)
                model = dice.choice(its.won if won else its.resigned)
                started_at = self.instant() if daily else at
                terms["deadline"] = started_at + TIME_LIMIT_MS
                entry.update(model.result, started_at=started_at)
                entry["game"] = self.game(person, model, started_at, terms)
                entry["reached_ms"] = entry["elapsed_ms"]
            seats.append((person, entry))
        seats.sort(key=lambda seat: (-seat[1].get("home", 0), seat[1].get("elapsed_ms", 0)))
        ranked = [0, 0]
        for person, entry in seats if finished else ():
            ranked[board := int(daily and person.bot)] += 1
            entry.update(board=board, rank=ranked[board], look=person.look)
        if extras:
            extras(seats)
        for _, entry in seats:
            self.add("entries", entry)
        for person in absent:
            self.add("entries", common | {"player": person.id, "status": "left", "mark": "invited"})
        self.add("races", race | {"rev": 2, "entrants": len(seats), "ranks_stored": finished})
        if finished and race["audience"] == "public":
            self._results.append(race["id"])
        if finished and not daily:
            self._told += 1
            for person in people:
                self._unread[person.id].append((self._told, at, race["id"]))
        return seats

    def add_news(self):
        """The latest results, and the notices of the veteran and of one in three of the others."""
        for number, race in enumerate(self._results, 1):
            self.add("results", {"id": number, "race": race})
        for count, (player, unread) in enumerate(self._unread.items()):
            for number, at, race in unread if player == VETERAN or count % 3 == 0 else ():
                notice = {"id": number, "at": at, "kind": "race_finished", "race": race}
                self.add("notices", notice | {"recipient": player})
        self.add("counters", {"name": "results", "value": len(self._results)})
        for name in ("notices made", "notices trimmed"):
            self.add("counters", {"name": name, "value": self._told})
