"""Who migrates a database, and what becomes of the servers that are left behind."""

import asyncio
import contextlib
import shutil
import sqlite3
import threading
from functools import partial

import asyncpg
import pytest
from sqlalchemy import text
from structlog.testing import capture_logs

from kibitz_protocol.errors import Unavailable
from kibitz_protocol.replies import Close
from kibitz_server.store import fence, games, locate, migrate, open_database, stages
from kibitz_server.store.schema import REVISION, metadata
from tests.compatibility.test_releases import RELEASES, pour, read
from tests.store.test_transfer import command, refusal
from tests.support.cases import WIN
from tests.support.club import LocalClub, Visitors
from tests.support.process import ServerProcess
from tests.support.rows import add_review

FORMAT_2 = RELEASES[1]
MOVE_ON = text("UPDATE alembic_version SET version_num = '9999'")


def dump(file):
    with contextlib.closing(sqlite3.connect(file)) as stored:
        return sorted(stored.iterdump())


async def revision_of(url):
    database = locate(url)
    revision = await database.maintain(fence.stored_revision)
    await database.close()
    return revision


async def fill(url, file):
    if url.startswith("postgres"):
        database = locate(url)
        await database.maintain(partial(pour, file))
        await database.close()


@pytest.fixture
def old_file(tmp_path):
    return shutil.copy(FORMAT_2 / "kibitz.db", tmp_path)


def test_the_schema_names_the_latest_migration():
    assert migrate._revisions()[0] == REVISION


async def test_only_migrate_migrates(any_database_url, old_file):
    await fill(url := any_database_url, old_file)
    for arguments in (["ban", "x"], ["rename", "x", "X"], ["disqualify", "x"], ["compact"]):
        assert "kibitz-server migrate" in await refusal(*arguments, "--database-url", url)
    assert await revision_of(url) == "0008"
    result = await command("migrate", "--database-url", url)
    assert result.exit_code == 0 and await revision_of(url) == REVISION
    steps = [line for line in result.stderr.splitlines() if not line.endswith("so far)")]
    total = int(REVISION) - 8 + 2
    assert [line.partition(":")[0] for line in steps] == [
        f"Step {number} of {total}" for number in range(1, total + 1)
    ]
    assert ("kibitz.db.schema-0008.bak" in steps[0]) == url.startswith("sqlite")
    assert steps[2].endswith(": Storing the ranks of finished races")
    assert not (await command("migrate", "--database-url", url)).stderr


def test_a_long_stage_of_an_upgrade_shows_signs_of_life_even_if_it_blocks():
    seen, alive = [], threading.Semaphore(0)

    def show(stage):
        seen.append((stage.number, stage.over))
        alive.release()

    with stages.shown(["One", "Two"], stages.Display(show, 0.001)) as begin:
        for _ in range(3):
            alive.acquire()
        begin("Two")
    assert seen[:3] == [(1, False)] * 3
    assert list(dict.fromkeys(seen)) == [(1, False), (1, True), (2, False), (2, True)]


async def test_a_server_logs_each_stage_of_its_upgrade(sqlite_url, old_file):
    with capture_logs() as logs:
        await (await open_database(sqlite_url, serving=True)).close()
    steps = {one["step"]: one for one in logs if one["event"] == "upgrading the database"}
    assert list(steps) == list(range(1, steps[1]["of"] + 1))
    assert steps[1]["doing"] == "Copying the database to kibitz.db.schema-0008.bak"


async def test_a_command_makes_no_tables(postgres):
    url = postgres.new_database()
    assert "has no tables" in await refusal("ban", "x", "--database-url", url)
    assert await revision_of(url) is None


async def test_a_copy_to_postgresql_leaves_an_earlier_releases_file_as_it_was(
    postgres, sqlite_url, old_file
):
    target = postgres.new_database()
    assert (await command("copy", sqlite_url, target)).exit_code == 0
    assert dump(old_file) == dump(FORMAT_2 / "kibitz.db")
    async with LocalClub(target) as club:
        assert (await club.player(token=read(FORMAT_2 / "facts.json")["token"])).player


async def test_a_sqlite_file_is_copied_before_it_is_migrated_and_never_under_a_server(
    sqlite_url, old_file, tmp_path
):
    before = dump(old_file)
    (server := locate(sqlite_url)).claim("")  # As a server of any release does.
    assert "Stop it, and then migrate" in await refusal("migrate", "--database-url", sqlite_url)
    assert dump(old_file) == before
    await server.close()
    for _twice in range(2):
        async with LocalClub(sqlite_url):
            assert (await command("migrate", "--database-url", sqlite_url)).exit_code == 0
    (kept,) = tmp_path.glob("*.bak")
    assert (kept.name, dump(kept)) == ("kibitz.db.schema-0008.bak", before)


async def test_a_connection_from_before_the_migration_can_write_to_no_table(postgres, old_file):
    await fill(url := postgres.new_database(), old_file)
    older = await asyncpg.connect(url)
    append = await older.prepare("INSERT INTO events (game, seq, body) VALUES ('g', $1, '')")
    await append.fetch(1)
    await (await open_database(url)).close()
    with pytest.raises(asyncpg.ObjectNotInPrerequisiteStateError, match="must be upgraded"):
        await append.fetch(2)
    for name, table in metadata.tables.items():
        column = table.columns.keys()[0]
        for statement in (f"DELETE FROM {name}", f"UPDATE {name} SET {column} = {column}"):
            with pytest.raises(asyncpg.ObjectNotInPrerequisiteStateError):
                await older.execute(statement)
    await older.close()


async def test_no_write_gets_through_once_the_schema_has_moved(database):
    await database.maintain(lambda connection: connection.execute(MOVE_ON))
    for count in (1, 3):
        with pytest.raises(Unavailable):
            await database.append([("g", seq + 1, b"") for seq in range(count)], None)
    assert await database.read(games.latest_seqs, ["g"]) == {"g": 0}
    with pytest.raises(Unavailable):
        await database.write(add_review)
    assert not await database.healthy()


async def test_a_server_that_is_left_behind_says_why_and_exits(any_ready_url, tmp_path):
    with ServerProcess(tmp_path, DATABASE_URL=any_ready_url) as server:
        async with Visitors(server.url) as visitors:
            await (ada := await visitors.player()).start(WIN)
            database = locate(any_ready_url)
            await database.maintain(lambda connection: connection.execute(MOVE_ON))
            await database.close()
            assert await ada.closed() == Close.RESTARTING
        assert await asyncio.to_thread(server.process.wait, 60) == 1
    assert "now has schema '9999'" in server.log.read_text().splitlines()[-1]
