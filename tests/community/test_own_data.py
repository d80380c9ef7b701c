"""A player's export, their deletion, and getting back in."""

import contextlib
import io
import json
import shutil
import sqlite3
import zipfile

import pytest

from kibitz_protocol.errors import Unavailable
from kibitz_protocol.replies import Close
from kibitz_server.community import archive
from kibitz_server.games.packer import Packer, call_here
from kibitz_server.games.verify import verify
from kibitz_server.ids import digest
from tests.community.conftest import bytes_of_file, everything_stored, notices_of, operator
from tests.races.conftest import Races
from tests.store.test_upgrades import FORMAT_2, fill
from tests.support.cases import DEAD, WIN
from tests.support.club import LocalClub
from tests.support.duels import Duels


async def export(club, peer):
    response = await club.get(f"/api/players/{peer.player['id']}/export", peer.token)
    assert (response.status, response.headers["Content-Type"]) == (200, "application/zip")
    with zipfile.ZipFile(io.BytesIO(response.body)) as file:
        assert all(one.date_time[0] > 1980 for one in file.infolist())
        return {name: file.read(name) for name in file.namelist()}


async def pack_everything(club):
    packer = Packer(club.inside.database, call_here, club.clock, ended_ms=0)
    while await packer.pack_some():
        pass


async def test_an_export_has_all_that_is_theirs_and_no_secret(any_club, mod, monkeypatch):
    monkeypatch.setattr(archive, "ROWS_AT_ONCE", 2)
    club, ada, bo = (
        any_club,
        await any_club.player(name="Ada", device="Phone"),
        await any_club.player(),
    )
    await ada.play(packed := await ada.start(WIN, audience="nobody"), WIN["moves"])
    duel = (await Duels(club).beat(ada, bo))[0].game
    await pack_everything(club)
    await club.stock(DEAD)
    in_play = (await ada.ok("start", variant="klondike"))["game"]["id"]
    race, (racing, _) = await Races(club).running(ada, bo, title="Friday")
    await ada.ok("resign", game=racing)
    await ada.ok("follow", player=bo.player["id"])
    await ada.ok("report", player=bo.player["id"], reason="name")
    await bo.ok("report", player=ada.player["id"], reason="name")
    cup = (await ada.ok("tournament.create", title="Cup"))["tournament"]["id"]
    await ada.ok("tournament.join", tournament=cup)
    key = (await ada.ok("key.create"))["key"]
    await mod.ok("mod.ban", player=ada.player["id"])

    files = await export(club, ada)
    records = {name[6:-5]: body for name, body in files.items() if name.startswith("games/")}
    assert set(records) == {packed, duel, in_play, racing}
    assert [verify(records[game]).outcome for game in (packed, duel)] == ["won", "resigned"]
    for game in (in_play, racing):
        assert json.loads(records[game])["reveal"] is None
    about = json.loads(files["player.json"])
    assert (about["player"], about["following"]) == (ada.player, [bo.player])
    assert (about["devices"][0]["label"], list(about["ratings"])) == ("Phone", ["klondike"])
    rows = {
        name: list(map(json.loads, body.splitlines()))
        for name, body in files.items()
        if name.endswith("l")
    }
    assert [(one["id"], one["title"]) for one in rows["hosted-races.jsonl"]] == [(race, "Friday")]
    counts = {name.removesuffix(".jsonl"): len(some) for name, some in rows.items()}
    assert counts == dict.fromkeys(counts, 1) | {"races": 2, "daily-points": 0}

    stored = [(await club.inside.game_cache.get(game)).row for game in (in_play, racing)]
    secrets = [ada.token, digest(ada.token), key, mod.player["id"], stored[0].deal]
    whole = b"".join(files.values()).decode()
    assert not [one for one in (*secrets, *(row.salt for row in stored)) if one in whole]
    path = f"/api/players/{ada.player['id']}/export"
    assert [(await club.get(path, token)).status for token in (None, bo.token, mod.token)] == [
        401,
        403,
        403,
    ]


