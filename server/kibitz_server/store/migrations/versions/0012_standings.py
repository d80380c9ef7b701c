"""A finished race's standings can be read a page at a time, without the rest of its entries."""

import sqlalchemy as sa
from alembic import op

from kibitz_server.lookalikes import look

revision = "0012"
down_revision = "0011"
doing = "Indexing the standings of finished races"

_OF_FINISHED = "joined > 0 AND (SELECT ranks_stored FROM races WHERE id = race)"
_BOARDS = """UPDATE entries SET board = CASE WHEN kind = 'daily' AND bot THEN 1 ELSE 0 END
    FROM races, players WHERE races.id = race AND players.id = player AND rank IS NOT NULL"""
_ENTRANTS = "SELECT id, name FROM players WHERE id IN (SELECT player FROM entries)"
_LOOKS = f"UPDATE entries SET look = :look WHERE player = :player AND {_OF_FINISHED}"


def _index(name: str, columns: list[str], where: str) -> None:
    clause = sa.text(where)
    op.create_index(name, "entries", columns, sqlite_where=clause, postgresql_where=clause)


def upgrade() -> None:
    op.add_column("entries", sa.Column("board", sa.Integer()))
    op.add_column("entries", sa.Column("look", sa.String()))
    op.execute(_BOARDS)
    connection = op.get_bind()
    entrants = connection.execute(sa.text(_ENTRANTS))
    if looks := [{"player": player, "look": look(name)} for player, name in entrants]:
        connection.execute(sa.text(_LOOKS), looks)
    _index("entries_ranked", ["race", "board", "status", "rank", "joined"], "rank IS NOT NULL")
    _index("entries_alike", ["race", "look", "joined"], "look IS NOT NULL")
