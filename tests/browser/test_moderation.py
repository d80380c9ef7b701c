"""Reporting, a moderator's page, and what the player who was moderated sees."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

from kibitz_server.web.limits import REPORTS_AN_HOUR
from tests.browser.test_pages import MARKUP
from tests.community.conftest import moderator_of
from tests.races.conftest import Races
from tests.support.cases import WIN
from tests.support.club import LocalClub

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(loop_scope="module")
async def club(ready_sqlite_url, request):
    async with LocalClub(ready_sqlite_url, **getattr(request, "param", {})) as running:
        yield running


def sheet(visitor):
    return visitor.page.get_by_role("dialog").last


async def press(within, name):
    await within.get_by_role("button", name=name, exact=True).click()


async def report(visitor, reason, offered):
    """Fill in and send the form, once it has opened."""
    form = visitor.page.get_by_role("dialog", name="Report", exact=True)
    await expect(form.get_by_role("radio")).to_have_count(offered)
    await form.get_by_label(reason).check()
    await press(form, "Send report")
    await expect(form).to_contain_text("Thank you.")
    await press(form, "Done")
    await expect(form).to_have_count(0)


async def act(visitor, within, verb, outcome):
    await press(within, verb)
    await press(sheet(visitor), verb)
    await visitor.reads(outcome, ".undo-bar")


async def test_a_visitor_reports_and_a_moderator_judges_on_a_phone(club, browse):
    troll, ada = await club.player(name=MARKUP), await club.player(name="Ada")
    mod, other, player = await moderator_of(club), await moderator_of(club), troll.player["id"]
    await troll.ok("resign", game=await troll.start(WIN, moves=WIN["moves"][0]))
    race, (game, _) = await Races(club).running(troll, ada, title="<b>Rude</b> race")
    club.clock.now += 20_000
    await troll.play(game, WIN["moves"])
    await ada.ok("report", player=player, reason="cheating", game=game)

    phone = await browse("/mod", phone=True)
    await phone.reads("For moderators only")
    await phone.open(f"/race/{race}")
    await phone.button("Report").click()
    await report(phone, "The title is offensive", 2)
    await phone.page.locator(f'.standings a[href="/player/{player}"]').click()
    await press(sheet(phone), "Report")
    await report(phone, "This result looks like cheating", 2)
    await sheet(phone).get_by_text("Profile").click()
    await phone.reads("Best streak")
    await phone.button("Report").click()
    await report(phone, "The name is offensive", 1)

    await phone.leave()
    await phone.page.evaluate("(key) => { localStorage['kibitz.token'] = key }", mod.token)
    await phone.open("/me")
    await phone.link("Reports and the log").click()
    cases = phone.page.locator(".case")
    await expect(cases).to_have_count(3)
    for words in ("Cheating · 2 reporters", "Under a second a move", "may be sealed"):
        await expect(cases.first).to_contain_text(words)
    await phone.button("Their other results").click()
    await expect(cases.first).to_contain_text("Resigned")

    await act(phone, cases.first, "Disqualify", "was disqualified.")
    await expect(cases).to_have_count(2)
    assert await Races(club).names(race) == ["Ada"]
    await press(phone.page.locator(".undo-bar"), "Undo")
    await phone.reads("was put back.", ".undo-bar")
    await expect(cases).to_have_count(3)

    # Another moderator gets there first, while each form is open.
    await phone.button("Rename").click()
    await expect(sheet(phone)).to_contain_text(MARKUP)
    await other.ok("mod.rename", player=player, name="Polite")
    await press(sheet(phone), "Rename")
    await expect(sheet(phone)).to_contain_text("These words have just changed")
    await expect(sheet(phone)).to_contain_text("Polite")
    await press(sheet(phone), "Not now")
    await expect(cases).to_have_count(2)
    await press(cases.last, "Dismiss")
    await expect(sheet(phone)).to_contain_text("Dismiss these reports?")
    await other.ok("mod.dismiss", player=player, reason="title")
    await press(sheet(phone), "Dismiss")
    await phone.reads("Nothing changed", ".undo-bar")
    await expect(cases).to_have_count(1)

    await phone.link("Player's file").click()
    await phone.reads("Latest actions")
    await phone.button("Ban").click()
    await sheet(phone).get_by_label("And disqualify all their results").check()
    await press(sheet(phone), "Ban")
    await phone.reads("Polite was banned.All results by Polite were disqualified.", ".undo-bar")
    await expect(phone.button("Lift the ban")).to_be_visible()

    for number in range(18):
        await other.ok("mod.rename", player=ada.player["id"], name=f"Ada {number}")
    await phone.link("Log").click()
    await phone.button("Older").click()
    await expect(phone.button("Newer")).to_be_visible()
    line = phone.page.get_by_role("listitem").filter(has_text="were dismissed")
    await expect(line).to_contain_text("Mod · ")
    await act(phone, line, "Undo", "were opened again.")
    await expect(line).to_contain_text("Undone")
    (case,) = (await club.json("/api/mod/reports", mod.token))["cases"]
    assert (case["reason"], case["banned"]) == ("title", True)

    # Nothing is offered that would be refused: about themselves, or about a deleted player.
    await other.ok("mod.dismiss", player=player, reason="title")
    await ada.ok("player.delete", name="Ada 17")
    await other.ok("report", player=mod.player["id"], reason="name")
    await other.ok("report", player=ada.player["id"], reason="cheating")
    await phone.link("Reports").click()
    own, gone = (cases.filter(has_text=words) for words in ("about you", "Deleted player"))
    await expect(own.get_by_role("button")).to_have_text(["Rename"])
    await expect(gone.get_by_role("button")).to_have_text(["Their other results", "Dismiss"])
    await gone.get_by_role("link", name="Player's file").click()
    await phone.reads("Deleted player was renamed.")
    await expect(phone.button("Rename").or_(phone.button("Undo"))).to_have_count(0)

    await club.inside.moderation.appoint(mod.player["id"], undo=True)
    await phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await phone.reads("For moderators only")
    phone.errors[:] = [error for error in phone.errors if "status of 403" not in error]


@pytest.mark.parametrize("club", [{"rate_limits": True}], indirect=True)
async def test_a_player_is_told_and_can_neither_put_their_words_back_nor_report_without_end(
    club, browse
):
    troll, mod = await club.player(name="Rude"), await moderator_of(club)
    race = await Races(club).open(troll, title="Nasty race")
    theirs = await browse(f"/race/{race}", troll)
    await expect(theirs.button("Report")).to_have_count(0)
    desk = await browse(f"/race/{race}", mod)
    await desk.button("Retitle").click()
    await sheet(desk).get_by_label("New title").fill("Friday")
    await press(sheet(desk), "Retitle")
    await desk.reads("was changed to “Friday”.", ".undo-bar")
    await desk.reads("Friday", "h1")
    await expect(theirs.button("Notices, 1 unread")).to_be_visible()

    await mod.ok("mod.rename", player=troll.player["id"], name="Polite")
    await theirs.reads("Polite", "#me")
    await theirs.button("Notices, 2 unread").click()
    await expect(sheet(theirs)).to_contain_text("changed the title of your race.")
    await sheet(theirs).get_by_text("changed your name to Polite.").click()
    await theirs.reads("Appearance")
    await theirs.page.get_by_role("link", name="home").click()
    await theirs.button("New race").click()
    title = sheet(theirs).get_by_label("Title")
    await title.fill("Nasty race")
    await press(sheet(theirs), "Create race")
    await expect(sheet(theirs).locator(".problem:not(:empty)")).to_contain_text("replaced those")
    await expect(title).to_have_value("Nasty race")
    await expect(title).to_be_focused()

    for _ in range(REPORTS_AN_HOUR["own_reports"]):
        await mod.ok("report", player=troll.player["id"], reason="name")
    await desk.button("Report").click()
    await sheet(desk).get_by_label("The host's name is offensive").check()
    await press(sheet(desk), "Send report")
    await expect(sheet(desk)).to_contain_text("This report wasn't sent")

    watching = await desk.another_tab(f"/game/{await troll.start(WIN)}")
    await watching.reads("Polite", ".title")
    await mod.ok("mod.ban", player=troll.player["id"])
    await watching.reads("Banned player", ".title")
    await desk.reads("hosted by Banned player")
    await expect(desk.page.locator("main")).not_to_contain_text("Friday")
