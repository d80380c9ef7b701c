"""The tour of races, duels and tournaments: their pages, their dialogs and the big screen."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.languages.pseudo import stretched
from tests.races.conftest import Races
from tests.support.cases import WIN
from tests.support.club import LocalClub
from tests.support.duels import Duels, seek

pytestmark = pytest.mark.asyncio(loop_scope="module")
MOVES, HOUR_MS = WIN["moves"], 3_600_000
TITLE = "Wednesday night championship of the north"
NAMES = ["Maximiliane Featherstonehaugh", "محمد عبد الرحمن بن خالد", "W" * 32, "Ada", "Ada"]
PROJECTOR, UPRIGHT = {"width": 1280, "height": 720}, {"width": 360, "height": 640}
STOP_CLOCKS = "Date.now = () => 1906545600000; performance.now = () => 0; null"


@pytest_asyncio.fixture(loop_scope="module")
async def club(ready_sqlite_url):
    async with LocalClub(ready_sqlite_url) as running:
        yield running


@pytest_asyncio.fixture(loop_scope="module")
async def players(club):
    return [await club.player(name=name) for name in NAMES]


@pytest.fixture
def arrive(tour):
    """Opens a page whose only clock is the club's, so that no countdown or notice runs out."""

    async def arrive(path, player=None, **options):
        tourist = await tour(None, player, words=[TITLE, *NAMES], **options)
        await tourist.page.add_init_script(STOP_CLOCKS)
        await tourist.visitor.open(path)
        return tourist

    return arrive


async def has(tourist, selector, count=1):
    await expect(tourist.page.locator(selector)).to_have_count(count)


async def follow(tourist, link):
    await tourist.visitor.link(stretched(link)).click()


async def inspect_dialog(tourist, opener, place, ready="h2"):
    """Press a button, inspect its dialog once `ready` is in it, and close that."""
    await opener.click()
    await tourist.page.locator(f"dialog {ready}").first.wait_for()
    await tourist.inspect(place)
    await close_dialog(tourist)


async def close_dialog(tourist):
    await tourist.page.keyboard.press("Escape")
    await has(tourist, "dialog", 0)


async def inspect_screen(screen, stage, place):
    """On a projector, and on an upright phone. The focus keeps the controls from fading."""
    await expect(screen.page.locator(".screen")).to_have_attribute("data-stage", stage)
    await screen.button("Back").focus()
    await screen.inspect(f"screen-{place}")
    await screen.page.set_viewport_size(UPRIGHT)
    await screen.inspect(f"upright-{place}")
    await screen.page.set_viewport_size(PROJECTOR)


async def play_out(club, players, games):
    """The last wins, the one before resigns, and the rest get part of the way, each differently."""
    seqs, size = [1] * len(games), len(MOVES) // 16
    for stride in range(3):
        club.clock.now += 40_000
        for at, (player, game) in enumerate(zip(players, games, strict=True)):
            moves = MOVES[stride * size * (at + 1) : (stride + 1) * size * (at + 1)]
            seqs[at] = await player.play(game, moves, seqs[at])
    club.clock.now += 40_000
    await players[-1].play(games[-1], MOVES[seqs[-1] - 1 :], seqs[-1])
    await players[-2].ok("resign", game=games[-2])


