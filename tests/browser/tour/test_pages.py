"""The tour of the home page, the dailies, players, your own page and moderation."""

import json

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.browser.test_ratings import settle
from tests.community.conftest import moderator_of
from tests.languages import pseudo
from tests.races.conftest import Races
from tests.support.cases import WIN, WINS
from tests.support.club import LocalClub
from tests.support.days import Days
from tests.support.duels import Duels

pytestmark = pytest.mark.asyncio(loop_scope="module")
LONG, MARKUP, ARABIC = "Maximiliane Featherstonehaughsen", "<b>Bo</b>", "عبد الرحمن بن خلدون"
TITLE, SITE = "The Wednesday Evening Patience Championship", "Elm Street Card Circle"
WORDS = (LONG, MARKUP, ARABIC, TITLE, SITE, "Ada", "Robo", "Mod")
GO = "async (path) => (await import(new URL('ui/router.js', document.scripts[0].src))).go(path)"


@pytest_asyncio.fixture(loop_scope="module")
async def club(ready_sqlite_url):
    async with LocalClub(ready_sqlite_url, site_name=SITE, contact="ada@example.org") as running:
        yield running


async def shows(tourist, *selectors):
    for selector in selectors:
        await tourist.page.locator(selector).first.wait_for()


async def stop_at(tourist, place, path, *selectors):
    """Go there without loading the client again, and wait for each of the selectors."""
    await tourist.page.evaluate(GO, path)
    await shows(tourist, *selectors)
    await tourist.inspect(place)


async def look_into(tourist, place, opener, *selectors):
    """Inspect the dialog that a control opens, and close it."""
    await opener.first.click()
    await shows(tourist, "dialog[open]", *(f"dialog {selector}" for selector in selectors))
    await tourist.inspect(place)
    await close(tourist)


async def close(tourist):
    await tourist.page.keyboard.press("Escape")
    await expect(tourist.page.locator("dialog")).to_have_count(0)


def saying(english):
    return f':text("{pseudo.stretched(english)}")'


async def play_dailies(club, players, days):
    """The last of the players resigns each day, and the others win."""
    for day in days:
        await club.stock(count=3)
        await club.set_time(f"{day}T12:00Z")
        games = [(await Races(club).enter_daily(one))[1] for one in players]
        for one, game in zip(players[:-1], games, strict=False):
            club.clock.now += 200_000
            await one.play(game, WIN["moves"])
        await players[-1].play(games[-1], WIN["moves"][:1])
        await players[-1].ok("resign", game=games[-1])
    await Days(club).score()


async def test_a_newcomer_on_a_quiet_site(club, tour):
    you = await tour("/", words=WORDS)
    await you.page.locator(".site-foot").scroll_into_view_if_needed()
    await shows(you, saying("Nobody is playing just now."), saying("No race is open."))
    await you.inspect("home-quiet")
    await look_into(you, "levels", you.page.get_by_role("button", name="Sp"), ".large")
    await look_into(you, "finding-a-deal", you.page.locator(".starts .primary"), ".primary")

    await you.button("Options").click()
    await you.page.locator("dialog summary").click()
    await you.inspect("options")
    await close(you)
    await you.button("Race").click()
    await shows(you, ".house-offer")
    await you.inspect("seeking")
    await you.button("Change game").click()
    await shows(you, "dialog .foot")
    await you.inspect("choose-a-game")
    await close(you)

    await stop_at(you, "about", "/about", ".facts")
    await stop_at(you, "not-found", "/nowhere", saying("There is no page at this address."))
    assert tour.faults == []


async def test_a_regular_on_a_busy_site(club, tour):
    ada, bo, cy = [await club.player(name=name) for name in (LONG, MARKUP, ARABIC)]
    namesake, races, duels = await club.player(name=LONG), Races(club), Duels(club)
    await play_dailies(club, [bo, ada, cy], ["2030-06-03", "2030-06-04"])
    for case in WINS.values():
        await club.stock(case, count=3)
    await duels.beat(ada, bo)
    await duels.win(await duels.alone(ada))
    await settle(club, [namesake, cy], 1800)
    await ada.start(WIN)
    await bo.start(WIN)
    await namesake.start(WIN)
    for one in (bo, cy, namesake):
        await ada.ok("follow", player=one.player["id"])
    await races.open(cy, title=TITLE, audience="public")
    await bo.ok("race.cancel", race=await races.open(bo, ada, title=TITLE))
    for host in (ada, bo):
        made = (await host.ok("tournament.create", title=TITLE, audience="public"))["tournament"]
        await host.ok("tournament.join", tournament=made["id"])
        await host.ok("tournament.round", tournament=made["id"], variant="klondike")

    you = await tour("/", ada, words=WORDS)
    lists = (".following .row", ".open-tournaments .row", ".columns .row", ".continuing a")
    await shows(you, *lists, ".preview .board", ".glance .call", ".verdict")
    await you.inspect("home")
    await look_into(you, "notices", you.page.locator(".bell"), ".row")
    await look_into(you, "dailies", you.button("All dailies"), ".tile + .tile .call")

    await stop_at(you, "daily-played", "/daily/klondike", ".standings", ".month .won")
    await look_into(you, "daily-share", you.button("Share result"), ".share-line")
    name = you.page.locator(f'.standings a[href="/player/{bo.player["id"]}"]')
    await look_into(you, "name", name, saying("Playing now"))
    await you.page.locator("[value=following]").check()
    shared = f"/daily/klondike?date=2030-06-03&by={bo.player['id']}"
    await stop_at(you, "daily-over", shared, ".sender", ".narrowed .standings", ".month")
    await stop_at(you, "daily-to-play", "/daily/spider-1suit", ".banner .large", ".month")
    await stop_at(you, "week", "/daily/klondike/week", ".day-points")
    await stop_at(you, "month", "/daily/klondike/month", ".by-day details")

    await stop_at(you, "ratings", "/ratings/klondike", ".standings")
    await stop_at(you, "players", "/players?name=max", ".following li", ".panel:first-child li")
    profile = f"/player/{ada.player['id']}"
    await stop_at(you, "own-profile", profile, ".rated .row", ".games .row", ".form")
    await stop_at(you, "profile", f"/player/{bo.player['id']}", ".games .row", ".banner p.strong")
    assert tour.faults == []


