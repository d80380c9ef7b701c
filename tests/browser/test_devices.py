"""A player is never lost: the cookie, pairing, signing out, and replacing the key."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.visitor import Gate
from tests.support.cases import WIN
from tests.support.club import LocalClub

pytestmark = pytest.mark.asyncio(loop_scope="module")
PLAY = re.compile("^Play Klondike")


def is_cookie_kept(response):
    return "/api/cookie?device" in response.url


async def key_of(visitor):
    return await visitor.page.evaluate("localStorage['kibitz.token']")


async def use_code(visitor, code):
    await visitor.page.get_by_label("Code from another device").fill(code)
    await visitor.button("Use code").dblclick()


async def test_a_newcomer_outlasts_wiped_storage_and_an_unanswered_cookie(visit):
    ada = await visit("/", tamper=True)
    async with ada.page.expect_response(is_cookie_kept):
        await ada.button(PLAY).click()
    await ada.seated()
    assert await ada.page.evaluate("localStorage.clear(), document.cookie") == ""
    await ada.page.route("**/api/cookie?optional*", lambda route: route.abort(), times=1)
    await ada.page.reload()
    await ada.seated()
    await ada.play("draw")
    await ada.settled()
    assert ada.errors == ["Failed to load resource: net::ERR_FAILED"]
    ada.errors.clear()


async def test_a_phone_is_paired_by_link_then_signed_out_and_finds_its_way_back(visit, peer):
    ada = await peer("Ada")
    laptop, phone = await visit("/me", ada), await visit(phone=True, tamper=True)
    asked = []
    for visitor in (laptop, phone):
        visitor.page.on("request", lambda request: asked.append(request.url))
    await laptop.button("Add a device").click()
    code = await laptop.page.locator(".code").inner_text()
    await laptop.page.wait_for_function("() => document.querySelector('.qr').naturalWidth")
    link = await laptop.page.locator('[aria-label="Link"]').input_value()
    await phone.open(f"{link}).")
    assert code not in phone.page.url
    await phone.button("Sign in").click()
    await phone.reads("Ada", within="header")
    await laptop.reads("Chrome on Linux is signed in")
    await expect(laptop.page.locator(".devices li")).to_have_count(2)
    assert not [url for url in asked if code in url]

    await laptop.confirm("Sign out Chrome on Linux", "Sign out")
    await expect(laptop.page.locator(".devices li")).to_have_count(1)
    await phone.reads("signed out", within="#notice")
    for wipe in ("", "localStorage.clear()"):
        await phone.page.evaluate(wipe)
        await phone.open("/")
        await phone.button(PLAY).click()
        await phone.reads("You are signed out", within="#toast")
    assert await key_of(phone) is None
    assert all("401" in error for error in phone.errors)
    phone.errors.clear()

    await phone.link("Sign in again").click()
    await use_code(phone, code)
    await phone.reads("wrong, used or over ten minutes old", within="#devices")
    await use_code(phone, (await ada.ok("pair"))["code"].lower())
    await phone.reads("Ada", within="header")
    await expect(phone.page.locator("#notice")).to_be_hidden()


async def test_dismissing_the_notice_in_one_tab_lets_every_tab_start_afresh(visit, peer):
    ada = await peer("Ada")
    visitor = await visit(None, ada, tamper=True)
    async with visitor.page.expect_response(is_cookie_kept):
        await visitor.open("/")
    tab = await visitor.another_tab("/me")
    await ada.ok("token.replace")
    await visitor.reads("signed out", within="#notice")
    await tab.button("Dismiss").click()
    await expect(visitor.page.locator("#notice")).to_be_hidden()
    await visitor.open("/")
    await visitor.button(PLAY).click()
    await visitor.seated()
    assert await key_of(tab) not in ("", ada.token)


async def test_a_player_with_games_is_left_only_after_a_question(visit, peer):
    ada, bo = await peer("Ada"), await peer("Bo")
    await ada.start(WIN)
    visitor = await visit("/me", ada)
    await visitor.page.get_by_label("Key from another device").fill(bo.token)
    await visitor.button("Use key").click()
    await expect(visitor.page.get_by_role("textbox", name="Your key")).to_have_value(ada.token)
    await visitor.button("Not now").click()
    code = (await bo.ok("pair"))["code"]
    for answer, name in (("Not now", "Ada"), ("Switch player", "Bo")):
        await use_code(visitor, code)
        await visitor.reads("Leave your player behind?")
        await visitor.button(answer).click()
        await visitor.reads(name, within="header")


@pytest.mark.parametrize("ending", ["release", "cut"])
async def test_a_key_that_is_being_replaced_is_never_on_show(visit, peer, ending):
    ada, gate = await peer("Ada"), Gate()
    visitor = await visit(None, ada, tamper=True)
    await gate.install(visitor.page)
    await visitor.open("/me")
    await visitor.reads("This device")
    gate.hold()
    await visitor.confirm("Replace my key", "Replace")
    await visitor.button("Show my key").click()
    await visitor.reads("being replaced", within="dialog")
    await ada.closed()
    async with visitor.page.expect_response(is_cookie_kept):
        gate.release() if ending == "release" else await gate.cut()
    key = await visitor.page.get_by_role("textbox", name="Your key").input_value()
    assert key != ada.token
    assert (await peer(token=key)).player == ada.player
    await visitor.page.evaluate("localStorage.clear()")
    await visitor.page.reload()
    await visitor.reads("Ada", within="header")


async def test_an_expired_code_is_taken_off_the_screen_and_another_is_offered(visit, sqlite_url):
    async with LocalClub(sqlite_url) as club:
        visitor = await visit("/me", await club.player(), base_url=club.url)
        await visitor.button("Add a device").click()
        code = visitor.page.locator(".code")
        await expect(code).to_be_visible()
        club.clock.now += 11 * 60_000
        await visitor.read_clock()
        await expect(code).to_have_count(0)
        await visitor.button("New code").click()
        await club.player(code=await code.inner_text(), device="A terminal")
        await visitor.reads("A terminal is signed in")
        await visitor.leave()
