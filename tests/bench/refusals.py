"""What one address's refused requests cost everybody else."""

import asyncio
import itertools
import time
from collections import Counter
from functools import partial

from . import probes, stores
from .report import line, medians, ms, section, tally, verdict
from .swarm import Refused, many, run, sleep_until
from .wire import fresh_address

PLAYERS, MOVES_A_SECOND, REFUSALS_A_SECOND = 256, 4, 39
SETTLE, SECONDS = 2, 10
SAME = 1.5
"""How far two medians may differ by chance on a machine this busy."""


async def _pester(link, race, first, codes):
    """Once a second, ask to leave, start or cancel the daily race, which nobody may."""
    kinds = itertools.cycle(["race.leave", "race.start", "race.cancel"])
    for second, kind in enumerate(kinds):
        await sleep_until(first + second)
        try:
            await link.ask(kind, race=race)
        except Refused as refusal:
            codes[refusal.code] += 1


async def _load(swarm, port):
    async def start():
        return await (await swarm.player(port)).start()

    async def phase():
        await asyncio.sleep(SETTLE)
        codes.clear()
        began, moves = time.monotonic(), sum(seat.seq for seat in seats)
        await asyncio.sleep(SECONDS)
        return (began, time.monotonic()), (sum(seat.seq for seat in seats) - moves) / SECONDS

    seats, codes = await many(PLAYERS, start), Counter()
    pests = await many(REFUSALS_A_SECOND, partial(swarm.player, port, fresh_address()))
    race = (await pests[0].get("daily", variant="klondike"))["race"]["id"]
    for seat in seats:
        swarm.spawn(seat.keep_playing, 1 / MOVES_A_SECOND)
    async with probes.probing(swarm.troubles, mover=partial(probes.mover, port=port)) as found:
        phases = {"without": await phase()}
        for number, link in enumerate(pests):
            swarm.spawn(_pester, link, race, time.monotonic() + number / len(pests), codes)
        phases["with"] = await phase()
        figures = {"refused": codes.total() / SECONDS, "codes": codes.copy()}
    for name, (span, rate) in phases.items():
        figures[name, "rate"] = rate
        figures |= {(name, rank): found["mover"].percentile(rank, *span) for rank in (50, 99)}
    return figures | {"troubles": swarm.troubles}


def _trial(database):
    with database() as store, store.server() as server:
        return run(120, _load, server.port)


def refusals(runs):
    """Others' moves with and without 39 refused race requests a second."""
    databases = {"a distant PostgreSQL": stores.distant_postgres, "SQLite": stores.sqlite}
    for name, database in databases.items():
        with section(f"Refusals among {PLAYERS} players at {MOVES_A_SECOND} moves/s, on {name}"):
            one = medians(runs, {name: partial(_trial, database)})[name]
            line("Refused", f"{one['refused']:.0f} a second: {tally(one['codes'])}")
            for phase in ("without", "with"):
                waits = (
                    f"{ms(one[phase, 50], one[phase, 99])}, at {one[phase, 'rate']:,.0f} moves/s"
                )
                line(f"A move {phase} them: median, p99", waits)
            verdict(
                "The median with against without", one["with", 50] / one["without", 50], most=SAME
            )
            line("Other refusals and lost links", tally(one["troubles"]))
