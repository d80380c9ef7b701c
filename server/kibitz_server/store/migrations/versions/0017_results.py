"""The latest public races to finish, for whoever watches results."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"
doing = "Adding the feed of results"


def upgrade() -> None:
    op.create_table(
        "results",
        sa.Column("id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("race", sa.String(), nullable=False),
    )