async def test_a_race_and_its_show(club, players, arrive, tour):
    ada, bo = players[:2]
    newcomer = await arrive("/")
    for form in ("New race", "New tournament"):
        await newcomer.page.locator(".site-foot").scroll_into_view_if_needed()
        await inspect_dialog(newcomer, newcomer.button(form), form.lower().replace(" ", "-"))

    race = await Races(club).open(*players, title=TITLE, boards="open")
    await ada.ok("race.cohost", race=race, player=bo.player["id"])
    await newcomer.visitor.open(f"/race/{race}")
    await has(newcomer, ".chips li", 5)
    await newcomer.inspect("race-open-newcomer")
    host = await arrive(f"/race/{race}", ada)
    await host.reads("Share the link")
    await host.inspect("race-open-host")
    await inspect_dialog(host, host.button("Co-hosts"), "cohosts", ready=".row")
    remove = host.visitor.button(f"{stretched('Remove')} {NAMES[2]}")
    await inspect_dialog(host, remove, "remove-entrant")

    starts_at = (await ada.ok("race.start", race=race))["race"]["starts_at"]
    await has(host, ".countdown")
    await host.inspect("race-countdown")
    await host.visitor.open("/players")
    await host.reads("Go to the race", within="#race-alert")
    await host.inspect("alert-bar")

    await club.set_time(starts_at)
    games = [(await one.ok("race.join", race=race))["game"]["id"] for one in players]
    await play_out(club, players, games)
    await host.visitor.open(f"/race/{race}/show")
    await host.reads("You are still racing")
    await host.inspect("show-withheld")
    await host.visitor.open(f"/race/{race}?standings")
    await host.reads("Back to your game")
    await host.inspect("race-running-host")
    await inspect_dialog(host, host.button("Remove a player"), "run-the-race", ready=".row")
    await inspect_dialog(host, host.button("End race"), "end-race")

    await newcomer.reads("Resigned", within=".standings")
    await has(newcomer, ".wall .board", 5)
    await newcomer.inspect("race-running-onlooker")
    await follow(newcomer, "Watch side by side")
    await newcomer.reads("Live", within=".title")
    await newcomer.inspect("show-live")

    await ada.ok("race.end", race=race)
    await newcomer.reads("Replay", within=".title")
    await newcomer.page.locator("button.mark-gap").click()
    await newcomer.reads("The gap opens", within=".prompt")
    await newcomer.inspect("show-replay")
    await inspect_dialog(newcomer, newcomer.button("Players"), "show-picker", ready=".row")
    await inspect_dialog(newcomer, newcomer.button("Share"), "show-share")

    await club.stock(count=3)
    rematch = (await bo.ok("race.rematch", race=race))["race"]["id"]
    await host.reads("Join the rematch")
    await has(host, ".pace li", 5)
    await host.inspect("race-finished")
    await host.button("Join the rematch").click()
    await has(host, ".missing li", 4)
    await host.inspect("rematch-entrant")
    await bo.ok("race.cancel", race=rematch)
    await host.reads("Its host called it off.")
    await host.inspect("race-cancelled")
    assert tour.faults == []


async def test_a_duel(club, players, arrive, tour):
    duels, (ada, bo) = Duels(club), players[:2]
    await duels.stock()
    await ada.ok("duel.seek", variant="klondike", wait_ms=60_000)
    race = await seek(bo)
    duellist = await arrive(f"/race/{race['id']}", ada)
    await has(duellist, ".countdown")
    await duellist.inspect("duel-countdown")

    await duellist.page.goto("about:blank")
    await club.set_time(race["starts_at"])
    adas, bos = [await duels.seat(one, race["id"]) for one in (ada, bo)]
    await duels.resign(adas, moves=40)
    await duellist.visitor.open(f"/race/{race['id']}/show")
    await has(duellist, ".sealed .lane", 2)
    await duellist.inspect("show-sealed")

    await duels.win(bos)
    await duellist.visitor.open(f"/race/{race['id']}")
    await has(duellist, ".pace li", 2)
    await duellist.reads("It is now")
    await duellist.inspect("duel-finished")
    assert tour.faults == []


