"""What the server's searches cost the people who didn't ask for them, with the default settings."""

import asyncio
import random
import time
from functools import partial
from itertools import cycle

import aiohttp
import orjson

from kibitz_games.catalogue import EXPERTS
from tests.support.cases import cases

from . import advised, probes, servers
from .probes import Waits
from .report import line, medians, ms, number, section, tally, verdict
from .servers import OURS
from .swarm import Seat, many, run, sleep_until
from .wire import fresh_address

SPIDER_BOTS, SETTLE, SECONDS = 20, 8, 15
"""The bots' first seconds, in which their buckets are still full, are measured apart."""
HARD_REVIEWS, EASY_REVIEWS = 12, 5
ASKERS, ASKING_GAP, ASKING_SECONDS = 200, 5, 40
CROWD, UP_SECONDS = 100, 600


def _side_by_side(runs, seconds, load, *arguments):
    def trial(release):
        with release() as server:
            return run(seconds, load, server.port, *arguments)

    releases = servers.with_defaults()
    return medians(runs, {name: partial(trial, one) for name, one in releases.items()})


class Table(Seat):
    """A seat that follows its game's events, for what is legal."""

    @classmethod
    async def dealt(cls, link, variant, **terms):
        game = (await link.get("start", variant=variant, **terms))["game"]
        table = cls(link, game)
        table.legal, link.hear = game["legal"], table._hear
        return table

    def _hear(self, body):
        if b'"type":"event"' in body:
            self.legal = orjson.loads(body)["legal"]

    async def undo(self):
        await self.link.insist("undo", game=self.game, seq=self.seq)
        self.seq += 1


async def _spider_bot(link, variant, dice, done):
    """It deals the whole stock, since only then does the server search for a dead end."""
    while True:
        table, standing = await Table.dealt(link, variant), 0
        for _ in range(5):
            await table.move("draw")
        for _ in range(400):
            if table.legal and not (standing and dice.random() < 0.4):
                await table.move(dice.choice(table.legal))
                standing += 1
            elif standing:
                await table.undo()
                standing -= 1
            else:
                break
            done.append(time.monotonic())
        await link.insist("resign", game=table.game)


async def _beside_spider_bots(swarm, port):
    address, done, dice = fresh_address(), [], random.Random(1)
    variants = cycle(one for one in EXPERTS if one.startswith("spider"))
    async with probes.probing(swarm.troubles, mover=partial(probes.mover, port=port)) as found:
        marks = [time.monotonic()]
        await asyncio.sleep(SECONDS)
        for link in await many(SPIDER_BOTS, partial(swarm.player, port, address)):
            swarm.spawn(_spider_bot, link, next(variants), dice, done)
        for seconds in (SETTLE, SECONDS, 0):
            marks.append(time.monotonic())
            await asyncio.sleep(seconds)
    figures = {"rate": sum(marks[2] <= at < marks[3] for at in done) / SECONDS}
    for name, *span in zip(("quiet", "burst", "steady"), marks, marks[1:], strict=False):
        figures |= {(name, rank): found["mover"].percentile(rank, *span) for rank in (50, 99)}
    return figures


def spiders(runs):
    """A bystander's moves, beside twenty bots that wander in Spider from one address."""
    with section(f"A bystander's wait, beside {SPIDER_BOTS} Spider bots: median, p99"):
        found = _side_by_side(runs, 120, _beside_spider_bots)
        for name, one in found.items():
            line(f"{name}: quiet", ms(one["quiet", 50], one["quiet", 99]))
            line(f"{name}: in the bots' first {SETTLE} s", ms(one["burst", 50], one["burst", 99]))
            waits = ms(one["steady", 50], one["steady", 99])
            line(f"{name}: from then on", f"{waits}; they make {one['rate']:,.0f} actions/s")
        ours = found[OURS]
        verdict("The median against the quiet one", ours["steady", 50] / ours["quiet", 50], most=2)


async def _resigned(swarm, port, case):
    link = await swarm.player(port)
    terms = {"variant": case["variant"], "deal": case["deal"], "moves": " ".join(case["moves"])}
    game = (await link.get("start", **terms))["game"]["id"]
    await link.insist("resign", game=game)
    return game


