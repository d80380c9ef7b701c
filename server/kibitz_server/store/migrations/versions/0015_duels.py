"""Duels, their seeks and their ratings, and races against a house bot."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"
doing = "Adding duels and ratings"

_LISTED = "audience = 'public' AND kind <> 'duel' AND state NOT IN ('finished', 'cancelled')"


def _required(name: str, kind: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False)


def _index(name: str, table: str, *columns: Any, where: str) -> None:
    clause = sa.text(where)
    op.create_index(name, table, columns, sqlite_where=clause, postgresql_where=clause)


def upgrade() -> None:
    op.add_column("races", sa.Column("opener", sa.String()))
    op.add_column("races", sa.Column("opener_rating", sa.Integer()))
    op.add_column("races", sa.Column("pool", sa.String()))
    op.add_column("races", sa.Column("rated", sa.Boolean()))
    op.add_column("races", sa.Column("pace", sa.String()))
    op.drop_index("races_by_state")
    op.drop_index("races_listed")
    _index("races_listed", "races", "kind", "surplus", sa.desc("created_at"), where=_LISTED)
    offered = "pool IS NOT NULL"
    _index("runs_by_rating", "races", "pool", "opener_rating", "created_at", where=offered)
    _index("runs_by_opener", "races", "opener", "created_at", where=offered)
    op.add_column("entries", sa.Column("rating", sa.Integer()))
    op.add_column("entries", sa.Column("provisional", sa.Boolean()))
    op.add_column("entries", sa.Column("rating_change", sa.Integer()))

    op.create_table(
        "seekers",
        sa.Column("player", sa.String(), primary_key=True),
        _required("duel", sa.String()),
        sa.Column("variant", sa.String()),
        sa.Column("since", sa.BigInteger()),
        sa.Column("due_at", sa.BigInteger()),
        sa.Column("seen_at", sa.BigInteger()),
    )
    _index("seeks", "seekers", "seen_at", where="seen_at IS NOT NULL")

    op.create_table(
        "ratings",
        sa.Column("player", sa.String(), primary_key=True),
        sa.Column("variant", sa.String(), primary_key=True),
        _required("bot", sa.Boolean()),
        _required("mean", sa.Double()),
        _required("deviation", sa.Double()),
        _required("duels", sa.Integer()),
        _required("opponents", sa.String()),
        _required("provisional", sa.Boolean()),
        _required("rating", sa.Integer()),
    )
    _index(
        "ratings_listed",
        "ratings",
        "variant",
        "bot",
        sa.desc("rating"),
        "player",
        where="NOT provisional",
    )
    op.create_table(
        "rating_changes",
        sa.Column("race", sa.String(), primary_key=True),
        sa.Column("player", sa.String(), primary_key=True),
        _required("variant", sa.String()),
        _required("rival", sa.String()),
        _required("at", sa.BigInteger()),
        _required("number", sa.Integer()),
        _required("mean", sa.Double()),
        _required("precision", sa.Double()),
    )
    op.create_index(
        "rating_changes_by_player", "rating_changes", ["player", "variant", "at", "number"]
    )
