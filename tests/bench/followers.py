"""A player deals and moves, alone and then while 10,000 followers watch their channel."""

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
        found |= {(timed, rank): waits["star"].percentile(rank) for rank in (50, 100)}
    return found


async def _measure(swarm, server):
    star, told = await (await swarm.visitor(server.port)).get("hello"), set()

    async def follow():
        link = await swarm.player(server.port)
        await link.insist("follow", player=star["player"]["id"])
        await link.insist("following.watch")
        link.hear = lambda push: push.startswith(b'{"type":"playing"') and told.add(link)

    alone = await _waits(swarm, server, star["token"])
    await many(FOLLOWERS, follow)
    followed = await _waits(swarm, server, star["token"])
    both = {("alone", *key): one for key, one in alone.items()}
    return both | {("followed", *key): one for key, one in followed.items()} | {"told": len(told)}


def _trial():
    with stores.sqlite() as store, store.server() as server:
        return run(300, _measure, server)


def followers(runs):
    """A player's waits, alone and with 10,000 followers who are told of each game."""
    with section(f"A player with {FOLLOWERS:,} followers"):
        (one,) = medians(runs, {"sqlite": _trial}).values()
        verdict("Followers told", one["told"], "", least=FOLLOWERS)
        for timed in ("deals", "moves"):
            for when in ("alone", "followed"):
                waits = ms(one[when, timed, 50], one[when, timed, 100])
                line(f"The median and slowest of their {timed}, {when}", waits)
