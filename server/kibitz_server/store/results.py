"""Queries about the latest public races to finish."""

from collections.abc import Sequence

from sqlalchemy import Connection, delete, select

from . import counters
from .schema import results
from .sets import inserting

KEPT = 10_000
_COUNTER = "results"
_ADD = inserting(results)


def add(connection: Connection, races: Sequence[str]) -> None:
    if races:
        ids = counters.take_ids(connection, _COUNTER, len(races))
        _ADD(connection, list(zip(ids, races, strict=True)))
        connection.execute(delete(results).where(results.c.id <= ids[-1] - KEPT))


def latest(connection: Connection) -> int:
    return counters.read(connection, _COUNTER)


def after(connection: Connection, known: int, limit: int) -> list[tuple[int, str]]:
    """The next results, each as its id and its race."""
    query = select(results).where(results.c.id > known).order_by(results.c.id).limit(limit)
    return [(number, race) for number, race in connection.execute(query)]
