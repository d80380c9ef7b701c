"""The schema, on each kind of database."""

import asyncio

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect, text
from sqlalchemy.schema import CreateIndex

from kibitz_server.store import Unusable, locate, migrate, open_database
from kibitz_server.store.schema import metadata


async def test_the_migrations_build_the_schema(database):
    def differences(connection):
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})
        found = compare_metadata(context, metadata)
        # On SQLite, Alembic can't read back that an index's column descends.
        return [
            one for one in found if connection.dialect.name != "sqlite" or "DESC" not in sql(one)
        ]

    def sql(difference):
        index = getattr(difference[-1], "name", None)
        ours = [one for table in metadata.tables.values() for one in table.indexes]
        return "".join(str(CreateIndex(one)) for one in ours if one.name == index)

    assert await database.maintain(differences) == []


async def test_the_migrations_build_the_same_keys_and_partial_indexes(database):
    """Alembic's comparison overlooks both."""

    def shapes(connection):
        look = inspect(connection)
        return {
            table: (
                look.get_pk_constraint(table)["constrained_columns"],
                [
                    (index["name"], *map(str, index.get("dialect_options", {}).values()))
                    for index in look.get_indexes(table)
                ],
            )
            for table in metadata.tables
        }

    def rebuild(connection):
        metadata.drop_all(connection)
        metadata.create_all(connection)

    migrated = await database.maintain(shapes)
    await database.maintain(rebuild)
    assert await database.maintain(shapes) == migrated


async def test_servers_that_start_together_migrate_once(any_database_url, monkeypatch):
    runs, upgrade = [], command.upgrade
    monkeypatch.setattr(command, "upgrade", lambda *given: runs.append(upgrade(*given)))
    for opened in await asyncio.gather(*(open_database(any_database_url) for _ in range(4))):
        assert await opened.healthy()
        await opened.close()
    assert len(runs) == 1


async def test_a_migration_that_fails_leaves_nothing(any_database_url):
    def interrupted(connection):
        migrate.upgrade(connection, "database")
        raise LookupError

    database = locate(any_database_url)
    with pytest.raises(LookupError):
        await database.maintain(interrupted)
    assert await database.read(lambda connection: inspect(connection).get_table_names()) == []
    await database.close()


async def test_a_newer_schema_is_refused_and_left_alone(any_database_url, database):
    await database.maintain(
        lambda connection: connection.execute(text("UPDATE alembic_version SET version_num = '99'"))
    )
    with pytest.raises(Unusable, match=r"newer release of Kibitz \(schema '99'\)"):
        await open_database(any_database_url)
    revision = text("SELECT version_num FROM alembic_version")
    assert await database.read(lambda connection: connection.scalar(revision)) == "99"
