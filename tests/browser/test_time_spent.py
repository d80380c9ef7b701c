"""Where a game's time went, and its splits beside the winner's and the median's."""

import pytest
from playwright.async_api import expect

from tests.browser import test_duels
from tests.races.conftest import Races
from tests.server.test_timing import Sitting
from tests.support.cases import WIN
from tests.support.duels import Duels

pytestmark = pytest.mark.asyncio(loop_scope="module")

club = test_duels.club


async def test_a_daily_win_shows_where_its_time_went_while_its_deal_is_sealed(club, browse):
    ada = await club.player(name="Ada")
    _, game = await Races(club).enter_daily(ada)
    sitting = Sitting(club, ada, game)
    await sitting.do(*["draw"] * 9)
    await sitting.do("draw", "draw", "undo", "undo", seconds=2)
    await sitting.do(*WIN["moves"][:2])
    before_the_pause = (await club.json(f"/api/games/{game}", ada.token))["game"]["piles"]
    await sitting.do(WIN["moves"][2], seconds=75)
    await sitting.do(*WIN["moves"][3:-1])
    page = await browse(f"/game/{game}", ada, phone=True)
    await sitting.do(WIN["moves"][-1])
    await page.reads("You won!", within=".notice")
    await expect(page.button("Challenge")).to_have_count(0)
    await page.link("Review").click()
    await page.reads("Won in 2:57", within=".findings")
    await expect(page.link("Odds")).to_have_count(0)

    slider = page.page.get_by_role("slider")
    for name, sentence, position in [
        ("9 s", "From 0:00, 9 s went on 1 pass through the stock that moved nothing.", 0),
        ("8 s", "From 0:09, 8 s went on 2 moves that were undone.", 9),
        ("1:15", "A pause of 1:15 began at 0:19.", 15),
    ]:
        stretch = page.button(name)
        await expect(stretch).to_have_accessible_description(sentence)
        await stretch.click()
        await expect(stretch).to_have_attribute("aria-current", "true")
        await expect(slider).to_have_value(str(position))
    await page.sees(before_the_pause)
    await page.reads("1:15", within=".reading")

    await page.button("Compare splits").click()
    await page.reads("There is nobody else to compare with.", within="dialog")


async def test_splits_stand_beside_the_winners_and_the_medians(club, browse):
    names = ["Ada", "<b>Bo</b>", "Cy", "Di", "Ed", "Flo"]
    players = [await club.player(name=name) for name in names]
    _, games = await Races(club).running(*players)
    for player, game in list(zip(players, games, strict=True))[:3]:
        await club.set_time(club.clock.now + 60_000)
        await player.play(game, WIN["moves"])

    # The middle of the standings made no move, so the median is the last who did.
    page = await browse(f"/game/{games[1]}?review", players[1])
    await page.button("Compare splits").click()
    table = page.page.get_by_role("table", name="Splits")
    await expect(table.get_by_role("columnheader")).to_have_text(["You", "AdaLeader", "CyMedian"])
    halfway = table.get_by_role("row", name="26 home").get_by_role("cell")
    await expect(halfway).to_have_text(["2:00", "1:00", "3:00"])
    await page.reads("The race isn't over", within="dialog")
    await expect(page.page.locator(".splits polyline")).to_have_count(3)

    for player, game in list(zip(players, games, strict=True))[3:]:
        await player.ok("resign", game=game)
    await page.open(f"/game/{games[0]}?review")
    await page.button("Compare splits").click()
    await expect(table.get_by_role("columnheader")).to_have_text(["AdaWinner", "CyMedian"])
    await page.button("Close").click()
    await page.link("Odds").click()
    await page.reads("The odds were lowest")
    await page.link("Time spent").click()
    await page.reads("Longest pauses")


async def test_a_duel_is_reviewed_at_once_but_not_by_the_rival_who_is_racing_it(club, browse):
    duels, first, second = Duels(club), await club.player(name="Ada"), await club.player(name="Bo")
    run = await duels.alone(first)
    ada = await browse(f"/game/{run.game}", first)
    await duels.win(run)
    await ada.link("Review").click()
    await ada.reads("Won in 2:00", within=".findings")

    taken = await duels.alone(second)
    bo = await browse(None, second)
    await bo.page.goto(f"/game/{run.game}?review")
    await expect(bo.page).to_have_url(f"/game/{taken.game}")
    await bo.seated()
    await duels.resign(taken)
    await expect(bo.button("Challenge")).to_be_visible()
    await bo.link("Review").click()
    await bo.link("Time spent").click()
    await bo.button("Compare splits").click()
    await expect(bo.page.get_by_role("columnheader")).to_have_text(["YouSecond", "AdaWinner"])