async def test_your_own_page_and_losing_your_way_in(club, tour):
    ada, bo, cy = [await club.player(name=name) for name in (LONG, MARKUP, ARABIC)]
    await ada.start(WIN)
    laptop = await club.player(code=(await ada.ok("pair"))["code"])
    you = await tour(None, ada, words=WORDS)
    page = you.page
    earlier = json.dumps([{"token": cy.token, "player": cy.player, "refused": False}])
    await page.evaluate("(list) => { localStorage['kibitz.earlier'] = list }", earlier)
    await you.visitor.open("/me")
    await shows(you, "#devices li + li", saying("You have no recovery key yet."))
    await you.inspect("me")

    await you.button("Add a device").click()
    await page.locator("dialog summary").click()
    await you.inspect("add-a-device")
    await close(you)
    other = page.locator("#devices li:not(:has(.tag)) button")
    await look_into(you, "name-a-device", other)
    await look_into(you, "sign-out-a-device", other.last)
    await look_into(you, "sign-out-others", you.button("Sign out all others"))
    await look_into(you, "key", you.button("Make a recovery key"), ".recovery")
    await look_into(you, "new-key", you.button("Make a new recovery key"))
    await look_into(you, "forget", page.get_by_role("button", name=pseudo.stretched("Forget")))
    await page.locator("#devices input").fill((await bo.ok("pair"))["code"])
    await look_into(you, "switch-player", you.button("Sign in"), ".danger")
    await look_into(you, "delete", you.button("Delete my player"), ".consequences")

    devices = (await laptop.ok("devices"))["devices"]
    await laptop.ok("device.remove", device=next(d["id"] for d in devices if not d["current"]))
    await shows(you, "#notice .primary")
    await you.inspect("signed-out")

    # The page comes out of the worker's script. test_offline.py has the worker show it.
    script = (await club.get(f"/worker.js?lang={pseudo.TAG}")).body.decode()
    offline, _ = json.JSONDecoder().raw_decode(script, script.index("{"))
    await page.route("**/healthz", lambda route: route.abort())
    await page.route(
        "**/tv", lambda route: route.fulfill(body=offline["page"], content_type="text/html")
    )
    await page.evaluate(
        """(words) => {
          for (let seq = 1; seq <= 12; seq++) localStorage[`kibitz.unsent.${seq}`] =
            JSON.stringify({ id: `${seq}`, game: "one", at: 1.9e12, seq, words });
        }""",
        pseudo.stretched("Seven of diamonds to the eight of spades"),
    )
    await you.visitor.open("/tv")
    await shows(you, ".waiting-game summary")
    await you.inspect("offline")
    assert tour.faults == []


async def test_a_moderator_at_work(club, tour):
    troll, ada = await club.player(name=LONG), await club.player(name="Ada")
    mod, player = await moderator_of(club), troll.player["id"]
    await troll.ok("resign", game=await troll.start(WIN, moves=WIN["moves"][0]))
    race, (game, _) = await Races(club).running(troll, ada, title=TITLE)
    club.clock.now += 20_000
    await troll.play(game, WIN["moves"])
    await ada.ok("report", player=player, reason="cheating", game=game)
    await ada.ok("report", player=player, reason="title", race=race)
    await ada.ok("report", player=player, reason="name")

    you = await tour(f"/player/{player}", mod, words=WORDS)
    await you.button("Report").click()
    await shows(you, ".reasons")
    await you.inspect("report")
    await you.button("Send report").click()
    await shows(you, ".thanks")
    await you.inspect("reported")

    await you.page.evaluate(GO, "/mod")
    await you.button("Their other results").click()
    await shows(you, ".case .stack .items")
    await you.inspect("reports")
    for verb in ("Rename", "Retitle", "Disqualify", "Dismiss"):
        await look_into(you, verb.lower(), you.button(verb), ".acted-on")
    await you.button("Ban").first.click()
    await shows(you, "dialog .toggle")
    await you.inspect("ban")
    await you.page.locator("dialog .danger").click()
    await shows(you, ".undo-bar")
    await you.inspect("done")

    await stop_at(you, "file", f"/mod?player={player}", ".action")
    await look_into(you, "disqualify-all", you.button("Disqualify all results"), ".acted-on")
    await mod.ok("mod.rename", player=ada.player["id"], name=ARABIC)
    await stop_at(you, "log", "/mod?log", ".action + .action")
    await look_into(you, "undo", you.button("Undo"), ".acted-on")
    assert tour.faults == []
