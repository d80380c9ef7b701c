"""A finished race's ranks are stored, in the order that it was ranked by."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"
doing = "Storing the ranks of finished races"

# Wins came first, by time, and then the rest by progress. Under ranking 2, assisted wins followed
# clean ones, and a tie went to whoever got that far sooner. No two entrants shared a rank.
_RANK = """
    UPDATE entries SET rank = ranked.rank FROM (
        SELECT race, player, row_number() OVER (
            PARTITION BY race, kind = 'daily' AND bot
            ORDER BY
                CASE WHEN coalesce(outcome, '') <> 'won' THEN 2
                    WHEN ranking <> 1 AND (entries.hints > 0 OR hasty) THEN 1 ELSE 0 END,
                CASE WHEN outcome = 'won' THEN coalesce(elapsed_ms, 0) ELSE -home - partial END,
                moves,
                CASE WHEN ranking = 1 THEN 0 ELSE coalesce(reached_ms, 0) END,
                joined,
                player
        ) AS rank
        FROM entries JOIN races ON races.id = race JOIN players ON players.id = player
        WHERE state = 'finished' AND status <> 'left'
    ) AS ranked
    WHERE entries.race = ranked.race AND entries.player = ranked.player"""


def _index(name: str, columns: list[str | sa.TextClause], where: str) -> None:
    clause = sa.text(where)
    op.create_index(name, "races", columns, sqlite_where=clause, postgresql_where=clause)


def upgrade() -> None:
    op.add_column("entries", sa.Column("rank", sa.Integer()))
    op.execute(_RANK)
    op.drop_index("races_listed")  # SQLite rebuilds the table, and would lose the descending order.
    with op.batch_alter_table("races") as races:
        races.drop_column("ranking")
        races.add_column(
            sa.Column("ranks_stored", sa.Boolean(), nullable=False, server_default=sa.false())
        )
    op.execute("UPDATE races SET ranks_stored = true WHERE state = 'finished'")
    _index("races_without_ranks", ["created_at"], "state = 'finished' AND NOT ranks_stored")
    _index(
        "races_listed",
        ["kind", "surplus", sa.text("created_at DESC")],
        "audience = 'public' AND state NOT IN ('finished', 'cancelled')",
    )
