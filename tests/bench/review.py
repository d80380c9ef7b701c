"""Reviews of the known cases, and of games that the adviser lost, by CPU time and peak memory.

python -m tests.bench.review FOLDER [--games N] [--depth D] [--variant V]

FOLDER keeps the adviser's games, as for `tests.bench.odds`. Each review of one of them, and each
deepening, has a process to itself.
"""

import argparse
import resource
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from statistics import median
from time import process_time

from kibitz_games.catalogue import EXPERTS
from kibitz_games.shared.review import DEEPEST
from tests.solver.deals import deal_of
from tests.support.cases import cases

from .advised import games
from .report import heading, line, tally, verdict
from .solver import timed


def known_cases():
    known, times, exact = cases("klondike-reviews"), [], 0
    for case in known:
        found = timed(EXPERTS["klondike"].review, times)(deal_of(case), case["moves"], None)
        assert found.verdict == "unknown" or found.lost_after == case["losing_move"], case
        exact += found.verdict == "lost_by_move"
    heading(f"{len(known)} known cases, none wrong")
    verdict("The exact move", 100 * exact / len(known), "%", least=95)
    verdict("Median", median(times), " ms", most=500)
    line("Longest", f"{max(times):.0f} ms")


def first_lost(folder, variant, count):
    """The first `count` that the adviser lost, of its first 1,000 games."""
    for played in range(10, 1001, 10):
        lost = [one for one in games(folder, variant, "check", played) if not one["won"]]
        if len(lost) >= count:
            break
    return lost[:count]


def measured(variant, game, review, depth):
    """The review at this depth, its seconds of CPU, and the process's peak in megabytes."""
    expert, deal, began = EXPERTS[variant], tuple(game["deal"]), process_time()
    if depth:
        review = expert.deepen(deal, game["moves"], review, depth)
    else:
        review = expert.review(deal, game["moves"], None)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return review, process_time() - began, peak


def lost_games(variant, lost, deepest):
    heading(f"{variant}: {len(lost)} games that the adviser lost")
    reviews = [None] * len(lost)
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for depth in range(deepest + 1):
            times, peaks = [], []
            for n, game in enumerate(lost):
                if not depth or reviews[n].verdict == "unknown":
                    job = pool.submit(measured, variant, game, reviews[n], depth)
                    reviews[n], seconds, peak = job.result()
                    times.append(seconds)
                    peaks.append(peak)
            if times:
                line(
                    f"{f'Depth {depth}' if depth else 'Quick'}: median {median(times):.2f} s,"
                    f" longest {max(times):.1f} s, {max(peaks):.0f} MB",
                    tally(Counter(review.verdict for review in reviews)),
                )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder")
    parser.add_argument("--games", type=int, default=20, help="lost games of each variant, at most")
    parser.add_argument("--depth", type=int, default=DEEPEST, choices=range(DEEPEST + 1))
    parser.add_argument("--variant", choices=EXPERTS)
    given = parser.parse_args()
    if given.variant in (None, "klondike"):
        known_cases()
    for variant in [given.variant] if given.variant else EXPERTS:
        lost_games(variant, first_lost(given.folder, variant, given.games), given.depth)


if __name__ == "__main__":
    main()
