"""How long the garbage collector stops a full server."""

import asyncio
import math
import random
import time
from collections import Counter
from functools import partial
from pathlib import Path

from . import probes, stores
from .report import line, medians, ms, section, tally, verdict
from .swarm import Refused, many, run, sleep_until

CONNECTIONS, GAMES, SECONDS = 5000, 2000, 60
MOVES_A_SECOND, VISITS_A_SECOND = 400, 50


async def _churn(crowd, arrive):
    """The spectator who has stayed longest leaves, and another comes."""
    due = time.monotonic()
    while True:
        await sleep_until(due := due + 1 / VISITS_A_SECOND)
        crowd.pop(0).close()
        crowd.append(await arrive())


async def _blunder(seat, refused):
    """Repeat an illegal move as soon as it is refused, whatever the reason."""
    while True:
        try:
            await seat.link.ask("move", game=seat.game, seq=seat.seq, move="t1-t2x9")
        except Refused as refusal:
            refused[refusal.code] += 1


async def _load(swarm, server, record):
    async def start():
        return await (await swarm.player(server.port)).start()

    async def arrive():
        link = await swarm.visitor(server.port)
        await link.insist("watch", game=random.choice(seats).game)
        return link

    refused, pinger = Counter(), partial(probes.pinger, port=server.port)
    async with probes.probing(swarm.troubles, pinger=pinger) as found:
        serving = time.monotonic()
        seats = await many(GAMES, start, 20)
        crowd = await many(CONNECTIONS - GAMES, arrive, 20)
        swarm.spawn(_blunder, seats[0], refused)
        swarm.spawn(_churn, crowd, arrive)
        for seat in seats[1:]:
            swarm.spawn(seat.keep_playing, GAMES / MOVES_A_SECOND)
        held, cpu = time.monotonic(), server.cpu()
        await asyncio.sleep(SECONDS)
        figures = {"cpu": (server.cpu() - cpu) / SECONDS, "memory": server.memory()}
    collections = [[*map(float, row.split())] for row in record.read_text().splitlines()]
    for name, (since, until) in {"built": (serving, held), "held": (held, math.inf)}.items():
        inside = [one for one in collections if since <= one[0] < until]
        figures[name, "count"] = len(inside)
        figures[name, "pause"] = max((one[1] for one in inside), default=0)
        figures[name, "cpu"] = max((one[2] for one in inside), default=0)
        figures[name, "ping"] = found["pinger"].percentile(100, since, until)
    moves = sum(seat.seq - 1 for seat in seats)
    return figures | {"moves": moves, "refused": refused, "troubles": swarm.troubles}


def _trial():
    with stores.sqlite() as store:
        record = Path(store.folder, "pauses")
        with store.server(BENCH_PAUSES=record) as server:
            return run(SECONDS + 120, _load, server, record)


def pauses(runs):
    """The collector's longest pause with 5,000 connections, 2,000 games and a blunderer."""
    with section(f"{CONNECTIONS:,} connections and {GAMES:,} games, held for {SECONDS} s"):
        one = medians(runs, {"full": _trial})["full"]
        load = f"{one['moves'] / SECONDS:.0f} moves/s, {one['cpu']:.0%} of a core"
        line("The load", f"{load}, {one['memory'] / 2**20:.0f} MiB resident")
        line("The illegal move's refusals", tally(one["refused"]))
        for name, when in {"built": "Building up", "held": "Held"}.items():
            longest = f"the longest {ms(one[name, 'pause'])}, or {ms(one[name, 'cpu'])} of CPU"
            line(f"{when}: collections", f"{one[name, 'count']:,.0f}, {longest}")
            line(f"{when}: the longest ping", ms(one[name, "ping"]))
        longest = max(one["built", "pause"], one["held", "pause"])
        verdict("The longest pause", longest * 1000, " ms", most=50)
        line("Other refusals and lost links", tally(one["troubles"]))
