"""A player's past: every game within reach, the chart of form, and the calendar of dailies."""

import re

import pytest
from playwright.async_api import expect

from tests.support.cases import WIN, WINS
from tests.support.club import FakeClock, LocalClub

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_an_old_unfinished_game_is_reached_from_home_and_by_paging(visit, peer):
    ada = await peer()
    oldest = await ada.start(WINS["lockout"])
    for _ in range(22):
        await ada.ok("resign", game=await ada.start(WIN))
    visitor = await visit("/", ada)
    await expect(visitor.link(re.compile("Continue Lockout"))).to_be_visible()
    for _ in range(3):
        await ada.start(WIN)
    await visitor.page.reload()
    await visitor.link("All unfinished games").click()
    rows = visitor.page.locator(".games .row")
    await expect(rows).to_have_count(4)
    await visitor.page.get_by_label("All", exact=True).check()
    await expect(rows).to_have_count(20)
    await visitor.button("Older").click()
    await expect(rows).to_have_count(6)
    await expect(rows.last).to_have_attribute("href", f"/game/{oldest}")


async def test_the_calendar_and_the_chart_show_the_days_won_and_lead_back(visit, sqlite_url):
    async with LocalClub(sqlite_url, FakeClock("2030-05-30T12:00Z")) as club:
        for case in (WIN, WINS["freecell"]):
            await club.stock(case, count=4)
        ada = await club.player(name="Ada")
        for date, case, minutes in [
            ("05-30", WIN, 8),
            ("05-31", WINS["freecell"], 3),
            ("05-31", WIN, None),
            ("06-01", WIN, 4),
        ]:
            await club.set_time(max(club.clock.now, FakeClock(f"2030-{date}T12:00Z").now))
            race = (await ada.ok("daily", variant=case["variant"]))["race"]["id"]
            game = (await ada.ok("race.join", race=race))["game"]["id"]
            club.clock.now += (minutes or 1) * 60_000
            await ada.play(game, case["moves"] if minutes else case["moves"][:1])
            if not minutes:
                await ada.ok("resign", game=game)
        await club.set_time("2030-06-02T00:10Z")

        options = {"base_url": club.url, "timezone_id": "Europe/Paris", "phone": True}
        visitor = await visit(f"/player/{ada.player['id']}", ada, **options)
        chart = visitor.page.get_by_role("figure").first
        await expect(chart).to_contain_text("Last 3 games67% won")
        heights = "(bars) => bars.map((bar) => bar.style.height)"
        assert await chart.locator(".bars span").evaluate_all(heights) == ["100%", "", "50%"]

        await visitor.open("/daily/klondike")
        days = visitor.page.locator(".month a")
        await expect(days).to_have_text(["1", "2"])
        assert (await days.last.bounding_box())["y"] < 1.5 * visitor.page.viewport_size["height"]
        await visitor.link("Saturday 1 June: won Klondike").click()
        await visitor.reads("solution come on Sun 2 Jun, 02:30")
        await club.set_time("2030-06-02T00:30Z")
        await visitor.reads("open to all")
        await visitor.button("Earlier month").click()
        await expect(visitor.page.locator(".month .won")).to_have_text("30")
        await expect(visitor.button("Earlier month")).to_be_disabled()
        await visitor.link("Friday 31 May: won FreeCell").click()
        await visitor.reads("Resigned", within=".banner")
        await visitor.link("FreeCell").click()
        await visitor.reads("31 May", within=".eyebrow")
        await visitor.reads("3:00.0", within=".banner")
        await visitor.link("Lockout").click()
        await visitor.reads("no race on that day")
        assert ["404" in error for error in visitor.errors] == [True]
        await visitor.leave()
