"""A game's events, packed into its row, and a guard against adding them again."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

# The key of `events` is a game's only lock, and packing deletes those rows. So a writer that is
# behind, of this release or an earlier one, is refused here as if its number were still taken.
_SQLITE = """
    CREATE TRIGGER events_not_packed BEFORE INSERT ON events
    WHEN NEW.seq <= (SELECT packed FROM games WHERE id = NEW.game)
    BEGIN SELECT RAISE(ABORT, 'the event is packed'); END"""
# It runs after the insert, and so sees a packing that the insert had to wait for.
_POSTGRES_FUNCTION = """
    CREATE FUNCTION events_not_packed() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        IF EXISTS (
            SELECT FROM added WHERE seq <= (SELECT packed FROM games WHERE id = added.game)
        ) THEN RAISE unique_violation USING MESSAGE = 'the event is packed'; END IF;
        RETURN NULL;
    END $$"""
_POSTGRES = """
    CREATE TRIGGER events_not_packed AFTER INSERT ON events REFERENCING NEW TABLE AS added
    FOR EACH STATEMENT EXECUTE FUNCTION events_not_packed()"""


def upgrade() -> None:
    op.add_column("games", sa.Column("packed", sa.Integer()))
    op.add_column("games", sa.Column("pack", sa.LargeBinary()))
    sqlite = op.get_bind().dialect.name == "sqlite"
    for statement in [_SQLITE] if sqlite else [_POSTGRES_FUNCTION, _POSTGRES]:
        op.execute(statement)
