"""Who may watch follows the player."""

import pytest
from playwright.async_api import expect

from tests.browser.test_devices import PLAY, kept_in_cookie, token_of
from tests.support.cases import WIN

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def latest_audience(client):
    return (await client.games_of(client.player.id))[0].audience


async def test_a_tab_that_was_left_open_deals_as_another_device_has_chosen(visit, player):
    ada = await player()
    visitor = await visit("/", ada)
    await visitor.button("Options").click()
    await expect(visitor.page.get_by_label("Anyone")).to_be_checked()
    await visitor.page.get_by_label("Allow undo").uncheck()
    await ada.preferences(audience="nobody")
    await visitor.button("Deal").click()
    await visitor.seated()
    assert (await latest_audience(ada), (await ada.preferences()).audience) == ("nobody", "nobody")
    await visitor.button("New").click()
    await expect(visitor.page.get_by_label("Nobody")).to_be_checked()
    await visitor.page.get_by_label("With the link").check()
    await visitor.button("Deal").click()
    await visitor.reads("Link only", within=".title")
    assert (await ada.preferences()).audience == "link"


@pytest.mark.parametrize("source", ["public", "link"])
async def test_practice_is_as_private_as_another_device_has_chosen(visit, player, source):
    ada = await player()
    game = await ada.start(deal=WIN["deal"], audience=source)
    visitor = await visit(f"/game/{game.id}", ada)
    await visitor.confirm("Resign", "Resign")
    await ada.preferences(audience="nobody")
    await visitor.button("Play again").click()
    await visitor.reads("Private", within=".title")
    assert await latest_audience(ada) == "nobody"


async def test_a_visitors_choice_waits_for_their_first_deal_and_outlasts_a_wipe(visit, player):
    visitor = await visit("/me")
    await visitor.page.get_by_label("Nobody").check()
    await visitor.reads("Your choice is saved")
    await visitor.open("/")
    async with kept_in_cookie(visitor):
        await visitor.button(PLAY).click()
    await visitor.seated()
    assert await latest_audience(await player(None, token=await token_of(visitor))) == "nobody"
    await visitor.page.evaluate("localStorage.clear()")
    await visitor.open("/")
    await expect(visitor.button(PLAY)).to_contain_text("Private")


@pytest.mark.parametrize(
    ("saved", "held", "taken"),
    [("nobody", "public", "nobody"), ("link", "nobody", "nobody"), ("public", "link", "link")],
)
async def test_a_choice_that_the_browser_saved_is_taken_up_once(visit, player, saved, held, taken):
    ada = await player()
    await ada.preferences(audience=held)
    visitor = await visit(None, ada)
    await visitor.page.evaluate(
        "(audience) => { localStorage['kibitz.settings'] = JSON.stringify({ audience }) }", saved
    )
    await visitor.open("/")
    assert (await ada.preferences()).audience == taken
    await ada.preferences(audience="public")
    await visitor.open("/me")
    await expect(visitor.page.get_by_label("Anyone")).to_be_checked()
    assert (await ada.preferences()).audience == "public"


async def test_the_player_after_a_private_one_who_was_signed_out_is_private(visit, player):
    ada = await player()
    await ada.preferences(audience="nobody")
    visitor = await visit(None, ada)
    async with kept_in_cookie(visitor):
        await visitor.open("/me")
    await ada.replace_token()
    await visitor.button("Dismiss").click()
    await visitor.open("/")
    await visitor.button(PLAY).click()
    await visitor.reads("Private", within=".title")
