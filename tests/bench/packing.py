"""What packing a backlog of games costs somebody who is playing."""

import asyncio
from functools import partial

from . import probes, stores
from .report import Failed, line, medians, ms, section, verdict
from .storage import fill
from .swarm import run

BACKLOG, SECONDS = 6000, 25
RANKS = 50, 90, 99, 100
SAME = 1.5
"""How far two medians may differ by chance."""


async def _play(swarm, port):
    async with probes.probing(swarm.troubles, mover=partial(probes.mover, port=port)) as found:
        await asyncio.sleep(SECONDS)
    return found["mover"]


def _trial(database):
    figures = {}
    with database() as store:
        fill(store, "klondike", BACKLOG)
        if store.url.startswith("postgres"):  # Or it would do these during the first trial.
            store.execute("VACUUM ANALYZE")
            store.execute("CHECKPOINT")
        for pack in ("off", "on"):
            with store.server(KIBITZ_PACK=pack) as server:
                waits = run(120, _play, server.port)
                figures |= {(pack, rank): waits.percentile(rank) for rank in RANKS}
                figures["packed"] = server.metric("games_packed_total")
    if figures["packed"] >= BACKLOG:
        raise Failed("the backlog ran out before the end")
    return figures


def packing(runs):
    """A player's moves while a backlog of games is packed, and while it is left."""
    for name, database in {"SQLite": stores.sqlite, "PostgreSQL": stores.postgres}.items():
        with section(f"A lone player beside {BACKLOG:,} games that are due, on {name}"):
            one = medians(runs, {name: partial(_trial, database)})[name]
            for pack in ("off", "on"):
                waits = ms(*(one[pack, rank] for rank in RANKS))
                line(f"Packing {pack}: median, p90, p99, longest", waits)
            line("Packed", f"{one['packed']:,.0f} games in about {SECONDS} s")
            verdict("The median with against without", one["on", 50] / one["off", 50], most=SAME)
