"""A big tournament ends, and every member is told, while somebody else plays on."""

import asyncio
import time
from functools import partial

from . import probes, stores
from .report import line, medians, ms, section, verdict
from .swarm import many, run, wait_for

MEMBERS = 2000


async def _end(swarm, server):
    host, told = await swarm.player(server.port), []
    cup = (await host.get("tournament.create", title="Cup"))["tournament"]["id"]

    async def join():
        link = await swarm.player(server.port)
        await link.insist("tournament.join", tournament=cup, top=0)
        await link.insist("tournament.unwatch", tournament=cup)
        await link.insist("notices.watch")
        link.hear = lambda push: (
            push.startswith(b'{"type":"notice"') and told.append(time.monotonic())
        )

    await many(MEMBERS, join)
    mover = partial(probes.mover, port=server.port)
    async with probes.probing(swarm.troubles, mover=mover) as found:
        await asyncio.sleep(2)
        began = time.monotonic()
        await host.insist("tournament.end", tournament=cup)
        answered = time.monotonic()
        await wait_for(lambda: len(told) >= MEMBERS, 20)
        ended = time.monotonic()
    return {
        "told": len(told),
        "request": answered - began,
        "last": max(told, default=ended) - began,
        "before": found["mover"].percentile(100, 0, began),
        "during": found["mover"].percentile(100, began, ended),
    }


def _trial(database):
    with database() as store, store.server() as server:
        return run(120, _end, server)


def notices(runs):
    """A tournament of 2,000 ends, and each member gets a notice."""
    for database in (stores.sqlite, stores.postgres):
        with section(f"A tournament of {MEMBERS:,} ends: {database.__name__}"):
            (one,) = medians(runs, {database: partial(_trial, database)}).values()
            verdict("Notices pushed", one["told"], "", least=MEMBERS)
            line("The host's wait, and the last member's", ms(one["request"], one["last"]))
            line("The slowest other move before, and meanwhile", ms(one["before"], one["during"]))
