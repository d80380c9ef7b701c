"""Reviews of the known cases, and of games that the adviser lost, by CPU time.

python -m tests.bench.review FOLDER [--games N]

FOLDER keeps the adviser's games, as for `tests.bench.odds`.
"""

import argparse
from collections import Counter
from statistics import median

from kibitz_games.catalogue import EXPERTS
from tests.solver.deals import deal_of
from tests.support.cases import cases

from .advised import games
from .report import heading, line, tally, verdict
from .solver import timed


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder")
    parser.add_argument("--games", type=int, default=20, help="lost games of each variant, at most")
    given = parser.parse_args()
    known, times, exact = cases("klondike-reviews"), [], 0
    for case in known:
        found = timed(EXPERTS["klondike"].review, times)(deal_of(case), case["moves"], None)
        assert found.verdict == "unknown" or found.lost_after == case["losing_move"], case
        exact += found.verdict == "lost_by_move"
    heading(f"{len(known)} known cases, none wrong")
    verdict("The exact move", 100 * exact / len(known), "%", least=95)
    verdict("Median", median(times), " ms", most=500)
    line("Longest", f"{max(times):.0f} ms")
    heading("Games that the adviser lost")
    for variant, expert in EXPERTS.items():
        lost = [one for one in games(given.folder, variant, "check", 1000) if not one["won"]]
        review = timed(expert.review, times := [])
        verdicts = Counter(
            review(tuple(one["deal"]), one["moves"], None).verdict for one in lost[: given.games]
        )
        line(
            f"{variant}: median {median(times):.0f} ms, longest {max(times):.0f} ms",
            tally(verdicts),
        )


if __name__ == "__main__":
    main()
