"""A race among friends, from the invitation to the rematch."""

import re

import pytest
from playwright.async_api import expect

from kibitz_server.players import accounts
from tests.browser.visitor import Gate
from tests.support.cases import WIN
from tests.support.club import LocalClub

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def create(host, *entrants, **terms):
    usual = {"variant": "klondike", "deal": WIN["deal"], "countdown_ms": 1000}
    race = (await host.ok("race.create", **usual | terms))["race"]["id"]
    for entrant in entrants:
        await entrant.ok("race.join", race=race)
    return race


async def test_a_race_with_a_troll_a_no_show_a_latecomer_and_a_rematch(visit, peer):
    ada = await visit("/")
    await ada.button("New race").click()
    await ada.page.get_by_label("Title").fill("<b>Friday</b>")
    await ada.page.get_by_label("3 s").check()
    await ada.page.get_by_label("Late entry").check()
    await ada.join("Ada", "Create race")
    await ada.reads("1 player")
    link = ada.page.url
    race = link.rpartition("/")[2]
    absent = await peer("Dee")
    await absent.ok("race.join", race=race)
    await absent.ok("race.unwatch", race=race)
    await ada.reads("Dee", within=".chips .away")

    troll = await visit(link)
    await troll.join("ADA")
    await ada.reads("Ada #1", within=".chips .mine")
    await ada.button("Lock").dblclick()
    cy = await visit(link, phone=True)
    await cy.reads("A host has locked this race")
    await expect(cy.button("Join race")).to_have_count(0)
    await ada.button("Start race").click()
    await troll.seated()
    await ada.reads("ADA #2", within=".rivals")
    await troll.reads("ADA #2", within=".title")
    await troll.reads("<b>Friday</b>", within="h1")
    await expect(troll.button("Hint")).to_have_count(0)
    await expect(troll.button("Host")).to_have_count(0)

    await ada.button("Host").click()
    await ada.confirm("Remove ADA #2", "Remove")
    await troll.reads("A host has removed you", within=".notice")
    await ada.button("Unlock").click()
    await ada.button("Close").click()
    await cy.reads("the clock is already running")
    await cy.join("Cy")
    await cy.seated()
    await cy.play(WIN["moves"][0])
    await cy.button("New").click()
    await cy.reads("its clock runs on", within="dialog")
    await cy.button("Close").click()
    await cy.link("Standings").click()
    await cy.reads("Dee", within=".standings")
    await cy.link("Back to your game").click()
    await cy.seated()

    await ada.button("Host").click()
    await ada.confirm("End race", "End it")
    await cy.reads("The host ended the race.1st of 3", within=".notice")
    await cy.button("Rematch").click()
    await ada.reads("Cy wants a rematch", within=".notice")
    await expect(cy.page.locator(".missing li")).to_have_count(2)
    await ada.button("Join the rematch").click()
    await expect(cy.page.locator(".missing li")).to_have_text(["Dee"])
    await expect(troll.page.get_by_text("rematch")).to_have_count(0)
    await troll.page.reload()
    await troll.reads("A host has removed you")
    await ada.button("Start race").click()
    for racer in (ada, cy):
        await racer.seated()


async def test_a_cancelled_rematch_is_asked_for_again_from_either_page(visit, peer):
    host, bo = await peer("Ada"), await peer("Bo")
    race = await create(host, bo)
    await host.ok("race.cancel", race=race)
    first, second = await visit(f"/race/{race}", host), await visit(f"/race/{race}", bo)
    await second.button("Rematch").click()
    await first.reads("Bo wants a rematch")
    await second.confirm("Cancel race", "Call it off")
    await first.reads("The rematch was cancelled. Its host called it off.")
    await second.button("Rematch").click()
    await first.reads("Bo wants a rematch")
    await second.confirm("Cancel race", "Call it off")
    await first.button("Rematch").click()
    await first.reads("Nobody has joined yet")
    await second.button("Join the rematch").click()
    await expect(first.page.get_by_label("Entrants").locator(".name")).to_have_text(["Bo"])


