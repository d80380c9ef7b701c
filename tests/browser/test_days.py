"""What needs a server of its own: the change of day, a rate limit and a ban."""

import pytest
from playwright.async_api import expect

from tests.support.cases import DEAD, WIN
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
        await club.inside.accounts.ban(ada.player.id, True)
        await expect(visitor.page.locator("#toast")).to_contain_text("banned")
        await visitor.leave()
