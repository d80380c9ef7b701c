"""Runs taken in turns, their medians, and the lines that report them."""

import contextlib
import math
from collections import Counter, defaultdict
from statistics import median

missed = []


class Failed(Exception):
    """A trial didn't get as far as its figures."""


def medians(runs, trials):
    """For each named trial, the median of each figure that it returns.

    Trials take turns, so that a slow minute on the machine falls on all of them alike.
    """
    taken = defaultdict(list)
    for _ in range(runs):
        for name, trial in trials.items():
            taken[name].append(trial())
    return {name: middle_figures(results) for name, results in taken.items()}


def middle_figures(results):
    """The median of each figure. Counters are summed, and None in any result gives None."""
    return {figure: _middle([one[figure] for one in results]) for figure in results[0]}


def _middle(values):
    if None in values:
        return None
    return sum(values, Counter()) if isinstance(values[0], Counter) else median(values)


def percentile(values, rank):
    """By nearest rank, so that 100 is the largest. Of no values it is infinite, and so a miss."""
    return sorted(values)[math.ceil(len(values) * rank / 100) - 1] if values else math.inf


def number(value):
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def ms(*seconds):
    return ", ".join(f"{number(one * 1000)} ms" for one in seconds)


def tally(counts):
    return "; ".join(f"{count:,} × {what}" for what, count in counts.most_common()) or "none"


def heading(text):
    print(f"\n{text}", flush=True)


@contextlib.contextmanager
def section(text):
    """A heading, under which a trial that fails is one missed target and not the end of the run."""
    heading(text)
    try:
        yield
    except Failed as failure:
        missed.append(text)
        line("Couldn't be measured", f"{failure}: MISSED")


def line(what, figures):
    print(f"  {what:<46} {figures}", flush=True)


def verdict(what, value, unit="×", *, most=None, least=None):
    met = value >= least if most is None else value <= most
    if not met:
        missed.append(what)
    target = f"≥ {number(least)}" if most is None else f"≤ {number(most)}"
    line(what, f"{number(value)}{unit}, target {target}{unit}: {'met' if met else 'MISSED'}")
