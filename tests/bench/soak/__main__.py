"""Leaves a server running under a crowd that uses every feature, to see it level off.

python -m tests.bench.soak [--minutes 120] [--players 24] [--spectators 40]

Any KIBITZ_ variable that is set reaches the server.
"""

import argparse
import asyncio
import os
import sys
import tempfile
import time
from collections import Counter
from unittest import mock

import psutil

from tests.support.process import ServerProcess

from . import browsing, hosting, keeping, levels, playing, watching
from .crowd import Crowd, dial_from_afar

SAMPLES, PRINTED_EVERY = 240, 4
SHORTEST_JUDGED = 60
"""Minutes. In a shorter run the server is still warming up."""
OTHERS = {
    playing.winner: 2,
    playing.daily_player: 4,
    playing.duellist: 8,
    hosting.race: 2,
    hosting.tournament: 1,
    watching.kibitzer: 8,
    watching.follower: 4,
    watching.scorekeeper: 4,
    watching.vanisher: 10,
    browsing.visitor: 4,
    browsing.reader: 3,
    keeping.owner: 1,
    keeping.leaver: 1,
    keeping.moderator: 1,
    keeping.operator: 1,
}
"""How many of each kind of visit go on at once."""


def as_shipped(folder, minutes):
    """A server with the default settings, where each eighth of the run is a day of dailies."""
    server = ServerProcess(folder, SOAK_DAY_MS=round(minutes * 60_000 / levels.EIGHTHS))
    server.env = {name: text for name, text in server.env.items() if not name.startswith("KIBITZ_")}
    server.env |= {name: text for name, text in os.environ.items() if name.startswith("KIBITZ_")}
    server.command = [sys.executable, "-m", f"{__package__}.probe"]
    return server


async def watch_levels(crowd, minutes):
    """Sample to a timetable, until the time is up or the server dies."""
    samples, began = [], time.monotonic()
    for number in range(1, SAMPLES + 1):
        await asyncio.sleep(began + minutes * 60 * number / SAMPLES - time.monotonic())
        if crowd.server.process.poll() is not None:
            break
        try:
            samples.append(await levels.sample(crowd))
        except Exception as error:
            crowd.note_fault("sample", error)
            continue
        if number % PRINTED_EVERY == 0:
            shown = (f"{name} {value:.0f}" for name, value in samples[-1].items())
            print(f"{minutes * number / SAMPLES:.1f} min", *shown, sep="; ", flush=True)
    return samples


async def soak(server, options):
    """Gives the samples, and a line for each fault."""
    crowd = Crowd(server)
    await keeping.appoint_moderator(crowd)
    counts = {playing.player: options.players, watching.spectator: options.spectators, **OTHERS}
    tasks = [asyncio.create_task(crowd.keep_coming(one)) for one in Counter(counts).elements()]
    samples = await watch_levels(crowd, options.minutes)
    faults = [f"{fault} ({count:,} in all)" for fault, count in crowd.faults.items()]
    while tasks := [task for task in tasks if task.cancel()]:
        await asyncio.wait(tasks, timeout=2)
    print(*(f"{count:,} {what}" for what, count in sorted(crowd.done.items())), sep=", ")
    if server.process.poll() is None:
        faults += [f"never succeeded: {one}" for one in (await levels.inside(crowd))["unused"]]
        used, seconds = psutil.Process(server.process.pid).cpu_times(), options.minutes * 60
        print(
            f"CPU: server {(used.user + used.system) / seconds:.0%} of a core,"
            f" load generator {time.process_time() / seconds:.0%}"
        )
    return samples, faults


def complaints(log):
    """The first lines of the log that are more than information, and how many there were."""
    with log.open() as lines:
        next(lines)  # The greeting.
        found = [line.rstrip() for line in lines if '"level": "info"' not in line]
    return [*found[:20], f"{len(found):,} such lines in the log"] if found else []


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=float, default=120)
    parser.add_argument("--players", type=int, default=24)
    parser.add_argument("--spectators", type=int, default=40)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, as_shipped(folder, options.minutes) as server:
        with mock.patch("kibitz_client.link.connect", dial_from_afar):
            samples, faults = asyncio.run(soak(server, options))
        faults += [f"exit status {status}"] if (status := server.stop()) else []
        faults += complaints(server.log)
    print(f"\nThe mean of each eighth:\n\n{levels.table(samples, options.minutes)}\n", flush=True)
    if options.minutes >= SHORTEST_JUDGED:
        faults += levels.growing(samples, options.minutes)
    else:
        print(f"A run of under {SHORTEST_JUDGED} minutes is too short to judge growth by.")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
