"""Thousands enter the daily race at once, while everybody else plays on."""

import contextlib
import time
from functools import partial

import orjson

from tests.support.cases import WIN
from tests.support.services import Redis

from . import probes, stores
from .deadline import mass_timeout
from .report import line, medians, ms, percentile, section, tally, verdict
from .swarm import Refused, run, sleep_until, wait_for

PEOPLE, SECONDS = 5000, 10
GRACE, LINGER = 20, 3
"""Seconds to wait for stragglers, and to stay on after the last of them."""
DAY, MIDNIGHT_AFTER, TIME_TO_START = 86_400, 3, 12


class _Rush:
    def __init__(self, swarm):
        self._swarm, self._races = swarm, set()
        self.joins, self.visits, self.turned_away = [], [], 0

    def _race_in(self, reply):
        """Only a reply about a race that nobody has seen yet is parsed."""
        if not (race := next((one for one in self._races if one.encode() in reply), None)):
            self._races.add(race := orjson.loads(reply)["race"]["id"])
        return race

    async def arrive(self, port, token, due):
        """A join is timed from its first sending, through any retries and the change of day."""
        link, sent = await self._swarm.player(port, token=token), None
        while True:
            race = self._race_in(await link.insist("daily", variant=WIN["variant"]))
            sent = sent or time.monotonic()
            try:
                reply = await link.insist("race.join", race=race)
                break
            except Refused as refusal:
                if refusal.code != "wrong_state":
                    raise
                self.turned_away += 1
        if b'"piles"' in reply:
            self.joins.append(time.monotonic() - sent)
            self.visits.append(time.monotonic() - due)


async def _load(swarm, servers, tokens, midnight):
    rush, ports = _Rush(swarm), [one.port for one in servers]
    bystanders = {
        "mover": partial(probes.mover, port=ports[0]),
        "entrant": partial(probes.thinker, port=ports[-1], daily=True),
        "health": partial(probes.doctor, port=ports[0]),
    }
    async with probes.probing(swarm.troubles, **bystanders) as found:
        if midnight:
            await sleep_until(midnight - MIDNIGHT_AFTER)
        began, own, arrivals = time.monotonic(), time.process_time(), []
        cpu = sum(one.cpu() for one in servers)
        for number in range(PEOPLE):
            due = began + number * SECONDS / PEOPLE
            if due > time.monotonic():
                await sleep_until(due)
            token = tokens.pop() if number % 2 else None
            arrivals.append(swarm.spawn(rush.arrive, ports[number // 2 % len(ports)], token, due))
        await wait_for(lambda: all(one.done() for one in arrivals), GRACE)
        ended, own = time.monotonic(), time.process_time() - own
        cpu = sum(one.cpu() for one in servers) - cpu
        await sleep_until(ended + LINGER)
    return {
        "dealt": len(rush.joins),
        "seconds": ended - began,
        "join p99": percentile(rush.joins, 99),
        "join": percentile(rush.joins, 100),
        "visit p99": percentile(rush.visits, 99),
        "visit": percentile(rush.visits, 100),
        "unavailable": swarm.troubles.pop("unavailable", 0),
        "moves": len(found["mover"].during(began)),
        "move median": found["mover"].percentile(50, began),
        "move p99": found["mover"].percentile(99, began),
        "move": found["mover"].percentile(100, began),
        "entrant": found["entrant"].percentile(100, began),
        "health": found["health"].notes,
        "troubles": swarm.troubles,
        "midnight": midnight and midnight - began,
        "turned away": rush.turned_away,
        "cpu": cpu,
        "load": own / (ended - began),
    }


def _trial(database, count=1, across_midnight=False):
    with contextlib.ExitStack() as stack:
        store = stack.enter_context(database())
        tokens, distance = [*store.add_players(PEOPLE // 2).values()], store.round_trip()
        variables = {"REDIS_URL": stack.enter_context(Redis()).url} if count > 1 else {}
        # The other settings run at noon, so that no real midnight falls in them.
        left = TIME_TO_START + MIDNIGHT_AFTER if across_midnight else DAY / 2
        variables["BENCH_CLOCK_SHIFT"] = DAY - time.time() % DAY - left
        midnight = time.monotonic() + left if across_midnight else None
        servers = [stack.enter_context(store.server(**variables)) for _ in range(count)]
        return {"distance": distance} | run(120, _load, servers, tokens, midnight)


SETTINGS = {
    "on a distant PostgreSQL": partial(_trial, stores.distant_postgres),
    "on SQLite": partial(_trial, stores.sqlite),
    "over two servers": partial(_trial, stores.distant_postgres, count=2),
    "across midnight": partial(_trial, stores.distant_postgres, across_midnight=True),
}


def _report(one):
    if one["distance"]:
        line("A round trip to PostgreSQL", ms(one["distance"]))
    if one["midnight"]:
        line("Midnight fell after", f"{one['midnight']:.1f} s")
        line("Joins that came too late for yesterday", f"{one['turned away']:,.0f}")
    verdict(f"Dealt, after {one['seconds']:.1f} s", one["dealt"], "", least=PEOPLE)
    line("Of those, from race.join: p99", ms(one["join p99"]))
    verdict("Of those, from race.join: slowest", one["join"], " s", most=2)
    line("Of those, from connecting: p99, slowest", ms(one["visit p99"], one["visit"]))
    verdict("Answers of `unavailable`", one["unavailable"], "", most=0)
    moves = ms(one["move median"], one["move"])
    line(f"{one['moves']:,.0f} unrelated moves: median, slowest", moves)
    verdict("An unrelated move's p99", one["move p99"] * 1000, " ms", most=250)
    line("An entrant's slowest move", ms(one["entrant"]))
    line("/healthz", tally(one["health"]))
    line("Other refusals and lost links", tally(one["troubles"]))
    line("CPU", f"serving {one['cpu']:.1f} s, generator {one['load']:.0%} busy")


def rush(runs):
    """5,000 join the daily in 10 s, in four settings, and a live race of 2,000 times out."""
    for name, trial in SETTINGS.items():
        with section(f"{PEOPLE:,} join the daily in {SECONDS} s, {name}"):
            _report(medians(runs, {name: trial})[name])
    mass_timeout(runs)
