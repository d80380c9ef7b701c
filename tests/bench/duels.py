"""Seeking: in a crowd, among many open runs, and beside somebody who abandons theirs."""

import asyncio
import contextlib
import random
import secrets
import time
from collections import Counter
from functools import partial
from statistics import median

import orjson

from kibitz_server.settings import Settings
from kibitz_server.store import schema
from tests.support.cases import WIN
from tests.support.services import Redis

from . import probes, stores
from .report import line, medians, ms, percentile, section, tally, verdict
from .swarm import many, run, wait_for

CROWD, FULL_RESERVE = 1000, [WIN] * Settings().crowd_reserve
POOLS, SEEKS = (100, 100_000), 60
ABANDONING_SECONDS = 30


class Seeker:
    def __init__(self, link):
        self.link, link.hear = link, self._hear
        self.duels, self.found_at, self.dealt_at = [], None, None
        self._found = asyncio.Event()

    def _hear(self, push):
        if push.startswith(b'{"type":"duel"'):
            self.duels.append(orjson.loads(push)["race"])
            self.found_at = time.monotonic()
            self._found.set()
        elif b'"kind":"dealt"' in push:
            self.dealt_at = time.time()

    async def seek(self, wait_ms):
        """The seconds until the duel comes."""
        began = time.monotonic()
        self._found.clear()
        await self.link.insist("duel.seek", variant=WIN["variant"], wait_ms=wait_ms)
        await self._found.wait()
        return self.found_at - began

    async def abandon(self):
        """Make one move, so that the run is offered, and resign."""
        game = (await self.link.get("race.join", race=self.duels[-1]["id"]))["game"]["id"]
        await self.link.insist("move", game=game, seq=1, move="draw")
        await self.link.insist("resign", game=game)


