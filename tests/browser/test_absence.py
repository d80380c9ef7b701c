"""A live race whose host has gone, its latecomers, and links that have grown old."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.test_hosting import create
from tests.support.cases import WIN
from tests.support.club import LocalClub

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def start_without_the_host(club, host, bo):
    """Bo starts a race whose host has joined it and gone. It is counting down."""
    race = await create(host, host, bo, countdown_ms=10_000)
    await host.ok("race.unwatch", race=race)
    await bo.push("race", lambda push: push["gathering"]["away"])
    await club.set_time(club.clock.now + 60_000)
    await bo.ok("race.start", race=race)
    return race


async def test_an_entrant_ends_an_abandoned_race_and_a_latecomer_joins_its_rematch(
    visit, sqlite_url
):
    async with LocalClub(sqlite_url) as club:
        host, entrant = await club.player(name="Ada"), await club.player(name="Bo")
        race = await start_without_the_host(club, host, entrant)
        await club.set_time(club.clock.now + 10_000)
        bo = await visit(f"/race/{race}", entrant, base_url=club.url)
        await bo.reads("Away", within=".rivals li:not(.mine)")
        cy = await visit(f"/race/{race}", base_url=club.url, phone=True)
        await cy.reads("You can watch it, and then join its rematch")
        await cy.reads("Away", within=".standings")
        await expect(cy.button("End race")).to_have_count(0)

        await bo.play(WIN["moves"][0])
        await bo.settled()
        await bo.confirm("Resign", "Resign")
        await bo.reads("so you can end the race", within=".notice")
        tab = await bo.another_tab(f"/race/{race}")
        await expect(tab.button("End race")).to_be_visible()
        await bo.confirm("End race", "End it")
        await cy.reads("An entrant ended the race")
        await cy.reads("If a player asks for a rematch, you can join it here")

        await club.stock(count=3)
        await bo.button("Rematch").click()
        await cy.button("Join the rematch").click()
        await cy.page.get_by_role("dialog").get_by_label("Your name").fill("Cy")
        await cy.button("Join race").click()
        await expect(bo.page.get_by_label("Entrants").locator(".name")).to_have_text(["Bo", "Cy"])
        for visitor in (bo, tab, cy):
            await visitor.leave()


async def test_a_host_who_comes_back_is_told_who_started_the_race(visit, sqlite_url):
    async with LocalClub(sqlite_url) as club:
        host, bo = await club.player(name="Ada"), await club.player(name="Bo")
        race = await start_without_the_host(club, host, bo)
        ada = await visit(f"/race/{race}", host, base_url=club.url)
        await ada.reads("Bo started the race while you were away")
        await expect(ada.page.get_by_text("The host has gone")).to_have_count(0)
        await club.set_time(club.clock.now + 10_000)
        await ada.reads("Bo started the race while you were away", within=".prompt")
        await ada.play(WIN["moves"][0])
        await expect(ada.page.locator(".prompt")).to_be_empty()
        await ada.leave()


async def test_an_old_link_leads_to_the_latest_rematch_and_its_results_stay_reachable(visit, peer):
    ada = await peer("Ada")

    async def play(race):
        await ada.ok("race.join", race=race)
        await ada.ok("race.start", race=race)
        game = (await ada.push("event", lambda event: event.get("race") == race))["game"]
        await ada.ok("race.end", race=race)
        await ada.push("race", lambda push: push["race"]["id"] == race and push["may_rematch"])
        return game, (await ada.ok("race.rematch", race=race))["race"]["id"]

    first = await create(ada)
    game, second = await play(first)
    _, third = await play(second)

    bo = await visit(f"/race/{first}")
    await expect(bo.page).to_have_url(re.compile(third))
    await bo.link("See the earlier results").click()
    await bo.reads("Ada wants a rematch")
    await bo.open(f"/player/{ada.player['id']}")
    await bo.page.locator(f"a[href^='/race/{first}']").click()
    await bo.reads("Ada wants a rematch")
    await bo.page.reload()
    await bo.reads("Ada wants a rematch")
    assert first in bo.page.url

    replay = await visit(f"/game/{game}", ada, phone=True)
    await replay.button("Join the rematch").click()
    await replay.reads("1 player")
    assert replay.page.url.endswith(third)

    await ada.ok("race.cancel", race=third)
    await bo.open(f"/race/{first}")
    await expect(bo.link("See the latest rematch")).to_have_attribute("href", f"/race/{third}")
