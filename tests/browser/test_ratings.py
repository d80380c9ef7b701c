"""Ratings: a variant's table, and a player's chart."""

import re

import pytest
from playwright.async_api import expect

from kibitz_server.contests.rating_model import first_rating
from kibitz_server.store import ratings
from tests.support.club import LocalClub
from tests.support.duels import Duels

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def settle(club, peers, best):
    """Give each of them a settled rating, ten points below the one before."""
    rows = [
        first_rating(peer.player["id"], "klondike", peer.player["bot"])._replace(
            mean=best - 10 * place, duels=9, provisional=False
        )
        for place, peer in enumerate(peers)
    ]
    await club.inside.database.write(lambda connection: ratings.add_if_new(connection, rows))


async def test_the_table_is_paged_and_marks_your_place(visit, sqlite_url):
    async with LocalClub(sqlite_url) as club:
        people = [await club.player(name=f"Player {number}") for number in range(1, 28)]
        await settle(club, people, 1800)
        await settle(club, [await club.player(name="Robo", bot=True)], 2000)
        last = await visit("/", people[-1], base_url=club.url)
        await last.link("Ratings").click()
        await last.reads("You are 27th of 27, with a rating of 1540.")
        rows = last.page.locator(".standings tbody tr")
        await expect(rows).to_have_count(26)
        await last.reads("Player 27You", within=".standings .mine")
        await last.button("Lower").click()
        await expect(rows).to_have_count(2)
        await last.page.reload()
        await expect(rows).to_contain_text(["Player 26", "Player 27"])
        await last.page.get_by_label("Bots").check()
        await expect(rows).to_contain_text(["Robo"])
        await last.page.get_by_label("FreeCell").check()
        await last.reads("You have no rating in this game yet")
        await expect(last.page).to_have_url(re.compile(r"/ratings/freecell\?bots=true$"))
        await last.button("Race").click()
        await last.reads("FreeCell duel", within="dialog")
        await last.leave()


async def test_a_profile_charts_a_rating_and_says_what_provisional_needs(visit, sqlite_url):
    async with LocalClub(sqlite_url) as club:
        duels, first = Duels(club), await club.player(name="Ada")
        await duels.beat(first, await club.player(name="<b>Bo</b>"))
        await duels.beat(await club.player(name="Cy"), first)
        rating = (await duels.rating(first))["rating"]
        ada = await visit(f"/player/{first.player['id']}", first, base_url=club.url)
        await ada.reads(f"Provisional rating{rating}")
        await ada.reads("needs 3 more different opponents")
        chart = ada.page.locator(".rated").get_by_role("img")
        await expect(chart).to_have_accessible_name(re.compile(f"from 1500 to {rating}"))
        await expect(ada.page.locator(".rated .row")).to_contain_text(["Cy", "<b>Bo</b>"])
        await ada.link("All ratings").click()
        await ada.reads(f"Your rating is {rating}. It is provisional")
        await ada.reads("Nobody is on this table yet")
        await ada.leave()
