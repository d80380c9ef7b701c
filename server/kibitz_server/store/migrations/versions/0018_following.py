"""Who follows whom, and finding players by name."""

import unicodedata

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"
doing = "Adding follows and the search for players"

_PAGE = sa.text("SELECT id, name FROM players WHERE id > :after ORDER BY id LIMIT 5000")
_FOLD = sa.text("UPDATE players SET folded_name = :folded WHERE id = :id")


def _folded(name: str) -> bytes:
    plain = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(plain.split()).encode()


def upgrade() -> None:
    op.create_table(
        "follows",
        sa.Column("follower", sa.String(), primary_key=True),
        sa.Column("player", sa.String(), primary_key=True),
        sa.Column("at", sa.BigInteger(), nullable=False),
    )
    op.create_index("follows_by_player", "follows", ["player"])
    public = sa.text("audience = 'public'")
    op.create_index(
        "games_public", "games", ["player"], sqlite_where=public, postgresql_where=public
    )

    op.add_column("players", sa.Column("folded_name", sa.LargeBinary()))
    connection, after = op.get_bind(), ""
    while rows := connection.execute(_PAGE, {"after": after}).all():
        connection.execute(_FOLD, [{"id": one, "folded": _folded(name)} for one, name in rows])
        after = rows[-1].id
    op.create_index("players_by_name", "players", ["folded_name", "id"])
