"""Downloading your data, deleting your player, and a site with a name and an address."""

import json
import zipfile

import pytest
from playwright.async_api import expect

from tests.browser.test_devices import PLAY, kept_in_cookie, token_of
from tests.browser.visitor import Gate, come_back
from tests.support.cases import WIN
from tests.support.club import LocalClub

pytestmark = pytest.mark.asyncio(loop_scope="module")
NAME, PUBLIC = "The <b>Wednesday</b> Card Circle", "https://cards.example.org"
CONTACT = "<b>Ada</b>, ada@example.org or https://example.org/club."
GONE = "This browser has forgotten them too"


async def stored(visitor):
    return await visitor.page.evaluate("({...localStorage})")


async def store(visitor, **values):
    await visitor.page.evaluate(
        "(values) => { Object.assign(localStorage, values) }",
        {f"kibitz.{key}": json.dumps(value) for key, value in values.items()},
    )


async def delete(visitor, name):
    await visitor.page.get_by_label("Type your name to confirm").fill(name)
    await visitor.button("Delete for good").click()


async def is_told_of_deletion(visitor):
    await expect(visitor.page.get_by_text(GONE)).to_be_visible()
    await expect(visitor.page.locator("#me")).to_have_text("You")
    await expect(visitor.page.locator("#notice")).to_be_hidden()


def excuse_missing_profile(visitor):
    """A browser learns of a deletion from a 404, which Chromium logs."""
    visitor.errors[:] = [one for one in visitor.errors if "status of 404" not in one]


async def test_a_deleted_player_leaves_nothing_in_any_browser_though_the_reply_is_lost(visit, peer):
    ada, bo, gate = await peer("Ada Lovelace"), await peer("Bo"), Gate()
    other = await peer(code=(await ada.ok("pair"))["code"])
    laptop, phone = await visit(None, ada, tamper=True), await visit(None, other, phone=True)
    earlier = [{"token": one.token, "player": one.player, "refused": False} for one in (other, bo)]
    await store(laptop, earlier=earlier)
    await gate.install(laptop.page)
    for visitor in (laptop, phone):
        async with kept_in_cookie(visitor):
            await visitor.open("/me")
    tab = await laptop.another_tab("/me")

    await laptop.button("Delete my player").click()
    await delete(laptop, "Bo")
    await laptop.reads("That isn't your name, so nothing was deleted.", within="dialog")
    gate.hold()
    gate.shut = True  # Or the page might reconnect as soon as the server closes its socket.
    await delete(laptop, "ada lovelace")
    await ada.closed()
    await gate.cut(shut=True)
    await laptop.reads("Waiting for the connection", within="dialog")
    await is_told_of_deletion(tab)
    await tab.page.close()
    for name, one in (("own", ada), ("other", bo)):
        move = {"id": name, "game": name, "seq": 1, "at": 1, "player": one.player["id"]}
        await store(laptop, **{f"unsent.{name}": move})
    await come_back(laptop, gate)
    for visitor in (laptop, phone):
        await is_told_of_deletion(visitor)
        left = json.dumps([await stored(visitor), await visitor.page.context.cookies()])
        for trace in (ada.token, other.token, ada.player["id"], "Lovelace"):
            assert trace not in left
    assert "kibitz.unsent.other" in await stored(laptop)
    assert await phone.page.context.cookies() == []

    await laptop.page.evaluate("localStorage.clear()")
    await laptop.open("/me")
    await expect(laptop.button("Switch to Bo")).to_be_visible()
    await laptop.reads("This browser has no player yet")
    await bo.ok("player.delete", name="Bo")
    await laptop.open("/me")
    await expect(laptop.button("Switch to Bo")).to_have_count(0)
    await phone.link("Kibitz home").click()
    await phone.button(PLAY).click()
    await phone.seated()
    assert await token_of(phone) not in ("", other.token)
    for visitor in (laptop, phone):
        excuse_missing_profile(visitor)


async def test_a_named_site_says_whose_it_is_and_gives_players_their_data(visit, ready_sqlite_url):
    settings = {"site_name": NAME, "contact": CONTACT, "public_url": PUBLIC}
    async with LocalClub(ready_sqlite_url, **settings) as club:
        ada, bo = await club.player(name="Ada"), await club.player(name="Bo")
        game = await ada.start(WIN)
        phone = await visit(None, ada, phone=True, base_url=club.url)
        async with kept_in_cookie(phone):
            await phone.open("/")
        await phone.link("About this site and your data").click()
        await expect(phone.page).to_have_title(f"About · {NAME}")
        await phone.reads(CONTACT)
        links = phone.page.locator(".contact a")
        hrefs = await links.evaluate_all("(links) => links.map((link) => link.href)")
        assert hrefs == ["mailto:ada@example.org", "https://example.org/club"]
        for whole in await phone.page.locator(".brand span, .me bdi").all():
            assert await whole.evaluate(
                "(it) => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight + 2"
            )
        await expect(phone.page.locator("b")).to_have_count(0)

        await phone.link("Go to your data").click()
        await phone.button("Add a device").click()
        code = await phone.page.locator(".code").inner_text()
        link = phone.page.locator('[aria-label="Link"]')
        await expect(link).to_have_value(f"{PUBLIC}/me#pair={code}")
        await expect(phone.page.get_by_text("works only on this computer")).to_have_count(0)
        await phone.button("Close").click()

        # A banned player whose storage has been wiped, so that only the cookie says who they are.
        await club.inside.moderation.ban(None, ada.player["id"])
        await phone.reads("banned", within="#notice")
        await phone.page.evaluate("localStorage.clear()")
        await phone.open("/me")
        await phone.page.route("**/export", lambda route: route.fulfill(body="PK"), times=1)
        await phone.button("Download my data").click()
        await phone.reads("The download was cut short, so nothing was saved.")
        async with phone.page.expect_download() as download:
            await phone.button("Download my data").click()
        with zipfile.ZipFile(await (await download.value).path()) as archive:
            assert json.loads(archive.read("player.json"))["player"] == ada.player
            assert f"games/{game}.json" in archive.namelist()
        await expect(phone.button("Delete my player")).to_have_count(0)

        await phone.page.evaluate("(token) => { localStorage['kibitz.token'] = token }", bo.token)
        await phone.open("/me")
        await phone.button("Delete my player").click()
        await phone.reads("This can't be undone", within="dialog")
        await delete(phone, "Bo")
        await is_told_of_deletion(phone)
        excuse_missing_profile(phone)
        assert phone.errors == []
        await phone.leave()
