"""The server's refusals and stand-ins in the page's language, and choosing that language."""

import asyncio

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.languages import small
from tests.support.cases import WIN
from tests.support.club import LocalClub

pytestmark = pytest.mark.asyncio(loop_scope="module")

# It notes each reply's type, or its refusal's words, as the page gets them.
SEND = """async ([type, fields]) => {
  const { send } = await import(new URL("net/link.js", document.scripts[0].src));
  const answer = await send(type, fields).then(({ type }) => type, ({ message }) => message);
  window.answers = [...(window.answers ?? []), answer];
  return answer;
}"""
NO_RACE = ("race.watch", {"race": "none"})
COME_INTO_VIEW = "setTimeout(() => document.dispatchEvent(new Event('visibilitychange')))"
NO_COOKIES = """Object.defineProperty(document, "cookie", { get: () => "", set() {} })"""


@pytest_asyncio.fixture(loop_scope="module")
async def club(ready_sqlite_url, tmp_path_factory, monkeypatch):
    small.install(tmp_path_factory, monkeypatch)
    async with LocalClub(ready_sqlite_url) as running:
        yield running


async def test_what_the_server_says_is_in_the_pages_language(club, browse):
    ada, bo = await club.player(device="Firefox on Mac"), await club.player(name="Bo")
    game = (await ada.ok("start", variant="freecell", number=1))["game"]["id"]
    terms = {"variant": "klondike", "deal": WIN["deal"], "title": "Deleted player"}
    race = (await bo.ok("race.create", **terms))["race"]["id"]
    visitor = await browse(None, ada, locale="pl-PL")
    page, words_may_come = visitor.page, asyncio.Event()

    async def hold(route):
        await words_may_come.wait()
        await route.continue_()

    await page.route("**/api/refusals*", hold)
    async with page.expect_websocket() as opened:
        await visitor.open(f"/race/{race}")
    socket, waiting = await opened.value, []
    for request, sign in ((NO_RACE, "no_contest"), (("preferences", {}), '"preferences"')):
        async with socket.expect_event("framereceived", lambda frame, sign=sign: sign in frame):
            waiting.append(asyncio.create_task(page.evaluate(SEND, request)))
    words_may_come.set()
    await asyncio.gather(*waiting)
    assert await page.evaluate("answers") == ["Nie ma takiego wyścigu.", "ok"]

    line = {"variant": "freecell", "number": 1, "moves": "t1-c1 t1-c2 t1-c3 t1-t2x5"}
    for request, words in [
        (("move", {"game": game, "seq": 1, "move": "t1-t2x8"}), "Kolumna 1: 7 kart."),
        (("move", {"game": game, "seq": 1, "move": "t8-f1"}), "Nie 10♣, a As♣."),
        (("start", line), "Ruch 4 odpada. Kolumna 1: 4 karty."),
    ]:
        assert await page.evaluate(SEND, request) == words

    await bo.ok("race.lock", race=race, locked=True)
    await visitor.reads("Wyścig jest zamknięty.")
    await visitor.reads("Deleted player", within="h1")  # A host's own title is no stand-in.
    await bo.ok("player.delete", name="Bo")
    await visitor.reads("Usunięty gracz")
    await page.locator("#me").click()
    await visitor.reads("Firefox w systemie Mac")


async def test_without_its_words_a_refusal_has_a_general_sentence(browse):
    visitor = await browse(locale="pl")
    await visitor.page.route("**/reasons/words.js", lambda route: route.abort())
    await visitor.open("/about")
    assert await visitor.page.evaluate(SEND, NO_RACE) == "Teraz nie można."
    visitor.excuse_lost_link()


async def test_a_chosen_language_follows_the_player_and_reloads_a_page_once(club, browse):
    ada = await club.player()
    first, second = await browse("/me", ada, locale="en-US"), await browse(None, ada, locale="pl")
    loads = []
    second.page.on("request", lambda one: one.is_navigation_request() and loads.append(one))

    async def shows(visitor, tag):
        await expect(
            visitor.page.locator(f'[lang="{tag}"] [data-link="online"] h1')
        ).to_be_visible()

    async def choose(value, tag):
        await first.page.get_by_label("Language", exact=True).select_option(value)
        await first.button("Change language").click()
        await shows(first, tag)

    tab = await first.another_tab("/about")
    await choose("de", "de")
    await tab.page.evaluate(COME_INTO_VIEW)
    await shows(tab, "de")
    await tab.page.close()
    await expect(first.page.locator("#link")).to_have_text(small.AWKWARD)
    await second.page.goto("/about", wait_until="commit")
    await shows(second, "de")
    await choose("auto", "en")
    await second.page.goto("/about", wait_until="commit")
    await shows(second, "pl")
    assert len(loads) == 4

    # A browser that keeps no cookies stays in its own language.
    await ada.ok("preferences", language="de")
    await second.page.add_init_script(NO_COOKIES)
    await second.open("/about")
    await shows(second, "pl")
    assert len(loads) == 5
