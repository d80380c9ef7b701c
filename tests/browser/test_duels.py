"""Duels: the wait, the rival beside the table, the result, and the house bot."""

import re

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.browser.visitor import Gate, come_back, go_offline
from tests.support.cases import WIN
from tests.support.club import LocalClub
from tests.support.duels import MOVES_TO_FIRST_HOME, Duels, Seat, found
from tests.support.process import until

pytestmark = pytest.mark.asyncio(loop_scope="module")

WAIT_MS = 5000


@pytest_asyncio.fixture(loop_scope="module")
async def club(sqlite_url):
    async with LocalClub(sqlite_url) as running:
        await running.stock(count=12)
        yield running


async def seeking(club, count=1):
    await until(lambda: len(club.inside.matchmaker._waiting) == count)


async def race_alone(club, visitor, button="Race"):
    """Press the button, and let the wait for a live rival run out."""
    await visitor.button(button).click()
    await seeking(club)
    await club.set_time(club.clock.now + WAIT_MS)
    await visitor.seated()


async def seat_of(club, peer, visitor):
    """The game on the visitor's table, to be played by another connection of theirs."""
    game = visitor.page.url.rpartition("/")[2]
    return Seat(peer, (await club.json(f"/api/games/{game}", peer.token))["game"]["race"], game)


async def let_pass(club, visitor, ms):
    await club.set_time(club.clock.now + ms)
    await visitor.read_clock()


def rival_bar(visitor):
    return visitor.page.locator(".rivals .rival").get_by_role("progressbar")


async def test_a_newcomer_goes_first_and_finds_the_run_waiting_at_home(club, browse):
    ada = await browse("/", phone=True)
    for name in ("Play Klondike", "Race"):
        await expect(ada.button(name)).to_be_in_viewport(ratio=1)
    await ada.button("Race").dblclick()
    await ada.reads("you go first, and we'll tell you how it went", within="dialog")
    await seeking(club)
    await ada.button("Cancel").click()
    await seeking(club, 0)

    await race_alone(club, ada)
    await ada.reads("You go first", within=".rivals")
    await expect(ada.button("Hint")).to_have_count(0)
    await ada.page.keyboard.press("h")
    await expect(ada.page.locator("#announcer")).to_contain_text("Hints are off in this race.")
    await ada.play(WIN["moves"][0])
    await ada.settled()
    await ada.link("Kibitz home").click()
    runs = ada.page.locator("section", has_text="Waiting for a rival")
    await runs.get_by_text("Continue").click()
    await ada.seated()
    await ada.confirm("Resign", "Resign")
    await ada.reads("Your run is waiting", within=".notice")
    await expect(ada.page.get_by_role("group", name="Race the house bot")).to_be_visible()
    await ada.link("Home").click()
    await expect(runs).to_contain_text("Resigned")
    await expect(ada.page.locator("#race-alert")).to_be_hidden()

    stranger = await browse(await runs.get_by_role("link").get_attribute("href"))
    await stranger.reads("This run is waiting for a rival")
    await expect(stranger.page.get_by_text("Resigned")).to_have_count(0)

    duels = Duels(club)
    await duels.win(await duels.alone(await club.player(name="Bo")))
    await ada.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await expect(runs).to_be_hidden()


async def test_a_run_is_played_back_on_your_clock_and_its_end_is_not_given_away(club, browse):
    duels, first, second = Duels(club), await club.player(name="Ada"), await club.player(name="Bo")
    run = await duels.alone(first)
    await club.set_time(club.clock.now + 60_000)
    seq = await first.play(run.game, WIN["moves"][:MOVES_TO_FIRST_HOME])
    home = (await club.json(f"/api/games/{run.game}/splits"))["progress"][-1]["progress"]
    bo = await browse("/", second)
    await race_alone(club, bo)
    await bo.reads("Played earlier", within=".rivals")
    await bo.reads("Ada rated 1500, provisional", within=".rival")

    # The run is still in play, and it ends while Bo watches.
    await let_pass(club, bo, 15_000)
    await bo.reads(re.compile(r"Time0:1[5-9]"), within=".readout")
    await first.play(run.game, WIN["moves"][MOVES_TO_FIRST_HOME:], seq)
    await let_pass(club, bo, 46_000)
    await expect(rival_bar(bo)).to_have_attribute("aria-valuenow", str(home))
    table = bo.page.url
    for path in (f"/race/{run.race}?standings", f"/race/{run.race}/screen", f"/game/{run.game}"):
        await bo.page.goto(path)
        await expect(bo.page).to_have_url(table)
    await bo.open(f"/player/{first.player['id']}")
    await bo.link("Back to your game").click()
    await expect(rival_bar(bo)).to_have_attribute("aria-valuenow", str(home))
    await expect(bo.page.get_by_text(re.compile(r"1:20\.0|Won"))).to_have_count(0)

    await let_pass(club, bo, 20_000)
    await bo.reads("1:20.0", within=".rival")
    await duels.win(await seat_of(club, second, bo), after_ms=9000)
    await bo.reads("You lost", within=".notice h2")
    await bo.reads("The faster win takes it: 1:20.0 against 1:30.0.")
    await bo.reads("Your rating fell by")
    await bo.reads("and provisional")
    await bo.link("Replay Ada").click()
    await bo.reads("Deal verified")

    cy = await browse(f"/race/{run.race}", phone=True)
    await cy.reads("Ada won", within=".lead")
    await expect(cy.page.get_by_text(re.compile("Join|Invite|hosted by"))).to_have_count(0)


