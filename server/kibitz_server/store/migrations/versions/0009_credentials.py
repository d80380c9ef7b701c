"""Every credential in one table, and a player's preferences."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"
doing = "Moving players' tokens"

# The first device's token was in `players`, where a hash that began so meant that it had none.
# That device was called `first`, and might have no row of its own.
_SIGNED_OUT = "token_hash LIKE 'signed out %'"
_MOVE_TOKENS = (
    f"""DELETE FROM devices WHERE id = 'first'
    AND player IN (SELECT id FROM players WHERE {_SIGNED_OUT})""",
    f"""INSERT INTO devices (player, id, added_at, used_at)
    SELECT id, 'first', created_at, created_at FROM players WHERE NOT {_SIGNED_OUT}
    ON CONFLICT DO NOTHING""",
    f"""INSERT INTO credentials (hash, kind, player, device, at)
    SELECT token_hash, 'token', id, 'first', created_at FROM players WHERE NOT {_SIGNED_OUT}""",
)


def upgrade() -> None:
    for statement in _MOVE_TOKENS:
        op.execute(statement)
    op.add_column("credentials", sa.Column("salt", sa.String()))
    op.drop_index("players_by_token")
    with op.batch_alter_table("players") as players:
        players.drop_column("token_hash")
        players.add_column(sa.Column("preferences", sa.String()))
