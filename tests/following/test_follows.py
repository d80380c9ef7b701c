"""Finding players, following them, and a board that is narrowed to them."""

import asyncio
from urllib.parse import quote

import pytest

from kibitz_client import BadRequest, NotFound
from tests.races.conftest import Races
from tests.support.cases import DEAD, WIN
from tests.support.club import LocalClub


def names(players):
    return [player["name"] for player in players]


async def found(club, start, more=""):
    return names((await club.json(f"/api/players?name={quote(start)}{more}"))["players"])


async def test_a_search_finds_the_start_of_a_name_however_it_is_typed(any_club):
    club = any_club
    for name in ("Ada Byron", "adam", "Émile", "Straße", "ΟΔΥΣΣΕΥΣ", "100%_sure", "名前", "Bo"):
        await (await club.player(name=name)).start(DEAD)
    typed = {
        "ADA": ["Ada Byron", "adam"],
        " ada  b ": ["Ada Byron"],
        "ａｄａｍ": ["adam"],
        "e\u0301m": ["Émile"],
        "STRASS": ["Straße"],
        "οδυς": ["ΟΔΥΣΣΕΥΣ"],
        "100%_": ["100%_sure"],
        "名": ["名前"],
        "%": [],
        "_": [],
        "byron": [],
        "a\0": [],
    }
    assert {start: await found(club, start) for start in typed} == typed
    assert await found(club, "ada", "&limit=1") == ["Ada Byron"]
    assert (await club.json("/api/players?name=+", status=400))["field"] == "name"


async def test_a_search_lists_only_those_with_a_public_game_by_their_name_today(any_club):
    club = any_club
    shy, linked, _, ada = [await club.player(name=f"Ada {n}") for n in range(4)]
    await shy.start(DEAD, audience="nobody")
    await linked.start(DEAD, audience="link")
    await ada.start(DEAD)
    assert await found(club, "ada") == ["Ada 3"]
    await ada.hello(token=ada.token, name="Zed")
    assert (await found(club, "ada"), await found(club, "z")) == ([], ["Zed"])
    await club.inside.moderation.ban(None, ada.player["id"])
    assert await found(club, "z") == []


async def test_follows_are_kept_and_only_their_owner_sees_them(any_club):
    club = any_club
    ada, bo, cy = [await club.player(name=name) for name in ("Ada", "Bo", "Cy")]
    for _twice in range(2):
        assert (await ada.ok("follow", player=bo.player["id"]))["following"] == [bo.player]
    club.clock.now += 1
    assert names((await ada.ok("follow", player=cy.player["id"]))["following"]) == ["Cy", "Bo"]
    assert (await bo.ok("following"))["following"] == []
    assert ada.player["id"].encode() not in (await club.get(f"/api/players/{bo.player['id']}")).body

    await club.restart()
    ada = await club.player(token=ada.token)
    for _twice in range(2):
        reply = await ada.ok("follow", player=cy.player["id"], following=False)
        assert reply["following"] == [bo.player]
    await ada.refused("not_found", "follow", player="nobody")
    await ada.refused("bad_request", "follow", player=ada.player["id"])
    await (await club.visitor()).refused("unauthenticated", "follow", player=bo.player["id"])


async def test_two_devices_at_once_cant_pass_the_limit(any_ready_url):
    async with LocalClub(any_ready_url, max_follows=3) as club:
        ada = await club.player()
        devices = [await club.player(token=ada.token) for _ in range(6)]
        stars = [(await club.player()).player["id"] for _ in devices]
        asked = (one.ask("follow", player=star) for one, star in zip(devices, stars, strict=True))
        replies = await asyncio.gather(*asked)
        assert sorted(reply.get("code", "") for reply in replies) == [""] * 3 + ["limit"] * 3
        following = (await ada.ok("following"))["following"]
        assert (await ada.ok("follow", player=following[0]["id"]))["following"] == following


async def test_a_daily_is_narrowed_to_you_and_those_you_follow(any_club):
    club, races = any_club, Races(any_club)
    players = [await club.player(name=name) for name in ("Ada", "Bo", "Cy", "Di")]
    bot, absent = await club.player(name="Bot", bot=True), await club.player()
    for number, one in enumerate([*players, bot]):
        race, game = await races.enter_daily(one)
        await one.play(game, WIN["moves"][: 80 - 15 * number])
        await one.ok("resign", game=game)
    _, bo, _, di = players
    for one in (bo, bot, absent):
        await di.ok("follow", player=one.player["id"])

    async def narrowed(more=""):
        page = await club.json(f"/api/races/{race}?following=true{more}", di.token)
        rows = [(one["rank"], one["player"]["name"]) for one in page["race"]["standings"]]
        return rows, page["total"]

    for _running_then_stored in range(2):
        assert await narrowed() == ([(2, "Bo"), (4, "Di")], 2)
        assert await narrowed("&offset=1&limit=1") == ([(4, "Di")], 2)
        assert await narrowed("&bots=true") == ([(1, "Bot")], 1)
        assert await races.names(race) == ["Ada", "Bo", "Cy", "Di"]
        await club.set_time(club.clock.now + 2 * 86_400_000)
        await club.inside.ranker.tick()
    await club.json(f"/api/races/{race}?following=true", status=401)


async def test_the_library_finds_and_follows(club):
    ada, bo = await club.client(name="Ada İ"), await club.client()
    await ada.start()
    assert await bo.find_players("ADA İ") == [ada.player]
    assert await bo.follow(ada.player.id) == await bo.following() == [ada.player]
    race = await ada.create_race(deal=WIN["deal"])
    await race.join()
    for following, total in ((True, 1), (False, 0)):
        await bo.follow(ada.player.id, following)
        assert (await bo.standings(race.id, following=True)).total == total
    with pytest.raises(NotFound):
        await bo.follow("nobody")
    with pytest.raises(BadRequest):
        await bo.find_players("")
