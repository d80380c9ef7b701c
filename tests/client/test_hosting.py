"""A host runs the room through the library, and entrants hear of it."""

import asyncio

import pytest

import kibitz_client as kc
from tests.support.cases import WIN
from tests.support.process import until
from tests.support.relay import Relay


async def hears(race, news):
    async with asyncio.timeout(20):
        async for _ in race.updates():
            if news():
                return
    raise AssertionError("the race ended first")


async def seated(club, race, url=None):
    client = await club.client(url)
    seat = await client.race(race.id)
    await seat.join()
    return client, seat


async def test_a_race_is_sealed_and_has_hints_by_default(club):
    race = await (await club.client()).create_race(deal=WIN["deal"])
    assert (race.state.boards, race.state.hints, race.gathering.may_start) == ("sealed", True, True)


async def test_a_latecomer_is_dealt_in_and_lists_the_race(club):
    ada, bo = await club.client(), await club.client()
    terms = {"title": "Friday", "hints": False, "late": True, "audience": "link"}
    race = await ada.create_race(deal=WIN["deal"], **terms)
    await race.join()
    await race.start()
    await club.set_time(race.state.starts_at)
    game = await (await bo.race(race.id)).game()
    assert (game.state.started_at, race.state.boards) == (race.state.starts_at, "sealed")
    with pytest.raises(kc.Forbidden):
        await game.hint()
    (played,) = await bo.races_of(bo.player.id)
    assert (played.race.title, played.entered) == ("Friday", True)
    assert await ada.races_of(bo.player.id) == await bo.races_of(bo.player.id, offset=1) == []


@pytest.mark.parametrize("offline", [False, True])
async def test_somebody_removed_stops_waiting_for_the_deal(club, offline):
    race = await (await club.client()).create_race(deal=WIN["deal"])
    async with Relay(club.url) as relay:
        troll, seat = await seated(club, race, relay.url)
        waiting = asyncio.create_task(seat.game())
        await asyncio.sleep(0)
        await seat.standing()
        if offline:
            relay.open.clear()
            relay.cut()
        await race.remove(troll.player.id)
        relay.open.set()
        with pytest.raises(kc.Forbidden, match="removed you"):
            await waiting
        assert (seat.you, "removed you" in seat.barred) == (None, True)


@pytest.mark.parametrize("lost", ["request", "reply"])
async def test_each_host_action_survives_a_lost_link(club, lost):
    async with Relay(club.url) as relay:
        race = await (await club.client(relay.url)).create_race(deal=WIN["deal"])
        (troll, _), (_, seat) = await seated(club, race), await seated(club, race)
        relay.fault = lost
        await race.lock()
        assert race.state.locked
        relay.fault = lost
        await race.remove(troll.player.id)
        relay.fault = lost
        await race.lock(False)
        assert (race.state.locked, race.state.entrants) == (False, 1)
        await race.start()
        await club.set_time(race.state.starts_at)
        relay.fault = lost
        await race.end()
        assert (race.state.state, race.state.reason) == ("finished", "host")
        assert (await seat.standing()).outcome == "stopped"


async def test_an_entrant_starts_once_the_host_has_gone_though_the_host_comes_back(club):
    ada = await club.client()
    race = await ada.create_race(deal=WIN["deal"])
    await race.join()
    async with Relay(club.url) as relay:
        bo, seat = await seated(club, race, relay.url)
        with pytest.raises(kc.Forbidden):
            await seat.start()
        rev = seat.state.rev
        await race.close()
        await hears(seat, lambda: seat.gathering.away == [ada.player.id])
        club.clock.now += 60_000
        await hears(seat, lambda: seat.gathering.host_gone)
        assert (seat.state.rev, seat.gathering.may_start) == (rev, True)
        room = club.inside.races.loaded[race.id]
        await until(lambda: not room._running)
        relay.open.clear()
        relay.fault = "reply"
        starting = asyncio.create_task(seat.start())
        await until(lambda: not bo.connected)
        await ada.race(race.id)
        await hears(race, lambda: not race.gathering.host_gone)
        relay.open.set()
        await starting
        assert seat.state.state == "countdown"