async def test_an_entrant_is_called_from_any_page_and_any_tab(visit, sqlite_url):
    async with LocalClub(sqlite_url) as club:
        host, bo = await club.player(), await club.player(name="Bo")
        race = await create(host, title="Friday", countdown_ms=60_000)
        tab = await visit(None, bo, base_url=club.url)
        gate = Gate()
        await gate.install(tab.page)
        await tab.open("/me")
        other = await tab.another_tab(f"/race/{race}")
        await other.button("Join race").dblclick()
        await other.link("TV").click()
        await host.ok("race.start", race=race)
        for page in (tab, other):
            await page.reads("Friday", within="#race-alert")
            await expect(page.page).to_have_title(re.compile(r"Starts in \d+ · "))
        await other.page.reload()
        await other.reads("Starts in", within="#race-alert")
        assert (await host.ok("race.watch", race=race))["gathering"]["away"] == []

        late = await visit(f"/race/{race}", base_url=club.url)
        await late.reads("The race is counting down, so you can't join")
        await expect(late.page.get_by_role("timer")).to_have_count(0)
        once = [re.compile(r"^Friday starts in \d+ seconds\.$")]
        await expect(late.page.locator("#announcer p")).to_have_text(once)

        await other.page.locator("#race-alert a").click()
        await expect(other.page.get_by_role("timer")).to_be_visible()
        gate.hold()
        await club.set_time(club.clock.now + 60_000)
        await other.seated()
        await gate.cut()
        await expect(tab.page).to_have_title(re.compile("Your clock is running"))
        await tab.page.locator("#race-alert a").click()
        await tab.seated()
        await expect(tab.page.locator("#race-alert")).to_be_hidden()
        await late.reads("Under way")
        await expect(late.page.locator("#announcer p")).to_have_text(once)
        for page in (tab, other, late):
            await page.leave()


async def test_a_name_that_was_never_chosen_is_asked_for_once(visit, peer):
    host, unnamed = await peer("Ada"), await peer()
    first, second = await create(host), await create(host)
    bo = await visit(f"/race/{first}", unnamed)
    field = bo.page.get_by_label("Your name")
    await expect(field).to_have_value(unnamed.player["name"])
    await bo.join("x" * 33)
    await bo.reads("A name has 1 to 32 characters", within=".naming")
    await expect(field).to_have_value("x" * 33)
    await field.fill(unnamed.player["name"])
    await field.press("Enter")
    await bo.reads("You're in")
    await bo.open(f"/race/{second}")
    await expect(bo.button("Join race")).to_be_visible()
    await expect(field).to_be_hidden()
    words = await bo.page.evaluate(
        "async () => (await import('/static/contest/name-field.js')).WORDS"
    )
    assert words == [accounts._MOODS.split(), accounts._BIRDS.split()]

    await host.ok("race.remove", race=first, player=unnamed.player["id"])
    await bo.reads("A host has removed you", within="#toast")


async def test_your_own_races_are_listed_and_link_only_ones_for_you_alone(visit, peer):
    ada, bo = await peer("Ada"), await peer("Bo")
    await ada.ok("race.cancel", race=await create(ada, title="Oldest"))
    for number in range(3):
        await create(ada, title=f"Secret {number}", audience="link")
    entered = await create(bo, ada, title="Bo's", audience="link")
    visitor = await visit("/", ada)
    own = visitor.page.locator("section", has_text="Your races")
    await expect(own.locator(".row")).to_have_count(4)
    await bo.ok("race.cancel", race=entered)
    await expect(own.locator(".row").last).to_contain_text("Cancelled")
    await visitor.button("Older").click()
    await expect(own.locator(".row")).to_contain_text(["Oldest"])
    for viewer, rows in ((visitor, 5), (await visit(), 1)):
        await viewer.open(f"/player/{ada.player['id']}")
        await expect(viewer.page.locator("a.row[href^='/race/']")).to_have_count(rows)


async def test_long_names_that_begin_alike_differ_on_a_phone(visit, peer):
    host, start = await peer("Ada"), "Alexandra Montgomery-Smith the "
    rivals = [await peer(start + end) for end in "AB"]
    race = await create(host, *rivals, await peer(start + "A"), boards="open")
    await host.ok("race.start", race=race)
    phone = await visit(f"/race/{race}", rivals[1], phone=True)
    await phone.reads("#2", within=".rivals")
    in_view = """(names) => names.map((name) => {
      const edge = name.getBoundingClientRect().right + 1;
      const whole = (part) => part.scrollWidth <= part.clientWidth + 1
        && part.getBoundingClientRect().right <= edge;
      return [...name.querySelectorAll("span")].filter(whole).map((part) => part.textContent);
    })"""
    seen = await phone.page.locator(".rivals .name").evaluate_all(in_view)
    assert seen == [["A", " #1"], ["B"], ["A", " #2"]]

    wall = await visit(f"/race/{race}", phone=True)
    await wall.reads("#2", within=".wall")
    tops = [(await wall.page.locator(one).bounding_box())["y"] for one in (".results", ".wall")]
    assert tops == sorted(tops)
