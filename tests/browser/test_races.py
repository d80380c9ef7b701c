"""Live races and dailies."""

import re

import pytest
from playwright.async_api import expect

from tests.support.cases import WIN, WINS
from tests.support.process import until

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def win(game, moves=WIN["moves"]):
    for move in moves:
        await game.play(move)


async def test_two_browsers_race_while_a_third_watches_the_wall(visit, player):
    host = await player("Ada")
    race = await host.create_race(deal=WIN["deal"], countdown_ms=2000)
    ada = await visit(f"/race/{race.id}", host)
    bo = await visit(f"/race/{race.id}", phone=True)
    cy = await visit(f"/race/{race.id}")
    await ada.button("Join race").click()
    await bo.button("Join race").click()
    await bo.page.reload()
    await bo.reads("You're in")
    await ada.reads("2 players")
    await ada.button("Start race").click()
    for racer in (ada, bo):
        await expect(racer.page.locator("[data-card]")).to_have_count(52)
    assert await ada.piles() == await bo.piles()
    await expect(cy.page.locator(".wall .board")).to_have_count(2)
    assert await cy.piles() == {}

    await bo.play("t3-f4")
    rival = ada.page.locator(".rivals li:not(.mine)").get_by_role("progressbar")
    await expect(rival).to_have_attribute("aria-valuenow", "1")
    await cy.reads("1 home", within=".wall")
    await win(await race.game(), WIN["moves"][:-1])
    await ada.sees((await race.game()).state.piles)
    await ada.play(WIN["moves"][-1])
    await ada.reads("1st of 2")
    await bo.button("Resign").click()
    await bo.page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    await bo.link("Results").click()
    await bo.reads("Ada won in")

    async with cy.page.expect_download() as download:
        await cy.link("CSV").click()
    assert "Ada" in (await (await download.value).path()).read_text()
    await ada.button("Rematch").click()
    await bo.button("Join the rematch").click()
    await ada.reads("2 players")
    assert ada.page.url == bo.page.url != cy.page.url


async def test_a_race_is_created_shared_counted_down_and_cancelled(visit):
    ada = await visit("/", permissions=["clipboard-read"])
    await ada.button("New race").click()
    await ada.page.get_by_label("5 min", exact=True).check()
    await ada.button("Create race").click()
    await ada.reads("5 minutes · proven winnable")
    await ada.reads("1 player")
    # As over plain http.
    await ada.page.evaluate("board = navigator.clipboard; delete Navigator.prototype.clipboard")
    await ada.button("Copy").click()
    await ada.reads("Copied")
    assert await ada.page.evaluate("board.readText()") == ada.page.url
    await ada.button("Cancel race").click()
    await ada.button("Call it off").click()
    await ada.reads("This race was cancelled")


async def test_a_sealed_game_shows_progress_and_opens_when_the_race_is_over(visit, player):
    ada = await player()
    race = await ada.create_race(deal=WIN["deal"], countdown_ms=1000, boards="sealed")
    await race.join()
    await race.start()
    game = await race.game()
    await game.play("t3-f4")
    bo = await visit(f"/race/{race.id}")
    await bo.link("Watch Ada").click()
    await bo.reads("This game is sealed")
    await bo.reads("1 card home")
    assert await bo.piles() == {}
    await game.resign()
    await bo.reads("Deal verified")
    await bo.sees(game.state.piles)


async def test_a_finished_race_shows_a_solution_playing(visit, player):
    race = await (await player()).create_race()
    await race.cancel()
    bo = await visit(f"/race/{race.id}")
    await bo.button("Show a solution").click()
    await expect(bo.page.locator("[role=log] p")).not_to_have_count(0)
    await expect(bo.page).to_have_url(re.compile("/game/"))


async def test_a_daily_takes_a_deliberate_tap_and_runs_the_leaders_ghost(visit, player):
    leader = await player("Quick")
    daily = await leader.daily("klondike-draw1")
    game = await daily.game()
    await win(game, WINS["klondike-draw1"]["moves"])

    ada = await visit("/daily/klondike-draw1")
    await ada.reads("Quick", within=".standings")
    assert daily.state.entrants == 1
    await ada.button("Play: start the clock").click()
    ghost = ada.page.locator(".ghost").get_by_role("progressbar")
    await expect(ghost).to_have_attribute("aria-valuenow", "52")
    await until(lambda: daily.state.entrants == 2)
    piles = await ada.piles()
    await ada.open("/daily/klondike-draw1")
    await ada.sees(piles)

    quick = await visit("/", leader)
    await quick.reads("1-day streak")
    await quick.reads("1st")
