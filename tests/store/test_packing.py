"""Finished and abandoned games, packed: they read the same, and can't be added to twice."""

import asyncio
import json
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import func, select, update

from kibitz_games.catalogue import EXPERTS
from kibitz_games.shared import stuck
from kibitz_server.games.packer import ENDED_MS, LEFT_MS
from kibitz_server.games.verify import verify
from kibitz_server.store import Conflict, packs, schema
from tests.compatibility.test_releases import RELEASES, as_then, read
from tests.races.conftest import Races
from tests.server.test_reviews import reviewed
from tests.store.test_transfer import command
from tests.support.cases import DEAD, WIN, WINS
from tests.support.club import FakeClock, LocalClub, stored_events
from tests.support.process import BIN, clean_environment, until

MOVES = WIN["moves"]


async def lap(club):
    while await club.inside.packer.pack_some():
        pass


def rows(database):
    return database.read(lambda link: link.scalar(select(func.count()).select_from(schema.events)))


async def everything(club, games, token):
    """All that is said of each game: its record, its splits, and a `watch` that resumes."""
    fan, said = await club.player(token=token), []
    for game in games:
        await fan.ok("watch", game=game, since=1)
        pages = [await club.json(f"/api/games/{game}{end}", token) for end in ("", "/splits")]
        said.append([*pages, fan.events(game)])
    return [*said, await club.json(f"/api/players/{fan.player['id']}", token)]


async def test_packed_games_read_the_same_whatever_becomes_of_a_search(any_club, monkeypatch):
    club, ada = any_club, await any_club.player(name="Ada 猫")
    games = [await ada.start(case, moves=" ".join(case["moves"])) for case in WINS.values()]
    games.append(await ada.start(DEAD, undo=False, audience="nobody", moves="draw " * 8))
    _, daily = await Races(club).enter_daily(ada)
    await ada.play(daily, MOVES[:9])
    club.clock.now += 1234
    await ada.ok("undo", game=daily, seq=10)
    await ada.play(daily, MOVES[8:], 11)
    race, (stopped,) = await Races(club).running(ada)
    await ada.ok("race.end", race=race)
    await ada.hello(token=ada.token, name="Renamed")
    games += [daily, stopped]
    await lap(club)
    assert club.inside.packer.packed == 0, "not in their first minute"

    await club.set_time("2030-06-02T01:00Z")
    before = await everything(club, games, ada.token)
    assert before[-3][0]["reveal"]["solution"].split() == MOVES
    await lap(club)
    assert (club.inside.packer.packed, await rows(club.inside.database)) == (len(games), 0)
    assert await everything(club, games, ada.token) == before

    monkeypatch.setattr(stuck, "SEARCH_BOUND", 0)
    for expert in EXPERTS.values():
        monkeypatch.setattr(expert.rules, "stuck", lambda *_: False)
        monkeypatch.setattr(expert.rules, "finishable", lambda *_: False)
    await club.restart()
    assert await everything(club, games, ada.token) == before
    assert (await reviewed(club, daily))["verdict"] == "won"
    ada = await club.player(token=ada.token)
    assert (await ada.ok("move", game=daily, seq=3, move=MOVES[2]))["seq"] == 4, "a retry"


async def test_an_abandoned_game_is_packed_and_played_on_and_packed_again(any_club):
    club, ada, seq = any_club, await any_club.player(), 1
    game = await ada.start(WIN)
    for stop in (20, 40, len(MOVES)):
        ada = await club.player(token=ada.token)
        seq = await ada.play(game, MOVES[seq - 1 : stop], seq)
        before = await everything(club, [game], ada.token)
        club.clock.now += ENDED_MS
        await lap(club)
        assert bool(await rows(club.inside.database)) == (stop < len(MOVES))
        club.clock.now += LEFT_MS
        await lap(club)
        assert await rows(club.inside.database) == 0
        if stop == 40:
            await club.restart()
        assert await everything(club, [game], ada.token) == before


async def test_a_server_that_is_behind_cant_add_to_a_packed_game(postgres):
    url, clock = postgres.new_database(), FakeClock()
    async with LocalClub(url, clock) as east, LocalClub(url, clock) as west:
        behind = await west.player()
        game, bystander = await behind.start(WIN), await behind.start(DEAD)
        west.inside.game_cache.relay._games = {}  # It looks at the store no more, as if frozen.
        await (await east.player(token=behind.token)).play(game, MOVES)
        clock.now += ENDED_MS
        await lap(east)
        other = await west.player(token=behind.token)
        assert west.inside.game_cache.games[game].seq == 1
        await asyncio.gather(
            behind.refused("game_over", "resign", game=game), other.play(bystander, ["draw"])
        )
        assert await stored_events(east.inside.database, game) == []
        assert await everything(west, [game], behind.token) == await everything(
            east, [game], behind.token
        )


