"""Public games as `games.jsonl`, and the API for other sites' pages."""

import json
import shutil

import pytest

from kibitz_client import NotFound
from kibitz_games import Solitaire
from kibitz_server.games import export
from kibitz_server.games.packer import ENDED_MS
from tests.races.conftest import Races
from tests.store.test_packing import lap
from tests.store.test_transfer import command
from tests.store.test_upgrades import FORMAT_2
from tests.support.cases import WIN, WINS
from tests.support.club import LocalClub


async def lines_of(club, player):
    response = await club.get(f"/api/players/{player.player['id']}/games.jsonl", player.token)
    assert response.status == 200
    return list(map(json.loads, response.body.splitlines()))


async def exported(url):
    result = await command("export", "--database-url", url)
    return result, list(map(json.loads, result.stdout.splitlines()))


async def test_a_line_has_the_moves_that_stand_and_can_be_played_again(any_club, monkeypatch):
    monkeypatch.setattr(export, "GAMES_AT_ONCE", 2)
    club, ada = any_club, await any_club.player(name='Ada "猫"')
    games = [await ada.start(case, moves=" ".join(case["moves"])) for case in WINS.values()]
    club.clock.now += 1
    await ada.play(undone := await ada.start(WIN), WIN["moves"][:5])
    await ada.ok("undo", game=undone, seq=6)
    await ada.ok("resign", game=undone)
    lines = await lines_of(club, ada)
    assert [one["id"] for one in lines] == [*sorted(games), undone]
    assert (lines[-1]["moves"].split(), lines[-1]["outcome"]) == (WIN["moves"][:4], "resigned")
    assert lines[-1]["player"] == ada.player

    club.clock.now += ENDED_MS
    await lap(club)
    assert await lines_of(club, ada) == lines
    result, everything = await exported(club.settings["database_url"])
    assert everything == sorted(lines, key=lambda one: one["id"]) and "100%" in result.stderr
    client = await club.client(guest=True)
    assert [one.id async for one in client.exported_games(ada.player["id"])] == [
        *sorted(games),
        undone,
    ]
    with pytest.raises(NotFound):
        await anext(client.exported_games("nobody"))

    for line in lines:
        terms = {name: line[name] for name in ("variant", "deal", "moves")}
        assert (await ada.ok("start", **terms))["game"]["home"] == line["home"]
        offline = Solitaire(line["variant"], deal=line["deal"])
        for move in line["moves"].split():
            offline.play(move)
        assert offline.game.home == line["home"]


async def test_no_game_is_exported_that_isnt_public_with_its_deal_revealed(any_club):
    club, ada, bo = any_club, await any_club.player(), await any_club.player()
    await ada.start(WIN)
    for audience in ("link", "nobody"):
        await ada.ok("resign", game=await ada.start(WIN, audience=audience))
    _, games = await Races(club).running(ada, bo, boards="open")
    await ada.ok("resign", game=games[0])
    assert await lines_of(club, ada) == (await exported(club.settings["database_url"]))[1] == []
    await bo.ok("resign", game=games[1])
    await ada.push("race", lambda push: push["race"]["state"] == "finished")
    assert [one["id"] for one in await lines_of(club, ada)] == games[:1]


async def test_a_damaged_game_is_left_out_and_the_command_says_so(club):
    ada = await club.player()
    games = [await ada.start(WIN, moves=" ".join(WIN["moves"])) for _ in range(2)]
    club.clock.now += ENDED_MS
    await lap(club)
    spoil = f"UPDATE games SET pack = x'0200' WHERE id = '{games[0]}'"
    await club.inside.database.write(lambda connection: connection.exec_driver_sql(spoil))
    result, lines = await exported(club.settings["database_url"])
    assert [one["id"] for one in lines] == games[1:] and lines == await lines_of(club, ada)
    assert result.exit_code == 1 and games[0] in result.stderr


async def test_an_earlier_releases_games_are_exported_whole(sqlite_url, tmp_path):
    shutil.copy(FORMAT_2 / "kibitz.db", tmp_path)
    assert (await command("migrate", "--database-url", sqlite_url)).exit_code == 0
    result, lines = await exported(sqlite_url)
    assert result.exit_code == 0 and any(one["outcome"] == "won" for one in lines)
    for line in lines:
        offline = Solitaire(line["variant"], deal=line["deal"])
        for move in line["moves"].split():
            offline.play(move)
        assert offline.game.home == line["home"]


@pytest.mark.parametrize(
    ("origins", "friend", "stranger"),
    [("none", None, None), ("https://club.example", "https://club.example", None), ("*", "*", "*")],
)
async def test_only_allowed_sites_pages_may_read_what_needs_no_token(
    sqlite_url, origins, friend, stranger
):
    async def allowed(path, site="https://club.example", **options):
        response = await club.get(path, headers={"Origin": site}, **options)
        return response.headers.get("Access-Control-Allow-Origin")

    async with LocalClub(sqlite_url, origins=origins) as club:
        ada = await club.player()
        profile = f"/api/players/{ada.player['id']}"
        for path in ("/api/variants", profile, f"{profile}/games.jsonl", "/api/games/none"):
            assert await allowed(path) == friend
            assert await allowed(path, "https://other.example") == stranger
        assert await allowed(profile, token=ada.token) is None
        assert await allowed("/api/cookie", method="POST") is None
        assert await allowed("/metrics") is None
