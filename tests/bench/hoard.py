"""One player makes games as long as they can be, on a server that has little memory."""

import asyncio
import contextlib
import time
from collections import Counter
from functools import partial

from . import stores
from .report import line, medians, section, tally, verdict
from .swarm import Refused, run
from .wire import fresh_address

CAP = 256 * 2**20
"""On the data segment. A cap on address space would count what threads reserve and never use."""
HOARDS, LONGEST, STALLED = (60, 500), 300, 20
LONG_GAMES, SHORT, LONG = 20, 100, 5000


async def _seats(swarm, port, count):
    """One player's games, each on a connection of its own, or as many as the server allows."""
    address, seats = fresh_address(), []
    token = (await (await swarm.visitor(port, address)).get("hello"))["token"]

    async def sit():
        seats.append(await (await swarm.player(port, address, token=token)).start())

    for _ in range(count):
        await swarm.spawn(sit)
    return seats


async def _draw(seat, until=float("inf")):
    while seat.seq < until:
        await seat.link.ask("move", game=seat.game, seq=seat.seq, move="draw")
        seat.seq += 1


async def _newcomer_plays(swarm, port):
    with contextlib.suppress(Refused, OSError):
        async with asyncio.timeout(10):
            await _draw(await (await swarm.player(port)).start(), until=10)
            return True
    return False


async def _hoard(swarm, server, count):
    seats = await _seats(swarm, server.port, count)
    drawing = [swarm.spawn(_draw, seat) for seat in seats]
    began = moved = time.monotonic()
    events = peak = 0
    while not all(one.done() for one in drawing):
        await asyncio.sleep(0.1)
        now, before, events = time.monotonic(), events, sum(seat.seq for seat in seats)
        peak, moved = max(peak, server.peak_memory()), now if events > before else moved
        if now > min(began + LONGEST, moved + STALLED):
            break
    troubles = swarm.troubles.copy()
    played = await _newcomer_plays(swarm, server.port)
    return {
        "games": len(seats),
        "events": events,
        "seconds": moved - began,
        "peak": max(peak, server.peak_memory()),
        "troubles": troubles,
        "played": played,
    }


def _capped(count):
    capped = {"under": ["prlimit", f"--data={CAP}", "--core=0"], "KIBITZ_RATE_LIMITS": "off"}
    with stores.sqlite() as store, store.server(**capped) as server:
        found = run(LONGEST + 90, _hoard, server, count)
        status = server.status()
    ends = Counter([] if status is None else [f"exit status {status}"])
    return found | {"deaths": ends.total(), "ends": ends}


async def _lengthen(swarm, server):
    seats, resident = await _seats(swarm, server.port, LONG_GAMES), []
    for until in (SHORT, LONG):
        await asyncio.gather(*(_draw(seat, until) for seat in seats))
        resident.append(server.memory())
    return {"each": (resident[1] - resident[0]) / (LONG_GAMES * (LONG - SHORT))}


def _uncapped():
    with stores.sqlite() as store, store.server(KIBITZ_RATE_LIMITS="off") as server:
        return run(LONGEST, _lengthen, server)


def hoard(runs):
    """One player draws for ever in 60 games, and in 500, on a server capped at 256 MiB."""
    for count in HOARDS:
        with section(
            f"One player only draws in {count} games, with {CAP >> 20} MiB for the server"
        ):
            one = medians(runs, {count: partial(_capped, count)})[count]
            stored = f"{one['events']:,.0f} events in {one['games']:.0f} games"
            line("Stored", f"{stored}, in {one['seconds']:.0f} s")
            line("Peak resident memory", f"{one['peak'] / 2**20:.0f} MiB")
            line("Refusals and lost links", tally(one["troubles"]))
            line("The server's exits", tally(one["ends"]))
            verdict("Servers that died", one["deaths"], "", most=0)
            verdict("Newcomers who could start and play", one["played"], "", least=1)
    with section(f"{LONG_GAMES} games grow from {SHORT} events to {LONG:,}"):
        each = medians(runs, {"games": _uncapped})["games"]["each"]
        verdict("Resident memory for each event", each, " B", most=250)
