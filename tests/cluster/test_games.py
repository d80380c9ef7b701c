"""Games, the lobby and players, from two servers at once."""

import asyncio

import pytest

from tests.support.cases import WIN
from tests.support.process import until


async def both(east, west, **hello):
    """One player, connected to each server."""
    here = await east.player(**hello)
    return here, await west.player(token=here.token)


async def test_a_player_may_change_server_at_every_move(service, east, west):
    links = await both(east, west)
    game = await links[0].start(WIN)
    await links[1].ok("watch", game=game)
    for seq, move in enumerate(WIN["moves"], 1):
        assert (await links[seq % 2].ok("move", game=game, seq=seq, move=move))["seq"] == seq + 1
    log = await service.stored(game)
    assert [event["move"] for event in log[1:-1]] == WIN["moves"]
    for link in links:
        await link.push("event", lambda event: event["kind"] == "ended")
        assert link.events(game) == log[1:]


@pytest.mark.parametrize("rival", ["same", "different"])
async def test_the_same_seq_sent_to_both_servers_at_once(service, east, west, rival):
    links = await both(east, west)
    game = await links[0].start(WIN)
    await links[1].ok("watch", game=game)
    await links[0].ok("move", game=game, seq=1, move="draw")
    acknowledged = {2: "moved"}
    for seq in range(2, 42):
        draw = "move", {"move": "draw"}
        depth = sum(1 if kind == "moved" else -1 for kind in acknowledged.values())
        actions = [draw, ("undo", {}) if rival == "different" and depth else draw]
        asked = zip(links[:: 1 if seq % 2 else -1], actions, strict=True)
        replies = await asyncio.gather(
            *(link.ask(kind, game=game, seq=seq, **more) for link, (kind, more) in asked)
        )
        won = [reply["type"] == "ok" for reply in replies]
        assert sum(won) == (2 if actions[0] == actions[1] else 1)
        assert {(one.get("code", "stale"), one["seq"]) for one in replies} == {("stale", seq + 1)}
        acknowledged[seq + 1] = "moved" if won[0] else "undone"
    log = await service.stored(game)
    assert {event["seq"]: event["kind"] for event in log[1:]} == acknowledged
    for link in links:
        assert link.events(game) == log[1:]


async def test_one_key_sent_to_both_servers_starts_one_game(east, west):
    links = await both(east, west)
    for key in "abcde":
        assert len(set(await asyncio.gather(*(link.start(WIN, key=key) for link in links)))) == 1


async def test_a_crowd_is_counted_whole_and_costs_each_server_one_subscription(service, east, west):
    def all_count(watchers):
        counts = [[push["watchers"] for push in one.pushes("crowd")][-1:] for one in (ada, *crowd)]
        return counts == [[watchers]] * len(counts)

    def subscribes():
        return service.redis_says("INFO", "commandstats")["cmdstat_subscribe"]["calls"]

    ada = await east.player()
    game = await ada.start(WIN)
    crowd = [await west.visitor()]
    await crowd[0].ok("watch", game=game)
    await service.joined(game)
    before = subscribes()
    for server in [east] * 4 + [west] * 15:
        crowd.append(await server.visitor())
        await crowd[-1].ok("watch", game=game)
    await until(lambda: all_count(20))
    assert (service.subscribers(game), subscribes()) == (2, before)

    for _ in range(15):
        crowd.pop().drop()
    await until(lambda: all_count(5))


async def test_the_lobby_lists_the_other_servers_public_games_until_they_end(east, west):
    def listed():
        latest = (visitor.pushes("lobby") or [first])[-1]
        return {game["id"]: game for game in latest["games"]}

    visitor, ada = await west.visitor(), await east.player(name="Ada")
    first = await visitor.ok("lobby.watch")
    hidden = [await ada.start(WIN, audience=audience) for audience in ("link", "nobody")]
    game = await ada.start(WIN)
    await ada.play(game, WIN["moves"][:5])
    await (await east.visitor()).ok("watch", game=game)
    wanted = {"moves": 5, "watchers": 1, "player": ada.player}
    await until(lambda: wanted.items() <= listed().get(game, {}).items())
    assert not listed().keys() & hidden

    await ada.ok("resign", game=game)
    await until(lambda: game not in listed())


async def test_an_unreadable_message_in_redis_harms_nothing(service, east, west):
    ada, bo = await east.player(), await west.visitor()
    game = await ada.start(WIN)
    await bo.ok("watch", game=game, since=0)
    await service.joined(game)
    for topic in (game, "lobby"):
        for message in (b"", b"x" * 100, b" " * 100 + b'{"seq": 2, "kind": "later"}'):
            service.redis_says("PUBLISH", f"kibitz:0:{topic}", message)
    await ada.play(game, WIN["moves"])
    await bo.push("event", lambda event: event["kind"] == "ended")
    assert bo.events(game) == await service.stored(game)
    assert service.subscribers("lobby") == 2


async def test_a_new_name_reaches_the_other_server(east, west):
    ada, bo = await east.player(name="Ada"), await west.visitor()
    game = await ada.start(WIN)
    race = (await ada.ok("race.create", variant="klondike", deal=WIN["deal"]))["race"]["id"]
    await ada.ok("race.join", race=race)
    await bo.ok("watch", game=game)
    await bo.ok("race.watch", race=race)
    await ada.ok("hello", token=ada.token, name="Lovelace")

    async def renamed():
        return (await bo.ok("watch", game=game))["game"]["player"]["name"] == "Lovelace"

    await until(renamed)
    shown = (await bo.push("race", lambda push: push["race"]["host"]["name"] != "Ada"))["race"]
    assert shown["host"]["name"] == shown["standings"][0]["player"]["name"] == "Lovelace"


async def test_a_replaced_token_signs_out_on_the_other_server(east, west):
    ada, thief = await both(east, west)
    token = (await ada.ok("token.replace"))["token"]
    await (await west.visitor()).refused("unauthenticated", "hello", token=thief.token)
    assert await thief.closed() == 4001
    assert (await west.player(token=token)).player == ada.player
    await ada.start(WIN)
