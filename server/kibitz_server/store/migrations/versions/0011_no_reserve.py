"""Proven deals are no longer stored, since a restored database would deal them a second time."""

from alembic import op

revision = "0011"
down_revision = "0010"
doing = "Dropping the stored reserve of deals"


def upgrade() -> None:
    op.drop_table("reserve")
