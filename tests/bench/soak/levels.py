"""What is measured, and whether it has levelled off."""

import contextlib
from itertools import pairwise
from statistics import mean, median

import orjson
import psutil

MIB = 2**20
EIGHTHS = 8
JUDGED = 5
"""The last five eighths, whose four steps span half of the run."""
ALLOWED_AN_HOUR = {
    "Server, MiB": 2,
    "Python's blocks, thousands": 10,
    "asyncio tasks": 20,
    "File descriptors": 10,
    "Games in memory": 20,
    "Contests in memory": 20,
    "Workers alive": 1,
    "Load generator, MiB": 10,
}
WORKER_ALLOWED_AN_HOUR = 2
"""MiB."""


async def inside(crowd):
    """What the probe says."""
    async with crowd.browser() as browser:
        return orjson.loads(await browser.fetch("/soak"))


def own_memory(process):
    """MiB, without mapped files. The kernel may drop those at any time, which would hide a leak."""
    memory = process.memory_info()
    return (memory.rss - memory.shared) / MIB


async def sample(crowd):
    server, counts = psutil.Process(crowd.server.process.pid), (await inside(crowd))["counts"]
    workers = {}
    for child in server.children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            name = f"Worker {child.pid} (nice {child.nice()}), MiB"
            workers[name] = own_memory(child)
    return {
        "Server, MiB": own_memory(server),
        "Python's blocks, thousands": counts["blocks"] / 1000,
        "asyncio tasks": counts["tasks"],
        "File descriptors": server.num_fds(),
        "Games in memory": counts["games"],
        "Contests in memory": counts["contests"],
        "Races' entrants in memory": counts["entrants"],
        "Load generator, MiB": own_memory(psutil.Process()),
        "Workers alive": len(workers),
        "All workers, MiB": sum(workers.values()),
        **workers,
    }


def by_eighth(samples):
    """Each measure's values in each eighth of the run. A worker has none while it isn't there."""
    found = {}
    for number, one in enumerate(samples):
        for name, value in one.items():
            eighths = found.setdefault(name, [[] for _ in range(EIGHTHS)])
            eighths[number * EIGHTHS // len(samples)].append(value)
    return found


def rise_an_hour(eighths, minutes):
    """How fast it rose in the second half, or None for a worker that wasn't there throughout.

    The largest step between eighths is left out. A leak shows in every step, but a single burst of
    work, which leaves a new high-water mark, in only one.
    """
    if not all(eighths[-JUDGED:]):
        return None
    steps = sorted(after - before for before, after in pairwise(map(median, eighths[-JUDGED:])))
    return mean(steps[:-1]) * EIGHTHS * 60 / minutes


def growing(samples, minutes):
    """A line for each measure that hasn't levelled off."""
    for name, eighths in by_eighth(samples).items():
        allowed = (
            WORKER_ALLOWED_AN_HOUR if name.startswith("Worker ") else ALLOWED_AN_HOUR.get(name)
        )
        rise = rise_an_hour(eighths, minutes)
        if allowed and rise and rise > allowed:
            yield f"{name}: still rising by {rise:.1f} an hour, and {allowed} is allowed"


def table(samples, minutes):
    """The mean of each eighth, in Markdown. Workers that lasted under an eighth share a row."""
    ends = [f"{minutes * (number + 1) / EIGHTHS:g}" for number in range(EIGHTHS)]
    rows, brief = [["Until minute", *ends, "Rise an hour"], ["---"] * (EIGHTHS + 2)], []
    for name, eighths in by_eighth(samples).items():
        if sum(map(len, eighths)) < len(samples) / EIGHTHS:
            brief.append(eighths)
            continue
        rise = rise_an_hour(eighths, minutes)
        means = [f"{mean(values):.1f}" if values else "" for values in eighths]
        rows.append([name, *means, "" if rise is None else f"{rise:.1f}"])
    if brief:
        together = [[x for values in one for x in values] for one in zip(*brief, strict=True)]
        means = [f"{mean(values):.1f}" if values else "" for values in together]
        rows.append([f"Each of {len(brief)} brief workers, MiB", *means, ""])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
