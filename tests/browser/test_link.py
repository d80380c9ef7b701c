"""Slow answers, lost links and restarts."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.browser.visitor import Gate
from tests.support.cases import WIN
from tests.support.process import until

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.fixture
def gated(table):
    async def gated():
        gate = Gate()
        return *await table(WIN, before=gate.install), gate

    return gated


async def test_moves_show_and_are_sent_before_any_answer(gated):
    ada, game, gate = await gated()
    gate.hold()
    for move in WIN["moves"][:5]:
        await ada.play(move)
    piles = await ada.piles()
    assert (piles["f4"], piles["t3"], len(piles["waste"])) == (["AS", "??"], [], 2)
    await until(lambda: game.state.moves == 5)
    gate.release()
    await ada.sees(game.state.piles)


async def test_a_refused_move_is_taken_back_with_those_after_it(gated):
    ada, game, gate = await gated()
    gate.hold()
    for move in ("t3-f4", "t1-t7", "draw"):
        await ada.play(move)
    assert (await ada.piles())["t1"] == []
    gate.release()
    await ada.reads("10♥", within=".prompt")
    await ada.reads("Not played: ", within=".prompt")
    await until(lambda: game.state.moves == 1)
    await ada.sees(game.state.piles)


async def test_moves_whose_answers_were_lost_are_played_once(gated):
    ada, game, gate = await gated()
    gate.hold()
    await ada.play("draw")
    await ada.play("draw")
    await until(lambda: game.state.moves == 2)
    await gate.cut()
    await ada.sees(game.state.piles)
    await ada.play("t3-f4")
    await until(lambda: game.state.home == 1)
    assert game.state.moves == 3


async def test_a_move_from_another_tab_wins_and_this_one_catches_up(gated):
    ada, game, gate = await gated()
    gate.hold()
    await game.play("draw")
    await ada.play("t3-f4")
    await ada.play("draw")
    gate.release()
    await ada.reads("The game had changed. Not played: A♠ home, draw.")
    await ada.sees(game.state.piles)
    assert game.state.moves == 1


async def test_a_link_that_went_silent_is_replaced(table):
    gate = Gate()

    async def before(page):
        await gate.install(page)
        await page.clock.install()

    ada, game = await table(WIN, before=before)
    gate.hold()
    await game.play("draw")
    await ada.page.clock.fast_forward(60_000)
    await ada.page.clock.fast_forward(60_000)
    await ada.reads("Reconnecting")
    gate.release()
    await ada.sees(game.state.piles)


async def test_play_and_watching_go_on_after_the_server_is_killed(table, visit, server):
    ada, game = await table(WIN, 2)
    bo = await visit(f"/game/{game.id}")
    server.kill()
    await ada.reads("Reconnecting")
    await ada.play(WIN["moves"][2])
    await asyncio.to_thread(server.start)
    await ada.reads("Connected")
    await ada.play(WIN["moves"][3])
    await until(lambda: game.state.moves == 4)
    for visitor in (ada, bo):
        await visitor.sees(game.state.piles)
        visitor.excuse_lost_link()


async def test_the_timer_runs_on_the_servers_clock(visit, player):
    ada = await player()
    game = await ada.start()
    bo = await visit(tamper=True)
    await bo.page.clock.install(time=ada.now() / 1000 + 86_400)
    await bo.open(f"/game/{game.id}")
    time = await bo.page.locator(".readout dd").first.inner_text()
    minutes, seconds = map(int, time.split(":"))
    assert 60 * minutes + seconds <= (ada.now() - game.state.started_at) / 1000 + 5
    await expect(bo.page.locator(".readout dd").first).not_to_have_text(time)
