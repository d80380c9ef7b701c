"""The packs of format 1 can be found without reading every game, so that they can be rewritten."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"
doing = "Finding the packs of the old format"


def upgrade() -> None:
    op.create_index(
        "games_with_old_packs",
        "games",
        ["id"],
        sqlite_where=sa.text("pack < x'02'"),
        postgresql_where=sa.text("pack < decode('02', 'hex')"),
    )
