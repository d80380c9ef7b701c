from pathlib import Path

from tests.support.cases import DEAD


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