async def test_a_live_pair_counts_down_and_races_again_in_one_press(club, browse):
    duels, first, second = Duels(club), await club.player(name="Ada"), await club.player(name="Bo")
    ada = await browse("/", first)
    await ada.button("Race").click()
    await seeking(club)
    await second.ok("duel.seek", variant="klondike", wait_ms=0)
    race = await found(second)
    await expect(ada.page.get_by_role("timer")).to_be_visible()
    await ada.page.reload()
    await ada.reads("Bo", within=".duellists")
    await club.set_time(race["starts_at"])
    await ada.reads("Your rival hasn't moved yet", within=".rivals")
    await expect(ada.page.locator("#announcer").get_by_text("Your rival is Bo.")).to_have_count(1)
    await expect(ada.page.locator("#announcer")).not_to_contain_text("hasn't moved")

    rival = await duels.seat(second, race["id"])
    await duels.resign(await seat_of(club, first, ada), moves=MOVES_TO_FIRST_HOME)
    await ada.reads("If they never do, the duel is unrated", within=".notice")
    await expect(ada.link("Replay Bo")).to_have_count(0)
    waiting = await ada.page.locator(".notice").element_handle()
    await duels.resign(rival, moves=1)
    # A screen reader says the result because the focus moves to a new element.
    await expect(ada.page.get_by_role("region", name="You won!")).to_be_focused()
    assert not await waiting.evaluate("notice => notice.isConnected")
    await ada.reads("so progress decides")
    await ada.reads("Your rating rose by")

    await race_alone(club, ada, "Race again")
    await ada.reads("You go first", within=".rivals")
    await duels.alone(second)
    await ada.reads("A rival has taken your run", within=".rivals")


async def test_a_seek_survives_a_lost_link_and_a_late_cancellation_opens_its_duel(club, browse):
    ada, gate = await browse(None, await club.player(name="Ada")), Gate()
    await gate.install(ada.page)
    await ada.open("/me")
    await ada.link("Kibitz home").click()
    await ada.button("Race").click()
    await seeking(club)
    await ada.page.go_back()
    await seeking(club, 0)

    await ada.link("Kibitz home").click()
    await ada.button("Race").click()
    await seeking(club)
    await go_offline(ada, gate)
    await ada.reads("when the connection is back", within="dialog")
    await seeking(club, 0)
    await come_back(ada, gate)
    await seeking(club)

    tab = await ada.another_tab("/")
    await tab.button("Race").click()
    await seeking(club, 2)
    gate.hold()
    await club.set_time(club.clock.now + WAIT_MS)
    await tab.seated()
    await ada.button("Cancel").click()
    gate.release()
    await ada.reads("just before you cancelled", within="#toast")
    assert ada.page.url == tab.page.url


async def test_the_house_bot_is_offered_on_an_empty_server_and_is_unrated(club, browse):
    first, other = await club.player(name="Ada"), await club.player(name="Bo")
    game = (await other.ok("start", variant="klondike"))["game"]["id"]
    await other.play(game, ["draw"])
    ada = await browse("/", first)
    await ada.reads("Bo", within=".columns")
    await ada.button("Race").click()
    await seeking(club)
    await expect(ada.button("Quick")).to_have_count(0)
    await other.ok("resign", game=game)

    for button in ("Quick", "Race again"):
        await ada.button(button).click()
        await expect(ada.page.get_by_role("timer")).to_be_visible()
        await club.set_time(club.clock.now + 3000)
        await ada.reads("Your rival is a bot at its quick pace", within=".rivals")
        await ada.reads("bot", within=".rival .tag")
        await expect(ada.button("Host")).to_have_count(0)
        await first.play((await seat_of(club, first, ada)).game, WIN["moves"])
        await ada.reads("You won!", within=".notice h2")
        await ada.reads("A race against the house bot is unrated")
    await ada.link("Home").click()
    await ada.reads("Klondike against the house bot")
    await expect(ada.page.get_by_text("link only")).to_have_count(0)
