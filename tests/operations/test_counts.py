"""Limits on how many, and how big."""

import json

import pytest

from tests.support.cases import DEAD, WIN
from tests.support.club import LocalClub
from tests.support.peer import Peer

RACE = {"variant": WIN["variant"], "deal": WIN["deal"]}


def ping_of(size):
    return '{"type":"ping","id":1}'.ljust(size)


async def test_a_frame_of_exactly_16_kib_is_answered(club):
    ada = await club.visitor()
    assert (await ada.exchange(ping_of(16 * 1024)))["type"] == "ok"


@pytest.mark.parametrize(
    "message",
    [ping_of(16 * 1024 + 1), ping_of(8 * 2**20), [" " * 4096] * 5],
    ids=["a byte over", "huge", "in fragments"],
)
async def test_a_bigger_frame_closes_with_1009(club, message):
    ada, bo = await Peer.open(club.url), await club.visitor()
    with pytest.raises(ConnectionError):
        await ada.exchange(message)
    assert await ada.closed() == 1009
    await bo.ok("ping")


@pytest.mark.parametrize(("depth", "cause"), [(3, "Unknown field"), (4, "nest 4"), (7000, "")])
async def test_nesting(sqlite_url, depth, cause):
    async with LocalClub(sqlite_url, max_nesting=4) as club:
        ada = await club.visitor()
        reply = await ada.exchange(f'{{"type":"ping","id":1,"x":{"[" * depth}{"]" * depth}}}')
        assert reply["code"] == "bad_request"
        assert cause in reply["message"]
        await ada.ok("ping")


async def test_subscriptions(sqlite_url):
    async with LocalClub(sqlite_url, max_subscriptions=2) as club:
        ada, bo, cy = await club.player(), await club.player(), await club.visitor()
        first, second, third = await ada.start(DEAD), await ada.start(DEAD), await bo.start(DEAD)
        race = (await bo.ok("race.create", **RACE))["race"]["id"]
        await ada.refused("limit", "start", variant="klondike")
        for game in (first, second, first):
            await cy.ok("watch", game=game)
        await cy.refused("limit", "watch", game=third)
        await cy.refused("limit", "race.watch", race=race)
        await cy.ok("unwatch", game=second)
        await cy.ok("watch", game=third)
        await ada.ok("resign", game=first)
        await cy.ok("race.watch", race=race)  # A game that has ended takes no place.


async def test_games_and_races_for_each_player(sqlite_url):
    async with LocalClub(sqlite_url, max_games=1, max_races=1) as club:
        ada = await club.player()
        game = await ada.start(DEAD, key="first")
        race = (await ada.ok("race.create", **RACE))["race"]["id"]
        other_tab = await club.player(token=ada.token)
        await other_tab.refused("limit", "start", variant="lockout")
        await other_tab.refused("limit", "race.create", **RACE)
        assert await other_tab.start(DEAD, key="first") == game
        await ada.ok("resign", game=game)
        await ada.ok("race.cancel", race=race)
        await other_tab.ok("start", variant="lockout")
        await other_tab.ok("race.create", **RACE)


async def test_entrants(sqlite_url):
    async with LocalClub(sqlite_url, max_entrants=1, max_daily_entrants=1) as club:
        await club.stock()
        ada, bo = await club.player(), await club.player()
        for reply in (
            await ada.ok("race.create", **RACE),
            await ada.ok("daily", variant="klondike"),
        ):
            race = reply["race"]["id"]
            await ada.ok("race.join", race=race)
            await bo.refused("limit", "race.join", race=race)
            await ada.ok("race.join", race=race)


async def test_a_game_with_its_fill_of_events_can_only_be_ended(sqlite_url):
    async with LocalClub(sqlite_url, max_events=5) as club:
        ada = await club.player()
        game = await ada.start(DEAD)
        assert await ada.play(game, ["draw"] * 4) == 5
        await ada.refused("limit", "move", game=game, seq=5, move="draw")
        await ada.refused("limit", "undo", game=game, seq=5)
        assert (await ada.ok("resign", game=game))["seq"] == 6


async def test_page_sizes(sqlite_url):
    async with LocalClub(sqlite_url, max_page=2) as club:
        players = [await club.player() for _ in range(3)]
        race = (await players[0].ok("race.create", **RACE))["race"]["id"]
        for player in players:
            await player.ok("race.join", race=race)
        page = await club.json(f"/api/races/{race}")
        assert (len(page["race"]["standings"]), page["total"]) == (2, 3)
        for path in (f"/api/races/{race}", "/api/daily/klondike/days"):
            refusal = await club.json(f"{path}?limit=3", status=400)
            assert refusal["code"] == "bad_request"
            assert "0 to 2" in refusal["message"]


async def test_a_long_record_comes_whole(club):
    ada = await club.player()
    game = await ada.start(DEAD)
    await ada.play(game, ["draw"] * 400)
    events = json.loads((await club.get(f"/api/games/{game}")).body)["events"]
    assert events[1:] == ada.events(game)
    assert len(events) == 401
