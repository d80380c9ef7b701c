"""Finding a public tournament, co-hosts, and a round in a calendar."""

import pytest
import pytest_asyncio
from icalendar import Calendar
from playwright.async_api import expect

from tests.support.cases import WIN
from tests.support.club import LocalClub
from tests.support.process import until

pytestmark = pytest.mark.asyncio(loop_scope="module")
TERMS = {"variant": "klondike", "deal": WIN["deal"]}
HOUR_MS = 3_600_000


@pytest_asyncio.fixture(loop_scope="module")
async def club(ready_sqlite_url):
    async with LocalClub(ready_sqlite_url) as running:
        await running.stock(count=4)
        yield running


async def test_a_stranger_joins_a_public_tournament_and_ends_up_its_host(club, browse):
    ada, cy = await club.player(name="Ada"), await club.player(name="<b>Cy</b>")
    created = await ada.ok("tournament.create", title="<b>Cup</b>", audience="public")
    cup = {"tournament": created["tournament"]["id"]}
    await ada.ok("tournament.round", **cup, **TERMS, starts_at=club.clock.now + HOUR_MS)
    for member in (ada, cy):
        await member.ok("tournament.join", **cup)
    await ada.ok("tournament.cohost", **cup, player=cy.player["id"])
    await cy.ok("tournament.leave", **cup)

    bo = await browse("/", phone=True)
    await bo.reads("Round 1 · Klondike · Starts", within=".open-tournaments")
    await bo.button("Join <b>Cup</b>").click()
    await bo.join("Bo", "Join tournament")
    await bo.reads("Co-host: <b>Cy</b>")
    await bo.reads("2 members · 1 round · public")
    async with bo.page.expect_download() as download:
        await bo.link("Add to calendar: round 1").click()
    file = await (await download.value).path()
    assert Calendar.from_ical(file.read_bytes()).events[0]["summary"] == "<b>Cup</b>: Round 1"
    await expect(bo.button("Co-hosts")).to_have_count(0)

    rows = (await ada.ok("tournament.watch", **cup))["tournament"]["standings"]
    (newcomer,) = [row["player"]["id"] for row in rows if row["player"]["name"] == "Bo"]
    await ada.ok("tournament.cohost", **cup, player=newcomer)
    await expect(bo.button("Start round 1")).to_be_visible()
    await expect(bo.button("Remove Ada")).to_have_count(0)
    await bo.button("Co-hosts").click()
    await bo.button("Take back: <b>Cy</b>").click()
    await expect(bo.button("Take back: <b>Cy</b>")).to_have_count(0)
    await expect(bo.page.locator("b")).to_have_count(0)
    await bo.button("Close").click()
    await bo.reads("Co-host: Bo")

    await ada.ok("player.delete", name="Ada")
    await bo.reads("Tournament hosted by Bo")
    await expect(bo.page.locator(".cohosts")).to_be_hidden()


async def test_a_cohost_runs_a_race_from_the_table_until_that_is_taken_back(club, browse):
    ada, bo, cy = [await club.player(name=name) for name in ("Ada", "Bo", "Cy")]
    race = {"race": (await ada.ok("race.create", **TERMS))["race"]["id"]}
    for entrant in (bo, cy):
        await entrant.ok("race.join", **race)
        await ada.ok("race.cohost", **race, player=entrant.player["id"])
    await cy.ok("race.leave", **race)
    (hosted,) = (await club.json(f"/api/players/{cy.player['id']}/races"))["races"]
    assert (hosted["race"]["id"], hosted["entered"]) == (race["race"], False)
    await ada.ok("race.cohost", **race, player=cy.player["id"], cohost=False)
    await cy.ok("race.join", **race)

    async def is_counting_down():
        return (await club.json(f"/api/races/{race['race']}"))["race"]["state"] == "countdown"

    cohost = await browse(f"/race/{race['race']}", bo)
    await cohost.button("Start race").click()
    await until(is_counting_down)
    await club.set_time(club.clock.now + 10_000)
    await cohost.button("Host").click()
    await cohost.button("Co-hosts").click()
    await cohost.button("Make co-host: Cy").click()
    await expect(cohost.button("Take back: Cy")).to_be_visible()
    await cy.ok("race.cohost", **race, player=bo.player["id"], cohost=False)
    await expect(cohost.page.get_by_role("dialog")).to_have_count(0)
    await expect(cohost.button("Host")).to_have_count(0)
