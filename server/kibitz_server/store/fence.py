"""Keeps a server from writing to a database whose schema has moved on from its own.

So a migration may change anything. On PostgreSQL each connection declares the schema that it
knows, and a trigger on every table refuses a write from one that declares another, or none. A
SQLite file is never migrated while a server holds it, and each write checks the schema as well.
"""

from sqlalchemy import Connection, inspect, text

from .schema import REVISION, metadata

STORED_REVISION = "(SELECT version_num FROM alembic_version)"
DECLARE = f"SET kibitz.schema = '{REVISION}'"
_FUNCTION = f"""
    CREATE FUNCTION kibitz_check_schema() RETURNS trigger LANGUAGE plpgsql AS $$
    DECLARE stored text := {STORED_REVISION};
    BEGIN
        IF current_setting('kibitz.schema', true) IS DISTINCT FROM stored THEN
            RAISE object_not_in_prerequisite_state USING
                MESSAGE = 'the database has schema ' || stored || ', which this release of Kibitz'
                    || ' does not know, so it must be upgraded',
                HINT = 'To write by hand, first run: SET kibitz.schema = ' || quote_literal(stored);
        END IF;
        RETURN NULL;
    END $$"""


def stored_revision(connection: Connection) -> str | None:
    """None for a database that no release has set up."""
    return revision_now(connection) if inspect(connection).has_table("alembic_version") else None


def revision_now(connection: Connection) -> str | None:
    revision: str | None = connection.scalar(text(f"SELECT {STORED_REVISION}"))
    return revision


def take_down(connection: Connection) -> None:
    """Drop the triggers before a migration. It waits for writes under way, and blocks others."""
    if connection.dialect.name == "postgresql" and (tables := _tables(connection)):
        connection.exec_driver_sql(f"LOCK TABLE {', '.join(tables)} IN ACCESS EXCLUSIVE MODE")
        connection.exec_driver_sql("DROP FUNCTION IF EXISTS kibitz_check_schema CASCADE")


def put_up(connection: Connection) -> None:
    """Make the triggers again after a migration, in the same transaction."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(_FUNCTION)
        for table in _tables(connection):
            connection.exec_driver_sql(
                f"""CREATE TRIGGER kibitz_check_schema BEFORE INSERT OR UPDATE OR DELETE ON {table}
                FOR EACH STATEMENT EXECUTE FUNCTION kibitz_check_schema()"""
            )


def _tables(connection: Connection) -> list[str]:
    """Those of ours that exist. The database may hold others' tables too."""
    return sorted(metadata.tables.keys() & inspect(connection).get_table_names())
