"""Dailies: confirming a fast win, sharing a day, dated pages, and the week's and month's tables."""

import re

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.races.test_hosting import people
from tests.support.cases import WINS
from tests.support.club import LocalClub
from tests.support.days import Days

pytestmark = pytest.mark.asyncio(loop_scope="module")

CONFIRM = "Deal a fresh game"


@pytest_asyncio.fixture(loop_scope="module")
async def club(sqlite_url):
    async with LocalClub(sqlite_url) as running:
        await running.stock(count=12)
        yield running


@pytest.fixture
def days(club):
    return Days(club)


async def next_game(visitor, button):
    """Press a button twice over, and give the game that it deals."""
    before = visitor.page.url
    await visitor.button(button).dblclick()
    await visitor.page.wait_for_url(lambda url: url != before and "/game/" in url)
    await visitor.reads("to confirm your daily win", within=".prompt")
    return visitor.page.url.rpartition("/")[2]


async def fits(visitor):
    width = await visitor.page.evaluate("document.documentElement.scrollWidth")
    return width == visitor.page.viewport_size["width"]


async def test_a_fast_win_is_confirmed_at_the_third_try(club, days, browse):
    ada, bo = await people(club, "Ada", "Bo")
    await days.win(bo)
    game = await days.enter(ada)
    visitor = await browse(f"/game/{game}", ada, phone=True, timezone_id="UTC")
    await visitor.seated()
    await days.finish(ada, game, 400)
    for words in ("2nd of 2", "Unconfirmed", "by Sun 2 Jun, 00:30", "0.6 seconds"):
        await visitor.reads(words, within=".notice")
    notice = visitor.page.locator(".notice")
    assert await notice.evaluate("(one) => one.scrollHeight <= one.clientHeight")

    game = await next_game(visitor, CONFIRM)
    await visitor.button("Hint").click()
    await visitor.reads("can't confirm your daily win", within="dialog")
    await visitor.button("Take the hint").click()
    await visitor.reads("Hint:", within=".prompt")
    await days.finish(ada, game, 400)
    await visitor.reads("counts as assisted", within=".notice")

    await days.finish(ada, await next_game(visitor, "Try another deal"), 700)
    await visitor.reads("wasn't quite quick enough", within=".notice")

    await days.finish(ada, await next_game(visitor, "Try another deal"), 600)
    await visitor.reads("Your daily win is confirmed. It is now 1st of 2.", within=".notice")
    assert len((await club.json(f"/api/players/{ada.player['id']}"))["games"]) == 4
    await visitor.link("See the daily").click()
    await expect(visitor.link("Replay Bo")).to_be_visible()
    await expect(visitor.button(CONFIRM)).to_have_count(0)


async def test_an_unconfirmed_win_leads_nothing_and_unseals_nothing(club, days, browse):
    ada, bo, cy = await people(club, "Ada", "Bo", "Cy")
    await days.win(ada, pace_ms=400)
    sealed = await days.enter(bo)
    race = (await days.today(ada))["race"]

    other = await browse(f"/game/{await days.enter(cy)}", cy)
    await other.reads("Unconfirmed", within=".rivals")
    await expect(other.page.locator(".ghost")).to_have_count(0)
    await other.open(f"/player/{ada.player['id']}")
    await other.reads("race · unconfirmed")
    await other.open(f"/race/{race['id']}/screen")
    await other.reads("unconfirmed", within=".screen-body")

    visitor = await browse("/", ada)
    await visitor.reads("confirm your win", within=".glance")
    await expect(visitor.page.locator(".glance small")).to_have_text("3 players")
    await visitor.link("Daily").click()
    await visitor.reads("AdaUnconfirmed", within=".standings")
    await expect(visitor.button(CONFIRM)).to_be_visible()
    await visitor.link("Sealed game of Bo").click()
    await visitor.reads("once you have a clean, confirmed win")
    assert visitor.page.url.endswith(sealed)

    await next_game(visitor, CONFIRM)
    await club.set_time(race["closes_at"] + race["time_limit_ms"])
    await visitor.confirm("Resign", "Resign")
    await visitor.reads("The daily has finished", within=".notice")


async def test_the_home_page_leads_with_the_operators_daily(visit, sqlite_url):
    async with LocalClub(sqlite_url, featured_daily="freecell") as other:
        await other.stock(WINS["freecell"])
        visitor = await visit("/", phone=True, base_url=other.url, timezone_id="Asia/Tokyo")
        await visitor.reads("Closes Sun 2 Jun, 09:00, your time")
        await visitor.reads("FreeCell", within=".glance")
        await expect(visitor.link("Daily")).to_have_attribute("href", "/daily/freecell")
        for name in ("Play Klondike", "Race"):
            await expect(visitor.button(name)).to_be_in_viewport(ratio=1)
        await visitor.leave()


