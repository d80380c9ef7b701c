"""Race moves wait in a table of their own, and the lobby's races have an index."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "progress",
        sa.Column("race", sa.String(), nullable=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("seq", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("player", sa.String(), nullable=False),
        sa.Column("undos", sa.Integer(), nullable=False),
        sa.Column("home", sa.Integer(), nullable=False),
        sa.Column("moves", sa.Integer(), nullable=False),
        sa.Column("outcome", sa.String()),
        sa.Column("elapsed_ms", sa.BigInteger()),
        sa.PrimaryKeyConstraint("race", "game", "seq"),
        sqlite_with_rowid=False,
    )
    op.add_column(
        "races", sa.Column("surplus", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    listed = sa.text("audience = 'public' AND state NOT IN ('finished', 'cancelled')")
    op.create_index(
        "races_listed",
        "races",
        ["kind", "surplus", sa.text("created_at DESC")],
        sqlite_where=listed,
        postgresql_where=listed,
    )
