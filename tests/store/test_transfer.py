"""`kibitz-server copy`, `backup` and `restore`."""

import asyncio
import contextlib
import itertools
import os
import shutil
import sqlite3
import stat
from functools import partial

import pytest
import pytest_asyncio
from click.testing import CliRunner
from sqlalchemy import insert, select

from kibitz_server.cli import main
from kibitz_server.store import open_database, periods, progress, transfer
from kibitz_server.store.schema import metadata, presence
from tests.support.cases import WIN, WINS
from tests.support.club import LocalClub, Visitors
from tests.support.duels import Duels
from tests.support.process import ServerProcess, until
from tests.support.rows import add_review

TABLES = "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'"


async def command(*arguments):
    return await asyncio.to_thread(CliRunner().invoke, main, list(map(str, arguments)))


async def refusal(*arguments):
    result = await command(*arguments)
    (said,) = result.output.splitlines()
    assert result.exit_code == 1
    return said


async def contents(url):
    def everything(connection):
        tables = metadata.tables.items()
        return {name: set(connection.execute(select(table))) for name, table in tables}

    database = await open_database(url)
    found = await database.read(everything)
    await database.close()
    return found


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("history")
    sqlite_url = f"sqlite:///{folder}/kibitz.db"
    async with LocalClub(sqlite_url) as club:
        ada = await club.player(name="Ada 🃏\\N")
        for case in WINS.values():
            await ada.play(await ada.start(case, key=case["variant"]), case["moves"])
        await club.stock(count=3)
        daily = (await ada.ok("daily", variant="klondike"))["race"]["id"]
        game = (await ada.ok("race.join", race=daily))["game"]["id"]
        await ada.play(game, WIN["moves"][:10])
        code = (await ada.ok("pair"))["code"]
        await club.player(code=code, device="Phone")
        cup = (await ada.ok("tournament.create", title="Cup"))["tournament"]["id"]
        await ada.ok("tournament.join", tournament=cup)
        await Duels(club).beat(bo := await club.player(), await club.player())
        await ada.ok("follow", player=bo.player["id"])
        await ada.ok("report", player=bo.player["id"], reason="name")
        await club.inside.moderation.rename(None, bo.player["id"], "Bo")
    # A server would clear these away by itself.
    database = await open_database(sqlite_url)
    seat = {"race": daily, "player": ada.player["id"]}
    here = insert(presence).values(**seat, server="gone", until=0)
    await database.write(lambda connection: connection.execute(here))
    await database.write(partial(add_review, game=game))
    week = partial(periods.lock_days, period="week", ids=[seat["player"]], bot=False, length=7)
    await database.write(week)
    await database.write(partial(progress.count_hints, ids=[game]))
    await database.close()
    return folder, ada.token, game


@pytest.fixture
def history(original, tmp_path):
    """A stopped installation with something in every table: a token and an unfinished game."""
    folder, token, game = original
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    return token, game


@pytest.mark.parametrize("released", [False, True])
async def test_a_copy_is_whole_and_play_goes_on(
    postgres, sqlite_url, history, released, monkeypatch
):
    monkeypatch.setattr(transfer, "PAGE", 50)
    target, (token, game) = postgres.new_database(), history
    if released:  # A platform's release step has made the tables already.
        assert (await command("migrate", "--database-url", target)).exit_code == 0
    result = await command("copy", sqlite_url, target)
    source = await contents(sqlite_url)
    assert "100%" in result.stderr and f"events {len(source['events'])}," in result.stdout
    assert all(source.values()) and await contents(target) == source

    async with LocalClub(target) as club:
        ada = await club.player(token=token)
        await ada.play(game, WIN["moves"][10:], seq=11)
        board = (await club.json("/api/daily/klondike"))["race"]["standings"]
        assert [(one["player"], one["outcome"]) for one in board] == [(ada.player, "won")]


async def test_a_target_that_isnt_empty_is_refused(postgres, sqlite_url, history):
    used, foreign = postgres.new_database(), postgres.new_database()
    async with LocalClub(used) as club:
        await club.player()
    before = await contents(used)
    assert "isn't empty: it has rows in" in await refusal("copy", sqlite_url, used)
    assert await contents(used) == before

    postgres.sql("CREATE TABLE invoices ()", foreign)
    assert "isn't empty: it has a table 'invoices'" in await refusal("copy", sqlite_url, foreign)
    assert postgres.sql(TABLES, foreign) == "1"


@pytest.mark.parametrize("damage", ["name = 'a' || char(0)", "created_at = 'soon'"])
async def test_a_copy_that_fails_midway_leaves_nothing(
    postgres, sqlite_url, history, tmp_path, damage
):
    with contextlib.closing(sqlite3.connect(tmp_path / "kibitz.db")) as file, file:
        file.execute(f"UPDATE players SET {damage}")
    target = postgres.new_database()
    result = await command("copy", sqlite_url, target)
    assert result.exit_code == 1 and "Copying" in result.stderr and "Can't copy" in result.stderr
    assert postgres.sql(TABLES, target) == "0"


async def test_copy_refuses_a_live_missing_or_swapped_source(postgres, club, sqlite_url, tmp_path):
    target = postgres.new_database()
    assert "Stop it first" in await refusal("copy", sqlite_url, target)
    assert "no Kibitz database" in await refusal("copy", f"{sqlite_url}x", target)
    assert "FROM_URL is sqlite" in await refusal("copy", target, sqlite_url)
    assert postgres.sql(TABLES, target) == "0" and not list(tmp_path.glob("*.dbx*"))


