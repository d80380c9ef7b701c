"""Tournaments, their members, and races as their rounds."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def _required(name: str, kind: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False)


def _index(name: str, table: str, columns: list[str], where: str, unique: bool = False) -> None:
    clause = sa.text(where)
    op.create_index(
        name, table, columns, unique=unique, sqlite_where=clause, postgresql_where=clause
    )


def upgrade() -> None:
    op.add_column("races", sa.Column("tournament", sa.String()))
    op.add_column("races", sa.Column("round", sa.Integer()))
    _index("races_by_tournament", "races", ["tournament", "round"], "tournament IS NOT NULL")
    op.create_table(
        "tournaments",
        sa.Column("id", sa.String(), primary_key=True),
        _required("title", sa.String()),
        _required("host", sa.String()),
        sa.Column("key", sa.String()),
        _required("audience", sa.String()),
        _required("state", sa.String()),
        _required("locked", sa.Boolean()),
        _required("rev", sa.BigInteger()),
        _required("members", sa.Integer()),
        _required("rounds", sa.Integer()),
        _required("created_at", sa.BigInteger()),
        sa.Column("due_at", sa.BigInteger()),
    )
    op.create_index("tournaments_by_host", "tournaments", ["host", "state"])
    _index("tournaments_by_key", "tournaments", ["host", "key"], "key IS NOT NULL", unique=True)
    _index("tournaments_due", "tournaments", ["due_at"], "due_at IS NOT NULL")
    op.create_table(
        "members",
        sa.Column("tournament", sa.String(), primary_key=True),
        sa.Column("player", sa.String(), primary_key=True),
        _required("status", sa.String()),
        _required("joined", sa.BigInteger()),
        _required("rev", sa.BigInteger()),
        _required("points", sa.Integer()),
        _required("scores", sa.String()),
    )
    op.create_index("members_by_rev", "members", ["tournament", "rev"])
    op.create_index("members_by_player", "members", ["player"])
