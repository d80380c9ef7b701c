"""A server on the wrong database costs nobody their player."""

import json

import pytest
from playwright.async_api import expect

from tests.browser.test_devices import PLAY, kept_in_cookie, token_of
from tests.support.club import LocalClub

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def restart_on(club, database_url):
    club.settings["database_url"] = database_url
    await club.restart()


async def wipe(visitor):
    await visitor.page.evaluate("localStorage.clear()")
    await visitor.open("/me")


@pytest.mark.parametrize("wiped", ["never", "before", "after"])
async def test_a_player_comes_back_with_the_right_database(visit, sqlite_url, tmp_path, wiped):
    async with LocalClub(sqlite_url) as club:
        visitor = await visit(None, await club.player(name="Ada"), base_url=club.url)
        async with kept_in_cookie(visitor):
            await visitor.open("/me")
        await restart_on(club, wrong := f"sqlite:///{tmp_path}/wrong.db")
        await visitor.reads("signed out", within="#notice")
        if wiped == "before":
            await wipe(visitor)
        await visitor.button("Dismiss").click()
        await visitor.page.get_by_label("Your name").fill("Meanwhile")
        async with kept_in_cookie(visitor):
            await visitor.button("Save").click()
        await visitor.reads("Meanwhile", within="header")
        if wiped == "after":
            await wipe(visitor)
        tab = await visitor.another_tab("/")
        for database, name in ((sqlite_url, "Ada"), (wrong, "Meanwhile"), (sqlite_url, "Ada")):
            await restart_on(club, database)
            for one in (tab, visitor):
                await one.reads(name, within="header")
                await expect(one.page.locator("#notice")).to_be_hidden()
        await expect(visitor.button("Switch to Meanwhile")).to_be_visible()
        await tab.page.close()
        await visitor.leave()


async def test_a_replacement_that_never_arrived_does_not_displace_the_token(
    visit, sqlite_url, tmp_path
):
    async with LocalClub(sqlite_url) as club:
        visitor = await visit(None, await club.player(name="Ada"), base_url=club.url)
        await visitor.page.evaluate("localStorage['kibitz.nextToken'] = 'a'.repeat(64)")
        await restart_on(club, f"sqlite:///{tmp_path}/wrong.db")
        await visitor.open("/")
        await visitor.button("Dismiss").click()
        await restart_on(club, sqlite_url)
        await visitor.reads("You are Ada again")
        await visitor.leave()


async def test_a_saved_choice_of_privacy_waits_for_the_player_who_made_it(
    visit, sqlite_url, tmp_path
):
    async with LocalClub(sqlite_url) as club:
        ada = await club.player(name="Ada")
        visitor = await visit(None, ada, base_url=club.url)
        await visitor.page.evaluate("""localStorage["kibitz.settings"] = '{"audience": "link"}'""")
        await restart_on(club, f"sqlite:///{tmp_path}/wrong.db")
        await visitor.open("/me")
        await visitor.button("Dismiss").click()
        await visitor.page.get_by_label("Your name").fill("Meanwhile")
        async with kept_in_cookie(visitor):
            await visitor.button("Save").click()
        await visitor.reads("Meanwhile", within="header")
        await restart_on(club, sqlite_url)
        await visitor.reads("Ada", within="header")
        assert (await (await club.client(token=ada.token)).preferences()).audience == "link"
        await visitor.leave()


async def test_at_the_limit_the_person_chooses_whom_to_forget(visit):
    visitor = await visit()
    kept = [
        {"token": f"{number:064}", "player": {"id": f"{number}", "name": f"Player {number}"}}
        for number in range(10)
    ]
    stored = {"kibitz.earlier": json.dumps(kept), "kibitz.token": "f" * 64}
    await visitor.page.evaluate("(stored) => { Object.assign(localStorage, stored) }", stored)
    await visitor.open("/me")
    await visitor.button("Dismiss").click()
    await visitor.reads("already keeps 10 earlier players")
    assert await token_of(visitor) == "f" * 64
    await visitor.button("Switch to Player 3").click()
    await visitor.reads("doesn't know that sign-in")
    await visitor.confirm("Forget Player 3", "Forget")
    await visitor.button("Dismiss").click()
    await visitor.open("/")
    await visitor.button(PLAY).click()
    await visitor.seated()
    after = json.loads(await visitor.page.evaluate("localStorage['kibitz.earlier']"))
    assert [one["token"] for one in after] == ["f" * 64] + [
        one["token"] for one in kept[:3] + kept[4:]
    ]
    visitor.errors[:] = [one for one in visitor.errors if "404" not in one]  # From their profiles.
