"""Live races and dailies."""

import re

import pytest
from playwright.async_api import expect

from tests.support.cases import WIN, WINS

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def win(game, moves=WIN["moves"]):
    for move in moves:
        await game.play(move)


async def test_two_browsers_race_while_a_third_watches_the_wall(visit, player):
    host = await player("Ada")
    race = await host.create_race(deal=WIN["deal"], countdown_ms=2000, boards="open")
    ada = await visit(f"/race/{race.id}", host)
    bo = await visit(f"/race/{race.id}", phone=True)
    cy = await visit(f"/race/{race.id}")
    await ada.button("Join race").click()
    await bo.button("Join race").click()
    await bo.reads("You're in")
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
    await expect(ada.page.get_by_label("Open boards")).not_to_be_checked()
    await ada.page.get_by_label("Open boards").check()
    await ada.page.get_by_label("Late entry").check()
    await expect(ada.page.get_by_label("Open boards")).not_to_be_checked()
    await ada.page.get_by_label("Title").fill("x" * 81)
    await ada.button("Create race").click()
    await ada.reads("A title has 1 to 80 characters", within="dialog")
    await ada.page.get_by_label("Title").fill("Friday")
    await ada.button("Create race").dblclick()
    await ada.reads("5 minutes · proven winnable · undo allowed · no hints · sealed boards · late")
    await expect(ada.page).to_have_title("Friday · Kibitz")
    await ada.reads("1 player")
    # As over plain http.
    await ada.page.evaluate("board = navigator.clipboard; delete Navigator.prototype.clipboard")
    await ada.button("Copy").click()
    await ada.reads("Copied")
    assert await ada.page.evaluate("board.readText()") == ada.page.url
    await ada.button("Cancel race").click()
    await ada.button("Call it off").click()
    await ada.reads("This race was cancelled. Its host called it off.")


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
    await expect(bo.link("Standings")).to_have_attribute("href", f"/race/{race.id}?standings")
    await game.resign()
    await bo.reads("Deal verified")
    await bo.sees(game.state.piles)


async def test_a_finished_race_shows_a_solution_playing(visit, player):
    race = await (await player()).create_race()
    await race.cancel()
    bo = await visit(f"/race/{race.id}")
    await bo.link("Show a solution").click()
    await expect(bo.page.locator("[role=log] p")).not_to_have_count(0)
    await bo.page.keyboard.press("End")
    await bo.reads("Solved in")
    await expect(bo.page).to_have_url(re.compile(r"\?solution$"))
    assert await bo.page.evaluate("localStorage['kibitz.token']") is None


async def test_a_daily_takes_a_deliberate_tap_and_counts_only_a_clean_win_as_best(visit, peer):
    moves = WINS["klondike-draw1"]["moves"]
    quick = await peer("Quick")
    daily = (await quick.ok("daily", variant="klondike-draw1"))["race"]["id"]
    game = (await quick.ok("race.join", race=daily))["game"]["id"]
    await quick.ok("hint", game=game)
    await quick.play(game, moves)
    home = await visit("/", quick)
    await home.reads("1-day streak")
    await home.button("All dailies").click()
    await home.page.get_by_label("Draw one").check()
    await home.reads(", assisted", within="dialog")
    await expect(home.page.get_by_text("best")).to_have_count(0)
    await home.open(f"/player/{quick.player['id']}")
    await home.reads("race · assisted")

    ada = await visit("/daily/klondike-draw1")
    await ada.reads("QuickAssisted: 1 hint", within=".standings")
    assert (await quick.ok("race.watch", race=daily))["race"]["entrants"] == 1
    await ada.join("Ada", "Play: start the clock")
    await ada.reads("Assisted: 1 hint", within=".rivals")
    await expect(ada.page.locator(".ghost")).to_have_count(0)
    piles = await ada.piles()

    await ada.page.keyboard.press("h")
    await ada.reads("ranks below every clean win", within="dialog")
    await ada.button("Not now").click()
    assert (await quick.ok("race.watch", race=daily))["race"]["standings"][1]["hints"] == 0
    await ada.confirm("Hint", "Take the hint")
    await ada.reads("1 hint", within=".rivals .mine")
    await ada.open("/daily/klondike-draw1")
    await ada.sees(piles)
    await ada.button("Hint").click()
    await ada.reads("2 hints", within=".rivals .mine")