async def test_the_store_itself_refuses_a_packed_number(any_club):
    ada = await any_club.player()
    game = await ada.start(WIN, moves=" ".join(MOVES))
    any_club.clock.now += ENDED_MS
    await lap(any_club)
    database = any_club.inside.database
    stale, fresh = await asyncio.gather(
        database.append([(game, 5, b"{}")], None),
        database.append([("another", 1, b"{}")], None),
        return_exceptions=True,
    )
    assert (type(stale), fresh, await rows(database)) == (Conflict, None, 1)


async def test_a_game_that_doesnt_unpack_the_same_is_kept_whole(club):
    ada = await club.player()
    odd, _ = [await ada.start(WIN, moves=" ".join(MOVES)) for _ in range(2)]
    event = json.loads((await stored_events(club.inside.database, odd))[4]) | {"score": -1}
    fifth = update(schema.events).where(schema.events.c.game == odd, schema.events.c.seq == 5)
    await club.inside.database.write(
        lambda link: link.execute(fifth.values(body=json.dumps(event).encode()))
    )
    club.clock.now += ENDED_MS
    await lap(club)
    assert (list(club.inside.packer.refused), await rows(club.inside.database)) == (
        [odd],
        len(MOVES) + 2,
    )
    assert (await club.json(f"/api/games/{odd}"))["events"][4] == event


async def test_a_server_packs_by_itself(sqlite_url):
    async with LocalClub(sqlite_url) as club:
        await (await club.player()).start(WIN, moves=" ".join(MOVES))
    club.clock.now += ENDED_MS
    async with LocalClub(sqlite_url, club.clock, pack=True) as club:
        await until(lambda: club.inside.packer.packed)


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
async def test_a_released_database_is_compacted(release, tmp_path, sqlite_url):
    shutil.copy(release / "kibitz.db", tmp_path)
    await command("migrate", "--database-url", sqlite_url)
    result = await command("compact", "--database-url", sqlite_url)
    assert (result.exit_code, "left as they are" in result.output) == (0, False)
    facts, clock = read(release / "facts.json"), FakeClock()
    clock.now = facts["now"]
    async with LocalClub(sqlite_url, clock) as club:
        assert await rows(club.inside.database) <= facts.get("events_in_play", 11)
        assert await club.inside.database.read(packs.with_old_packs, "", 100) == []
        for then in map(read, release.glob("records/*")):
            now = await club.json(f"/api/games/{then['game']['id']}", facts["token"])
            assert as_then(now, then) == then
            assert verify(json.dumps(now).encode()).id == then["game"]["id"]


async def test_compact_is_killed_and_the_half_packed_file_is_copied_backed_up_and_finished(
    postgres, sqlite_url, tmp_path
):
    async with LocalClub(sqlite_url, FakeClock("2020-01-01T00:00Z")) as club:
        ada = await club.player()
        games = [await ada.start(WIN, moves=" ".join(MOVES)) for _ in range(60)]
        before = await everything(club, games, ada.token)
    file = Path(tmp_path, "kibitz.db")

    def packed():
        with closing(sqlite3.connect(file)) as link:
            return link.execute("SELECT count(packed) FROM games").fetchone()[0]

    env = clean_environment() | {"DATABASE_URL": sqlite_url}
    with subprocess.Popen([BIN / "kibitz-server", "compact"], env=env) as compacting:
        await until(packed)
        compacting.kill()
    assert 0 < packed() < len(games)
    target, backup = postgres.new_database(), tmp_path / "backup.db"
    assert (await command("backup", backup, "--database-url", sqlite_url)).exit_code == 0
    assert (await command("copy", sqlite_url, target)).exit_code == 0
    size = backup.stat().st_size
    for url in (sqlite_url, target):
        assert (await command("compact", "--database-url", url)).exit_code == 0
    assert (packed(), file.stat().st_size < size / 4) == (len(games), True)
    for url in (sqlite_url, target, f"sqlite:///{backup}"):
        async with LocalClub(url, FakeClock("2020-01-01T00:00Z")) as club:
            assert await everything(club, games, ada.token) == before
