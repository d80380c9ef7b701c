"""Notices, and what it takes to tell whose request started or ended a race."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"
doing = "Adding notices"


def upgrade() -> None:
    op.create_table(
        "notices",
        sa.Column("recipient", sa.String(), primary_key=True),
        sa.Column("id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("race", sa.String()),
        sa.Column("tournament", sa.String()),
        sa.Column("player", sa.String()),
        sa.Column("result", sa.String()),
    )
    op.create_index("notices_by_id", "notices", ["id"])
    op.create_table(
        "counters",
        sa.Column("name", sa.String(), primary_key=True),
        sa.Column("value", sa.BigInteger(), nullable=False),
    )
    op.add_column("races", sa.Column("started_by", sa.String()))
    op.add_column("races", sa.Column("ended_by", sa.String()))
    op.add_column("entries", sa.Column("started_at", sa.BigInteger()))
