"""Runs taken in turns, their medians, and the lines that report them."""

from collections import defaultdict
from statistics import median

missed = []


def medians(runs, trials):
    """For each named trial, the median of each figure that it returns.

    Trials take turns, so that a slow minute on the machine falls on all of them alike.
    """
    taken = defaultdict(list)
    for _ in range(runs):
        for name, trial in trials.items():
            taken[name].append(trial())
    return {
        name: {figure: median(one[figure] for one in results) for figure in results[0]}
        for name, results in taken.items()
    }


def heading(text):
    print(f"\n{text}", flush=True)


def line(what, figures):
    print(f"  {what:<46} {figures}", flush=True)


def verdict(what, value, unit="×", *, most=None, least=None):
    met = value >= least if most is None else value <= most
    if not met:
        missed.append(what)
    target = f"≥ {least:g}" if most is None else f"≤ {most:.3g}"
    line(what, f"{value:.3g}{unit}, target {target}{unit}: {'met' if met else 'MISSED'}")
