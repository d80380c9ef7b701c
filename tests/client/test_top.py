"""A client hears only the rows that it asks for, and always its own place."""

import pytest

import kibitz_client as kc
from tests.support.cases import WIN
from tests.support.process import until
from tests.support.relay import Relay


async def enter(club, count):
    return [await (await (await club.client()).daily(top=0)).game() for _ in range(count)]


async def reaches(race, rank):
    async for state in race.updates():
        if race.you.rank == rank:
            return state


async def test_a_race_keeps_its_top_and_your_place_below_it(club):
    await club.stock()
    for game in await enter(club, 4):  # Those who have made no move would share a rank.
        await game.play(WIN["moves"][0])
    async with Relay(club.url) as relay:
        race = await (await club.client(relay.url)).daily(top=2)
        assert race.you is None
        await race.join()
        assert (race.you.rank, len(race.state.standings)) == (5, 2)
        first, second = await enter(club, 2)
        await first.play(WIN["moves"][0])
        assert len((await reaches(race, 6)).standings) == 2
        relay.cut()
        await second.play(WIN["moves"][0])
        assert len((await reaches(race, 7)).standings) == 2
        assert (await race.standing(), len(race.state.standings)) == (race.you, 2)


async def test_asking_again_changes_top_unless_it_is_refused(club):
    await club.stock()
    await enter(club, 3)
    ada = await club.client()
    race = await ada.daily(top=0)
    for top in (2, 100, 1):
        assert await ada.race(race.id, top=top) is race
        assert len(race.state.standings) == min(top, 3)
    with pytest.raises(kc.BadRequest):
        await ada.race(race.id, top=101)
    await race.join()
    assert len(race.state.standings) == 1


async def test_top_and_you_hold_through_a_hosts_requests_and_a_sign_in(club):
    await club.stock(count=4)
    ada, guest = await club.client(), await club.client(guest=True)
    race = await ada.race((await ada.create_race(deal=WIN["deal"])).id, top=0)
    await race.join()
    await race.leave()
    assert race.you is None
    await race.join()
    view = await guest.race(race.id, top=0)
    await guest.sign_in(token=ada.token)
    assert view.you.player == ada.player
    for request in (race.start, race.cancel):
        await request()
        assert (race.state.standings, race.you.rank) == ([], 1)
    await (await race.rematch()).join()
    sequel = await view.rematch()
    assert (sequel.state.standings, sequel.you.rank) == ([], 1)


async def test_the_lobby_keeps_its_latest_top(club):
    ada, bo = await club.client(), await club.client(guest=True)
    games = [await ada.start() for _ in range(3)]
    lobby = await bo.lobby(top=0)
    assert (lobby.games, lobby.featured in [game.id for game in games]) == ([], True)
    updates = bo.lobby_updates()
    assert len((await anext(updates)).games) == 3
    await bo.lobby(top=1)
    assert len((await anext(updates)).games) == 1
    with pytest.raises(kc.BadRequest):
        await bo.lobby(top=51)
    await club.restart()
    await until(lambda: list(club.inside.lobby.watchers.values()) == [1])
