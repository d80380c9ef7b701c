"""A big live race is dealt, and then all its games time out at the same instant."""

import time
from functools import partial

from . import probes, stores
from .report import line, medians, ms, percentile, section, tally, verdict
from .swarm import TERMS, many, run, wait_for

ENTRANTS, TIME_LIMIT, GRACE = 2000, 5, 60


async def _load(swarm, port, tokens):
    host, dealt, ended = await swarm.player(port), [], []
    terms = {**TERMS, "countdown_ms": 1000, "time_limit_ms": TIME_LIMIT * 1000}
    race = (await host.get("race.create", **terms))["race"]["id"]

    def hear(push):
        if not push.startswith(b'{"type":"race"'):
            for mark, times in ((b'"kind":"dealt"', dealt), (b'"kind":"ended"', ended)):
                if mark in push:
                    times.append(time.time())

    async def enter():
        link = await swarm.player(port, token=tokens.pop())
        link.hear = hear
        await link.insist("race.join", race=race)

    await many(ENTRANTS, enter)
    async with probes.probing(swarm.troubles, mover=partial(probes.mover, port=port)) as found:
        starts = (await host.get("race.start", race=race))["race"]["starts_at"] / 1000
        began = time.monotonic() + starts - time.time()
        await wait_for(lambda: len(ended) == ENTRANTS, TIME_LIMIT + GRACE)
    return {
        "dealt": len(dealt),
        "dealing": percentile(dealt, 100) - starts,
        "ended": len(ended),
        "ending": percentile(ended, 100) - starts - TIME_LIMIT,
        "moves": len(found["mover"].during(began)),
        "median": found["mover"].percentile(50, began),
        "p99": found["mover"].percentile(99, began),
        "slowest": found["mover"].percentile(100, began),
        "troubles": swarm.troubles,
    }


def _trial():
    with stores.distant_postgres() as store:
        tokens = [*store.add_players(ENTRANTS).values()]
        with store.server() as server:
            return run(240, _load, server.port, tokens)


def mass_timeout(runs):
    with section(f"A live race of {ENTRANTS:,} is dealt and times out, on a distant PostgreSQL"):
        one = medians(runs, {"race": _trial})["race"]
        line("Dealt", f"{one['dealt']:,.0f}, the last {one['dealing']:.2f} s late")
        line("Timed out", f"{one['ended']:,.0f}, the last {one['ending']:.2f} s late")
        moves = ms(one["median"], one["slowest"])
        line(f"{one['moves']:,.0f} unrelated moves: median, slowest", moves)
        verdict("An unrelated move's p99", one["p99"] * 1000, " ms", most=250)
        line("Refusals and lost links", tally(one["troubles"]))
