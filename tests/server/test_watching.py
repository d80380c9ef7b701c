import asyncio

from tests.support.cases import DEAD, WIN


async def test_spectators_who_join_during_fast_play_see_no_gap_and_no_repeat(any_club):
    ada = await any_club.player()
    game, fans = await ada.start(DEAD), [await any_club.visitor() for _ in range(24)]

    async def join(number, fan):
        await ada.push("event", lambda event: event["seq"] > number * 5)
        since = (None, 0, number)[number % 3]
        reply = await fan.ok("watch", game=game, since=since)
        before = fan.frames[: fan.frames.index(reply)]
        assert since is None or before[-1]["seq"] == reply["game"]["seq"]
        await fan.push("event", lambda event: event["kind"] == "ended")
        return reply["game"]["seq"] if since is None else since

    joining = [asyncio.create_task(join(*one)) for one in enumerate(fans)]
    await ada.play(game, ["draw"] * 160)
    await asyncio.gather(*(fan.push("ok") for fan in fans))
    await ada.ok("resign", game=game)
    log = (await any_club.json(f"/api/games/{game}"))["events"]
    for fan, since in zip(fans, await asyncio.gather(*joining), strict=True):
        assert fan.events(game) == log[since:]


async def test_watching_again_replaces_the_subscription_and_unwatch_ends_it(club):
    ada, fan = await club.player(), await club.visitor()
    game = await ada.start(DEAD)
    await fan.refused("stale", "watch", game=game, since=2)
    await fan.ok("watch", game=game)
    await fan.ok("watch", game=game, since=1)
    await ada.play(game, ["draw"])
    await fan.push("event")
    await fan.ok("unwatch", game=game)
    await ada.play(game, ["draw"], 2)
    await fan.ok("ping")
    assert [event["seq"] for event in fan.events(game)] == [2]


async def test_a_private_game_looks_like_no_game_at_all(club):
    ada, bo = await club.player(), await club.player()
    game = await ada.start(DEAD, audience="nobody")
    for kind in ("watch", "hint", "resign"):
        private, absent = [await bo.ask(kind, id=1, game=one) for one in (game, game[::-1])]
        assert private == absent
    for route in ("", "/splits"):
        await club.json(f"/api/games/{game}{route}", bo.token, 404)
        await club.json(f"/api/games/{game}{route}", ada.token)


async def test_the_crowd_counts_spectators_as_they_come_and_go(club):
    ada, fans = await club.player(), [await club.visitor() for _ in range(3)]
    game = await ada.start(DEAD)
    for fan in fans:
        await fan.ok("watch", game=game)
    await ada.push("crowd", lambda crowd: crowd["watchers"] == 3)
    for fan in fans:
        fan.drop()
    assert await ada.push("crowd", lambda crowd: not crowd["watchers"]) == ada.pushes("crowd")[-1]


async def test_the_lobby_lists_live_public_games_and_features_the_most_watched(club):
    ada, fan = await club.player(), await club.visitor()
    assert (await fan.ok("lobby.watch"))["featured"] is None
    games = [await ada.start(WIN, audience=one) for one in ("public", "public", "link", "nobody")]
    await fan.ok("watch", game=games[0])
    lobby = await fan.push("lobby", lambda one: [g["watchers"] for g in one["games"]] == [1, 0])
    assert ([game["id"] for game in lobby["games"]], lobby["featured"]) == (games[:2], games[0])
    fan.frames.clear()
    await ada.ok("resign", game=games[0])
    await fan.push("lobby", lambda one: [game["id"] for game in one["games"]] == [games[1]])
    club.clock.now += 3_600_000
    await fan.push("lobby", lambda one: one["featured"] is None)


async def test_the_lobby_holds_fifty_games_and_has_room_for_a_new_one(club):
    ada = await club.player()
    for _ in range(55):
        club.clock.now += 1
        game = await ada.start(DEAD)
    listed = [one["id"] for one in (await ada.ok("lobby.watch"))["games"]]
    assert len(listed) == 50
    assert game in listed


async def test_every_variant_has_a_place_for_each_pile(club):
    ada = await club.player()
    for variant in (await club.json("/api/variants"))["variants"]:
        piles = (await ada.ok("start", variant=variant["id"]))["game"]["piles"]
        for layout in filter(None, (variant["layout"], variant["layout"]["narrow"])):
            assert {place["id"] for place in layout["piles"]} == piles.keys()
            assert len({(place["column"], place["row"]) for place in layout["piles"]}) == len(piles)


async def test_a_spectator_who_signs_in_as_the_player_leaves_the_crowd(club):
    ada, tab = await club.player(), await club.visitor()
    await tab.ok("watch", game=await ada.start(DEAD))
    await ada.push("crowd", lambda crowd: crowd["watchers"] == 1)
    await tab.hello(token=ada.token)
    await ada.push("crowd", lambda crowd: crowd["watchers"] == 0)