class Tournament:
    """One that the first of its members hosts."""

    def __init__(self, club, members):
        self.club, self.members, self.host = club, members, members[0]

    async def open(self):
        self.id = (await self.host.ok("tournament.create", title=TITLE))["tournament"]["id"]
        for member in self.members:
            await member.ok("tournament.join", tournament=self.id)
        return self

    def change(self, verb, **fields):
        return self.host.ok(f"tournament.{verb}", tournament=self.id, **fields)

    async def add_round(self, **terms):
        added = await self.change("round", variant="klondike", deal=WIN["deal"], **terms)
        return added["race"]["id"]

    async def play_round(self):
        race = await self.add_round()
        await self.club.set_time((await self.host.ok("race.start", race=race))["race"]["starts_at"])
        for at, member in enumerate(self.members):
            game = (await member.ok("race.join", race=race))["game"]["id"]
            await member.play(game, MOVES[: at + 1])
        await self.host.ok("race.end", race=race)

    async def schedule(self):
        """A window that is open, and a live round within the hour."""
        await self.add_round(starts_at=self.club.clock.now + HOUR_MS // 2)
        return await self.add_round(closes_at=self.club.clock.now + 48 * HOUR_MS)


async def test_a_tournament(club, players, arrive, tour):
    cup = await Tournament(club, players).open()
    await cup.change("cohost", player=players[1].player["id"])
    host = await arrive(f"/tournament/{cup.id}", players[1])
    await has(host, ".chips li", 5)
    await host.inspect("tournament-open")
    await host.button("Add a round").click()
    await host.page.get_by_label(stretched("Any time, until a deadline")).check()
    await host.page.locator("dialog summary").click()
    await has(host, "dialog [type=datetime-local]", 2)
    await host.inspect("round-form")
    await close_dialog(host)
    await inspect_dialog(host, host.button("Set up a league"), "league-form", ready=".dates li")

    await host.page.goto("about:blank")
    for _ in range(4):
        await cup.play_round()
    window = await cup.schedule()
    await host.visitor.open(f"/race/{window}")
    await host.reads("Play: start the clock")
    await host.visitor.reads(TITLE, within=".eyebrow")
    await host.inspect("round-open")
    await host.visitor.open(f"/tournament/{cup.id}")
    await host.reads("Play round")
    await host.inspect("tournament-under-way")
    await inspect_dialog(host, host.button("End tournament"), "end-tournament")

    await cup.change("end")
    await has(host, ".podium-steps")
    await host.inspect("tournament-finished")
    assert tour.faults == []


async def test_the_big_screen(club, players, arrive, tour):
    ada = players[0]
    race = await Races(club).open(*players, title=TITLE, boards="open")
    screen = await arrive(f"/race/{race}/screen", phone=False)
    await has(screen, ".screen-main li", 5)
    await inspect_screen(screen, "gathering", "gathering")
    starts_at = (await ada.ok("race.start", race=race))["race"]["starts_at"]
    await inspect_screen(screen, "countdown", "countdown")
    await club.set_time(starts_at)
    await has(screen, ".board", 4)
    games = [(await one.ok("race.join", race=race))["game"]["id"] for one in players]
    await play_out(club, players, games)
    await screen.reads("Resigned", within=".screen-main")
    await inspect_screen(screen, "running", "running")
    await ada.ok("race.end", race=race)
    await inspect_screen(screen, "result", "result")

    dropped = await Races(club).open(ada)
    await ada.ok("race.cancel", race=dropped)
    await screen.visitor.open(f"/race/{dropped}/screen")
    await inspect_screen(screen, "cancelled", "cancelled")

    cup = await Tournament(club, players).open()
    for _ in range(2):
        await cup.play_round()
    later = await cup.add_round(starts_at=club.clock.now + 48 * HOUR_MS)
    await screen.visitor.open(f"/tournament/{cup.id}/screen")
    await screen.reads("Next")
    await ada.ok("race.cancel", race=later)
    await screen.reads("Its host called it off.")
    await inspect_screen(screen, "standings", "standings")
    await ada.ok("race.join", race=await cup.schedule())
    await screen.visitor.open(f"/tournament/{cup.id}/screen")
    await has(screen, ".screen-other")
    await has(screen, ".screen-main li")
    await inspect_screen(screen, "running", "window")
    await cup.change("end")
    await screen.visitor.open(f"/tournament/{cup.id}/screen")
    await inspect_screen(screen, "final", "final")
    assert tour.faults == []
