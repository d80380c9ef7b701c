"""Fits each variant's odds on the adviser's own games, and checks them on fresh ones.

python -m tests.bench.odds FOLDER [fit] [check] [--variant V]

FOLDER keeps the games, which take about an hour and a half to play. Fitting needs NumPy.
"""

import argparse
import json
from importlib.resources import files
from statistics import fmean
from time import perf_counter

from kibitz_games.catalogue import EXPERTS
from kibitz_games.shared import odds
from kibitz_games.shared.play import Play

from .advised import games
from .report import heading, line, percentile, verdict

GAMES = {"klondike": (6000, 2000), "klondike-draw1": (3000, 1000), "lockout": (3000, 1000)}
USUAL_GAMES = 2000, 1000
"""To fit on, and to check on."""
SHRINKAGE = 30
"""The penalty on a standardised weight's square. A game's positions are far from independent."""


def positions(expert, played):
    """Each position before a game's end, as the arguments for its odds, and whether it was won."""
    for game in played:
        play = Play.dealt(expert.rules, game["deal"])
        for number, move in enumerate(game["moves"]):
            if number >= game["from"]:
                facts = play.facts(search=bool(number))
                yield (
                    play,
                    {one: facts[one] for one in ("legal", "stuck", "finishable")},
                    game["won"],
                )
            play = play.moved(move)


def fit(expert, played):
    """Logistic regression, by Newton's method."""
    import numpy as np

    rows, won = [], []
    for play, facts, outcome in positions(expert, played):
        if not (facts["stuck"] or facts["finishable"]):
            signs = expert.signs(play.blanked(play.position), facts["legal"])
            rows.append(list(signs.values()))
            won.append(outcome)
    raw, won = np.array(rows, float), np.array(won, float)
    middle, spread = raw.mean(0), raw.std(0) + 1e-9
    x = np.c_[(raw - middle) / spread, np.ones(len(raw))]
    weights, penalty = np.zeros(x.shape[1]), np.diag([SHRINKAGE] * len(signs) + [0])
    for _ in range(25):
        forecast = 1 / (1 + np.exp(-x @ weights))
        curvature = (x.T * (forecast * (1 - forecast))) @ x + penalty
        weights += np.linalg.solve(curvature, x.T @ (won - forecast) - penalty @ weights)
    plain = weights[:-1] / spread
    found = {"constant": weights[-1] - plain @ middle} | dict(zip(signs, plain, strict=True))
    path = files(type(expert).__module__) / odds.FILE
    known = json.loads(path.read_text()) if path.is_file() else {}
    known[expert.rules.variant.id] = {name: round(float(one), 4) for name, one in found.items()}
    path.write_text(json.dumps(known, indent=2) + "\n")


def check(expert, played):
    pairs, times = [], []
    for play, facts, won in positions(expert, played):
        began = perf_counter()
        pairs.append((expert.odds(play, **facts), won))
        if not (facts["stuck"] or facts["finishable"]):
            times.append((perf_counter() - began) * 1e6)
    usual = fmean(won for _, won in pairs)
    brier, constant = fmean((chance - won) ** 2 for chance, won in pairs), usual * (1 - usual)
    pairs.sort(key=lambda pair: pair[0])
    size = -(-len(pairs) // 10)
    by_count = [pairs[start : start + size] for start in range(0, len(pairs), size)]
    by_value = [[one for one in pairs if min(int(one[0] * 10), 9) == tenth] for tenth in range(10)]

    def error(some):
        return abs(fmean(chance - won for chance, won in some))

    heading(f"{expert.rules.variant.id}: {len(played):,} games, {len(pairs):,} positions")
    line("Brier score, and the best constant forecast's", f"{brier:.4f}, {constant:.4f}")
    if expert.rules.variant.id == "klondike":
        verdict("Below the constant's by", 100 * (1 - brier / constant), "%", least=25)
    else:
        line("Below the constant's by", f"{100 * (1 - brier / constant):.1f}%")
    verdict("Worst tenth of the forecasts, by count", max(map(error, by_count)), "", most=0.07)
    worst = max(filter(None, by_value), key=error)
    verdict(f"By value (it holds {len(worst):,} positions)", error(worst), "", most=0.07)
    verdict("Mean time", fmean(times), " µs", most=100)
    line("99th percentile", f"{percentile(times, 99):.0f} µs")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder")
    parser.add_argument("parts", nargs="*", default=["check"], help="fit, check")
    parser.add_argument("--variant", choices=EXPERTS)
    given = parser.parse_args()
    for variant in [given.variant] if given.variant else EXPERTS:
        for work, count in zip((fit, check), GAMES.get(variant, USUAL_GAMES), strict=True):
            if work.__name__ in given.parts:
                work(EXPERTS[variant], games(given.folder, variant, work.__name__, count))


if __name__ == "__main__":
    main()
