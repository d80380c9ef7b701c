"""Queries about the reserve of proven deals."""

from sqlalchemy import Connection, delete, func, insert, select

from ..ids import new_id
from .schema import reserve


def add(connection: Connection, variant: str, deal: str, solution: str) -> None:
    row = {"id": new_id(), "variant": variant, "deal": deal, "solution": solution}
    connection.execute(insert(reserve), row)


def counts(connection: Connection) -> dict[str, int]:
    rows = connection.execute(select(reserve.c.variant, func.count()).group_by(reserve.c.variant))
    return dict(rows.all())


def take(connection: Connection, variant: str, leave: int) -> tuple[str, str] | None:
    """Remove a deal and its solution, if `leave` others would remain."""
    spare = select(reserve.c.id).where(reserve.c.variant == variant).order_by(reserve.c.id)
    chosen = spare.offset(leave).limit(1).with_for_update(skip_locked=True).scalar_subquery()
    row = connection.execute(
        delete(reserve).where(reserve.c.id == chosen).returning(reserve.c.deal, reserve.c.solution)
    ).first()
    return (row.deal, row.solution) if row else None


def scribble(connection: Connection) -> None:
    """A write that reaches the disk and leaves nothing behind."""
    add(connection, "", "", "")
    connection.execute(delete(reserve).where(reserve.c.variant == ""))
