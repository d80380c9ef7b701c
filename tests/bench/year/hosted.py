"""Live races and tournaments."""

import orjson

from kibitz_server.clock import DAY_MS
from kibitz_server.ids import digest

from .sizes import PAGE

ENTRANTS, MEMBERS = 5, 12
"""Every contest has as many, so that any two take as long to read."""


def add_day(world):
    size, people, dice = world.size, world.people, world.dice
    own = world.todays(size.own_live)
    for number in range(world.todays(size.live)):
        everybody = people.some(ENTRANTS + 1, *[people.veteran] * (number < own))
        if dice.random() < 0.6:
            dice.shuffle(everybody)
        terms = _hosted_by(world, everybody[0], dice.choice(("Friday night", "Office race")))
        terms["audience"] = "public" if dice.random() < 0.8 else "link"
        if dice.random() < 0.1:
            terms.update(state="cancelled", reason="host")
        race = world.race("live", world.variant(), world.instant(), countdown_ms=10_000, **terms)
        world.seat(race, everybody[:ENTRANTS], absent=everybody[ENTRANTS:])
    own = world.todays(size.own_tournaments)
    for number in range(world.todays(size.tournaments)):
        members = people.some(MEMBERS, *[people.veteran] * (number < own))
        if dice.random() < 0.8:
            dice.shuffle(members)
        _tournament(world, members, size.rounds, state="finished")


def add_present(world):
    """A page of tournaments that anybody may join."""
    for host in world.people.crowd[:PAGE]:
        _tournament(world, [host], 0, state="open", due_at=world.now + 30 * DAY_MS)


def _hosted_by(world, host, title):
    key = digest(str(world.dice.random()))
    return {"host": host.id, "titled_by": host.id, "title": title, "key": key}


def _tournament(world, members, rounds, **terms):
    at, scores = world.instant(), {one: [] for one in members}
    row = _hosted_by(world, members[0], "Weekly cup") | terms | {"id": world.new_id(at)}
    for number in range(1, rounds + 1):
        its = {"tournament": row["id"], "round": number, "host": row["host"], "hints": False}
        race = world.race("live", world.variant(), at + number, countdown_ms=10_000, **its)
        for person, entry in world.seat(race, members):
            scores[person].append(MEMBERS + 1 - entry["rank"])
    row.update(audience="public", rev=2, members=len(members), rounds=rounds, created_at=at)
    world.add("tournaments", row)
    for joined, (person, theirs) in enumerate(scores.items(), 1):
        member = {"tournament": row["id"], "player": person.id, "status": "in", "joined": joined}
        member.update(rev=2, points=sum(theirs), scores=orjson.dumps(theirs).decode())
        world.add("members", member)
