"""What a visit fetches, pasted and unknown addresses, and pages that outlive their server."""

import re
import shutil

import pytest
from playwright.async_api import expect

from kibitz_protocol.notation import card_name
from kibitz_server.web import files
from tests.browser.newcomer import MOST_BYTES, first_visit
from tests.support.cases import WIN
from tests.support.club import LocalClub

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_newcomer_reaches_the_table_within_the_budget_of_bytes(
    chromium, visit, ready_sqlite_url
):
    """The site is busy: every list on its home page is full."""
    async with LocalClub(ready_sqlite_url) as club:
        await club.stock(count=8)
        terms = {"variant": "klondike", "deal": WIN["deal"]}
        for number in range(12):
            host = await club.player(name=f"Host {number}")
            await host.play(await host.start(WIN), WIN["moves"][:3])
            cup = await host.ok("tournament.create", title=f"Cup {number}", audience="public")
            of = {"tournament": cup["tournament"]["id"], "starts_at": club.clock.now + 3_600_000}
            await host.ok("tournament.round", **of, **terms)
            await host.ok("race.create", **terms, audience="public")
        lobby = await host.ok("lobby.watch")
        if not lobby["featured"]:
            await host.push("lobby", lambda pushed: pushed["featured"])
        for locale in ("en-GB", "de-AT", "es-MX", "fr-CA"):
            fetched = await first_visit(chromium, club.url, play=True, locale=locale)
            assert 0 < fetched["bytes"] <= MOST_BYTES, locale

        # With the page's timers stopped, it is scrolling that fills the lists.
        visitor = await visit(phone=True, base_url=club.url)
        await visitor.page.clock.install(time=0)
        await visitor.page.clock.pause_at(3600)
        await visitor.open("/")
        await visitor.reads("3 moves", within=".preview")
        await expect(visitor.page.locator(".row")).to_have_count(0)
        await visitor.link("About this site and your data").scroll_into_view_if_needed()
        await visitor.reads("Show all 12", within=".open-tournaments")
        await expect(visitor.page.locator('.row[href^="/race/"]')).to_have_count(12)
        await visitor.leave()


async def test_a_pasted_link_finds_its_page(visit, peer):
    ada = await peer("Ada")
    terms = {"variant": "klondike", "deal": WIN["deal"], "title": "Friday"}
    race = (await ada.ok("race.create", **terms))["race"]["id"]
    cup = (await ada.ok("tournament.create", title="The cup"))["tournament"]["id"]
    visitor = await visit()
    for path, stuck, words in [
        (f"/game/{await ada.start(WIN)}", ").", "Ada"),
        (f"/race/{race}", ",", "Friday"),
        (f"/tournament/{cup}", ">", "The cup"),
        (f"/player/{ada.player['id']}", "/", "Ada"),
    ]:
        await visitor.open(path + stuck)
        await visitor.reads(words, within="main")
        assert visitor.page.url.endswith(path)


async def test_an_unknown_address_is_a_page_with_a_way_home(visit):
    visitor = await visit()
    for path in ("/daily", "/game/", "/tv/guide", "/daily/klondike?date=soon"):
        await visitor.open(path)
        await visitor.reads("Nothing here")
    await expect(visitor.page.locator("main p")).to_have_text(re.compile("^.soon. isn't a date"))
    assert all("status of 40" in error for error in visitor.errors)
    visitor.errors.clear()
    await visitor.link("Back to the lobby").click()
    await visitor.reads("All dailies")


async def test_a_page_not_yet_fetched_opens_after_an_outage_and_after_an_upgrade(
    visit, sqlite_url, tmp_path, monkeypatch
):
    async with LocalClub(sqlite_url) as club:
        visitor = await visit("/me", base_url=club.url)
        await club.stop()
        await visitor.link("TV").click()
        await visitor.reads("Waiting for the server")
        await club.start()
        await visitor.reads("Nobody is playing")

        # The change is to a module that the open page has already run.
        upgraded = shutil.copytree(files.folder(), tmp_path / "browser")
        with (upgraded / "lib/dom.js").open("a") as shared:
            shared.write('byId("link").title = "Upgraded";\n')
        monkeypatch.setattr(files, "folder", lambda: upgraded)
        await club.stop()
        await visitor.reads("Reconnecting")
        await club.start()
        await visitor.reads("Connected")
        await visitor.link("You").click()
        await visitor.reads("Appearance")
        await expect(visitor.page.locator("#link")).to_have_attribute("title", "Upgraded")
        assert all("ERR_CONNECTION_REFUSED" in error for error in visitor.errors)
        await visitor.leave()


async def test_a_refused_field_reads_as_a_sentence(visit, peer):
    ada, visitor = await peer(), await visit("/me")
    cup = (await ada.ok("tournament.create", title="The cup"))["tournament"]["id"]
    round_ = {"tournament": cup, "variant": "klondike", "deal": WIN["deal"]}
    said = await visitor.page.evaluate(
        """async ([token, requests]) => {
          const { send } = await import(new URL("net/link.js", document.scripts[0].src));
          await send("hello", { token });
          return Promise.all(requests.map((one) => send(...one).catch((error) => error.message)));
        }""",
        [
            ada.token,
            [
                ("hello", {"token": ada.token, "name": "\u3164"}),
                ("tournament.round", round_ | {"starts_at": 1}),
                ("tournament.round", round_ | {"starts_at": 2, "closes_at": 1}),
                ("tournament.round", round_ | {"starts_at": 4_000_000_000_000}),
                ("tournament.round", round_ | {"deal": WIN["deal"][:-3]}),
            ],
        ],
    )
    assert said == [
        "A name needs a visible character.",
        "The start is in the past.",
        "The closing time must come after the start.",
        "The start is more than 90 days away.",
        f"The deal has 51 cards, not 52. {card_name(WIN['deal'][-2:])} is missing.",
    ]
