"""Progress that isn't yet cards home, as in Spider."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for table in ("entries", "progress"):
        op.add_column(
            table, sa.Column("partial", sa.Integer(), nullable=False, server_default=sa.text("0"))
        )
