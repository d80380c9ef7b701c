"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "entries",
        sa.Column("race", sa.String(), nullable=False),
        sa.Column("player", sa.String(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("joined", sa.BigInteger(), nullable=False),
        sa.Column("rev", sa.BigInteger(), nullable=False),
        sa.Column("game", sa.String()),
        sa.Column("undos", sa.Integer(), nullable=False),
        sa.Column("home", sa.Integer(), nullable=False),
        sa.Column("moves", sa.Integer(), nullable=False),
        sa.Column("outcome", sa.String()),
        sa.Column("elapsed_ms", sa.BigInteger()),
        sa.PrimaryKeyConstraint("race", "player"),
    )
    op.create_index("entries_by_player", "entries", ["player"])
    op.create_index("entries_by_rev", "entries", ["race", "rev"])
    op.create_table(
        "events",
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("seq", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("body", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("game", "seq"),
    )
    op.create_table(
        "games",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("player", sa.String(), nullable=False),
        sa.Column("key", sa.String()),
        sa.Column("variant", sa.String(), nullable=False),
        sa.Column("race", sa.String()),
        sa.Column("audience", sa.String(), nullable=False),
        sa.Column("custom", sa.Boolean(), nullable=False),
        sa.Column("undo", sa.Boolean(), nullable=False),
        sa.Column("sealed", sa.Boolean(), nullable=False),
        sa.Column("started_at", sa.BigInteger(), nullable=False),
        sa.Column("deadline", sa.BigInteger()),
        sa.Column("deal", sa.String(), nullable=False),
        sa.Column("salt", sa.String(), nullable=False),
        sa.Column("solution", sa.String()),
        sa.Column("home", sa.Integer(), nullable=False),
        sa.Column("moves", sa.Integer(), nullable=False),
        sa.Column("outcome", sa.String()),
        sa.Column("elapsed_ms", sa.BigInteger()),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(
        "games_by_key",
        "games",
        ["player", "key"],
        unique=True,
        sqlite_where=sa.text("key IS NOT NULL"),
        postgresql_where=sa.text("key IS NOT NULL"),
    )
    op.create_index("games_by_player", "games", ["player", "started_at"])
    op.create_index(
        "games_due",
        "games",
        ["deadline"],
        sqlite_where=sa.text("outcome IS NULL AND deadline IS NOT NULL"),
        postgresql_where=sa.text("outcome IS NULL AND deadline IS NOT NULL"),
    )
    op.create_index(
        "games_unfinished",
        "games",
        ["player", "started_at"],
        sqlite_where=sa.text("outcome IS NULL"),
        postgresql_where=sa.text("outcome IS NULL"),
    )
    op.create_table(
        "players",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("bot", sa.Boolean(), nullable=False),
        sa.Column("token_hash", sa.String(), nullable=False),
        sa.Column("banned", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("changed_at", sa.BigInteger()),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("players_by_token", "players", ["token_hash"], unique=True)
    op.create_index(
        "players_changed",
        "players",
        ["changed_at"],
        sqlite_where=sa.text("changed_at IS NOT NULL"),
        postgresql_where=sa.text("changed_at IS NOT NULL"),
    )
    op.create_table(
        "races",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("variant", sa.String(), nullable=False),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("rev", sa.BigInteger(), nullable=False),
        sa.Column("date", sa.String()),
        sa.Column("host", sa.String()),
        sa.Column("key", sa.String()),
        sa.Column("audience", sa.String(), nullable=False),
        sa.Column("custom", sa.Boolean(), nullable=False),
        sa.Column("undo", sa.Boolean(), nullable=False),
        sa.Column("boards", sa.String(), nullable=False),
        sa.Column("time_limit_ms", sa.BigInteger(), nullable=False),
        sa.Column("countdown_ms", sa.BigInteger()),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("starts_at", sa.BigInteger()),
        sa.Column("closes_at", sa.BigInteger()),
        sa.Column("due_at", sa.BigInteger()),
        sa.Column("entrants", sa.Integer(), nullable=False),
        sa.Column("playing", sa.Integer(), nullable=False),
        sa.Column("rematch", sa.String()),
        sa.Column("deal", sa.String(), nullable=False),
        sa.Column("salt", sa.String(), nullable=False),
        sa.Column("solution", sa.String()),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(
        "races_by_day",
        "races",
        ["variant", "date"],
        unique=True,
        sqlite_where=sa.text("date IS NOT NULL"),
        postgresql_where=sa.text("date IS NOT NULL"),
    )
    op.create_index("races_by_host", "races", ["host", "state"])
    op.create_index(
        "races_by_key",
        "races",
        ["host", "key"],
        unique=True,
        sqlite_where=sa.text("key IS NOT NULL"),
        postgresql_where=sa.text("key IS NOT NULL"),
    )
    op.create_index("races_by_state", "races", ["state", "created_at"])
    op.create_index(
        "races_due",
        "races",
        ["due_at"],
        sqlite_where=sa.text("due_at IS NOT NULL"),
        postgresql_where=sa.text("due_at IS NOT NULL"),
    )
    op.create_table(
        "reserve",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("variant", sa.String(), nullable=False),
        sa.Column("deal", sa.String(), nullable=False),
        sa.Column("solution", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