async def test_only_so_many_exports_are_under_way(club, monkeypatch):
    monkeypatch.setattr(archive, "MOST_AT_ONCE", 1)
    ada = await club.player()
    with club.inside.archives.place():
        await club.json(f"/api/players/{ada.player['id']}/export", ada.token, 503)
    assert "player.json" in await export(club, ada)


async def test_deleting_a_player_leaves_no_name_and_changes_nobody_elses_result(any_club, mod):
    club, races = any_club, Races(any_club)
    zed, ada = await club.player(name="Quixby Old"), await club.player(name="Ada")
    player = zed.player["id"]
    await mod.ok("mod.rename", player=player, name="Zebulon Quixby")
    phone = await club.player(code=(await zed.ok("pair"))["code"], device="Quixby's phone")
    key = (await zed.ok("key.create"))["key"]
    await zed.play(packed := await zed.start(WIN), WIN["moves"])
    duel = (await Duels(club).beat(zed, ada))[0]
    cup = (await zed.ok("tournament.create", title="Friday"))["tournament"]["id"]
    for one in (zed, ada):
        await one.ok("tournament.join", tournament=cup)
    terms = {"tournament": cup, "variant": "klondike", "deal": WIN["deal"]}
    first = (await zed.ok("tournament.round", title="ZEBULON quixby's round", **terms))["race"][
        "id"
    ]
    await club.set_time((await zed.ok("race.start", race=first))["race"]["starts_at"])
    await zed.play((await zed.ok("race.join", race=first))["game"]["id"], WIN["moves"])
    await ada.play((await ada.ok("race.join", race=first))["game"]["id"], WIN["moves"][:3])
    await zed.ok("race.end", race=first)
    second = (await zed.ok("tournament.round", **terms))["race"]["id"]
    await zed.ok("tournament.cohost", tournament=cup, player=ada.player["id"])
    lonely = (await zed.ok("tournament.create", title="Zebulon Quixby Cup"))["tournament"]["id"]
    waiting, (running, _) = await races.open(zed, ada), await races.running(zed, ada)
    await club.inside.ranker.tick()
    await pack_everything(club)
    in_play = await zed.start(DEAD)
    await ada.ok("watch", game=in_play)
    for one, other in ((zed, ada), (ada, zed)):
        await one.ok("follow", player=other.player["id"])
        await one.ok("report", player=other.player["id"], reason="name")

    await ada.ok("report", player=player, reason="cheating", game=duel.game)

    async def results():
        table = (await club.json(f"/api/tournaments/{cup}"))["tournament"]["standings"]
        boards = [(await races.get(race))["standings"] for race in (first, duel.race)]
        lines = [
            (one["player"]["id"], one["rank"], one.get("points"))
            for some in (table, *boards)
            for one in some
        ]
        return lines, await Duels(club).rating(ada)

    before = await results()
    assert (await zed.refused("bad_request", "player.delete", name="Zebulon"))["field"] == "name"
    await zed.ok("player.delete", name=" zebulon  QUIXBY ")
    assert b"quixb" not in await everything_stored(club)
    assert [await one.closed() for one in (zed, phone)] == [Close.SIGNED_OUT] * 2
    for secret in ({"token": zed.token}, {"token": phone.token}, {"key": key}):
        await (await club.visitor()).refused("unauthenticated", "hello", **secret)
    for path in (f"players/{player}", f"games/{packed}", f"games/{in_play}"):
        await club.json(f"/api/{path}", status=404)
    assert await results() == before and await races.names(first) == ["Deleted player", "Ada"]
    assert verify((await club.get(f"/api/games/{duel.game}")).body).player.name == "Deleted player"
    assert (await ada.ok("following"))["following"] == []
    (case,) = (await club.json("/api/mod/reports", mod.token))["cases"]
    assert (case["reason"], case["player"]["name"]) == ("cheating", "Deleted player")

    kept, ended = [
        (await club.json(f"/api/tournaments/{one}"))["tournament"] for one in (cup, lonely)
    ]
    assert (kept["host"], kept["cohosts"], kept["title"]) == (ada.player, [], "Friday")
    assert (ended["state"], ended["title"]) == ("finished", "Untitled tournament")
    assert [(await races.get(one))["state"] for one in (waiting, running)] == [
        "cancelled",
        "finished",
    ]
    assert (await ada.ok("race.start", race=second))["race"]["host"] == ada.player
    await ada.ok("tournament.round", **terms)


