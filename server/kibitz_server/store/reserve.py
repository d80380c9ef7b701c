"""Queries about the reserve of proven deals."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress

from sqlalchemy import Connection, delete, func, insert, select

from ..ids import new_id
from .schema import reserve


def add(connection: Connection, variant: str, deal: str, solution: str) -> None:
    row = {"id": new_id(), "variant": variant, "deal": deal, "solution": solution}
    connection.execute(insert(reserve), row)


def counts(connection: Connection) -> dict[str, int]:
    rows = connection.execute(select(reserve.c.variant, func.count()).group_by(reserve.c.variant))
    return dict(rows.all())


def take(connection: Connection, wants: Sequence[tuple[str, int]]) -> list[tuple[str, str] | None]:
    """For each variant and a number of deals to leave: remove a deal, with its solution.

    Only the rows that are taken are locked, so another server takes others at the same time. Each
    may then count the other's as still there, and together leave a few too few.
    """
    left, granted = Counter(counts(connection)), []
    for variant, leave in wants:
        granted.append(left[variant] > leave)
        left[variant] -= granted[-1]
    taken = {}
    for variant, count in Counter(variant for variant, _ in compress(wants, granted)).items():
        spare = select(reserve).where(reserve.c.variant == variant).limit(count)
        taken[variant] = list(connection.execute(spare.with_for_update(skip_locked=True)))
    if ids := [row.id for rows in taken.values() for row in rows]:
        connection.execute(delete(reserve).where(reserve.c.id.in_(ids)))
    return [
        (row.deal, row.solution)
        if given and taken[variant] and (row := taken[variant].pop())
        else None
        for (variant, _), given in zip(wants, granted, strict=True)
    ]


def try_writing(connection: Connection) -> None:
    """A write that reaches the disk and leaves nothing behind."""
    add(connection, "", "", "")
    connection.execute(delete(reserve).where(reserve.c.variant == ""))
