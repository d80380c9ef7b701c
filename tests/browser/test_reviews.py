"""Looking back at a game: its review, its winning line, the replay's keys and the deal's proof."""

import json
import random
import re
from hashlib import sha256

import orjson
import pytest
from playwright.async_api import expect

from tests.support.cases import DEAD, WIN, WINS, cases

pytestmark = pytest.mark.asyncio(loop_scope="module")

LOST = cases("klondike-reviews")[0]
FLAWS = """async (text) => {
  const base = document.querySelector("script[type=module]").src;
  const { flaw } = await import(new URL("game/verify.js", base));
  const { variantOf } = await import(new URL("net/api.js", base));
  return JSON.parse(text).map((one) => flaw(one, one.reveal, variantOf(one.game.variant)));
}"""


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
    await page.reads(re.compile(r"Played: \w+ of \w+ from Waste to Tableau 5\."))
    await page.reads(re.compile(r"Would have won: Draw .+, then \w+ of \w+ from"))
    await page.reads(re.compile("(Bad luck|A bad move). Seeing only what you saw"))
    await page.reads("Move 14", within=".plot")
    await page.sees(before)
    await expect(page.pile("stock").locator(".source")).to_have_count(1)

    await page.link("Winning line").click()
    await page.button("Pause").click()
    await page.page.keyboard.press("End")
    await page.reads("Solved in")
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
        ({"hint": "draw"}, "would have played draw, and lost too"),
        ({"hint_keeps_win": True}, "A bad move."),
        ({"verdict": "unknown", "lost_after": 3}, "at the deal. It was lost by move 3."),
    ]:
        review |= changes
        await bo.page.reload()
        await bo.reads(words)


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


async def test_a_replays_keys_outlast_its_controls_and_a_private_record_downloads(visit, player):
    ada = await player()
    game = await resigned(ada, WIN, WIN["moves"][:20], audience="nobody")
    page = await visit(f"/game/{game.id}", ada)
    press, slider = page.page.keyboard.press, page.page.get_by_role("slider")
    for control in (slider, page.button("Step back"), page.page.get_by_label("Speed")):
        await control.dispatch_event("pointerdown")
        await control.focus()
        for key in ("Home", "ArrowRight", "ArrowRight", "ArrowLeft"):
            await press(key)
        await expect(slider).to_have_value("1")
        for shown in ("Pause", "Play back"):
            await press("Space")
            await expect(page.button(shown)).to_be_visible()
    await press("?")
    await page.reads("Play or pause", within="dialog")
    await press("Escape")

    await page.button("Deal verified").click()
    async with page.page.expect_download() as saving:
        await page.link("Record").click()
    saved = json.loads((await (await saving.value).path()).read_text())
    assert saved == orjson.loads(orjson.dumps(await ada.record(game.id)))


async def test_a_record_that_cant_be_fetched_is_waited_for_aloud(visit, player):
    game = await resigned(await player(), WIN, [])
    bo = await visit(tamper=True)
    await bo.page.route("**/api/games/*", lambda route: route.fulfill(body="Bad gateway"))
    await bo.page.goto(f"/game/{game.id}")
    await bo.reads("record can't be fetched")
    await bo.page.unroute("**/api/games/*")
    await bo.reads("Deal verified")


@pytest.mark.parametrize("variant", WINS)
async def test_an_honest_record_is_verified_and_no_other(variant, visit, player):
    ada, case, chance = await player(), WINS[variant], random.Random(1)
    won = await ada.start(variant, deal=case["deal"])
    for move in case["moves"]:
        await won.play(move)
    deal = chance.sample(case["deal"].split(), len(case["deal"].split()))
    game = await ada.start(variant, deal=" ".join(deal))
    for turn in range(1, 80):
        if turn % 7 == 0 or not game.state.legal:
            await game.undo()
        else:
            await game.play(chance.choice(game.state.legal))
    await game.resign()
    won, other = [orjson.loads(orjson.dumps(await ada.record(one.id))) for one in (won, game)]

    def passed_off(record, reveal, commitment, *, dealt=True):
        first, *rest = record["events"]
        return {
            "game": record["game"] | {"commitment": commitment},
            "events": [first | {"commitment": commitment} if dealt else first, *rest],
            "reveal": reveal,
        }

    def swapped(a, b):
        cards = won["reveal"]["deal"].split()
        cards[a], cards[b] = cards[b], cards[a]
        reveal = {"salt": "salt", "deal": " ".join(cards)}
        return passed_off(won, reveal, sha256(f"salt:{reveal['deal']}".encode()).hexdigest())

    cards = case["deal"].split()
    neighbours = [
        swapped(n, n + 1) for n in range(0, len(cards) - 1, 3) if cards[n] != cards[n + 1]
    ]
    theirs = other["reveal"], other["game"]["commitment"]
    forged = [passed_off(won, *theirs, dealt=False), passed_off(won, *theirs), *neighbours]
    page = (await visit("/tv")).page
    flaws = await page.evaluate(FLAWS, json.dumps([won, other, *forged]))
    assert flaws[:2] == [None, None]
    assert "not the commitment" in flaws[2]
    assert set(flaws[3:]) == {
        "The cards shown in this game do not come from the deal that it revealed."
    }
