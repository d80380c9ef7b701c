"""Measure the server beside its peers. Linux only; some scenarios need Node or PostgreSQL."""

import argparse
import platform
import sys

from . import report, servers
from .age import age
from .archive import archive
from .backup import backup
from .broadcast import boardgame, crowds
from .daily import daily
from .duels import duels
from .export import export
from .followers import followers
from .gallery import gallery
from .growth import growth
from .hoard import hoard
from .memory import idle, resting
from .neighbours import neighbours
from .notices import notices
from .paced import capacity, paced
from .packing import packing
from .pauses import pauses
from .players import players
from .refusals import refusals
from .rush import rush
from .searches import dealing, hinting, reviews, spiders
from .stampede import stampedes
from .standings import standings
from .storage import storage
from .tournament import tournament
from .upgrade import upgrade
from .visit import visit

SCENARIOS = {
    one.__name__: one
    for one in (
        *(paced, capacity, spiders, reviews, hinting, dealing, backup),
        *(crowds, boardgame, players, idle, resting, stampedes, growth, storage, packing, daily),
        *(tournament, gallery, rush, standings, refusals, hoard, pauses, neighbours, visit),
        *(archive, duels, notices, followers, export),
        *(age, upgrade),
    )
}
DESCRIPTORS = 12_000


def _allow_many_sockets():
    import resource

    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    if hard < DESCRIPTORS:
        sys.exit(f"The benchmarks need {DESCRIPTORS:,} open files, and `ulimit -Hn` is {hard}.")
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))


def main():
    parser = argparse.ArgumentParser(
        prog="python -m tests.bench",
        description=__doc__,
        epilog="\n".join(f"{name:<12}{one.__doc__}" for name, one in SCENARIOS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help="by default, all")
    parser.add_argument("--runs", type=int, default=3, help="runs for each median (default: 3)")
    parser.add_argument(
        "--beside", metavar="COMMAND", help="another release's kibitz-server, to measure too"
    )
    given = parser.parse_args()
    servers.beside = given.beside
    if unknown := [name for name in given.scenarios if name not in SCENARIOS]:
        parser.error(f"there is no scenario {unknown[0]!r}; try {', '.join(SCENARIOS)}")
    if given.runs < 1:
        parser.error("--runs must be at least 1")
    if sys.platform != "linux":
        sys.exit("The benchmarks need Linux, for epoll and the CPU clock of another process.")
    _allow_many_sockets()
    print(f"Python {platform.python_version()}, {platform.platform()}, medians of {given.runs}")
    for name in given.scenarios or SCENARIOS:
        SCENARIOS[name](given.runs)
    report.heading(f"Targets missed: {len(report.missed)}")


if __name__ == "__main__":
    main()
