"""Hints and pace in results, a host's powers, and who is at a race."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def _add(table: str, name: str, kind: Any, default: Any = None) -> None:
    op.add_column(table, sa.Column(name, kind, nullable=default is None, server_default=default))


def upgrade() -> None:
    for table in ("games", "entries", "progress"):
        _add(table, "hints", sa.Integer(), sa.text("0"))
        _add(table, "hasty", sa.Boolean(), sa.false())
    for table in ("entries", "progress"):
        _add(table, "reached_ms", sa.BigInteger())
    _add("entries", "mark", sa.String())
    for name in ("title", "reason", "prequel", "first_host"):
        _add("races", name, sa.String())
    _add("races", "hints", sa.Boolean(), sa.true())
    _add("races", "late", sa.Boolean(), sa.false())
    _add("races", "locked", sa.Boolean(), sa.false())
    _add("races", "ranking", sa.Integer(), sa.text("1"))
    op.create_table(
        "presence",
        sa.Column("race", sa.String(), nullable=False),
        sa.Column("player", sa.String(), nullable=False),
        sa.Column("server", sa.String(), nullable=False),
        sa.Column("until", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("race", "player", "server"),
    )
