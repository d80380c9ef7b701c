"""Duels with their ratings, open runs, and races against the house bot."""

from functools import partial

from kibitz_protocol.ratings import OPPONENTS_NEEDED
from kibitz_server.contests.kinds.duel import RUN_WAITS_MS

from .sizes import PAGE

STEP, VETERANS_RUNS = 16.0, 3


class Duels:
    def __init__(self, world):
        self._world, self._ratings, self._latest = world, {}, {}

    def add_day(self):
        world, size, people = self._world, self._world.size, self._world.people
        own = world.todays(size.own_duels)
        for number in range(world.todays(size.duels)):
            # Most are among a few regulars, so that even a small table of ratings fills a page.
            pair = people.some(2, *[people.veteran] * (number < own))
            variant = "klondike" if number % 4 else world.variant()
            if number >= own and world.played[None] < 2000:
                pair = world.dice.sample(people.crowd[: PAGE + 5], 2)
            race = world.race("duel", variant, world.instant(), rated=True, hints=False)
            world.seat(race, pair, extras=partial(self._rate, race))
        own = world.todays(size.own_house)
        for number in range(world.todays(size.house)):
            host = people.veteran if number < own else people.one()
            terms = {"host": host.id, "audience": "link", "pace": "fair"}
            race = world.race("house", world.variant(), world.instant(), **terms)
            world.seat(race, [host, people.house_bot])

    def _rate(self, race, seats):
        variant = race["variant"]
        for (person, entry), (rival, _), step in ((*seats, STEP), (*seats[::-1], -STEP)):
            its = self._ratings.setdefault((person, variant), {"mean": 1500.0, "duels": 0})
            met = its.setdefault("met", {})
            change = step + (1500 - its["mean"]) / 50
            entry.update(rating=round(its["mean"]), rating_change=round(change))
            entry["provisional"] = len(met) < OPPONENTS_NEEDED
            if entry["provisional"]:
                met[rival.id] = None
            its.update(mean=its["mean"] + change, duels=its["duels"] + 1)
            row = {"race": race["id"], "player": person.id, "variant": variant, "rival": rival.id}
            row.update(at=race["created_at"], number=its["duels"], mean=change, precision=1e-6)
            self._world.add("rating_changes", row)
            self._latest[person.id] = race["id"]

    def add_present(self):
        """The runs that wait for a rival, and everybody's rating."""
        world, people = self._world, self._world.people
        for number in range(world.size.open_runs):
            opener = people.veteran if number < VETERANS_RUNS else people.one()
            variant, at = "klondike" if number < 2 * PAGE else world.variant(), world.instant()
            terms = {"state": "running", "pool": f"{variant} {'bots' if opener.bot else 'people'}"}
            terms.update(opener=opener.id, opener_rating=world.dice.randint(1300, 1700))
            terms.update(closes_at=at + RUN_WAITS_MS, due_at=at + RUN_WAITS_MS, hints=False)
            world.seat(world.race("duel", variant, at, **terms), [opener])
            self._ratings.setdefault((opener, variant), {"mean": 1500.0, "duels": 0, "met": {}})
        for (person, variant), its in self._ratings.items():
            row = {"player": person.id, "variant": variant, "bot": person.bot, "deviation": 90.0}
            row.update(rating=round(its["mean"]), opponents=" ".join(its["met"]))
            world.add("ratings", row | its | {"provisional": len(its["met"]) < OPPONENTS_NEEDED})
        for player, duel in self._latest.items():
            world.add("seekers", {"player": player, "duel": duel})
