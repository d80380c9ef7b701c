"""A replay's keys, its record and the deal's proof."""

import json

import orjson
import pytest
from playwright.async_api import expect

from tests.browser.test_reviews import resigned
from tests.support.cases import WIN

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def saved_record(visitor, proof):
    await visitor.button(proof).click()
    async with visitor.page.expect_download() as saving:
        await visitor.link("Record").click()
    return json.loads((await (await saving.value).path()).read_text())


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

    saved = await saved_record(page, "Deal verified")
    assert saved == orjson.loads(orjson.dumps(await ada.record(game.id)))


async def test_your_daily_downloads_while_its_deal_is_sealed(visit, player):
    ada = await player()
    daily = await ada.daily()
    await daily.join()
    game = await daily.game()
    await game.resign()
    page = await visit(f"/game/{game.id}", ada)
    saved = await saved_record(page, "Deal still sealed")
    assert (saved["game"]["id"], saved["reveal"]) == (game.id, None)


async def test_another_games_reveal_is_shown_not_to_match(visit, player):
    ada = await player()
    game, other = await resigned(ada, WIN, ["draw"]), await resigned(ada, WIN, [])
    forged, theirs = [orjson.loads(orjson.dumps(await ada.record(one.id))) for one in (game, other)]
    forged["reveal"] = theirs["reveal"]
    forged["game"]["commitment"] = theirs["game"]["commitment"]
    bo = await visit(tamper=True)
    await bo.page.route("**/api/games/*", lambda route: route.fulfill(json=forged))
    await bo.open(f"/game/{game.id}")
    await bo.button("Deal doesn't match").click()
    await bo.reads("not the commitment that it gave with the cards", within="dialog")


async def test_a_record_that_cant_be_fetched_is_waited_for_aloud(visit, player):
    game = await resigned(await player(), WIN, [])
    bo = await visit(tamper=True)
    await bo.page.route("**/api/games/*", lambda route: route.fulfill(body="Bad gateway"))
    await bo.page.goto(f"/game/{game.id}")
    await bo.reads("It can't be fetched")
    await bo.page.unroute("**/api/games/*")
    await bo.reads("Deal verified")