async def _crowd(swarm, servers, wait_ms):
    ports = [one.port for one in servers]
    links = [await many(CROWD // len(ports), partial(swarm.player, port)) for port in ports]
    seekers = [Seeker(link) for together in zip(*links, strict=True) for link in together]
    async with probes.probing(swarm.troubles, mover=partial(probes.mover, port=ports[0])) as found:
        began = time.monotonic()
        waits = await asyncio.gather(*(one.seek(wait_ms) for one in seekers))
        paired = [one for one in seekers if one.duels[0]["state"] == "countdown"]
        await wait_for(lambda: all(one.dealt_at for one in paired), 20)
        ended = time.monotonic()
        await asyncio.sleep(2)  # A second duel for anybody would come by now.
    seats = Counter(race["id"] for one in seekers for race in one.duels)
    late = [(one.dealt_at or time.time()) - one.duels[0]["starts_at"] / 1000 for one in paired]
    return {
        "one each": sum(len(one.duels) == 1 and seats[one.duels[0]["id"]] <= 2 for one in seekers),
        "duels": len(seats),
        "median": median(waits),
        "slowest": max(waits),
        "late": max(late),
        "moves": len(found["mover"].during(began, ended)),
        "move p99": found["mover"].percentile(99, began, ended),
        "troubles": swarm.troubles,
    }


def _crowd_trial(wait_ms):
    with contextlib.ExitStack() as stack:
        store, redis = stack.enter_context(stores.postgres()), stack.enter_context(Redis())
        start = partial(store.server, deals=FULL_RESERVE, REDIS_URL=redis.url)
        return run(120, _crowd, [stack.enter_context(start()) for _ in range(2)], wait_ms)


def _open_runs(store, count):
    """Runs whose games have ended, with ratings spread about 1500."""
    dice, openers, now = random.Random(1), list(store.add_players(1000)), int(time.time() * 1000)
    week = now + 7 * 86_400_000
    race = {"kind": "duel", "variant": WIN["variant"], "state": "running", "rev": 3, "salt": ""}
    race |= {"audience": "public", "custom": False, "undo": True, "boards": "sealed"}
    race |= {"time_limit_ms": 600_000, "closes_at": week, "due_at": week, "deal": WIN["deal"]}
    race |= {"entrants": 1, "playing": 0, "pool": f"{WIN['variant']} people", "starts_at": now}
    entry = {"status": "in", "joined": 2, "rev": 3, "undos": 0, "home": 0, "moves": 1}
    entry |= {"outcome": "resigned", "elapsed_ms": 1000}
    races, entries = [], []
    for number in range(count):
        one, opener, rating = secrets.token_hex(12), dice.choice(openers), dice.gauss(1500, 200)
        own = {"id": one, "opener": opener, "opener_rating": round(rating)}
        races.append(race | own | {"created_at": now - number})
        entries.append(entry | {"race": one, "player": opener})
    store.insert(schema.races, races)
    store.insert(schema.entries, entries)


async def _take_runs(swarm, server):
    seekers = [Seeker(link) for link in await many(SEEKS + 5, partial(swarm.player, server.port))]
    for _ in range(5):  # The first seeks prepare their statements.
        await seekers.pop().seek(0)
    began, waits = server.cpu(), []
    for one in seekers:
        waits.append(await one.seek(0))
        assert one.duels[0]["entrants"] == 2
        one.link.close()
    return {"cpu": (server.cpu() - began) / SEEKS, "wait": median(waits)}


def _pool_trial(database, count):
    with database() as store:
        _open_runs(store, count)
        with store.server() as server:
            return run(120, _take_runs, server)


async def _abandon(swarm, server):
    link = await swarm.visitor(server.port)
    player, greedy = (await link.get("hello"))["player"]["id"], Seeker(link)

    async def keep_abandoning():
        while True:
            await greedy.seek(0)
            await greedy.abandon()

    task, waits = swarm.spawn(keep_abandoning), []
    for _ in range(10):
        await asyncio.sleep(ABANDONING_SECONDS / 10)
        # A bot can't take those runs, so each newcomer that has no run to take needs a deal.
        newcomer = Seeker(await swarm.player(server.port, bot=True))
        waits.append(await newcomer.seek(0))
    task.cancel()
    offered = orjson.loads(server.get(f"/api/players/{player}/runs"))["runs"]
    return {"opened": len(greedy.duels), "offered": len(offered), "wait": percentile(waits, 100)}


def _abandoning_trial():
    proving = dict.fromkeys(["KIBITZ_RESERVE", "KIBITZ_CROWD_RESERVE"])
    with stores.sqlite() as store, store.server(**proving) as server:
        return run(120, _abandon, server)


def duels(runs):
    """1,000 seek at once over two servers; a seek among 100,000 open runs; abandoned runs."""
    for wait_ms in (5000, 0):
        with section(f"{CROWD:,} seek at once, over two servers, with `wait_ms` {wait_ms}"):
            (one,) = medians(runs, {wait_ms: partial(_crowd_trial, wait_ms)}).values()
            verdict(
                f"Have exactly one of {one['duels']:.0f} duels", one["one each"], "", least=CROWD
            )
            line("From the seek to the duel: median", ms(one["median"]))
            verdict("From the seek to the duel: slowest", one["slowest"], " s", most=3)
            line("The last deal is late by", ms(one["late"]))
            verdict(
                f"p99 of {one['moves']:.0f} other moves", one["move p99"] * 1000, " ms", most=100
            )
            line("Refusals and lost links", tally(one["troubles"]))
    for database in (stores.sqlite, stores.postgres):
        with section(f"A seek among {POOLS[0]} open runs, and {POOLS[1]:,}: {database.__name__}"):
            trials = {count: partial(_pool_trial, database, count) for count in POOLS}
            few, lots = medians(runs, trials).values()
            line("The server's CPU", ms(few["cpu"], lots["cpu"]))
            line("From the seek to the duel", ms(few["wait"], lots["wait"]))
            verdict(
                "The wait among many against that among few", lots["wait"] / few["wait"], most=1.5
            )
    with section(f"One player opens and abandons runs for {ABANDONING_SECONDS} s, from a start"):
        (one,) = medians(runs, {"abandoning": _abandoning_trial}).values()
        most = Settings().max_open_runs
        verdict(f"Offered, of {one['opened']:.0f} opened", one["offered"], "", most=most)
        verdict("A newcomer's longest wait for a duel", one["wait"], " s", most=1)
