"""The pace of wins, unconfirmed ones, tables of weeks and months, and deeper reviews."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"
doing = "Working out the pace of each win"

_CLEAN_WIN = "pace IS NOT NULL AND hints = 0"
# Counting an earlier win's moves exactly would mean unpacking it. This takes it that each card, or
# in Spider each suit, went home once.
_COUNTED = "(moves - CASE WHEN variant LIKE 'spider%' THEN 8 ELSE home END)"
_FRESH_AND_PACE = sa.text(f"""UPDATE games SET fresh = race IS NULL, pace = CASE
        WHEN outcome = 'won' AND NOT hasty
            AND {_COUNTED} > 0 AND {_COUNTED} * 1000 <= 6 * elapsed_ms
            AND NOT (SELECT bot FROM players WHERE id = player)
        THEN 1.0 * elapsed_ms / {_COUNTED} END
    WHERE id > :after AND id <= :until AND NOT custom
    AND (outcome = 'won' OR (outcome IS NULL AND race IS NULL))""")
# SQLite keeps in memory each page that a statement changes, so this goes a part at a time.
_UNTIL = sa.text("""SELECT max(id) FROM (
    SELECT id FROM games WHERE id > :after ORDER BY id LIMIT 20000) AS part""")


def _flag(name: str) -> sa.Column[Any]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())


def _index(name: str, table: str, *columns: Any, where: str) -> None:
    clause = sa.text(where)
    op.create_index(name, table, columns, sqlite_where=clause, postgresql_where=clause)


def upgrade() -> None:
    for table in ("games", "entries", "progress"):
        op.add_column(table, sa.Column("pace", sa.Double()))
    op.add_column("games", _flag("fresh"))
    op.add_column("entries", _flag("unconfirmed"))
    connection, after = op.get_bind(), ""
    while until := connection.scalar(_UNTIL, {"after": after}):
        connection.execute(_FRESH_AND_PACE, {"after": after, "until": until})
        after = until
    _index("games_by_pace", "games", "player", "variant", "pace", where=f"{_CLEAN_WIN} AND fresh")
    _index("games_won", "games", "variant", "started_at", where=f"{_CLEAN_WIN} AND NOT custom")

    op.add_column("races", _flag("scored"))
    unscored = "date IS NOT NULL AND ranks_stored AND NOT scored"
    _index("races_unscored", "races", "date", where=unscored)
    op.create_table(
        "period_scores",
        sa.Column("period", sa.String(), primary_key=True),
        sa.Column("player", sa.String(), primary_key=True),
        sa.Column("bot", sa.Boolean(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("days", sa.String(), nullable=False),
    )
    _index(
        "period_scores_listed",
        "period_scores",
        *("period", "bot", sa.desc("points"), "player"),
        where="points > 0",
    )

    depth = sa.Column("depth", sa.Integer(), nullable=False, server_default=sa.text("0"))
    op.add_column("reviews", depth)
