"""Moderators, reports and their log, deleted players, and co-hosts.

Those who are banned already have their names and titles hidden, as a ban now does.
"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"
doing = "Adding reports and moderation"

_BANNED = "(SELECT id FROM players WHERE banned)"
_STATEMENTS = (
    "UPDATE races SET titled_by = coalesce(first_host, host) WHERE title IS NOT NULL",
    "UPDATE tournaments SET titled_by = host",
    f"UPDATE races SET own_title = title, title = NULL WHERE titled_by IN {_BANNED}",
    f"""UPDATE tournaments SET own_title = title, title = 'Untitled tournament'
    WHERE titled_by IN {_BANNED}""",
    "UPDATE players SET own_name = name, name = 'Banned player', folded_name = NULL WHERE banned",
    f"UPDATE entries SET look = 'bannedplayer' WHERE look IS NOT NULL AND player IN {_BANNED}",
)


def _index(name: str, table: str, *columns: Any, where: str) -> None:
    clause = sa.text(where)
    op.create_index(name, table, columns, sqlite_where=clause, postgresql_where=clause)


def _optional(*names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, sa.String()) for name in names]


def upgrade() -> None:
    op.add_column("players", sa.Column("own_name", sa.String()))
    for name in ("moderator", "deleted"):
        op.add_column(
            "players", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    for table in ("races", "tournaments"):
        op.add_column(table, sa.Column("cohosts", sa.String(), nullable=False, server_default=""))
        for column in _optional("titled_by", "own_title"):
            op.add_column(table, column)
        _index(f"{table}_by_author", table, "titled_by", where="titled_by IS NOT NULL")
    for statement in _STATEMENTS:
        op.execute(statement)
    _index("players_being_deleted", "players", "id", where="deleted AND own_name IS NOT NULL")
    _index(
        "tournaments_listed",
        "tournaments",
        *(sa.desc("members"), sa.desc("created_at")),
        where="audience = 'public' AND state = 'open' AND NOT locked",
    )

    op.create_index("period_scores_by_player", "period_scores", ["player"])

    key = "player", "reason", "about", "reporter"
    op.create_table(
        "reports",
        *(sa.Column(name, sa.String(), primary_key=True) for name in key),
        sa.Column("at", sa.BigInteger(), nullable=False),
        *_optional("words", "game", "race", "tournament"),
        sa.Column("closed_by", sa.BigInteger()),
    )
    _index("reports_open", "reports", "player", "reason", where="closed_by IS NULL")
    op.create_index("reports_by_reporter", "reports", ["reporter"])
    op.create_table(
        "actions",
        sa.Column("id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("moderator", sa.String()),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("undo", sa.Boolean(), nullable=False),
        sa.Column("undone", sa.Boolean(), nullable=False),
        sa.Column("player", sa.String(), nullable=False),
        *_optional("game", "race", "tournament", "old_words", "new_words", "reason"),
        sa.Column("contests", sa.String(), nullable=False),
    )
    op.create_index("actions_by_player", "actions", ["player", "id"])
