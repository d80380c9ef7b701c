"""Hosting and playing a tournament from a program."""

import asyncio

import pytest

from kibitz_client import Forbidden
from tests.support.cases import WIN
from tests.support.process import until
from tests.support.relay import Relay

HOUR = 3_600_000


async def member(club, tournament, name, url=None):
    live = await (await club.client(url, name=name)).tournament(tournament.id)
    await live.join()
    return live


async def deal(club, race):
    await race.start()
    await club.set_time(race.state.starts_at)


async def play_briefly(race):
    game = await race.game()
    await game.play("draw")
    await game.resign()


async def test_a_member_is_given_each_round_that_they_can_play(club):
    host = await club.client()
    cup = await host.create_tournament("Cup")
    ada, bo = [await member(club, cup, name) for name in ("Ada", "Bo")]
    hers, his = ada.rounds(), bo.rounds()

    await deal(club, first := await cup.add_round(deal=WIN["deal"]))
    await play_briefly(await anext(hers))
    await first.end()
    window = await cup.add_round(deal=WIN["deal"], closes_at=club.clock.now + HOUR)
    offered = await anext(hers)
    assert (offered.id, offered.you) == (window.id, None)
    await play_briefly(offered)
    await cup.remove(bo.you.player.id)
    await until(lambda: bo.barred)
    with pytest.raises(Forbidden, match="removed"):
        await anext(his)

    await cup.end()
    assert [race async for race in hers] == []
    assert (ada.you.points, ada.you.rounds) == (3, [2, 1])
    page = await host.tournament_standings(cup.id, limit=1)
    assert (page.total, page.tournament.standings) == (1, [ada.you])


async def test_a_round_that_is_sat_out_or_closed_is_passed_over(club):
    cup = await (await club.client()).create_tournament("Cup")
    ada, bo = await club.client(), await member(club, cup, "Bo")
    await (hers := await ada.tournament(cup.id)).join()
    await cup.add_round(deal=WIN["deal"], closes_at=club.clock.now + 1000)
    await (await anext(bo.rounds())).game()
    live = await cup.add_round(deal=WIN["deal"])
    await (await ada.race(live.id)).leave()
    await deal(club, live)
    last = await cup.add_round(deal=WIN["deal"], closes_at=club.clock.now + HOUR)
    await ada.sign_in()  # The library learns that the clock has jumped.
    assert (await anext(hers.rounds())).id == last.id
    assert (await ada.tournaments_of(ada.player.id))[0].waiting.id == last.id


@pytest.mark.parametrize("lost", ["request", "reply"])
async def test_each_request_takes_effect_once_wherever_the_link_is_cut(club, lost):
    async with Relay(club.url) as relay:
        host = await club.client(relay.url)
        relay.fault = lost
        cup = await host.create_tournament("Cup")
        for act in (cup.join, lambda: cup.add_round(deal=WIN["deal"]), cup.lock, cup.end):
            relay.fault = lost
            await act()
        assert (cup.state.over, cup.state.members, len(cup.state.rounds)) == (True, 1, 1)
        assert len(await host.tournaments_of(host.player.id)) == 1


async def test_a_member_whose_link_was_down_at_the_start_still_gets_the_deal(club):
    cup = await (await club.client()).create_tournament("Cup")
    async with Relay(club.url) as relay:
        ada = await member(club, cup, "Ada", relay.url)
        waiting = asyncio.create_task(anext(ada.rounds()))
        relay.open.clear()
        relay.cut()
        await until(lambda: cup.away == [ada.you.player.id])
        await deal(club, await cup.add_round(deal=WIN["deal"]))
        relay.open.set()
        await play_briefly(await waiting)
        await club.restart()
        await until(lambda: ada.you.points == 1 and cup.state.standings == [ada.you])


async def test_a_misspelt_term_is_refused_and_not_ignored(club):
    ada = await club.client()
    tournament = await ada.create_tournament("Cup")
    for make in (ada.create_race, tournament.add_round):
        with pytest.raises(TypeError, match="time_limit"):
            await make(time_limit=5)
