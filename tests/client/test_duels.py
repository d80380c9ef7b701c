"""Duels, ratings and notices through the library."""

import asyncio

import pytest

from kibitz_client import BadRequest, Disconnected, WrongState
from tests.client.backups import back_up
from tests.support.cases import WIN
from tests.support.duels import MOVES_TO_FIRST_HOME
from tests.support.process import until
from tests.support.relay import Relay


async def resign_after(race, moves):
    game = await race.game()
    for move in WIN["moves"][:moves]:
        await game.play(move)
    await game.resign()


def seekers(club):
    return len(club.inside.matchmaker._waiting)


def hold_back_pushes(club, monkeypatch):
    """A seeker then hears of their duel only as their seek ends."""

    async def tell_nobody():
        pass

    monkeypatch.setattr(club.inside.matchmaker, "_answer", tell_nobody)


async def cancelled_race(host, entrant):
    race = await host.create_race("freecell", number=1)
    await (await entrant.race(race.id)).join()
    await race.cancel()
    return race.id


async def test_a_live_pair_is_dealt_together_and_rated(club):
    await club.stock(count=3)
    ada, bo = await club.client(name="Ada"), await club.client(name="Bo")
    hers, his = await asyncio.gather(ada.duel(), bo.duel())
    assert (hers.id, hers.state.opener, hers.rival.player.name) == (his.id, None, "Bo")
    await club.set_time(hers.state.starts_at)
    await ada.race(hers.id, top=0)  # A duel keeps both standings all the same.
    await resign_after(hers, MOVES_TO_FIRST_HOME)
    await resign_after(his, 1)
    assert (await hers.result(), await his.result()) == ("won", "lost")
    [rated] = await ada.rating_history(ada.player.id)
    assert (rated.race, rated.change) == (hers.id, hers.you.rating_change)
    table = await ada.ratings()
    assert (table.standings, table.your_rating.rating) == ([], rated.rating)


async def test_a_run_waits_for_its_rival_and_a_notice_tells_how_it_went(club):
    await club.stock(count=3)
    ada, bo = await club.client(name="Ada"), await club.client(name="Bo")
    run = await ada.duel(wait_ms=0)
    await resign_after(run, 1)
    assert run.rival is None
    assert [one.id for one in await bo.runs_of(ada.player.id)] == [run.id]
    notices = ada.notices()
    await resign_after(await bo.duel(wait_ms=0), 1)
    notice = await anext(notices)
    assert (notice.race, notice.name, notice.result) == (run.id, "Bo", "drawn")
    assert await run.result() == "drawn"
    await ada.read_notices(notice.id)
    assert await ada.unread_notices() == []


async def test_a_run_with_no_move_has_no_result_and_nor_has_any_other_race(club):
    await club.stock(count=3)
    ada = await club.client()
    run = await ada.duel(wait_ms=0)
    await resign_after(run, 0)
    assert await run.result() is None
    with pytest.raises(WrongState, match="Only a duel"):
        await (await ada.create_race("freecell", number=1)).result()
    with pytest.raises(BadRequest, match="wait_ms"):
        await ada.duel(wait_ms=-1)


async def test_cancelling_the_call_ends_the_seek(club):
    await club.stock(count=3)
    ada, bo = await club.client(), await club.client()
    seeking = asyncio.create_task(ada.duel(wait_ms=60_000))
    await until(lambda: seekers(club))
    seeking.cancel()
    await asyncio.wait([seeking])
    assert seeking.cancelled()
    assert (await bo.duel(wait_ms=0)).rival is None


async def test_a_seek_outlives_a_restart(club):
    ada, bo = await club.client(), await club.client()
    seeking = asyncio.create_task(ada.duel(wait_ms=60_000))
    await until(lambda: seekers(club))
    await club.restart()
    await club.stock(count=3)
    await until(lambda: seekers(club))
    assert (await bo.duel()).id == (await seeking).id


async def test_a_duel_whose_push_is_lost_is_found_again(club):
    await club.stock(count=3)
    async with Relay(club.url) as relay:
        ada, bo = await club.client(relay.url), await club.client()
        seeking = asyncio.create_task(ada.duel(wait_ms=60_000))
        await until(lambda: seekers(club))
        await ada.preferences()  # The seek's reply has now arrived.
        relay.fault = "reply"
        assert (await bo.duel()).id == (await seeking).id
        assert relay.connections == 2


async def test_a_seek_gives_up_on_a_server_that_stays_away(club):
    ada = await club.client(patience=0.5)
    seeking = asyncio.create_task(ada.duel(wait_ms=60_000))
    await until(lambda: seekers(club))
    await club.stop()
    with pytest.raises(Disconnected):
        await seeking


async def test_the_house_bot_is_raced_unrated(club):
    await club.stock(count=3)
    race = await (await club.client()).house_race(pace="quick")
    assert (race.state.pace, race.rival.player.bot) == ("quick", True)
    await club.set_time(race.state.starts_at)
    game = await race.game()
    for move in WIN["moves"]:
        await game.play(move)
    assert (await race.result(), race.you.rating_change) == ("won", None)


async def test_notices_are_neither_missed_nor_repeated_when_the_link_is_lost(club):
    async with Relay(club.url) as relay:
        ada, bo = await club.client(), await club.client(relay.url)
        races, notices = [await cancelled_race(ada, bo)], bo.notices()
        heard = [await anext(notices)]
        elsewhere = await club.client(token=bo.token)
        relay.open.clear()
        relay.cut()
        races += [await cancelled_race(ada, elsewhere) for _ in range(2)]
        relay.open.set()
        heard += [await anext(notices), await anext(notices)]
        races.append(await cancelled_race(ada, bo))
        heard.append(await anext(notices))
        assert [(one.kind, one.race) for one in heard] == [("race_cancelled", one) for one in races]


async def test_a_notice_whose_id_is_used_again_after_a_restore_is_given(club):
    ada, bo = await club.client(), await club.client()
    restore, notices = await back_up(club), bo.notices()
    await cancelled_race(ada, bo)
    lost = await anext(notices)
    await restore()
    club.clock.now += 1000
    race = await cancelled_race(ada, bo)
    notice = await anext(notices)
    assert (notice.id, notice.race) == (lost.id, race)
