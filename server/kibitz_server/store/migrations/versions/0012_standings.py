"""A finished race's standings can be read a page at a time, without the rest of its entries."""

from functools import cache

import sqlalchemy as sa
from alembic import op

from kibitz_server.lookalikes import look

revision = "0012"
down_revision = "0011"
doing = "Indexing the standings of finished races"

_ENTRANTS = "SELECT id, name, bot FROM players WHERE id IN (SELECT player FROM entries)"
_SHOWN = "joined > 0 AND ranks_stored"
_BOARDS_AND_LOOKS = f"""UPDATE entries SET
        board = CASE WHEN rank IS NULL THEN NULL WHEN kind = 'daily' AND bot THEN 1 ELSE 0 END,
        look = CASE WHEN {_SHOWN} THEN looks.look END
    FROM races, kibitz_looks AS looks
    WHERE races.id = race AND looks.id = player AND (rank IS NOT NULL OR {_SHOWN})"""


def _index(name: str, columns: list[str], where: str) -> None:
    clause = sa.text(where)
    op.create_index(name, "entries", columns, sqlite_where=clause, postgresql_where=clause)


def upgrade() -> None:
    op.add_column("entries", sa.Column("board", sa.Integer()))
    op.add_column("entries", sa.Column("look", sa.String()))
    looks = op.create_table(
        "kibitz_looks",
        sa.Column("id", sa.String(), primary_key=True),
        sa.Column("look", sa.String()),
        sa.Column("bot", sa.Boolean()),
    )
    entrants, look_of = op.get_bind().execute(sa.text(_ENTRANTS)), cache(look)
    op.bulk_insert(
        looks, [{"id": one, "look": look_of(name), "bot": bool(bot)} for one, name, bot in entrants]
    )
    op.execute(_BOARDS_AND_LOOKS)
    op.drop_table("kibitz_looks")
    _index("entries_ranked", ["race", "board", "status", "rank", "joined"], "rank IS NOT NULL")
    _index("entries_alike", ["race", "look", "joined"], "look IS NOT NULL")
