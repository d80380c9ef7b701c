"""A game's review and its winning line, and a finished race's chart."""

import re

import pytest
from playwright.async_api import expect

from tests.support.cases import DEAD, WIN, cases

pytestmark = pytest.mark.asyncio(loop_scope="module")

LOST = cases("klondike-reviews")[0]


async def resigned(ada, case, moves, **terms):
    game = await ada.start(case["variant"], deal=case["deal"], **terms)
    for move in moves:
        await game.play(move)
    await game.resign()
    return game


async def test_a_lost_game_is_reviewed_shown_its_win_and_taken_up_again(visit, player):
    ada = await player()
    game = await ada.start(deal=LOST["deal"], audience="nobody")
    await game.play("draw")
    await game.undo()
    positions = [game.state.piles]
    for move in LOST["moves"]:
        await game.play(move)
        positions.append(game.state.piles)
    before = positions[LOST["losing_move"] - 1]
    page = await visit(f"/game/{game.id}", ada, phone=True)
    await game.resign()
    await page.link("Review").click()
    await page.reads("Lost at move 14")
    await page.reads("Played: 2♠ on 3♦")
    await page.reads(re.compile(r"Would have won: Draw .+, then \w+[♣♦♥♠] "))
    await page.reads(re.compile("(Bad luck|A bad move). Seeing only what you saw"))
    await page.reads("Move 14", within=".plot")
    await page.sees(before)
    await expect(page.pile("stock").locator(".source")).to_have_count(1)
    await expect(page.pile("t5").locator(".fatal")).to_have_attribute("data-card", "3D")

    await page.link("Winning line").click()
    await page.button("Pause").click()
    await page.page.keyboard.press("End")
    await page.reads("Solved in")
    await expect(page.button("Play from here")).to_be_disabled()
    await page.link("Review").click()
    await page.reads("Lost at move 14")
    await page.button("Play from here").dblclick()
    await page.seated()
    await page.sees(before)
    practice = (await ada.record(page.page.url.rpartition("/")[2])).game
    assert (practice.audience, practice.moves) == ("nobody", 13)
    assert len((await ada.profile(ada.player.id)).games) == 2


async def test_every_other_verdict_has_its_words(visit, player):
    ada = await player()
    dead, early = await resigned(ada, DEAD, []), await resigned(ada, WIN, WIN["moves"][:3])
    bo = await visit(f"/game/{dead.id}", tamper=True)
    await bo.link("Review").click()
    await bo.reads("Never winnable")
    await expect(bo.link("Winning line")).to_have_count(0)
    await bo.open(f"/game/{early.id}?review")
    await bo.reads("A win was still there")

    review = await (await bo.page.request.get(f"/api/games/{early.id}/review")).json()
    await bo.page.route("**/review", lambda route: route.fulfill(json=review))
    lost = {"verdict": "lost_by_move", "winnable_after": 0, "lost_after": 1, "line": "t3-f4"}
    for changes, words in [
        (lost | {"hint": "t3-f4", "hint_keeps_win": False}, "would have played the same"),
        ({"hint": "draw"}, "would have chosen to draw. That loses too"),
        ({"hint_keeps_win": True}, "A bad move. Seeing only what the player saw"),
        ({"verdict": "unknown", "lost_after": 3}, re.compile("Winnable at the deal.+by move 3,")),
        ({"winnable_after": None, "line": None}, "Lost by move 3"),
        ({"lost_after": None}, "Too hard to tell"),
    ]:
        review |= changes
        await bo.page.reload()
        await bo.reads(words)


async def test_an_undecided_review_is_updated_in_place_while_a_search_goes_on(visit, player):
    game = await resigned(await player(), WIN, WIN["moves"][:9])
    bo = await visit(f"/game/{game.id}?review", tamper=True)
    await bo.reads("A win was still there")
    review = await (await bo.page.request.get(f"/api/games/{game.id}/review")).json()
    asked = []

    def know(moves, **more):
        review.update(winnable_after=moves, line=" ".join(WIN["moves"][moves:]), **more)

    async def answer(route):
        asked.append(route)
        await route.fulfill(json=review)

    async def hide(hidden):
        await bo.page.evaluate(
            """(value) => {
              Object.defineProperty(document, "hidden", { value, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    know(1, verdict="unknown", searching=True)
    await bo.page.route("**/review", answer)
    await bo.page.clock.install()
    await bo.page.reload()
    await bo.reads("Still winnable at move 1", within=".findings h2")
    await bo.reads("A larger search is going on.")
    await expect(bo.link("Winning line")).to_be_visible()

    # A viewer who hasn't touched the scrubber is taken along. This line isn't the one that the
    # server would replay, as happens when a search ends between the two requests.
    slider = bo.page.get_by_role("slider")
    know(3, lost_after=8)
    await bo.page.clock.fast_forward(5000)
    await bo.reads("Still winnable at move 3Would have won: Draw")
    await bo.reads("Lost by 8", within=".plot")
    await expect(slider).to_have_value("3")

    await slider.focus()
    await bo.page.keyboard.press("Home")
    await hide(True)
    before = len(asked)
    know(6, verdict="lost_by_move", lost_after=7, searching=False)
    await bo.page.clock.fast_forward(60_000)
    assert len(asked) == before
    await hide(False)
    await bo.reads("Lost at move 7", within=".findings h2")
    await bo.reads("Move 7", within=".plot")
    await expect(bo.page.get_by_text("A larger search")).to_have_count(0)
    await expect(slider).to_have_value("0")
    await expect(slider).to_be_focused()
    await bo.page.clock.fast_forward(120_000)
    assert len(asked) == before + 1


async def test_a_review_that_isnt_ready_is_asked_for_again(visit, player):
    game = await resigned(await player(), DEAD, [])
    bo = await visit(tamper=True)
    await bo.page.route("**/review", lambda route: route.fulfill(status=202, json={}))
    async with bo.page.expect_response("**/review"):
        await bo.open(f"/game/{game.id}?review")
    await bo.reads("Reviewing…")
    await bo.page.unroute("**/review")
    await bo.reads("Never winnable")


async def test_the_address_of_a_line_that_cant_be_shown_leads_back(visit, player):
    ada = await player()
    race, dead = await ada.create_race(), await resigned(ada, DEAD, [])
    bo = await visit(f"/game/{dead.id}?solution")
    await bo.reads("Never winnable")
    await bo.open(f"/race/{race.id}?solution")
    await expect(bo.button("Join race")).to_be_visible()
    bo.errors[:] = [error for error in bo.errors if not re.search("status of 40[34]", error)]


async def test_a_review_waits_for_its_race_which_is_then_charted(visit, player):
    ada, bo = await player(), await player("Bo")
    race = await ada.create_race(deal=WIN["deal"], countdown_ms=1000)
    seat = await bo.race(race.id)
    for one in (race, seat):
        await one.join()
    await race.start()
    own, rival = await race.game(), await seat.game()
    await own.play("t3-f4")
    await own.resign()
    page = await visit(f"/game/{own.id}?review", ada)
    await page.reads("it comes when the race is over: by ")
    await rival.resign()
    await page.reads("A win was still there")
    await page.open(f"/race/{race.id}")
    chart = page.page.locator(".pace").get_by_role("img")
    await expect(chart).to_have_accessible_name(re.compile("Ada: 1 card home .* Bo: 0 cards home"))
    await page.reads("Ada(you)", within=".pace")
