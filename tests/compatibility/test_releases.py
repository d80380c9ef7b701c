"""What a release stored still opens."""

import json
import shutil
from functools import partial
from http.cookies import SimpleCookie
from importlib.resources import files
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from sqlalchemy import MetaData, NullPool, create_engine, insert, select

from kibitz_client.cli.tokens import Tokens
from kibitz_protocol import asyncapi
from kibitz_protocol.records import read_record
from kibitz_server.games.verify import verify
from kibitz_server.store import locate
from tests.commands.user import User
from tests.compatibility.answers import Asker
from tests.compatibility.snapshot import ASYNCAPI
from tests.server.test_devices import post
from tests.support.cases import WIN, WINS
from tests.support.club import FakeClock, LocalClub
from tests.support.duels import Duels

RELEASES = sorted(Path(__file__).parent.glob("v*"))
releases = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def read(path):
    return json.loads(path.read_bytes())


def as_then(now, then):
    """`now` without the fields that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_then(value, then[name]) for name, value in now.items() if name in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_then, now, then))
    return now


def test_the_committed_asyncapi_document_is_current():
    assert read(ASYNCAPI) == asyncapi.document(), "run: python -m tests.compatibility.snapshot"


@releases
def test_its_records_still_verify_and_decode(release):
    games = []
    for path in release.glob("records/*.json"):
        games.append(verify(path.read_bytes()))
        assert read_record(path.read_bytes())[0].game == games[-1]
    assert {game.outcome for game in games} >= {"won", "lost", "resigned", "timeout"}
    assert {game.variant for game in games} >= {"klondike", "klondike-draw1", "lockout"}


def pour(file, connection):
    """Build the schema as the release left it, and fill it with the release's rows."""
    with create_engine(f"sqlite:///{file}", poolclass=NullPool).connect() as source:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(files("kibitz_server.store") / "migrations"))
        command.upgrade(config, MigrationContext.configure(source).get_current_revision())
        (then := MetaData()).reflect(source)
        for table in then.sorted_tables:
            rows = source.execute(select(table)).mappings().all()
            if rows and table.name != "alembic_version":
                connection.execute(insert(table), rows)


async def check_answers(club, release, facts):
    await (asker := Asker(club, facts["tokens"])).settle()
    for line in (release / "answers.jsonl").read_bytes().splitlines():
        who, question, then = json.loads(line)
        assert as_then(await asker.ask(who, question), then) == then, (who, question)


async def check_ways_in(club, release, facts, user):
    """By the recovery key, the browser's cookie, and the files that the command saved."""
    port, folder = str(club.settings["port"]), user.folder / "config" / "kibitz"
    folder.mkdir(parents=True)
    for file in (release / "identity").iterdir():
        shutil.copy(file, folder / file.name.replace(str(facts["port"]), port))
    assert "Ada 猫" in (await user.run("whoami")).out
    assert Tokens(club.url).read() == [facts["token"], facts["tokens"]["bo"]]
    (bot,) = Tokens(club.url, "bot Saved").read()
    assert (await club.player(token=bot)).player["name"] == "Saved"
    (cookie,) = SimpleCookie({f"kibitz{port}": facts["cookie"]}).values()
    kept = (await post(club, cookie=cookie))[0].json
    for secret in (kept, {"key": facts["key"]}):
        assert (await club.player(**secret)).player["name"] == "Ada 猫"


async def check_open_run(club, facts):
    duels = Duels(club)
    await duels.resign(seat := await duels.alone(await club.player()))
    assert (seat.race, (await duels.get(seat.race))["rated"]) == (facts["run"], True)


@releases
async def test_its_database_opens_whole_and_play_goes_on(
    release, tmp_path, any_database_url, monkeypatch
):
    file = shutil.copy(release / "kibitz.db", tmp_path)
    if any_database_url.startswith("postgres"):
        database = locate(any_database_url)
        await database.maintain(partial(pour, file))
        await database.close()
    facts, clock = read(release / "facts.json"), FakeClock()
    clock.now = facts["now"]
    records = {
        f"/api/games/{one['game']['id']}": one for one in map(read, release.glob("records/*"))
    }
    async with LocalClub(any_database_url, clock) as club:
        for path, then in (facts.get("pages", {}) | records).items():
            assert as_then(await club.json(path, facts["token"]), then) == then
        if release.name not in ("v1", "v2"):  # Those two froze only a few pages.
            user = User(tmp_path / "home", club.url)
            monkeypatch.setenv("XDG_CONFIG_HOME", user.env["XDG_CONFIG_HOME"])
            await check_answers(club, release, facts)
            await check_ways_in(club, release, facts, user)
            await check_open_run(club, facts)
        ada = await club.player(token=facts["token"])
        for token in facts.get("paired", []):
            assert (await club.player(token=token)).player == ada.player
        assert await ada.start(WIN, key="unfinished") == facts["unfinished"]
        await ada.play(facts["unfinished"], WIN["moves"][10:], 11)
        assert ada.events(facts["unfinished"])[-1]["outcome"] == "won"
        await club.stock(WINS["lockout"])
        assert (await ada.ok("daily", variant="lockout"))["race"]["state"] == "running"