async def _review_time(port, game):
    """Ask from a new address until the first answer, as often as the server says."""
    began, link = time.monotonic(), aiohttp.TCPConnector(local_addr=(fresh_address(), 0))
    async with aiohttp.ClientSession(connector=link) as visitor:
        while True:
            async with visitor.get(f"http://127.0.0.1:{port}/api/games/{game}/review") as answer:
                if answer.status == 200:
                    return time.monotonic() - began
                await asyncio.sleep(float(answer.headers["Retry-After"]))


async def _reviews_behind(swarm, port, hard, easy):
    hard, easy = [[await _resigned(swarm, port, one) for one in some] for some in (hard, easy)]
    queued = asyncio.gather(*(_review_time(port, game) for game in hard))
    waits = []
    for game in easy:
        await asyncio.sleep(1)
        waits.append(await _review_time(port, game))
    return {"easy": max(waits), "hard": max(await queued)}


def reviews(runs):
    """Easy reviews, asked for while many hard ones are queued from other addresses."""
    hard = [one for variant in ("lockout", "spider") for one in advised.lost(variant, HARD_REVIEWS)]
    with section(f"Reviews behind {len(hard)} of lost Lockout and Spider games: the slowest"):
        found = _side_by_side(
            runs, 900, _reviews_behind, hard, cases("klondike-reviews")[:EASY_REVIEWS]
        )
        for name, one in found.items():
            line(name, f"easy {number(one['easy'])} s, hard {number(one['hard'])} s")
        verdict("An easy review", found[OURS]["easy"], " s", most=5)


async def _ask_for_hints(link, waits, dice, strays, spread):
    """After each hint they play it, or one of the `strays` plays three moves of their own."""
    await asyncio.sleep(dice.uniform(0, spread))
    while True:
        table = await Table.dealt(link, "freecell")
        while table.legal:
            due = time.monotonic() + ASKING_GAP
            async with waits.timing(0):
                hint = (await link.get("hint", game=table.game))["move"]
            if not hint:
                break
            for _ in range(3 if strays else 1):
                if table.legal:
                    await table.move(dice.choice(table.legal) if strays else hint)
            await sleep_until(due)
        await link.ask("resign", game=table.game)
        await sleep_until(due)


async def _crowd_asks(swarm, port, strays, spread):
    waits, dice = Waits(), random.Random(1)
    for link in await many(ASKERS, partial(swarm.player, port)):
        swarm.spawn(_ask_for_hints, link, waits, dice, strays, spread)
    await asyncio.sleep(ASKING_SECONDS)
    await swarm.close()
    figures = {rank: waits.percentile(rank) for rank in (50, 95, 100)}
    return figures | {"hints": len(waits.during()), "troubles": swarm.troubles}


def hinting(runs):
    """200 FreeCell players who each ask for a hint every 5 s, from their first move."""
    for who, *load in (
        ("follow it", False, ASKING_GAP),
        ("play three random moves instead", True, ASKING_GAP),
        ("follow it, all at the same instant", False, 0),
    ):
        with section(f"{ASKERS} FreeCell players ask for a hint, and {who}: median, p95, slowest"):
            found = _side_by_side(runs, 180, _crowd_asks, *load)
            for name, one in found.items():
                waits = ms(one[50], one[95], one[100])
                line(name, f"{waits}, of {one['hints']:,.0f}; troubles: {tally(one['troubles'])}")
            verdict("The p95", found[OURS][95], " s", most=1)


async def _press_play(link, variant):
    began = time.monotonic()
    await link.insist("start", variant=variant, winnable=True)
    return time.monotonic() - began


async def _crowds_press_play(swarm, port):
    await asyncio.sleep(UP_SECONDS)
    slowest = {}
    for variant in EXPERTS:
        links = await many(CROWD, partial(swarm.player, port))
        slowest[variant] = max(await asyncio.gather(*(_press_play(one, variant) for one in links)))
    return slowest


def dealing(_runs):
    """100 people ask for a winnable deal at once, in each variant in turn, after ten minutes."""
    with section(f"The slowest of {CROWD} winnable deals, on a server {UP_SECONDS} s old"):
        found = _side_by_side(1, UP_SECONDS + 900, _crowds_press_play)
        for name, one in found.items():
            line(name, "; ".join(f"{variant} {number(wait)} s" for variant, wait in one.items()))
        verdict("The slowest of all", max(found[OURS].values()), " s", most=5)
