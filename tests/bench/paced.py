"""People who move at a person's pace, on a server with the default settings."""

import asyncio
import contextlib
import random
import time
from functools import partial
from itertools import cycle

from . import games, servers
from .probes import Waits
from .report import line, medians, ms, section, tally, verdict
from .servers import OURS, THEIRS
from .swarm import Seat, many, run

PLAYERS, GAP, DEALS_OF_A_VARIANT = 400, 0.5, 20
LONE_GAP = 0.05
"""A lone player moves faster, for enough samples, but still finds the server idle each time."""
WARM_UP, SECONDS = 5, 20
STEADY_AFTER, STEADY_SECONDS = 100, 60
"""A game is packed a minute or more after its end, so only a long run has all of its cost."""
LONGEST_P99, STEP, MOST_PLAYERS = 0.05, 200, 6000


def scripts():
    return games.proved_wins(DEALS_OF_A_VARIANT)


async def _deal(link, case, played=0):
    moves = {"moves": " ".join(case["moves"][:played])} if played else {}
    started = await link.get("start", variant=case["variant"], deal=case["deal"], **moves)
    return Seat(link, started["game"]), case["moves"][played:]


async def _play(seat, moves, cases, waits, gap):
    """Win game after game, at uneven intervals whose mean is `gap`."""
    await asyncio.sleep(random.uniform(0, gap))
    while True:
        for move in moves:
            async with waits.timing(gap * random.uniform(0.5, 1.5)):
                await seat.move(move)
        seat, moves = await _deal(seat.link, next(cases))


async def gather_players(swarm, port, count, gap=GAP):
    """Set people playing, each from an address of their own, and give their waits for moves.

    Each begins at a random point of a game, so that they don't all deal and win together.
    """
    cases, waits = cycle(scripts()), Waits()
    dice = random.Random(1)

    async def arrive():
        case = next(cases)
        return await _deal(await swarm.player(port), case, dice.randrange(len(case["moves"])))

    for seat, moves in await many(count, arrive, at_once=10):
        swarm.spawn(_play, seat, moves, cases, waits, gap)
    return waits


async def _measure(swarm, server, count, gap, warm_up, seconds):
    waits = await gather_players(swarm, server.port, count, gap)
    await asyncio.sleep(warm_up)
    cpu, began = server.cpu(), time.monotonic()
    await asyncio.sleep(seconds)
    cpu, span = server.cpu() - cpu, (began, time.monotonic())
    await swarm.close()  # A wait that hasn't ended counts for as long as it has lasted.
    moves = len(waits.during(*span))
    figures = {"cpu": cpu / moves, "busy": cpu / seconds, "rate": moves / seconds}
    figures |= {rank: waits.percentile(rank, *span) for rank in (50, 99)}
    return figures | {"troubles": swarm.troubles}


def trial(server, count, gap=GAP, warm_up=WARM_UP, seconds=SECONDS):
    return run(300 + warm_up + seconds, _measure, server, count, gap, warm_up, seconds)


def _report(name, one):
    figures = f"{one['rate']:,.0f} moves/s, {one['cpu'] * 1e6:,.0f} µs of CPU each"
    waits = f"median and p99 {ms(one[50], one[99])}"
    line(name, f"{figures}, {one['busy']:.0%} of a core; {waits}")
    if one["troubles"]:
        line("Refusals and lost links", tally(one["troubles"]))


def _side_by_side(runs, trials):
    found = medians(runs, trials)
    for name, one in found.items():
        _report(name, one)
    return found[OURS], found.get(THEIRS)


def _just_started(release):
    with release() as server:
        return trial(server, PLAYERS)


def paced(runs):
    """400 players at two moves a second each, and a lone one, with the default settings."""
    scripts()  # They take a while to work out, which must be over before any timing.
    releases = servers.with_defaults()
    with section(f"{PLAYERS} players at two moves a second each, while the reserve is filled"):
        _side_by_side(runs, {name: partial(_just_started, one) for name, one in releases.items()})
    with contextlib.ExitStack() as stack:
        running = {name: stack.enter_context(one()) for name, one in releases.items()}
        for server in running.values():
            server.wait_for_rest()

        def each_with(*load):
            return {name: partial(trial, server, *load) for name, server in running.items()}

        with section("A lone player, once it is full"):
            ours, theirs = _side_by_side(runs, each_with(1, LONE_GAP))
            if theirs:
                verdict("The median wait against the other release", ours[50] / theirs[50], most=1)
        with section(f"{PLAYERS} players, once it is full and games are being packed"):
            steady = each_with(PLAYERS, GAP, STEADY_AFTER, STEADY_SECONDS)
            ours, theirs = _side_by_side(runs, steady)
            if theirs:
                verdict("CPU against the other release", ours["cpu"] / theirs["cpu"], most=0.65)
                verdict("The p99 is longer by", (ours[99] - theirs[99]) * 1000, " ms", most=10)


def _holds(server, count, *timing):
    _report(f"{count:,} players", one := trial(server, count, GAP, *timing))
    return one[99] < LONGEST_P99 and not one["troubles"]


def capacity(_runs):
    """The most players at two moves a second each whose p99 wait stays under 50 ms."""
    scripts()
    for name, release in servers.with_defaults().items():
        with release() as server:
            server.wait_for_rest()
            with section(f"{name}: ever more players, for {SECONDS} s each"):
                count = PLAYERS
                while count < MOST_PLAYERS and _holds(server, count + STEP):
                    count += STEP
            with section(f"{name}: ever fewer, for {STEADY_SECONDS} s once games are being packed"):
                while count and not _holds(server, count, STEADY_AFTER, STEADY_SECONDS):
                    count -= STEP
                line("The most that it holds", f"{count:,} players")
