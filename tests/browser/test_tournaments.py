"""A club's evening and a league, from the first form to the podium."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.visitor import Gate
from tests.support.cases import WIN, WINS
from tests.support.club import FakeClock, LocalClub, instant

pytestmark = pytest.mark.asyncio(loop_scope="module")
DAY_MS = 86_400_000


async def create(host, *members, title="Friday"):
    tournament = (await host.ok("tournament.create", title=title))["tournament"]["id"]
    for member in members:
        await member.ok("tournament.join", tournament=tournament)
    return tournament


async def add_round(host, tournament, **terms):
    usual = {"tournament": tournament, "variant": "klondike", "deal": WIN["deal"]}
    return (await host.ok("tournament.round", **usual | terms))["race"]["id"]


async def rounds_of(club, tournament):
    return (await club.json(f"/api/tournaments/{tournament}"))["tournament"]["rounds"]


async def move_and_resign(visitor, moves):
    await visitor.seated()
    for move in moves:
        await visitor.play(move)
        await visitor.settled()
    await visitor.confirm("Resign", "Resign")
    await visitor.reads("Resigned", within=".notice")


async def test_an_evening_of_three_rounds_with_a_stranger_a_no_show_and_a_restart(
    visit, sqlite_url
):
    async with LocalClub(sqlite_url) as club:
        await club.stock(count=8)
        await club.stock(WINS["freecell"], count=8)
        ada = await visit("/", base_url=club.url)
        await ada.button("New tournament").click()
        await ada.page.get_by_label("Title").fill("<b>Friday</b>")
        await ada.page.get_by_label("Your name").fill("Ada")
        await ada.button("Create tournament").dblclick()
        await ada.reads("only on this computer")
        link = ada.page.url
        tournament = link.rpartition("/")[2]
        await expect(ada.page.get_by_alt_text(f"QR code of {link}")).to_be_visible()

        bo = await visit(link, base_url=club.url, phone=True)
        await bo.join("Bo", "Join tournament")
        dee, stranger = await club.player(name="Dee"), await club.player(name="<i>Eve</i>")
        for member in (dee, stranger):
            await member.ok("tournament.join", tournament=tournament)
        await dee.ok("tournament.unwatch", tournament=tournament)
        await ada.reads("Dee", within=".chips .away")
        await ada.confirm("Remove <i>Eve</i>", "Remove")
        await ada.button("Lock").click()
        await bo.reads("3 members · 0 rounds · locked")

        async def start(number, game):
            await ada.button("Add a round").click()
            await ada.page.get_by_label(game, exact=True).check()
            await ada.page.get_by_label("60 s").check()
            await ada.button("Add round").dblclick()
            await ada.button(f"Start round {number}").click()
            for member in (ada, bo):
                await expect(member.page.get_by_role("timer")).to_be_visible()
                await member.reads("<b>Friday</b>", within=".eyebrow")

        async def deal():
            await club.set_time(club.clock.now + 60_000)

        await bo.link("TV").click()
        await start(1, "Klondike")
        await deal()
        await bo.reads("Round 1 · <b>Friday</b>", within="h1")
        await move_and_resign(bo, WIN["moves"][:1])
        await move_and_resign(ada, [])
        await ada.link("Back to the tournament").click()
        await ada.reads("1 yet to move", within=".rounds")
        await ada.confirm("End round 1", "End it")
        await bo.reads("1st of 3", within=".notice")
        await expect(bo.page.get_by_text("Rematch")).to_have_count(0)
        await bo.link("Back to the tournament").click()
        await bo.reads("You are 1st of 3, with 3 points.")

        await start(2, "FreeCell")
        await bo.link("TV").click()
        await club.stop()
        club.clock.now += 60_000
        await club.start()
        await club.stock(count=8)
        await move_and_resign(ada, WINS["freecell"]["moves"][:1])
        await bo.seated()
        await bo.page.goto("/me")
        await move_and_resign(bo, [])
        await ada.confirm("End round 2", "End it")
        for member in (ada, bo):
            await member.link("Back to the tournament").click()

        await start(3, "Klondike")
        await deal()
        await move_and_resign(bo, [])
        await bo.link("Back to the tournament").click()
        await ada.link("Round 3 · <b>Friday</b> · 3 players").click()
        await ada.link("Back to the tournament").click()
        await ada.confirm("End tournament", "End it")
        await expect(bo.page.get_by_label("Podium").get_by_role("listitem")).to_have_text(
            [re.compile("(AdaBo|BoAda)1st 3 points")]
        )
        await expect(bo.page.locator(".points .mine td")).to_have_text(["1", "3", "0", "0", "3"])
        async with bo.page.expect_download() as download:
            await bo.link("CSV").click()
        assert len((await (await download.value).path()).read_text().splitlines()) == 4
        assert len(await rounds_of(club, tournament)) == 3
        await bo.link("Kibitz home").click()
        await bo.reads("1st 3 points", within="a.row[href^='/tournament/']")
        for member in (ada, bo):
            assert all("WebSocket" in error or "ERR_CONN" in error for error in member.errors)
            await member.leave()


async def test_every_tab_is_called_but_the_rooms_screen_and_who_walks_off_is_left_alone(
    visit, sqlite_url
):
    async with LocalClub(sqlite_url) as club:
        host, bo = await club.player(), await club.player(name="Bo")
        tournament = await create(host, host)
        race = await add_round(host, tournament, countdown_ms=60_000)
        tab = await visit("/me", bo, base_url=club.url)
        screen = await tab.another_tab(f"/tournament/{tournament}/screen")
        other = await tab.another_tab(f"/race/{race}")
        await other.reads("members only")
        await expect(other.button("Join round")).to_have_count(0)
        await other.link("Go to the tournament").click()
        await other.button("Join tournament").click()
        await other.reads("You're in", within=".rounds")
        await host.ok("race.start", race=race)
        await expect(tab.page.get_by_role("timer")).to_be_visible()
        await club.set_time(club.clock.now + 60_000)
        await other.seated()
        await move_and_resign(tab, [])
        await tab.link("TV").click()
        await host.ok("race.end", race=race)
        await other.reads("You are 1st of 2")
        assert (tab.page.url, screen.page.url) == (
            f"{club.url}/tv",
            f"{club.url}/tournament/{tournament}/screen",
        )
        for page in (tab, other, screen):
            await page.leave()


async def test_a_league_keeps_its_hour_across_a_clock_change_and_a_retry(visit, sqlite_url):
    async with LocalClub(sqlite_url, FakeClock("2030-10-14T12:00Z")) as club:
        await club.stock(count=8)
        host = await club.player()
        tournament = await create(host)
        ada = await visit(None, host, base_url=club.url, timezone_id="Europe/London")
        gate = Gate()
        await gate.install(ada.page)
        await ada.open(f"/tournament/{tournament}")

        async def plan(rounds):
            await ada.button("Set up a league").click()
            await expect(ada.button("Add 8 rounds")).to_be_enabled()
            await ada.page.get_by_label("First round").fill("2030-10-18")
            await ada.page.get_by_label("At", exact=True).fill("19:00")
            await ada.page.get_by_role("spinbutton", name="Rounds").fill(str(rounds))

        await plan(13)
        await ada.reads("That leaves time for 12 rounds", within="dialog")
        await expect(ada.button("Add 13 rounds")).to_be_disabled()
        await ada.page.get_by_role("spinbutton", name="Rounds").fill("2")
        await expect(ada.page.get_by_label("Dates").get_by_role("listitem")).to_have_text(
            ["Fri 18 Oct, 19:00 to Fri 25 Oct, 19:00", "Fri 25 Oct, 19:00 to Fri 1 Nov, 19:00"]
        )
        gate.hold()
        await ada.button("Add 2 rounds").dblclick()
        await ada.reads("Proving deal 1 of 2")
        await host.push("tournament", lambda push: push["tournament"]["rounds"])
        await gate.cut()
        await ada.reads("Added 2 rounds")

        await plan(3)
        await ada.button("Add 1 round").click()
        await ada.reads("Round 3", within=".rounds")
        fridays = ["10-18T18", "10-25T18", "11-01T19", "11-08T19"]
        times = [instant(f"2030-{friday}:00Z") for friday in fridays]
        rounds = await rounds_of(club, tournament)
        assert [race["starts_at"] for race in rounds] == times[:-1]
        assert [race["closes_at"] for race in rounds] == times[1:]
        await ada.leave()


async def test_the_home_page_says_which_round_is_waiting_and_until_when(visit, sqlite_url):
    async with LocalClub(sqlite_url) as club:
        host, bo = await club.player(), await club.player(name="Bo")
        tournament = await create(host, bo, title="<b>League</b>")
        first, second = (club.clock.now + days * DAY_MS for days in (7, 14))
        await add_round(host, tournament, closes_at=first)
        await add_round(host, tournament, starts_at=first, closes_at=second)
        phone = await visit("/", bo, phone=True, base_url=club.url, timezone_id="Asia/Tokyo")
        waiting = phone.page.locator(".waiting a")
        await expect(waiting).to_contain_text("<b>League</b>Round 1 is waiting")
        await expect(waiting).to_contain_text("Open until Sat 8 Jun, 21:00")
        await waiting.click()
        await phone.reads("starts your own clock")
        await phone.button("Play: start the clock").click()
        await move_and_resign(phone, WIN["moves"][:1])
        await phone.link("Back to the tournament").click()
        await phone.reads("You: Resigned", within=".rounds")
        await phone.link("Kibitz home").click()
        await expect(waiting).to_contain_text("From Sat 8 Jun, 21:00 until Sat 15 Jun, 21:00")

        await club.set_time(first + 1)
        await phone.read_clock()
        await expect(waiting).to_contain_text("Open until Sat 15 Jun, 21:00")
        await phone.open(f"/player/{bo.player['id']}")
        await phone.reads("1st 1 point", within="a.row[href^='/tournament/']")
        await phone.leave()


async def test_a_round_stops_waiting_after_a_removal_a_cancellation_or_the_end(visit, sqlite_url):
    async with LocalClub(sqlite_url) as club:
        host, bo = await club.player(), await club.player(name="Bo")
        tournament = await create(host, bo)
        first = await add_round(host, tournament, closes_at=club.clock.now + DAY_MS)
        second, _ = [
            await add_round(host, tournament, starts_at=club.clock.now + days * DAY_MS)
            for days in (2, 3)
        ]
        home = await visit("/", bo, base_url=club.url)
        tab = await home.another_tab(f"/tournament/{tournament}")
        await home.reads("Round 1 is waiting", within=".waiting")
        await expect(tab.link("Play round 1")).to_be_visible()

        await host.ok("race.remove", race=first, player=bo.player["id"])
        await home.reads("Round 2 is waiting", within=".waiting")
        await tab.reads("You aren't in it", within=".rounds li:first-child")
        await expect(tab.link("Play round 1")).to_have_count(0)
        await host.ok("race.cancel", race=second)
        await home.reads("Round 3 is waiting", within=".waiting")
        await host.ok("tournament.end", tournament=tournament)
        await expect(home.page.locator(".waiting a")).to_have_count(0)

        # The tournament's page has shown all of that, apart from why Bo isn't in the first round.
        await tab.reads("It ended before anybody scored")
        await home.button("Notices, 1 unread").click()
        await home.reads("removed you from the round.Round 1 · Friday", within="dialog")
        for page in (home, tab):
            await page.leave()
