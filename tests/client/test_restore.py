"""After a restore from backup, the library takes the server's word."""

import asyncio

import pytest

from kibitz_client import NotFound, Stale
from kibitz_protocol import fold
from tests.client.backups import back_up
from tests.support.cases import WIN
from tests.support.process import until
from tests.support.relay import Relay

MOVES = WIN["moves"]


async def folded(live):
    board = None
    async for event in live.events():
        board = fold(board, event)
    return board


@pytest.mark.parametrize("lost", [1, 4])
async def test_a_game_is_set_back_and_won(club, caplog, lost):
    ada, bo = await club.client(), await club.client(guest=True)
    game = await ada.start(deal=WIN["deal"], moves=" ".join(MOVES[:3]))
    saved, view = game.state, await bo.watch(game.id, since=0)
    watching = asyncio.create_task(folded(view))
    restore = await back_up(club)
    for move in MOVES[3 : 3 + lost]:
        await game.play(move)
    await until(lambda: view.state == game.state)
    await restore()
    await until(lambda: game.setbacks and view.setbacks)
    assert game.state == view.state == saved
    assert caplog.text.count("The game was set back") == 2
    for move in MOVES[3:]:
        await game.play(move)
    assert (await watching, game.state.outcome) == (game.state, "won")


async def test_a_move_on_its_way_is_refused_once(club):
    async with Relay(club.url) as relay:
        game = await (await club.client(relay.url)).start(deal=WIN["deal"])
        restore = await back_up(club)
        await game.play("draw")
        relay.open.clear()
        await restore()
        playing = asyncio.create_task(game.play("draw"))
        relay.open.set()
        with pytest.raises(Stale, match="set back"):
            await playing
        assert (await game.play("draw")).moves == 1


async def test_a_spectator_who_returns_after_other_moves_is_not_misled(club):
    async with Relay(club.url) as relay:
        ada, bo = await club.client(), await club.client(relay.url, guest=True)
        game = await ada.start(deal=WIN["deal"])
        view = await bo.watch(game.id, since=0)
        watching = asyncio.create_task(folded(view))
        restore = await back_up(club)
        await game.play(next(move for move in game.state.legal if move != "draw"))
        await until(lambda: view.state == game.state)
        relay.open.clear()
        await restore()
        await until(lambda: game.setbacks)
        for _ in range(3):
            await game.play("draw")
        await game.resign()
        relay.open.set()
        assert (await watching, view.setbacks) == (game.state, 1)


async def test_an_ended_game_comes_back_and_a_later_one_is_gone(club):
    ada = await club.client()
    ended = await ada.start(deal=WIN["deal"])
    restore = await back_up(club)
    await ended.resign()
    later = await ada.start()
    await restore()
    with pytest.raises(NotFound, match="no longer has this game"):
        await anext(later.events())
    await until(lambda: not ended.over)
    assert (await ended.play("draw")).moves == 1


async def test_a_race_and_a_tournament_go_on_from_a_lower_rev(club):
    host, ada, late, *others = [await club.client() for _ in range(6)]
    race, cup = await host.create_race(deal=WIN["deal"]), await host.create_tournament("Cup")
    seat = await ada.race(race.id)
    await seat.join()
    restore = await back_up(club)
    for one in (late, *others):
        await (await one.race(race.id)).join()
        await (await one.tournament(cup.id)).join()
    seats = seat, await late.race(race.id)
    waiting = asyncio.gather(*(one.game() for one in seats))
    await until(lambda: seat.state.entrants == 5 and cup.state.members == 4)
    await seats[1].standing()
    await restore()
    await until(lambda: seat.setbacks and cup.setbacks and seat.state.entrants == 2)
    assert cup.state.members == 0
    await race.start()
    await club.set_time(club.clock.now + 10_000)
    assert [game.state.player for game in await waiting] == [ada.player, late.player]


async def test_a_member_who_waits_for_rounds_keeps_a_place(club):
    host, ada = await club.client(), await club.client()
    cup = await host.create_tournament("Cup")
    restore = await back_up(club)
    own = await ada.tournament(cup.id)
    await own.join()
    waiting = asyncio.ensure_future(anext(own.rounds()))
    await restore()
    await until(lambda: own.setbacks and own.member)
    race = await cup.add_round(deal=WIN["deal"])
    await race.start()
    assert (await waiting).id == race.id


async def test_a_restart_is_no_setback(club):
    ada = await club.client()
    game, race = await ada.start(deal=WIN["deal"]), await ada.create_race(deal=WIN["deal"])
    for act in (race.join, lambda: game.play("draw"), game.undo):
        await club.restart()
        await act()
    assert (game.setbacks, race.setbacks, game.state.seq) == (0, 0, 3)