async def test_a_shared_link_keeps_its_day_and_its_senders_result(club, days, browse):
    await club.set_time("2030-06-05T02:00Z")  # A Tuesday evening in Los Angeles.
    ada, bo = await people(club, "Ada <b>", "Bo")
    await days.win_fresh(bo, 3000)
    game = await days.win(ada)
    sender = await browse("/daily/klondike", ada, timezone_id="America/Los_Angeles")
    for words in (
        "this is already Wednesday's race",
        "begins on Wed 5 Jun, 17:00",
        "solution come on Wed 5 Jun, 17:30",
        "You beat the par of",
    ):
        await sender.reads(words, within=".banner")
    await expect(sender.page.get_by_text("1st of 1")).to_have_count(0)
    await sender.button("Share result").click()
    link = (await sender.page.get_by_label("Line to share").input_value()).rpartition(" ")[2]
    assert link == f"{club.url}/daily/klondike?date=2030-06-05&by={ada.player['id']}"

    friend = await browse(link, timezone_id="Pacific/Auckland")
    await friend.reads("Shared byAda <b>Won in", within=".banner")
    await expect(friend.button("Play: start the clock")).to_be_visible()
    replay = await friend.another_tab(f"/game/{game}")
    await expect(replay.link("Play this deal")).to_be_visible()

    await club.set_time("2030-06-06T00:01Z")
    for page in (friend, replay):
        await page.read_clock()
        await expect(page.link("Today's race")).to_have_attribute("href", "/daily/klondike")
    await replay.reads("A different deal")
    await friend.reads("has closed, and its last games are being played")
    await friend.reads("come on Thu 6 Jun, 12:30")
    await friend.reads("Shared byAda <b>", within=".banner")
    await friend.link("Today's race").click()
    await friend.reads("Thursday 6 June", within=".eyebrow")


async def test_other_days_say_what_they_are(club, days, browse):
    await days.win(await club.player(name="Ada"))
    await days.close()
    await club.set_time("2031-01-07T12:00Z")
    visitor = await browse("/daily/klondike?date=2030-06-01&by=nobody", timezone_id="UTC")
    await visitor.reads("1 June 2030", within=".eyebrow")
    await visitor.reads("Ada", within=".standings")
    await expect(visitor.page.get_by_text("Shared by")).to_have_count(0)
    await visitor.open("/daily/klondike?date=2031-01-09")
    await visitor.reads("hasn't begun")
    await visitor.open("/daily/klondike?date=2031-01-08")
    await visitor.reads("begins on Wed 8 Jan, 00:00")
    await club.set_time("2031-01-08T00:00Z")
    await visitor.read_clock()
    await expect(visitor.button("Play: start the clock")).to_be_visible()
    assert ["404" in error for error in visitor.errors] == [True, True]
    visitor.errors.clear()


async def test_a_week_shows_each_day_and_drops_the_worst(club, days, browse):
    async def play(player, draws):
        game = await days.enter(player)
        await player.play(game, ["draw"] * draws)
        await player.ok("resign", game=game)

    await club.set_time("2030-06-03T12:00Z")  # A Monday.
    ada, bo, *crowd = await people(club, "Ada", "Bo", *(f"Player {n}" for n in range(25)))
    for day in range(7):
        # With no card home, fewer moves rank higher.
        await play(bo, 2)
        if day != 2:
            await play(ada, 3 if day == 4 else 1)
        for one in crowd if day == 6 else ():
            await play(one, 3)
        await days.close()

    visitor = await browse("/daily/klondike?date=2030-06-09", ada, phone=True)
    await visitor.reads("96th percentile", within=".banner")
    await visitor.link("Week").click()
    await visitor.reads("You are 1st of 27, with 500 points.")
    own = visitor.page.locator(".mine .day-points")
    await expect(own.locator("s")).to_have_text(["50"])
    await expect(own).to_contain_text("Wednesday 5 June: not played")
    await expect(own).to_contain_text("Friday 7 June: 50 points, dropped")
    assert await fits(visitor)
    await visitor.link("Lower").click()
    await expect(visitor.page.locator("tbody .rank")).to_have_text(["1", "3", "3"])
    await visitor.link("This week").click()
    await visitor.reads("No day has been added yet")
    await visitor.link("Earlier week").click()
    await visitor.reads(re.compile(r"3\s?–\s?9 June 2030"), within=".eyebrow")
    await expect(visitor.link("Earlier week")).to_have_count(0)
    await visitor.link("Month").click()
    await visitor.reads("with 550 points")
    await expect(own.locator(".counted")).to_have_count(6)
    assert await fits(visitor)
    await visitor.open("/daily/klondike/month?of=2030-07-01&page=9")
    await visitor.reads("This month hasn't begun.")
