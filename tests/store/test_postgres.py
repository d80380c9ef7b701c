"""What only PostgreSQL can do to a server."""

import asyncio
import contextlib

import asyncpg
import pytest
from sqlalchemy import text

from kibitz_protocol.errors import Unavailable
from kibitz_server.store import Conflict, Unusable, games, open_database
from kibitz_server.store import postgres as store
from tests.support.club import stored_events
from tests.support.process import until
from tests.support.rows import add_review
from tests.support.services import Wire


@pytest.fixture
def url(postgres):
    return postgres.new_database()


def alter(postgres, url, change):
    postgres.sql(f"ALTER DATABASE {postgres.sql('SELECT current_database()', url)} {change}")


async def cut_links(postgres, url):
    others = "datname = current_database() AND pid <> pg_backend_pid()"
    cut = f"SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity WHERE {others}"
    await asyncio.to_thread(postgres.sql, cut, url)


@contextlib.asynccontextmanager
async def opened(url):
    database = await open_database(url)
    try:
        yield database
    finally:
        await database.close()


async def test_links_cut_while_idle_cost_no_request(postgres, url):
    async with opened(url) as database:
        for seq in (1, 2):
            await database.append([("g", seq, b"")], None)
            await database.write(add_review)
            assert len(await stored_events(database, "g")) == seq
            await cut_links(postgres, url)


async def test_a_link_to_a_standby_is_given_up(postgres, url):
    async with opened(url) as database:
        alter(postgres, url, "SET default_transaction_read_only = on")
        await cut_links(postgres, url)
        with pytest.raises(Unavailable):
            await database.write(add_review)
        assert not await database.healthy()
        alter(postgres, url, "RESET ALL")  # Only a new link sees this.
        assert await database.healthy()


async def test_a_database_that_falls_silent_is_unavailable_and_then_recovers(url, monkeypatch):
    async with Wire(url) as wire, opened(wire.url) as database:
        await database.append([("g", 1, b"")], None)
        wire.silent = True
        with monkeypatch.context() as hurried, pytest.raises(Unavailable):
            hurried.setattr(store, "PATIENCE", 0.1)
            await database.append([("g", 2, b"")], None)
        wire.silent = False
        await database.append([("g", 2, b"")], None)
        assert await database.healthy()


async def test_a_hosts_defaults_cant_weaken_a_commit(postgres, url):
    alter(postgres, url, "SET synchronous_commit = off")
    alter(postgres, url, "SET default_transaction_isolation = 'repeatable read'")
    query = text("SELECT current_setting('synchronous_commit'), current_setting(:other)")
    async with opened(url) as database:
        found = await database.write(
            lambda connection: connection.execute(query, {"other": "transaction_isolation"}).one()
        )
    assert found == ("on", "read committed")


async def test_a_table_that_was_small_when_it_was_quiet_isnt_read_whole_in_a_rush(postgres, url):
    scans = text("SELECT seq_scan FROM pg_stat_xact_user_tables WHERE relname = 'events'")

    def fill(first, last):
        rows = f"SELECT n, 1, '' FROM generate_series({first}, {last}) AS n"
        postgres.sql(f"INSERT INTO events {rows}", url)

    def reads_whole(connection):
        before = connection.scalar(scans)
        games.read_events(connection, [games.Span(str(n), 0, 1) for n in range(20)])
        return connection.scalar(scans) > before

    async with opened(url) as database:
        postgres.sql("ALTER TABLE events SET (autovacuum_enabled = off)", url)
        fill(1, 20)
        postgres.sql("ANALYZE", url)
        quiet = [await database.write(reads_whole) for _ in range(10)]
        fill(21, 20_000)
        rush = [await database.write(reads_whole) for _ in range(store.USES_OF_A_PLAN)]
    assert quiet[-1] and not rush[-1]


async def test_a_database_that_cant_hold_every_name_is_refused(postgres):
    url = postgres.new_database("ENCODING LATIN1 LOCALE 'C' TEMPLATE template0")
    with pytest.raises(Unusable, match=r"LATIN1.*UTF8"):
        await open_database(url)


async def test_the_loser_of_a_deadlock_goes_again(url):
    attempts = []

    def step(connection):
        attempts.append(1)
        for lock in (1, 2):
            connection.execute(text(f"SELECT pg_advisory_xact_lock({lock})"))

    rival = await asyncpg.connect(url)
    async with opened(url) as database:
        async with rival.transaction():
            await rival.execute("SET deadlock_timeout = '1min'; SELECT pg_advisory_xact_lock(2)")
            write = asyncio.create_task(database.write(step))
            await until(lambda: rival.fetchval("SELECT 1 FROM pg_locks WHERE NOT granted"))
            await rival.execute("SELECT pg_advisory_xact_lock(1)")
        await write
    await rival.close()
    assert len(attempts) == 2


async def test_a_batch_full_of_conflicts_costs_no_failed_commit(postgres, url):
    def failures():
        return (postgres.folder / "log").read_text().count("duplicate key")

    async with opened(url) as database:
        await asyncio.gather(*(database.append([(f"g{n}", 1, b"")], None) for n in range(200)))
        before = failures()
        writes = [database.append([(f"g{n}", 1, b"")], None) for n in range(201)]
        results = await asyncio.gather(*writes, return_exceptions=True)
    assert [type(result) for result in results] == [Conflict] * 200 + [type(None)]
    assert failures() == before
