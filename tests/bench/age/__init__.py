"""Every route and request on a year's database, beside one that is nearly empty."""

import asyncio
import contextlib
import time
from statistics import median

from tests.support.cases import WINS

from .. import stores, year
from ..report import Failed, heading, line, medians, ms, number, section, verdict
from . import cast, chores, laps, sockets, wholes
from .visits import Visit

MOST, LAPS_A_RUN, IDLE_SECONDS = 2, 5, 15
SHOWN_FROM = 1.3
"""Ratios below this are only counted."""
_PROFILE = "GET /api/players/{id}"


def age(runs):
    """Every route, request and chore with a million games stored. It needs 5 GB of disk."""
    for name, kind in ("SQLite", stores.sqlite), ("PostgreSQL", stores.postgres):
        with section(f"A year on {name}"), kind() as new, kind() as old:
            asyncio.run(year.fill(new.url, year.NEW))
            counts = asyncio.run(year.fill(old.url, year.YEAR))
            line("Rows", ", ".join(f"{count:,} {table}" for table, count in counts.most_common(6)))
            start_and_rest(new, old, runs)  # First, since the requests leave work for chores.
            compare(new, old, runs * LAPS_A_RUN)
            whole_histories(old)


@contextlib.contextmanager
def visiting(store, count=1):
    """A visit to a new server on the store, with deals for so many laps."""
    deals = [WINS["klondike"]] * sockets.DEALS_A_LAP * count + [*WINS.values()] * 4
    subjects = store.transact(cast.read)
    with (
        store.server(deals=deals, KIBITZ_RATE_LIMITS="off") as server,
        contextlib.closing(Visit(server.port, subjects)) as visit,
    ):
        yield visit


def compare(new, old, count):
    with visiting(new, count) as young, visiting(old, count) as aged:
        laps.run([young, aged], count)
    if untried := laps.untried(aged):
        raise Failed(f"nothing asks for {', '.join(untried)}")
    heading("Routes and requests: the median wait when new, and after a year")
    _ratios(young.waits, aged.waits)
    veteran, newcomer = (
        median(aged.waits[_PROFILE, f"the {who}'s"]) for who in (year.VETERAN, year.NEWCOMER)
    )
    verdict(
        f"A newcomer's profile, a veteran's: {ms(newcomer, veteran)}", veteran / newcomer, most=MOST
    )
    heading("Chores' queries")
    _ratios(*asyncio.run(chores.waits([new.url, old.url], [young.cast, aged.cast])))


def _ratios(new, old):
    pairs = {key: (median(new[key]), median(old[key])) for key in new}
    ratios = {key: after / before for key, (before, after) in pairs.items()}
    for key in sorted(ratios, key=ratios.get, reverse=True):
        if ratios[key] >= SHOWN_FROM:
            verdict(f"{', '.join(filter(None, key))}: {ms(*pairs[key])}", ratios[key], most=MOST)
    below = sum(ratio < SHOWN_FROM for ratio in ratios.values())
    line(f"Below {SHOWN_FROM}×", f"{below} of {len(ratios)}")
    line("The median ratio", f"{number(median(ratios.values()))}×")


def start_and_rest(new, old, runs):
    def start(store):
        began = time.perf_counter()
        with store.server(KIBITZ_PACK="on"):
            return {"": time.perf_counter() - began}

    heading("A server that nobody visits")
    found = medians(runs, {"new": lambda: start(new), "old": lambda: start(old)})
    before, after = (one[""] for one in found.values())
    verdict(f"Start-up: {ms(before, after)}", after / before, most=MOST)
    with new.server(KIBITZ_PACK="on") as young, old.server(KIBITZ_PACK="on") as aged:
        time.sleep(2)
        began = young.cpu(), aged.cpu()
        time.sleep(IDLE_SECONDS)
        before, after = (one.cpu() - at for one, at in zip((young, aged), began, strict=True))
    verdict(f"CPU in {IDLE_SECONDS} s: {ms(before, after)}", after / before, most=MOST)


def whole_histories(store):
    heading("The veteran's whole history")
    with visiting(store) as visit:
        asyncio.run(wholes.measure(visit))
