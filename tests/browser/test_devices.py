"""A player is never lost: the cookie, pairing, signing out, and the recovery key."""

import contextlib
import re

import pytest
from playwright.async_api import expect

from tests.browser.visitor import Gate
from tests.support.cases import WIN
from tests.support.club import LocalClub
from tests.support.pasting import mangled

pytestmark = pytest.mark.asyncio(loop_scope="module")
PLAY = re.compile("^Play Klondike")


def is_cookie_kept(response):
    return "/api/cookie?device" in response.url


def kept_in_cookie(visitor):
    return visitor.page.expect_response(is_cookie_kept)


async def token_of(visitor):
    return await visitor.page.evaluate("localStorage['kibitz.token']")


async def use_code(visitor, code):
    await visitor.page.get_by_label("Code from another device").fill(code)
    await visitor.button("Use code").dblclick()


async def use_key(visitor, key):
    await visitor.page.get_by_label("Recovery key", exact=True).fill(key)
    await visitor.button("Use key").click()


def shown_key(visitor):
    return visitor.page.get_by_role("textbox", name="Your recovery key")


async def test_a_newcomer_outlasts_wiped_storage_and_an_unanswered_cookie(visit):
    ada = await visit("/", tamper=True)
    async with ada.page.expect_response(is_cookie_kept):
        await ada.button(PLAY).click()
    await ada.seated()
    assert await ada.page.evaluate("localStorage.clear(), document.cookie") == ""
    await ada.page.route("**/api/cookie?unchecked*", lambda route: route.abort(), times=1)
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
    assert await token_of(tab) not in ("", ada.token)


async def test_a_player_with_games_is_left_only_after_a_question(visit, peer):
    ada, bo = await peer("Ada"), await peer("Bo")
    await ada.start(WIN)
    visitor = await visit("/me", ada)
    await use_key(visitor, bo.token)
    await visitor.button("Make their recovery key first").click()
    assert (await peer(key=await shown_key(visitor).input_value())).player == ada.player
    await visitor.button("Done").click()
    await visitor.button("Not now").click()
    code = (await bo.ok("pair"))["code"]
    for answer, name in (("Not now", "Ada"), ("Switch player", "Bo")):
        await use_code(visitor, code)
        await visitor.reads("Leave your player behind?")
        async with kept_in_cookie(visitor) if name == "Bo" else contextlib.nullcontext():
            await visitor.button(answer).click()
        await visitor.reads(name, within="header")
    await visitor.page.evaluate("localStorage.clear()")
    await visitor.page.reload()
    await visitor.button("Switch to Ada").click()
    await visitor.reads("Ada", within="header")


@pytest.mark.parametrize("ending", ["release", "cut"])
async def test_signing_out_all_others_survives_a_lost_reply(visit, peer, ending):
    ada, gate = await peer("Ada"), Gate()
    await ada.ok("key.create")
    visitor = await visit(None, ada, tamper=True)
    await gate.install(visitor.page)
    await visitor.open("/me")
    await visitor.reads("You made a recovery key on")
    gate.hold()
    await visitor.confirm("Sign out all others", "Sign them out")
    await expect(visitor.button("Make a new recovery key")).to_be_disabled()
    await ada.closed()
    async with kept_in_cookie(visitor):
        gate.release() if ending == "release" else await gate.cut()
    await visitor.reads("You have no recovery key yet")
    assert (await peer(token=await token_of(visitor))).player == ada.player
    await visitor.page.evaluate("localStorage.clear()")
    await visitor.page.reload()
    await visitor.reads("Ada", within="header")


async def test_a_downloaded_recovery_key_works_after_its_device_is_signed_out(visit, peer):
    ada = await peer("Ada")
    phone = await visit("/me", ada, phone=True)
    await phone.button("Make a recovery key").dblclick()
    key = await shown_key(phone).input_value()
    async with phone.page.expect_download() as download:
        await phone.link("Download").click()
    assert (await (await download.value).path()).read_text() == f"{key}\n"
    await phone.button("Done").click()
    await expect(phone.page.get_by_role("dialog")).to_have_count(0)
    laptop = await peer(code=(await ada.ok("pair"))["code"])
    (lost,) = [one for one in (await laptop.ok("devices"))["devices"] if not one["current"]]
    await laptop.ok("device.remove", device=lost["id"])
    await phone.reads("signed out", within="#notice")
    await use_key(phone, key)
    await phone.reads("Ada", within="header")
    await expect(phone.page.get_by_text("Earlier players")).to_be_hidden()


async def test_the_key_on_show_is_the_one_that_works(visit, peer):
    ada, gate = await peer("Ada"), Gate()
    visitor = await visit(None, ada, tamper=True)
    await gate.install(visitor.page)
    await visitor.open("/me")
    await visitor.reads("You have no recovery key yet")
    await ada.ok("key.create")  # The page hasn't heard of this one.
    await visitor.button("Make a recovery key").click()
    await visitor.reads("will stop working", within="dialog")
    gate.hold()
    await visitor.button("Make a new key").dblclick()
    await visitor.button("Not now").click()
    await gate.cut()
    assert (await peer(key=await shown_key(visitor).input_value())).player == ada.player
    await visitor.reads("You made a recovery key on")
    await ada.ok("key.create")
    await visitor.reads("This key no longer works", within="dialog")
    await expect(shown_key(visitor)).to_have_count(0)


@pytest.mark.parametrize("use", [use_code, use_key])
async def test_either_field_takes_each_secret_however_it_was_pasted(visit, peer, use):
    visitor, ada, bo, cy = await visit("/me"), await peer("Ada"), await peer("Bo"), await peer("Cy")
    key = (await bo.ok("key.create"))["key"]
    await use(visitor, key[:-1])
    await visitor.reads("That has 29 characters, but a pairing code has 10 and a recovery key 30")
    for name, secret in (("Ada", (await ada.ok("pair"))["code"]), ("Bo", key), ("Cy", cy.token)):
        await use(visitor, mangled(secret))
        await visitor.reads(name, within="header")
        await expect(visitor.page.get_by_label("Your name")).to_have_value(name)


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