async def test_a_backup_taken_during_play_can_be_restored(club, sqlite_url, tmp_path):
    async def play():
        for seq in itertools.count(1):
            kind, fields = ("move", {"move": "draw"}) if seq % 2 else ("undo", {})
            acknowledged.append((await ada.ok(kind, game=game, seq=seq, **fields))["seq"])

    ada, acknowledged, file = await club.player(), [], tmp_path / "saved.db"
    await club.stock(count=2)
    daily = (await ada.ok("daily", variant="klondike"))["race"]["id"]
    game = (await ada.ok("race.join", race=daily))["game"]["id"]
    playing = asyncio.create_task(play())
    await until(lambda: len(acknowledged) > 10)
    before = acknowledged[-1]
    assert (await command("backup", file, "--database-url", sqlite_url)).exit_code == 0
    assert not playing.done()
    playing.cancel()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    live = (await club.json(f"/api/games/{game}", ada.token))["events"]

    assert "Stop it, and then" in await refusal("restore", file, "--database-url", sqlite_url)
    await club.stop()
    assert (await command("restore", file, "--database-url", sqlite_url)).exit_code == 0
    await club.start()
    record = await club.json(f"/api/games/{game}", ada.token)
    seq = record["game"]["seq"]
    assert seq >= before and record["events"] == live[:seq]
    (standing,) = (await club.json(f"/api/races/{daily}"))["race"]["standings"]
    assert standing["moves"] + standing["undos"] == seq - 1
    await (await club.player(token=ada.token)).ok("move", game=game, seq=seq, move="draw")


async def test_a_backup_is_flushed_as_it_is_written(club, sqlite_url, tmp_path, monkeypatch):
    sizes, events = [], [("game", seq, bytes(1000)) for seq in range(1, 20_001)]
    await club.inside.database.append(events, None)
    monkeypatch.setattr(os, "fsync", lambda file: sizes.append(os.fstat(file).st_size))
    transfer.back_up(sqlite_url, file := tmp_path / "saved.db")
    assert sizes[-1] == file.stat().st_size > 20e6
    assert max(after - before for before, after in itertools.pairwise([0, *sizes])) < 5e6


async def test_a_backup_overwrites_nothing_and_a_failure_leaves_nothing(club, sqlite_url, tmp_path):
    def backup(name, url=sqlite_url):
        return refusal("backup", tmp_path / name, "--database-url", url)

    (tmp_path / "precious").write_text("mine")
    (tmp_path / "link").symlink_to("nowhere")
    before = set(tmp_path.iterdir())
    for name in ("precious", "link", "kibitz.db", "."):
        assert "exists already" in await backup(name)
    assert "no such file or directory" in await backup("missing/saved.db")
    assert "no Kibitz database" in await backup("saved.db", f"{sqlite_url}x")
    assert "isn't a database" in await backup("saved.db", f"sqlite:///{tmp_path}/precious")
    assert "pg_dump" in await backup("saved.db", "postgres://127.0.0.1:1/kibitz")
    assert set(tmp_path.iterdir()) == before and (tmp_path / "precious").read_text() == "mine"


@pytest.mark.parametrize("deleted", [False, True])
async def test_a_restore_after_a_crash_takes_in_nothing_of_the_old_log(
    sqlite_url, tmp_path, deleted
):
    def names(file):
        with contextlib.closing(sqlite3.connect(tmp_path / file)) as stored:
            assert stored.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            return {name for (name,) in stored.execute("SELECT name FROM players")}

    saved = tmp_path / "saved.db"
    with ServerProcess(tmp_path) as server:
        async with Visitors(server.url) as visitors:
            await visitors.player(name="Ada")
            await command("backup", saved, "--database-url", sqlite_url)
            await visitors.player(name="Bo")
    assert (tmp_path / "kibitz.db-wal").stat().st_size, "the server was killed"
    if deleted:
        (tmp_path / "kibitz.db").unlink()
    for _ in range(2):
        said = (await command("restore", saved, "--database-url", sqlite_url)).output
    assert said.endswith("kibitz.db.before-restore-2.\n")
    assert names("kibitz.db") == names("kibitz.db.before-restore-2") == names("saved.db") == {"Ada"}
    if not deleted:
        assert names("kibitz.db.before-restore-1") == {"Ada", "Bo"}
    assert {stat.S_IMODE(one.stat().st_mode) for one in tmp_path.glob("kibitz.db.*")} == {0o600}


async def test_only_a_sound_backup_is_restored_and_even_over_a_damaged_file(
    history, sqlite_url, tmp_path
):
    def restore(name, url=sqlite_url):
        return refusal("restore", tmp_path / name, "--database-url", url)

    await command("backup", tmp_path / "saved.db", "--database-url", sqlite_url)
    whole, before = (tmp_path / "saved.db").read_bytes(), await contents(sqlite_url)
    (tmp_path / "cut.db").write_bytes(whole[: len(whole) // 2])
    (tmp_path / "empty.db").touch()
    assert "corrupt" in await restore("cut.db")
    for name in ("empty.db", "missing.db", "."):
        assert "no Kibitz database" in await restore(name)
    assert "the database itself" in await restore("kibitz.db")
    assert "pg_restore" in await restore("saved.db", "postgres://127.0.0.1:1/kibitz")
    assert await contents(sqlite_url) == before and not list(tmp_path.glob("kibitz.db.*"))
    (tmp_path / "kibitz.db").write_text("damaged")
    await command("restore", tmp_path / "saved.db", "--database-url", sqlite_url)
    assert await contents(sqlite_url) == before


async def test_a_backup_spares_a_file_that_appears_while_it_is_made(
    club, sqlite_url, tmp_path, monkeypatch
):
    file = tmp_path / "saved.db"
    monkeypatch.setattr("os.fsync", lambda _: file.write_text("mine"))
    assert "exists" in await refusal("backup", file, "--database-url", sqlite_url)
    assert file.read_text() == "mine"