async def test_a_short_name_takes_away_only_the_titles_that_have_it_as_a_word(club):
    al, races = await club.player(name="Al"), Races(club)
    hosted = [await races.open(al, title=title) for title in ("Finals", "AL's race", "Al的比赛")]
    await al.ok("player.delete", name="Al")
    assert [(await races.get(race))["title"] for race in hosted] == ["Finals", None, None]


async def test_a_deletion_that_is_cut_short_is_taken_up_again(club, monkeypatch):
    zed = await club.player(name="Quixby")
    game = await zed.start(DEAD)

    async def fail(*_):
        raise Unavailable("The database is down.", "database_down")

    monkeypatch.setattr(club.inside.contests.writers, "hand_over", fail)
    await zed.refused("unavailable", "player.delete", name="Quixby")
    await club.restart()
    await club.inside.deletion.tick()
    stored = await everything_stored(club)
    assert b"quixby" not in stored and game.encode() not in stored


@pytest.mark.parametrize("release", ["v1", "v2"])
async def test_the_names_in_an_earlier_releases_events_and_packs_go_too(
    release, tmp_path, sqlite_url
):
    file = tmp_path / "kibitz.db"
    shutil.copy(FORMAT_2.with_name(release) / "kibitz.db", file)
    with contextlib.closing(sqlite3.connect(file)) as stored:
        players = stored.execute("SELECT id, name FROM players").fetchall()
        (race_games,) = stored.execute(
            "SELECT count(*) FROM games WHERE race IS NOT NULL"
        ).fetchone()
    async with LocalClub(sqlite_url) as club:
        for player, _ in players:
            await club.inside.deletion.delete(player, by=None)
        with contextlib.closing(sqlite3.connect(file)) as stored:
            kept = [game for (game,) in stored.execute("SELECT id FROM games")]
        assert len(kept) == race_games > 0
        for game in kept:
            assert (await club.inside.game_cache.read_apart(game)).seq
    left = bytes_of_file(file)
    assert [name for _, name in players if len(name) > 3 and name.lower().encode() in left] == []
    assert not [name for _, name in players if f'"{name}"'.lower().encode() in left]


async def test_the_operator_lets_somebody_back_in_and_deletes_a_player(ready_sqlite_url):
    async with LocalClub(ready_sqlite_url, max_devices=1) as club:
        club.clock.now = 0  # The command's code is dated by the real clock.
        ada = await club.player(name="Ada")
        player = ada.player["id"]
        code = (await operator(club, "code", player)).splitlines()[0].split()[-1]
        assert await notices_of(ada) == ["code_issued"]
        assert (await club.player(code=code)).player == ada.player
        await (await club.visitor()).refused("unauthenticated", "hello", code=code)
        assert "pairing code was made for 'Ada'" in await operator(club, "log")

        assert "Add --yes" in await operator(club, "delete", player, status=1)
        await ada.start(DEAD)
        assert "'Ada' is deleted" in await operator(club, "delete", player, "--yes")
        assert await ada.closed() == Close.SIGNED_OUT and not club.inside.game_cache.games
        assert "Ada" not in await operator(club, "log")


async def test_those_who_were_banned_before_the_upgrade_have_their_words_hidden(
    any_database_url, tmp_path
):
    file = shutil.copy(FORMAT_2 / "kibitz.db", tmp_path)
    with contextlib.closing(sqlite3.connect(file)) as stored, stored:
        cup, title, host = stored.execute("SELECT id, title, host FROM tournaments").fetchone()
        stored.execute("UPDATE players SET banned = 1, name = 'Rude' WHERE id = ?", [host])
    await fill(any_database_url, file)
    async with LocalClub(any_database_url) as club:
        for words in (("Banned player", "Untitled tournament"), ("Rude", title)):
            shown = (await club.json(f"/api/tournaments/{cup}"))["tournament"]
            assert (shown["host"]["name"], shown["title"]) == words
            await club.inside.moderation.ban(None, host, undo=True)
