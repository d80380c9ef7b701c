"""Word of what happened while a player was elsewhere, and of a race that is starting."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.test_hosting import create
from tests.browser.visitor import Gate, come_back, go_offline
from tests.support.cases import WIN
from tests.support.club import LocalClub
from tests.support.duels import Duels

pytestmark = pytest.mark.asyncio(loop_scope="module")

# A headless browser's tabs are all in front, and it has no speaker and no place for notifications.
SYSTEM = """{
  let hidden = false;
  Object.defineProperty(document, "hidden", { get: () => hidden });
  window.hide = (value) => {
    hidden = value;
    document.dispatchEvent(new Event("visibilitychange"));
  };
  window.tones = 0;
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (at) { window.tones += 1; start.call(this, at); };
  window.shown = [];
  window.Notification = class extends EventTarget {
    static get permission() { return localStorage.permission ?? "default"; }
    static async requestPermission() { return localStorage.permission = window.answer; }
    constructor(title, options) {
      super();
      if (window.android) throw new TypeError("Illegal constructor");
      if (Notification.permission !== "granted") return;
      shown.push(Object.assign(this, options, { title }));
      localStorage.latestShown = options.body;
    }
    close() {}
  };
}"""


def mock_system(page):
    return page.add_init_script(SYSTEM)


async def cancelled(host, entrant, **terms):
    """A new race, which is cancelled so that its entrant gets a notice."""
    race = await create(host, entrant, **terms)
    await host.ok("race.cancel", race=race)
    return race


async def stored(player):
    return (await player.ok("notices.watch"))["notices"]


async def counts(visitor, unread):
    await expect(visitor.button(f"Notices, {unread} unread")).to_be_visible()


async def has_no_bell(visitor):
    await expect(visitor.page.locator(".bell")).to_be_hidden()


async def test_notices_wait_on_every_tab_and_device_until_one_of_them_reads(visit, peer):
    ada, bo = await peer("<i>Ada</i>"), await peer("Bo")
    race = await cancelled(ada, bo, title="<b>Friday</b>")
    phone = await visit(None, bo, phone=True, tamper=True)
    await mock_system(phone.page)
    await phone.open("/me")
    await counts(phone, 1)
    await phone.page.evaluate("hide(true)")
    desk = await visit("/me", bo, tamper=True)
    tab = await desk.another_tab("/tv")
    await counts(desk, 1)

    rematch = (await ada.ok("race.rematch", race=race))["race"]["id"]
    await desk.reads("<i>Ada</i> wants a rematch.", within="#toast")
    await counts(tab, 2)
    await expect(phone.page).to_have_title("(2) You · Kibitz")

    await desk.button("Notices, 2 unread").click()
    rows = desk.page.locator(".notices a")
    await expect(rows).to_have_text(
        [
            "<i>Ada</i> wants a rematch.<b>Friday</b> · Just nowNew",
            "The race was cancelled.<b>Friday</b> · Just nowNew",
        ]
    )
    await has_no_bell(tab)
    await rows.first.click()
    await expect(desk.button("Join race")).to_be_visible()
    assert desk.page.url.endswith(rematch)
    await phone.page.evaluate("hide(false)")
    await has_no_bell(phone)
    assert await stored(bo) == []

    await desk.button("Notices").click()
    await rows.last.click()
    await desk.reads("This race was cancelled")


async def test_a_page_that_gives_the_news_reads_its_notices_and_spares_older_ones(visit, peer):
    ada, bo = await peer("Ada"), await peer("Bo")
    older = await cancelled(ada, bo, title="Older")
    race = await create(ada, bo)
    visitor = await visit(f"/race/{race}", bo)
    await counts(visitor, 1)
    await ada.ok("race.cancel", race=race)
    await ada.ok("race.rematch", race=race)
    await visitor.reads("Ada wants a rematch", within="main")
    await cancelled(ada, bo, title="Newer")
    await visitor.reads("Newer: The race was cancelled.", within="#toast")
    await counts(visitor, 2)
    assert len(await stored(bo)) == 4

    await visitor.open(f"/race/{older}")
    await counts(visitor, 1)
    await visitor.button("Notices, 1 unread").click()
    await expect(visitor.page.locator(".notices a")).to_have_text([re.compile("Newer")])


async def test_at_the_table_a_notice_moves_nothing_and_outlasts_a_lost_link(visit, peer):
    ada, bo, gate = await peer("Ada"), await peer("Bo"), Gate()
    visitor = await visit(None, bo, phone=True, tamper=True)
    await gate.install(visitor.page)
    await visitor.open(f"/game/{await bo.start(WIN)}")
    await visitor.seated()
    place = await visitor.pile("stock").bounding_box()
    await cancelled(ada, bo)
    await counts(visitor, 1)
    await visitor.reads("The race was cancelled.", within="#announcer")
    await expect(visitor.page.locator("#toast")).to_be_empty()
    assert await visitor.pile("stock").bounding_box() == place

    await go_offline(visitor, gate)
    await visitor.button("Notices, 1 unread").click()
    await visitor.button("Close").click()
    await cancelled(ada, bo, title="Meanwhile")
    await come_back(visitor, gate)
    await visitor.page.set_viewport_size({"width": 640, "height": 360})
    await visitor.button("Notices, 1 unread").click()
    await visitor.reads("Meanwhile", within=".notices a:first-child")


async def test_one_players_notices_are_not_shown_to_the_next(visit, peer):
    ada, bo, cy = await peer("Ada"), await peer("Bo"), await peer("Cy")
    await ada.ok("race.cancel", race=await create(ada, bo, cy, title="Both"))
    await cancelled(ada, bo, title="Bo's own")
    visitor = await visit("/me", bo, tamper=True)
    await visitor.button("Notices, 2 unread").click()
    await visitor.reads("Bo's own", within="dialog")
    tab = await visitor.another_tab("/tv")
    await tab.page.evaluate("(token) => { localStorage['kibitz.token'] = token }", cy.token)
    await visitor.button("Notices, 1 unread").click()
    await expect(visitor.page.locator(".notices a")).to_have_text([re.compile("Both")])


async def test_a_duel_calls_its_player_until_their_game_ends_and_then_sends_word(visit, sqlite_url):
    async with LocalClub(sqlite_url) as club:
        ada, bo, duels = await club.player(name="Ada"), await club.player(name="Bo"), Duels(club)
        run = await duels.alone(ada)
        visitor = await visit("/me", ada, base_url=club.url)
        bar = visitor.page.locator("#race-alert")
        await expect(bar).to_contain_text("Your clock is running")
        await duels.win(run)
        await expect(bar).to_be_hidden()

        sent = []
        visitor.page.on(
            "websocket", lambda socket: socket.on("framesent", lambda f: sent.append(f))
        )
        await visitor.open("/me")
        await duels.resign(await duels.alone(bo))
        await visitor.button("Notices, 1 unread").click()
        await visitor.reads(
            "You won your duel against Bo.Klondike duel · Rating +", within="dialog"
        )
        assert not any("race.watch" in frame for frame in sent)
        await visitor.leave()


async def test_one_tab_sounds_and_notifies_of_a_start(visit, sqlite_url):
    async with LocalClub(sqlite_url) as club:
        host, bo = await club.player(), await club.player(name="Bo")
        watched, missed = [
            await create(host, bo, title=title, countdown_ms=60_000) for title in ("One", "Two")
        ]
        first = await visit(None, bo, base_url=club.url)
        await mock_system(first.page)
        await first.open("/me")
        assert await first.page.evaluate("Notification.permission") == "default"
        await first.page.evaluate("window.answer = 'granted'")
        for setting in ("Sound", "Notifications"):
            await first.page.get_by_label(setting).check()
        await first.page.wait_for_function("() => shown.pop()?.title === 'Notifications are on'")
        second = await first.another_tab("/me", mock_system)
        await expect(second.page.get_by_label("Notifications")).to_be_checked()
        tabs = first, second
        for tab in tabs:
            await tab.page.evaluate("import(new URL('notices/starts.js', document.scripts[0].src))")
            await tab.page.locator("h1").click()

        async def reported(race):
            """The chimes and notifications so far, once both tabs know of this race."""
            for tab in tabs:
                await tab.page.wait_for_function(
                    """(race) => ["chime", "notify"].every(
                      (task) => localStorage[`kibitz.claimed.${task}.${race}`])""",
                    arg=race,
                )
                await expect(tab.page).to_have_title(re.compile("Starts in"))
            tones = sum([await tab.page.evaluate("tones") for tab in tabs])
            return tones / 4, [await tab.page.evaluate("shown.length") for tab in tabs]

        await first.page.evaluate("hide(true)")
        await host.ok("race.start", race=watched)
        assert await reported(watched) == (1, [0, 0])
        await host.ok("race.cancel", race=watched)
        for tab in tabs:
            await expect(tab.page.locator("#race-alert")).to_be_hidden()

        await second.page.evaluate("hide(true)")
        await host.ok("race.start", race=missed)
        await first.page.wait_for_function("() => localStorage.latestShown === 'Two'")
        chimes, shown = await reported(missed)
        assert (chimes, sorted(shown)) == (2, [0, 1])
        notifier = tabs[shown.index(1)]
        assert await notifier.page.evaluate("shown[0].title") == "Your race is about to start"
        await notifier.page.evaluate("shown[0].dispatchEvent(new Event('click'))")
        await expect(notifier.page.get_by_role("timer")).to_be_visible()

        await Duels(club).stock()
        await first.page.evaluate(
            """async () => (await import(new URL("net/link.js", document.scripts[0].src)))
              .send("duel.seek", { variant: "klondike", wait_ms: 0 })"""
        )
        await club.set_time(club.clock.now + 1)
        await first.page.wait_for_function("() => shown.at(-1)?.title === 'Your duel has begun'")
        for tab in tabs:
            await tab.leave()


async def test_the_setting_says_why_there_can_be_no_notifications(visit):
    visitor = await visit(tamper=True)
    await mock_system(visitor.page)
    box = visitor.page.get_by_label("Notifications")
    for browser, words in [
        ("window.android = true", "doesn't let a page show them"),
        ("window.answer = 'default'", "hasn't given its permission"),
        ("window.answer = 'denied'", "blocks them for this site"),
    ]:
        await visitor.open("/me")
        await visitor.page.evaluate(browser)
        await box.click()
        await visitor.reads(words)
        await expect(box).not_to_be_checked()
    for browser, words in [
        ("delete window.Notification", "doesn't let a page show them"),
        ("Object.defineProperty(window, 'isSecureContext', { value: false })", "uses https"),
    ]:
        await visitor.page.add_init_script(browser)
        await visitor.open("/me")
        await visitor.reads(words)
        await expect(box).to_be_disabled()
