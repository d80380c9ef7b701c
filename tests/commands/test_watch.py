import urllib.request

import orjson

from kibitz_client import connect
from tests.support.cases import WIN


async def test_the_featured_game_is_awaited_and_followed_across_a_restart(ada, club):
    watching = await ada.launch("--server", club.url, "watch")
    assert b"Waiting for a game" in await watching.process.stderr.readline()
    async with connect(club.url, name="[b]Bo") as bo:
        game = await bo.start(deal=WIN["deal"])
        assert game.id in await watching.expect("[b]Bo plays klondike")
        await club.restart()
        for move in WIN["moves"]:
            await game.play(move)
    watched = await watching.result()
    told = [line.split(":")[0].split()[0] for line in watched.out.splitlines() if "score" in line]
    assert told == ["0", *WIN["moves"], "Won"]
    assert (watched.status, ada.token_files()) == (0, [])


async def test_games_and_the_lobby_in_a_pipe_list_links(ada, bo, server):
    game, race = await bo.start("lockout"), await bo.create_race(deal=WIN["deal"])
    async for lobby in bo.lobby_updates():
        if {game.id, race.id} <= {one.id for one in [*lobby.games, *lobby.races]}:
            break
    for listing in (await ada.run("games"), await ada.run()):
        assert f"{server.url}/game/{game.id}  lockout" in listing.out
        assert f"{server.url}/race/{race.id}  klondike, open to join" in listing.out


async def test_a_game_is_exported_and_replayed_from_the_file(ada, bo, server):
    game = await bo.start(deal=WIN["deal"])
    await game.play("draw")
    await game.resign()
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(f"{server.url}/api/games/{game.id}") as response:
        body = response.read()
    assert (await ada.run("export", f"{server.url}/game/{game.id}/?from=chat")).raw == body
    await ada.run("export", game.id, "-o", "saved.json")
    saved = ada.folder / "saved.json"
    assert saved.read_bytes() == body
    by_id = (await ada.run("replay", game.id)).out.splitlines()
    assert by_id[-2:] == [f"Deal: {WIN['deal']}", "The deal matches its commitment."]

    record = orjson.loads(body)
    record["events"][0]["player"]["name"] = "\x1b]0;owned\x07\n"
    record["reveal"]["salt"] += "0"
    resaved = orjson.dumps(record, option=orjson.OPT_INDENT_2).replace(b"\n", b"\r\n")
    saved.write_bytes(b"\xef\xbb\xbf" + resaved)
    first, *rest, last = (await ada.run("replay", "saved.json")).out.splitlines()
    assert first == "\ufffd]0;owned\ufffd\ufffd plays klondike: saved.json"
    assert (rest, last) == (by_id[1:-1], "The deal DOES NOT match its commitment.")

    del record["events"][1]
    saved.write_bytes(orjson.dumps(record))
    assert "event 3" in (await ada.run("replay", "saved.json", status=1)).err
