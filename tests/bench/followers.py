"""A player deals and moves among 10,000 connected strangers, who then all follow them."""

import asyncio
from functools import partial

from . import probes, stores
from .report import line, medians, ms, section, verdict
from .swarm import many, run

FOLLOWERS, SECONDS = 10_000, 20


async def _star(swarm, waits, port, token, timed):
    """A game every second and a half, with five moves in it. `timed` is `deals` or `moves`."""
    link, untimed = await swarm.player(port, token=token), probes.Waits()
    deals, moves = (waits, untimed) if timed == "deals" else (untimed, waits)
    while True:
        async with deals.timing(0.05):
            seat = await link.start()
        for _ in range(5):
            async with moves.timing(0.1):
                await seat.move()
        await link.insist("resign", game=seat.game)
        await asyncio.sleep(1)


async def _waits(swarm, server, token):
    found = {}
    for timed in ("deals", "moves"):
        star = partial(_star, port=server.port, token=token, timed=timed)
        async with probes.probing(swarm.troubles, star=star) as waits:
            await asyncio.sleep(SECONDS)
        found |= {(timed, rank): waits["star"].percentile(rank) for rank in (50, 95, 100)}
    return found


async def _measure(swarm, server):
    star, told = await (await swarm.visitor(server.port)).get("hello"), set()

    async def follow():
        link = crowd.pop()
        await link.insist("follow", player=star["player"]["id"])
        await link.insist("following.watch")
        link.hear = lambda push: push.startswith(b'{"type":"playing"') and told.add(link)

    crowd = await many(FOLLOWERS, partial(swarm.player, server.port))
    before = await _waits(swarm, server, star["token"])
    await many(FOLLOWERS, follow)
    followed = await _waits(swarm, server, star["token"])
    both = {("before", *key): one for key, one in before.items()}
    return both | {("followed", *key): one for key, one in followed.items()} | {"told": len(told)}


def _trial():
    with stores.sqlite() as store, store.server() as server:
        return run(300, _measure, server)


def followers(runs):
    """A player's waits, before and after 10,000 people follow them."""
    with section(f"A player with {FOLLOWERS:,} followers"):
        (one,) = medians(runs, {"sqlite": _trial}).values()
        verdict("Followers told", one["told"], "", least=FOLLOWERS)
        for timed in ("deals", "moves"):
            for when in ("before", "followed"):
                waits = ms(*(one[when, timed, rank] for rank in (50, 95, 100)))
                line(f"Median, p95 and slowest {timed}, {when}", waits)
