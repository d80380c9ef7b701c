"""A player is never lost: the cookie, pairing, signing out, and the recovery key."""

import contextlib
import re

import pytest
from playwright.async_api import expect

from tests.browser.visitor import Gate, come_back, go_offline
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


async def sign_in(visitor, secret):
    await visitor.page.get_by_label("Code or recovery key").fill(secret)
    await visitor.button("Sign in").dblclick()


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
    await phone.reads("will play as Ada", within="dialog")
    await phone.button("Sign in here").click()
    await phone.reads("Ada", within="header")
    await expect(laptop.page.get_by_role("dialog")).to_have_count(0)
    await expect(laptop.page.locator(".devices li")).to_have_count(2)
    assert not [url for url in asked if code in url]

    mark = await phone.page.locator(".own-device code").inner_text()
    await laptop.confirm(f"Sign out Chrome on Linux {mark}", "Sign out")
    await expect(laptop.page.locator(".devices li")).to_have_count(1)
    await phone.reads("signed out", within="#notice")
    for wipe in ("", "localStorage.clear()"):
        await phone.page.evaluate(wipe)
        await phone.open("/")
        await phone.button(PLAY).click()
        await phone.reads("You are signed out", within="#toast")

    await phone.link("Sign in again").click()
    await sign_in(phone, code)
    await phone.reads("wrong, used or over ten minutes old", within="#devices")
    await sign_in(phone, (await ada.ok("pair"))["code"].lower())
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
    await sign_in(visitor, bo.token)
    await visitor.button("Make their recovery key first").click()
    assert (await peer(key=await shown_key(visitor).input_value())).player == ada.player
    await visitor.button("Done").click()
    await visitor.button("Not now").click()
    code = (await bo.ok("pair"))["code"]
    for answer, name in (("Not now", "Ada"), ("Switch player", "Bo")):
        await sign_in(visitor, code)
        await visitor.reads("as Ada, whose games and streak won't go with you to Bo", "dialog")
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
    await sign_in(phone, key)
    await phone.reads("Ada", within="header")
    await expect(phone.page.get_by_text("Earlier players")).to_be_hidden()


async def test_the_key_on_show_is_the_one_that_works(visit, peer):
    ada, gate = await peer("Ada"), Gate()
    visitor = await visit(None, ada, tamper=True)
    await gate.install(visitor.page)
    await visitor.open("/me")
    await visitor.reads("You have no recovery key yet")
    await ada.ok("key.create")
    await visitor.button("Make a new recovery key").click()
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


async def test_one_field_takes_each_secret_however_it_was_pasted(visit, peer):
    visitor, ada, bo, cy = await visit("/me"), await peer("Ada"), await peer("Bo"), await peer("Cy")
    key = (await bo.ok("key.create"))["key"]
    await sign_in(visitor, key[:-1])
    await visitor.reads("That has 29 characters, but a pairing code has 10 and a recovery key 30")
    for name, secret in (("Ada", (await ada.ok("pair"))["code"]), ("Bo", key), ("Cy", cy.token)):
        await sign_in(visitor, mangled(secret))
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
        await expect(visitor.page.get_by_role("dialog")).to_have_count(0)
        await visitor.reads("A terminal", within=".devices >> nth=0")
        await visitor.leave()


async def test_the_list_follows_changes_and_your_own_code_changes_nothing(visit, peer):
    ada, gate = await peer("Ada", device="Chrome on Linux"), Gate()
    visitor = await visit(None, ada, tamper=True)
    await gate.install(visitor.page)
    await visitor.open("/me")
    rows = visitor.page.locator("#devices li")
    code, key = (await ada.ok("pair"))["code"], (await ada.ok("key.create"))["key"]
    await visitor.reads("You made a recovery key on")
    for secret, answer in ((code, "your own code"), (key, "your own recovery key")):
        await visitor.page.get_by_label("Code or recovery key").fill(secret)
        await visitor.button("Sign in").click()
        await visitor.reads(answer, within="#devices form")
    assert await token_of(visitor) == ada.token

    phone = await peer(code=code, device="Chrome on Linux")
    own, other = (one["id"] for one in (await ada.ok("devices"))["devices"])
    await expect(rows).to_contain_text([f"Linux #{own[-4:]}", f"Linux #{other[-4:]}"])
    await visitor.reads(f"This device is #{own[-4:]}.")
    await visitor.button(f"Rename Chrome on Linux #{other[-4:]}").click()
    await visitor.page.get_by_label("Name of the device").fill("<b>Phone</b>")
    await visitor.page.get_by_label("Name of the device").press("Enter")
    await expect(rows.last).to_contain_text("<b>Phone</b>")
    await phone.hello(token=phone.token, name="Ada L")
    await visitor.reads("Ada L", within="header")
    await expect(visitor.page.get_by_label("Your name")).to_have_value("Ada L")

    await go_offline(visitor, gate)
    await ada.ok("device.remove", device=other)
    await come_back(visitor, gate)
    await expect(rows).to_have_count(1)
