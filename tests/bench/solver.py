"""The solver's verdicts, the cost of a proven deal, and the adviser's win rates, by CPU time.

python -m tests.bench.solver [verdicts] [proofs] [hints] [--deals N] [--variant V]
"""

import argparse
from collections import Counter
from statistics import mean, median
from time import process_time

from kibitz_games import Solitaire
from tests.solver.deals import deal_of, random_deals
from tests.support.cases import cases
from tests.support.variants import VARIANTS, prove, solve


def timed(function, times):
    def call(*arguments):
        began = process_time()
        result = function(*arguments)
        times.append((process_time() - began) * 1000)
        return result

    return call


def verdicts(variant):
    rules, times, tally = VARIANTS[variant], [], Counter()
    for case in cases(f"{variant}-verdicts"):
        found = timed(solve, times)(rules, rules.deal(deal_of(case)), 1).verdict
        assert found in ("unknown", case["verdict"]), f"Wrong verdict: {case['deal']}"
        tally[case["verdict"]] += 1
        tally[case["verdict"], "decided"] += found != "unknown" and times[-1] <= 1000
    kinds = ("winnable", "unwinnable")
    print(
        f"verdicts, {variant}: none wrong,",
        f"{sum(tally[kind, 'decided'] for kind in kinds)} of {len(times)}",
        "decided in 1 s;",
        *(f"{tally[kind, 'decided']} of {tally[kind]} {kind};" for kind in kinds),
        f"median {median(times):.0f} ms, longest {max(times):.0f} ms",
    )


def proofs(rules, deals):
    times = []
    lines = [line for deal in deals if (line := timed(prove, times)(rules, deal))]
    report = f"proofs, {rules.variant.id}: {len(lines)} of {len(deals)} deals"
    if lines:
        report += f", {sum(times) / len(lines):.0f} ms for each, {mean(map(len, lines)):.0f} moves"
    print(report)


def hints(rules, deals):
    times = []
    won = 0
    for deal in deals:
        game = Solitaire(rules.variant.id, deal=" ".join(deal))
        while game.game and (move := timed(game.hint, times)()):  # A look works out the event.
            game.play(move)
        won += game.won
    times.sort()
    print(
        f"hints, {rules.variant.id}: won {won} of {len(deals)}; a hint takes {mean(times):.1f} ms,",
        f"99th percentile {times[len(times) * 99 // 100]:.0f} ms, longest {times[-1]:.0f} ms",
    )


def main():
    parts = ["verdicts", "proofs", "hints"]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", default=parts, help=", ".join(parts))
    parser.add_argument("--deals", type=int, help="default: 100 for proofs, 1,000 for hints")
    parser.add_argument("--variant", choices=VARIANTS)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part called {', '.join(sorted(unknown))}")
    if "verdicts" in options.parts:
        for variant in ("klondike", "freecell"):
            if options.variant in (None, variant):
                verdicts(variant)
    for part, count in ((proofs, 100), (hints, 1000)):
        if part.__name__ in options.parts:
            for variant in [options.variant] if options.variant else VARIANTS:
                rules = VARIANTS[variant]
                part(rules, random_deals(options.deals or count, deck=rules.deck))


if __name__ == "__main__":
    main()
