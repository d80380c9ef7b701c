"""What needs a server of its own: a clock to turn, a rate limit and a ban."""

import pytest
from playwright.async_api import expect

from tests.support.cases import DEAD, WIN, WINS
from tests.support.club import FakeClock, LocalClub

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_at_midnight_the_page_moves_on_and_the_old_day_can_be_practised(visit, sqlite_url):
    async with LocalClub(sqlite_url, FakeClock("2030-06-01T23:59:58Z")) as club:
        await club.stock(count=2)
        for name, bot in (("Ada", False), ("Robo", True)):
            game = await (await (await club.client(name=name, bot=bot)).daily()).game()
            dealt = game.state.piles
            await game.resign()
        visitor = await visit("/daily/klondike", base_url=club.url)
        await visitor.reads("Ada")
        await club.set_time("2030-06-02T00:31Z")
        await visitor.reads("Nobody is on the board")
        await visitor.page.locator('a[href$="date=2030-06-01"]').click()
        await visitor.reads("Ada")
        await visitor.button("Show bots").click()
        await visitor.reads("Robo")
        await visitor.button("Practise this deal").click()
        await visitor.page.wait_for_selector("[data-pile]")
        await visitor.sees(dealt)
        await visitor.play(WIN["moves"][0])
        await visitor.settled()
        await visitor.leave()


async def test_pages_left_open_drop_yesterdays_rows_best_time_and_streak(visit, sqlite_url):
    async with LocalClub(sqlite_url) as club:
        for case in WINS.values():
            await club.stock(case, count=3)
        ada, robo = await club.player(name="Ada"), await club.player(name="Robo", bot=True)
        daily = (await ada.ok("daily", variant="klondike"))["race"]["id"]
        await robo.ok("race.join", race=daily)
        game = (await ada.ok("race.join", race=daily))["game"]["id"]
        await club.set_time("2030-06-01T12:05Z")
        await ada.play(game, WIN["moves"])

        board = await visit("/daily/klondike", base_url=club.url)
        await board.button("Play: start the clock").click()
        await board.reads("Ada", within=".ghost")
        await club.set_time("2030-06-01T12:11Z")
        await board.read_clock()
        ghost = board.page.locator(".ghost").get_by_role("progressbar")
        await expect(ghost).to_have_attribute("aria-valuenow", "52")
        await board.confirm("Resign", "Resign")
        await board.reads("2nd of 2")
        await board.open("/daily/klondike")
        await board.button("Show bots").click()
        await board.reads("Robo")
        home = await visit("/", ada, base_url=club.url)
        await home.reads("2 players · best 5:00.0")
        await home.reads("1-day streak")
        profile = await home.another_tab(f"/player/{ada.player['id']}")
        await profile.reads("Daily streak1 day")

        for midnight in ("2030-06-02T00:01Z", "2030-06-03T00:01Z"):
            await club.set_time(midnight)
        for visitor in (board, home, profile):
            await visitor.read_clock()
        await board.reads("3 June", within=".eyebrow")
        await board.reads("Nobody is on the board")
        await home.reads("No streak yet")
        await expect(home.page.get_by_text("best 5:00.0")).to_have_count(0)
        await profile.reads("Daily streak0 days")
        for visitor in (board, home, profile):
            await visitor.leave()


async def test_when_the_host_has_gone_an_entrant_anywhere_is_told_and_starts(visit, sqlite_url):
    async with LocalClub(sqlite_url) as club:
        host, bo = await club.player(), await club.player(name="Bo")
        terms = {"variant": "klondike", "deal": WIN["deal"]}
        race = (await host.ok("race.create", **terms))["race"]["id"]
        await host.ok("race.join", race=race)
        await bo.ok("race.join", race=race)
        await host.ok("race.unwatch", race=race)
        await bo.push("race", lambda push: push["gathering"]["away"])
        visitor = await visit("/me", bo, base_url=club.url)
        await club.set_time(club.clock.now + 60_000)
        await visitor.page.get_by_role("link", name="The host has gone").click()
        await visitor.reads("you or any other entrant can start")
        await visitor.button("Start race").click()
        await expect(visitor.page.get_by_role("timer")).to_be_visible()
        await club.set_time(club.clock.now + 10_000)
        await visitor.seated()
        await visitor.leave()


async def test_moves_outlast_a_rate_limit_and_a_ban_is_explained(visit, sqlite_url):
    limits = {"rate_limits": True, "connection_rate": 8, "burst_seconds": 1}
    async with LocalClub(sqlite_url, **limits) as club:
        ada = await club.client()
        game = await ada.start(deal=DEAD["deal"])
        visitor = await visit(None, ada, base_url=club.url)
        await visitor.open(f"/game/{game.id}")
        await visitor.sees(game.state.piles)
        for _ in range(20):
            await visitor.play("draw")
        await visitor.settled()
        assert (await ada.record(game.id)).game.moves == 20
        await club.inside.moderation.ban(None, ada.player.id)
        await expect(visitor.page.locator("#notice")).to_contain_text("banned")
        await visitor.leave()
