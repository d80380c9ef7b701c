"""A live race whose host has gone, and those who come to it late."""

import pytest

from kibitz_server.contests.cache.presence import HOST_GONE_MS
from tests.races.conftest import Races
from tests.races.test_hosting import MOVES, TERMS, people
from tests.races.test_notices import kinds
from tests.support.club import FakeClock, LocalClub


@pytest.fixture(params=["one server", "two servers"])
async def clubs(request, sqlite_url):
    """The host's server, and the one that the others look from."""
    if request.param == "one server":
        async with LocalClub(sqlite_url) as club:
            yield club, club
    else:
        url, clock = request.getfixturevalue("postgres").new_database(), FakeClock()
        async with LocalClub(url, clock) as east, LocalClub(url, clock) as west:
            yield east, west


async def pass_time(clubs, ms):
    for step in (0, ms):
        clubs[0].clock.now += step
        for club in (*clubs, clubs[0]):
            await club.inside.contests.presence.tick()


async def test_the_lobby_offers_a_race_only_while_somebody_is_there_or_lately_was(clubs):
    async def offered():
        return race in [one["id"] for one in (await fan.ok("lobby.watch"))["races"]]

    (ada, bo), fan = await people(clubs[0], "Ada", "Bo"), await clubs[1].visitor()
    race = (await ada.ok("race.create", **TERMS))["race"]["id"]
    await pass_time(clubs, 5 * HOST_GONE_MS)
    assert await offered()
    await ada.ok("race.unwatch", race=race)
    await pass_time(clubs, HOST_GONE_MS - 1)
    assert await offered()
    await pass_time(clubs, 1)
    assert not await offered()
    await bo.ok("race.join", race=race)
    await pass_time(clubs, 0)
    assert await offered()
    await bo.ok("race.unwatch", race=race)
    await pass_time(clubs, 0)
    assert not await offered()


async def test_an_entrant_ends_a_race_that_only_absentees_with_no_move_hold_open(clubs):
    async def view():
        await pass_time(clubs, 0)
        return await bo.ok("race.watch", race=race)

    (ada, cy), (bo, fan) = await people(clubs[0], "Ada", "Cy"), await people(clubs[1], "Bo", "Fan")
    race, games = await Races(clubs[0]).running(ada, bo, cy)
    await ada.ok("race.unwatch", race=race)
    await bo.play(games[1], MOVES[:3])
    await bo.ok("resign", game=games[1])
    assert (await view())["absent"] == [ada.player["id"]]
    await pass_time(clubs, HOST_GONE_MS)
    assert not (await view())["may_end"]  # Cy is here, and still thinking.
    await bo.refused("forbidden", "race.end", race=race)

    await cy.ok("race.unwatch", race=race)
    await pass_time(clubs, 0)
    await bo.push("race", lambda push: push["may_end"])
    assert not (await fan.ok("race.watch", race=race))["may_end"]
    await fan.refused("forbidden", "race.end", race=race)
    for _ in range(2):
        ended = await bo.ok("race.end", race=race)
        assert (ended["race"]["state"], ended["race"]["reason"]) == ("finished", "abandoned")
    assert (ended["may_rematch"], ended["absent"]) == (True, [])
    assert await kinds(ada, bo) == [["race_finished"], []]


async def test_somebody_who_has_moved_keeps_the_race_open_even_while_away(club, races):
    ada, bo, cy = await people(club, "Ada", "Bo", "Cy")
    race, games = await races.running(ada, bo, cy)
    await cy.play(games[2], MOVES[:1])
    await bo.ok("resign", game=games[1])
    for one in (ada, cy):
        await one.ok("race.unwatch", race=race)
    await pass_time([club], 2 * HOST_GONE_MS)
    assert (await bo.refused("forbidden", "race.end", race=race))["reason"] == "race_not_abandoned"


async def test_a_host_who_comes_back_learns_who_started_it(club, races):
    ada, bo = await people(club, "Ada", "Bo")
    race = await races.open(ada, bo)
    await ada.ok("race.unwatch", race=race)
    await pass_time([club], HOST_GONE_MS)
    await bo.ok("race.start", race=race)
    back = await ada.ok("race.watch", race=race)
    assert (back["gathering"]["host_gone"], back["race"]["started_by"]) == (False, bo.player["id"])
    own, _ = await races.running(ada)
    assert (await races.get(own))["started_by"] is None


async def test_a_latecomer_is_shown_the_way_to_the_latest_rematch(any_club, any_races):
    ada, late = await people(any_club, "Ada", "Late")
    first, _ = await any_races.running(ada)
    assert "join its rematch" in (await late.ok("race.watch", race=first))["barred"]
    assert (await any_club.json(f"/api/races/{first}"))["latest_rematch"] is None
    await any_club.stock(count=5)
    race = first
    for _ in range(3):
        await ada.ok("race.end", race=race)
        race = (await ada.ok("race.rematch", race=race))["race"]["id"]
        assert (await any_club.json(f"/api/races/{first}"))["latest_rematch"] == race
        await late.ok("race.join", race=race)
        await any_club.set_time((await ada.ok("race.start", race=race))["race"]["starts_at"])
