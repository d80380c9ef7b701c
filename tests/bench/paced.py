"""People who move at a person's pace, on a server with the default settings."""

import asyncio
import contextlib
import random
import time
from collections import Counter
from functools import partial
from itertools import cycle
from statistics import median

from . import games, servers
from .probes import Waits
from .report import line, middle_figures, ms, number, section, tally, verdict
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


async def _measure(swarm, running, count, gap, warm_up, seconds):
    crowds = {
        name: await gather_players(swarm, one.port, count, gap) for name, one in running.items()
    }
    await asyncio.sleep(warm_up)
    before, began = {name: one.cpu() for name, one in running.items()}, time.monotonic()
    await asyncio.sleep(seconds)
    used = {name: one.cpu() - before[name] for name, one in running.items()}
    span = began, time.monotonic()
    await swarm.close()  # A wait that hasn't ended counts for as long as it has lasted.
    found = {}
    for name, waits in crowds.items():
        moves, cpu = len(waits.during(*span)), used[name]
        found[name] = {"cpu": cpu / moves, "busy": cpu / seconds, "rate": moves / seconds}
        found[name] |= {rank: waits.percentile(rank, *span) for rank in (50, 99)}
    return found, swarm.troubles


def _trial(running, count, gap=GAP, warm_up=WARM_UP, seconds=SECONDS):
    """The figures of each named server, with `count` players on each, and what went wrong.

    The servers are loaded at the same time. On a shared machine the cost of a move can double
    from one ten seconds to the next, so trials that took turns would mostly compare those.
    """
    return run(300 + warm_up + seconds, _measure, running, count, gap, warm_up, seconds)


def _report(name, one):
    figures = f"{one['rate']:,.0f} moves/s, {one['cpu'] * 1e6:,.0f} µs of CPU each"
    waits = f"median and p99 {ms(one[50], one[99])}"
    line(name, f"{figures}, {one['busy']:.0%} of a core; {waits}")


def _report_troubles(troubles):
    if troubles:
        line("Refusals and lost links", tally(troubles))


def _side_by_side(runs, trial):
    """Report the medians, and give the pair of figures from each run, if there are two servers."""
    taken, troubles = zip(*(trial() for _ in range(runs)), strict=True)
    for name in taken[0]:
        _report(name, middle_figures([one[name] for one in taken]))
    _report_troubles(sum(troubles, Counter()))
    pairs = [(one[OURS], one[THEIRS]) for one in taken if THEIRS in one]
    if pairs:
        ratios = (f"{number(ours['cpu'] / theirs['cpu'])}×" for ours, theirs in pairs)
        line("CPU against the other release, in each run", ", ".join(ratios))
    return pairs


def _judge_crowd(pairs):
    if pairs:
        cpu = median(ours["cpu"] / theirs["cpu"] for ours, theirs in pairs)
        verdict("CPU against the other release", cpu, most=0.65)
        longer = median(ours[99] - theirs[99] for ours, theirs in pairs)
        verdict("The p99 is longer by", longer * 1000, " ms", most=10)


@contextlib.contextmanager
def _every_release():
    with contextlib.ExitStack() as stack:
        yield {name: stack.enter_context(one()) for name, one in servers.with_defaults().items()}


def _just_started():
    with _every_release() as running:
        return _trial(running, PLAYERS)


def paced(runs):
    """400 players at two moves a second each, and a lone one, with the default settings."""
    scripts()  # They take a while to work out, which must be over before any timing.
    with section(f"{PLAYERS} players at two moves a second each, while the reserve is filled"):
        _judge_crowd(_side_by_side(runs, _just_started))
    with _every_release() as running:
        for server in running.values():
            server.wait_for_rest()
        with section("A lone player, once it is full"):
            if pairs := _side_by_side(runs, partial(_trial, running, 1, LONE_GAP)):
                for rank, wait in ((50, "The median wait"), (99, "The p99")):
                    ratio = median(ours[rank] / theirs[rank] for ours, theirs in pairs)
                    verdict(f"{wait} against the other release", ratio, most=1)
        with section(f"{PLAYERS} players, once it is full and games are being packed"):
            steady = partial(_trial, running, PLAYERS, GAP, STEADY_AFTER, STEADY_SECONDS)
            _judge_crowd(_side_by_side(runs, steady))


def _holds(server, count, *timing):
    found, troubles = _trial({OURS: server}, count, GAP, *timing)
    _report(f"{count:,} players", found[OURS])
    _report_troubles(troubles)
    return found[OURS][99] < LONGEST_P99 and not troubles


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
