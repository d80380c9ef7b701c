"""The feed of public races that finish."""

import asyncio

from tests.races.conftest import Races
from tests.races.test_hosting import TERMS, operator, people
from tests.support.club import FakeClock, LocalClub
from tests.support.days import Days
from tests.support.duels import Duels
from tests.support.process import until


async def finished(club, *players, **terms):
    race, games = await Races(club).running(*players, **terms)
    await players[0].ok("race.end", race=race)
    return race, games


def heard(peer):
    return [push["race"]["id"] for push in peer.pushes("result")]


async def test_each_public_race_duel_and_daily_is_pushed_once_as_it_finishes(any_club):
    club, fan, players = any_club, await any_club.visitor(), await people(any_club, *"ABCD")
    await finished(club, *players)
    await fan.ok("results.watch")
    await finished(club, *players, audience="link")
    cancelled = (await players[0].ok("race.create", **TERMS))["race"]["id"]
    await players[0].ok("race.cancel", race=cancelled)
    live, games = await finished(club, *players)
    first = (await fan.push("result"))["race"]
    assert (first["state"], first["ranked"], len(first["standings"])) == ("finished", 4, 3)
    await operator(club, "disqualify", games[0])
    duel, _ = await Duels(club).beat(*players[:2])
    await Days(club).win(players[0])
    daily = await Days(club).close()
    await fan.push("result", lambda push: push["race"]["kind"] == "daily")
    assert heard(fan) == [live, duel.race, daily["id"]]

    await fan.ok("results.unwatch")
    await players[1].ok("results.watch")
    await finished(club, *players)
    await players[1].push("result")
    await fan.ok("ping")
    assert len(heard(fan)) == 3


async def test_watchers_on_two_servers_hear_the_same_results_in_the_same_order(postgres):
    url, clock = postgres.new_database(), FakeClock()
    async with LocalClub(url, clock) as east, LocalClub(url, clock) as west:
        fans, ends = [await club.visitor() for club in (east, west)], []
        for fan in fans:
            await fan.ok("results.watch")
        for club in (east, west) * 4:
            host = await club.player()
            ends.append((host, (await Races(club).running(host))[0]))
        await asyncio.gather(*(host.ok("race.end", race=race) for host, race in ends))
        await until(lambda: all(len(heard(fan)) >= len(ends) for fan in fans))
        assert heard(fans[0]) == heard(fans[1])
        assert sorted(heard(fans[0])) == sorted(race for _, race in ends)


async def test_the_library_goes_on_hearing_results_after_a_restart(club):
    results = (await club.client(guest=True)).results()
    for _ in range(2):
        coming = asyncio.ensure_future(anext(results))
        await until(lambda: club.inside.results._watchers)
        race, _ = await finished(club, await club.player())
        assert (await coming).id == race
        await club.restart()
    await results.aclose()
