from pathlib import Path

import pytest

from kibitz_server.games.verify import verify
from tests.races.conftest import Races
from tests.support.cases import DEAD, WIN


async def test_a_token_signs_in_again_and_is_stored_only_as_a_hash(club, tmp_path):
    ada = await club.player(name=" Ada ", bot=True)
    await club.restart()
    again = await club.player(token=ada.token, bot=False)
    assert again.player == ada.player == {"id": ada.player["id"], "name": "Ada", "bot": True}
    stored = b"".join(map(Path.read_bytes, tmp_path.glob("kibitz.db*")))
    assert ada.player["id"].encode() in stored
    assert ada.token.encode() not in stored


async def test_a_connection_stays_one_player(club):
    ada, bo = await club.player(), await club.player()
    await ada.refused("forbidden", "hello", token=bo.token)
    await ada.refused("forbidden", "hello")
    assert (await ada.ok("hello", token=ada.token))["player"] == ada.player
    await (await club.visitor()).refused("unauthenticated", "hello", token="guess")


async def test_a_new_name_shows_in_games_under_way(club):
    ada = await club.player(name="Ada")
    game = await ada.start(DEAD)
    await club.player(token=ada.token, name="Countess")
    lobby = await ada.ok("lobby.watch")
    assert lobby["games"][0]["player"]["name"] == "Countess"
    assert (await ada.ok("watch", game=game))["game"]["player"]["name"] == "Countess"


async def test_hello_lists_the_latest_twenty_unfinished_games(any_club):
    ada, games = await any_club.player(), []
    for _ in range(22):
        any_club.clock.now += 1
        games.append(await ada.start(DEAD))
    await ada.ok("resign", game=games.pop())
    assert (await ada.ok("hello", token=ada.token))["games"] == games[:0:-1]


async def test_totals_leave_out_unplayed_deals_and_hide_private_games(any_club):
    club, ada = any_club, await any_club.player()
    for audience, moves in (("public", 0), ("public", 1), ("nobody", 1)):
        game = (await ada.ok("start", variant="klondike", audience=audience))["game"]["id"]
        if moves:
            await ada.play(game, ["draw"])
        await ada.ok("resign", game=game)
    path = f"/api/players/{ada.player['id']}"
    totals = [(await club.json(path, token))["stats"]["klondike"] for token in (ada.token, None)]
    assert [one["played"] for one in totals] == [2, 1]


async def test_all_of_a_players_games_can_be_paged_through(any_club):
    club, ada, games = any_club, await any_club.player(), []
    for number in range(25):
        club.clock.now += 1
        games.insert(0, await ada.start(WIN, audience="link", moves="draw"))
        if number:
            await ada.ok("resign", game=games[0])
    path = f"/api/players/{ada.player['id']}/games"
    pages = [(await club.json(f"{path}?offset={n}", ada.token))["games"] for n in (0, 20)]
    assert [one["id"] for page in pages for one in page] == games
    (left,) = (await club.json(f"{path}?unfinished=true", ada.token))["games"]
    assert (left["id"], left["moves"]) == (games[-1], 1)
    assert (await club.json(path))["games"] == []


async def test_a_profile_has_the_days_won(club):
    ada = await club.player()
    _, game = await Races(club).enter_daily(ada)
    path = f"/api/players/{ada.player['id']}"
    assert (await club.json(path))["days_won"] == {}
    await ada.play(game, WIN["moves"])
    assert (await club.json(path))["days_won"] == {"2030-06-01": ["klondike"]}


@pytest.mark.parametrize("kept", ["in memory", "as rows", "packed"])
async def test_a_records_first_event_has_todays_name(any_club, kept):
    club, ada = any_club, await any_club.player(name="Old Name")
    game = await ada.start(WIN)
    await ada.play(game, WIN["moves"])
    club.clock.now += 3_600_000
    if kept == "packed":
        await club.inside.packer.pack_some()
        assert club.inside.packer.packed == 1
    await ada.hello(token=ada.token, name="Ada")
    if kept != "in memory":
        await club.restart()
    record = await club.get(f"/api/games/{game}")
    assert b"Old Name" not in record.body and verify(record.body).player.name == "Ada"
    fan = await club.visitor()
    await fan.ok("watch", game=game, since=0)
    assert fan.events(game)[0]["player"] == ada.player
