"""The screen for a room moves through its stages untouched, fits, and keeps sealed cards back."""

import asyncio
import json
import re
import time

import pytest
from playwright.async_api import expect

from tests.support.cases import WIN
from tests.support.club import LocalClub
from tests.support.tied_race import tied_race

pytestmark = pytest.mark.asyncio(loop_scope="module")
MOVES = WIN["moves"]
TERMS = {"variant": "klondike", "deal": WIN["deal"], "countdown_ms": 1000}
LINGER_MS = 12_000
PAGE_MS = 6000
HOUR_MS = 3_600_000
AWKWARD = ["W" * 32, "محمد عبد الرحمن بن خالد الطويل", "<img src=x>", "Ada", "Ada"]
LONG_NAMES = [
    f"{first} {last}"
    for last in ("Okafor-Lindqvist", "Featherstonehaugh", "van der Westhuizen", "Papadopoulos")
    for first in (
        *("Eleanor", "Elizabeth", "Maximilian", "Bartholomew", "Anastasia"),
        *("Oluwaseun", "Christopher", "Guadalupe", "Siobhán", "Alexandrina"),
    )
]

# Whatever leaves the display or its parent, and lines that are too small or too low for their type.
MISFITS = """() => [...document.querySelectorAll(
  ".screen :is(header, header > *, .screen-body > *, ol, li, li > *, .qr, .address, .caution)"
)].filter((element) => {
  const box = element.getBoundingClientRect();
  const around = element.parentElement.getBoundingClientRect();
  const type = element.matches("li") ? parseFloat(getComputedStyle(element).fontSize) : null;
  return box.width && (
    box.left < Math.max(0, around.left) - 1 || box.right > Math.min(innerWidth, around.right) + 1 ||
    box.top < Math.max(0, around.top) - 1 ||
    box.bottom > Math.min(innerHeight, around.bottom) + 1 ||
    (type !== null && (type > box.height || type < innerWidth / 110))
  );
}).map((element) => element.outerHTML.slice(0, 120))"""

# The name and the size of its type, for each line in view whose name isn't cut short.
WHOLE_NAMES = """() => [...document.querySelectorAll(".screen-main li:not([hidden]) bdi")]
  .filter((name) => name.scrollWidth <= name.clientWidth)
  .filter((name) => name.scrollHeight <= name.clientHeight + 2)
  .map((name) => [name.textContent, parseFloat(getComputedStyle(name).fontSize)])"""

# A countdown of one second can come and go between two looks.
NOTE_COUNTDOWN = """() => new MutationObserver(() => {
  window.counted ||= document.querySelector(".screen-countdown")?.textContent;
}).observe(document.body, { childList: true, subtree: true })"""


class Screen:
    """A browser that shows a screen. `sent` and `received` are its socket's frames."""

    def __init__(self, visitor):
        self.visitor, self.page, self.reads = visitor, visitor.page, visitor.reads
        self.sent, self.received = [], []
        self.page.on("websocket", self._overhear)

    def _overhear(self, socket):
        socket.on("framesent", lambda text: self.sent.append(json.loads(text)))
        socket.on("framereceived", lambda text: self.received.append(json.loads(text)))

    async def at(self, stage):
        await expect(self.page.locator(".screen")).to_have_attribute("data-stage", stage)

    async def has(self, selector, count):
        await expect(self.page.locator(selector)).to_have_count(count)

    async def lists(self, *names):
        await expect(self.page.locator(".screen-main .name")).to_have_text(list(names))

    async def step(self, rank, *names):
        await expect(self.page.locator(f".step-{rank} .name")).to_have_text(list(names))

    async def tells(self, news):
        await expect(self.page.locator(".screen-news p").first).to_have_text(re.compile(news))

    async def lingers(self):
        await self.page.clock.fast_forward(LINGER_MS)

    async def fits(self):
        assert await self.page.evaluate(MISFITS) == []
        scrolls = "document.documentElement.scrollHeight > innerHeight"
        assert not await self.page.evaluate(scrolls)

    async def pages_through(self, names):
        """Turn the pages until each name has been whole. Gives the sizes on each page seen."""
        pages = []
        for _ in range(40):
            pages.append(dict(await self.page.evaluate(WHOLE_NAMES)))
            if set().union(*pages) == set(names):
                await self.fits()
                return pages
            await self.page.clock.fast_forward(PAGE_MS)
        raise AssertionError(f"Never shown whole: {set(names).difference(*pages)}")

    async def saw_no_game(self):
        await self.has(".board, .skin", 0)
        assert [one for one in self.sent if one["type"] == "watch"] == []
        assert [one for one in self.received if one["type"] == "event" or "game" in one] == []


@pytest.fixture
def project(visit):
    async def project(path, player=None, height=1080, **options):
        size = {"width": height * 16 // 9, "height": height}
        screen = Screen(await visit(None, player, viewport=size, **options))
        await screen.page.clock.install()
        await screen.visitor.open(f"{path}/screen")
        return screen

    return project


async def gather(host, *entrants, **terms):
    race = (await host.ok("race.create", **TERMS | terms))["race"]["id"]
    await enter(race, *entrants)
    return race


async def enter(race, *entrants):
    for one in entrants:
        await one.ok("race.join", race=race, top=0)


async def dealt(race, *entrants):
    """Each entrant's game."""
    events = [one.push("event", lambda event: event.get("race") == race) for one in entrants]
    return [event["game"] for event in await asyncio.gather(*events)]


async def test_a_race_goes_from_its_qr_code_to_its_podium_and_on_to_its_rematch(project, peer):
    ada, bo, cy = [await peer(name) for name in ("Ada", "Bo", "Cy")]
    race = await gather(ada, ada, title="Club night", boards="open")
    screen = await project(f"/race/{race}", reduced_motion="no-preference")
    await expect(screen.page.locator(".masthead")).to_be_hidden()
    await screen.reads(f"/race/{race}", within=".address")
    await screen.reads("works only on this computer")
    await screen.page.wait_for_function("() => document.querySelector('.qr').naturalWidth")
    await enter(race, bo, cy)
    await screen.lists("Ada", "Bo", "Cy")
    await ada.ok("race.lock", race=race)
    await screen.has(".qr", 0)

    await screen.page.evaluate(NOTE_COUNTDOWN)
    await ada.ok("race.start", race=race)
    await screen.page.wait_for_function("() => window.counted === '1'")
    adas, bos, cys = await dealt(race, ada, bo, cy)
    await screen.has(".board", 3)
    await expect(screen.page.get_by_role("timer")).to_have_text(re.compile(r"1[45]:\d\d"))
    await cy.play(cys, MOVES[:1])
    await screen.tells("Cy takes the lead")
    seq = await bo.play(bos, MOVES[:40])
    await screen.tells("Bo takes the lead")
    await screen.lists("Bo", "Cy", "Ada")
    await bo.play(bos, MOVES[40:], seq)
    await screen.tells(r"Bo finishes in 0:\d\d\.\d")
    await ada.ok("resign", game=adas)
    await screen.tells("Ada resigns")

    await ada.ok("race.end", race=race)
    await screen.step(1, "Bo")
    await screen.step(2, "Cy")
    await screen.step(3)  # Ada made no move.
    await screen.lists("Bo", "Cy", "Ada")

    dropped = (await bo.ok("race.rematch", race=race))["race"]["id"]
    await screen.reads("A rematch is next")
    await screen.lingers()
    await screen.reads(dropped, within=".address")
    await bo.ok("race.cancel", race=dropped)
    await screen.at("result")
    await screen.reads("The rematch was cancelled. Its host called it off.")
    rematch = (await cy.ok("race.rematch", race=race))["race"]["id"]
    await enter(rematch, cy)
    await cy.ok("race.start", race=rematch)
    await screen.at("running")
    await screen.lists("Cy")
    await expect(screen.page.locator(".screen-cancelled")).to_be_empty()

    controls = screen.page.get_by_role("navigation", name="Screen")
    await expect(controls).to_have_css("opacity", "0")
    await screen.visitor.button("Full screen").click()
    await screen.page.wait_for_function("() => document.fullscreenElement")
    await screen.visitor.button("Back").click()
    await expect(screen.page).to_have_url(f"/race/{rematch}")
    await expect(screen.page.locator(".masthead")).to_be_visible()


async def test_a_tournament_follows_its_rounds_through_a_restart(project, peer, server):
    ada, bo, cy = [await peer(name) for name in ("Ada", "Bo", "Cy")]
    of = {"tournament": (await ada.ok("tournament.create", title="Cup"))["tournament"]["id"]}
    screen = await project(f"/tournament/{of['tournament']}")
    await screen.reads(of["tournament"], within=".address")
    for one in (ada, bo, cy):
        await one.ok("tournament.join", **of)
    await screen.lists("Ada", "Bo", "Cy")

    async def add_round(**terms):
        return (await ada.ok("tournament.round", **of | TERMS | terms))["race"]["id"]

    first = await add_round()
    await screen.reads("Next: Round 1 · Klondike")
    await enter(first, ada, bo, cy)
    await ada.ok("race.start", race=first)
    adas, bos, _ = await dealt(first, ada, bo, cy)
    await ada.play(adas, MOVES[:1])
    await bo.play(bos, MOVES)
    await screen.tells("Bo finishes")
    await screen.saw_no_game()
    await ada.ok("race.end", race=first)
    await screen.reads("Result · Round 1")
    await screen.step(1, "Bo")
    await screen.lingers()
    await screen.reads("Table after 1 round")
    await expect(screen.page.locator(".screen-main strong")).to_have_text(["3", "2", "0"])

    now = round(time.time() * 1000)
    await add_round(starts_at=now + 48 * HOUR_MS)
    await screen.reads("Starts", within=".screen-time")
    window = await add_round(closes_at=now + HOUR_MS)
    await screen.lingers()
    await screen.reads("Closes", within=".screen-time")
    await expect(screen.page.get_by_role("timer")).to_have_text(re.compile(r"\d+:\d\d"))
    await screen.reads("Next: Round 2 · KlondikeStarts", within=".screen-other")
    await screen.has(".qr", 1)
    await screen.reads("Bo", within=".screen-aside")
    for one, moves in ((bo, MOVES[:1]), (ada, MOVES[:40])):
        await one.play((await one.ok("race.join", race=window))["game"]["id"], moves)
    await screen.lists("Ada", "Bo")
    await screen.fits()

    server.kill()
    await screen.reads("No connection to the server")
    await asyncio.to_thread(server.start)
    await (await peer(token=ada.token)).ok("tournament.end", **of)
    await screen.reads("Result · Round 3")
    await expect(screen.page.locator(".screen-outage")).to_be_empty()
    screen.visitor.errors[:] = [one for one in screen.visitor.errors if "ERR_CONN" not in one]
    await screen.lingers()
    await screen.at("final")
    await screen.has(".step-1 .name", 2)
    await screen.reads("4 points", within=".step-1")
    await screen.fits()
    await screen.saw_no_game()


@pytest.mark.parametrize(("entrants", "boards"), [(12, 4), (103, 2)])
async def test_everyone_fits(project, peer, entrants, boards):
    names = [*AWKWARD, *(f"Player {n}" for n in range(len(AWKWARD), entrants))]
    players = await asyncio.gather(*map(peer, names))
    host = players[0]
    race = await gather(host, *players, title="A long title, " * 5 + "too", boards="open")
    screen = await project(f"/race/{race}")

    async def shows_everyone(stage):
        await screen.at(stage)
        await screen.has(".screen-main li", min(entrants, 100))
        for words in ("<img src=x>", "Ada #2", *["and 3 more"] * (entrants > 100)):
            await screen.reads(words, within=".screen-main")
        await screen.fits()

    await shows_everyone("gathering")
    await host.ok("race.start", race=race)
    for one, game in zip(players, await dealt(race, *players[:3]), strict=False):
        await one.play(game, MOVES[:1])
    await screen.has(".board", boards)
    await shows_everyone("running")
    await host.ok("race.end", race=race)
    await shows_everyone("result")


async def test_sealed_boards_are_not_asked_for_even_by_a_winner(project, peer):
    ada, bo = await peer("Ada"), await peer("Bo")
    race = await gather(ada, ada, bo)
    await ada.ok("race.start", race=race)
    adas, bos = await dealt(race, ada, bo)
    await ada.play(adas, MOVES)
    screen = await project(f"/race/{race}", ada)
    await bo.play(bos, MOVES[:1])
    await expect(screen.page.locator(".screen-main strong").last).to_have_text("1")
    await screen.saw_no_game()
    await bo.ok("resign", game=bos)
    await screen.at("result")
    await screen.saw_no_game()


async def test_an_evening_with_forty_long_names_on_a_small_projector(project, sqlite_url):
    async with LocalClub(sqlite_url) as club:
        members = [await club.player(name=name) for name in LONG_NAMES]
        host, rival, third, rude = members[:4]
        of = {"tournament": (await host.ok("tournament.create", title="Cup"))["tournament"]["id"]}
        for one in members:
            await one.ok("tournament.join", **of, top=0)
        screen = await project(f"/tournament/{of['tournament']}", height=720, base_url=club.url)
        await screen.has(".screen-main li", 40)
        await screen.pages_through(LONG_NAMES)

        async def count_down():
            terms = of | TERMS | {"boards": "open"}
            race = (await host.ok("tournament.round", **terms))["race"]["id"]
            await host.ok("race.start", race=race)
            await screen.at("countdown")
            return race

        await host.ok("race.cancel", race=await count_down())
        await screen.reads("Round 1 was cancelled. Its host called it off.")
        await screen.fits()
        await screen.page.clock.fast_forward(2 * LINGER_MS)
        await expect(screen.page.locator(".screen-cancelled")).to_be_empty()

        race = await count_down()
        await club.set_time(club.clock.now + 1000)
        games = [(await one.ok("race.join", race=race))["game"]["id"] for one in members[:4]]
        await screen.has(".board", 2)
        await rude.play(games[3], MOVES[:40])
        await screen.tells(f"{LONG_NAMES[3]} takes the lead")
        await host.ok("tournament.remove", **of, player=rude.player["id"])
        await screen.has(".screen-main li", 39)
        await screen.has(".screen-news p", 0)

        for one, game, moves in zip((host, rival, third), games, (40, 40, 1), strict=False):
            await one.play(game, MOVES[:moves])
        await screen.reads(f"3{LONG_NAMES[2]}1", within=".leader >> nth=2")
        pages = await screen.pages_through(LONG_NAMES[:3] + LONG_NAMES[4:])
        assert len(pages) > 1
        for sizes in pages:
            assert min(sizes[name] for name in LONG_NAMES[:3]) >= 24
            assert min(sizes.values()) >= 19

        await host.ok("tournament.end", **of)
        await screen.step(1, *LONG_NAMES[:2])
        type_of = "(names) => names.map((name) => parseFloat(getComputedStyle(name).fontSize))"
        first, second, last = await screen.page.eval_on_selector_all(".screen-podium bdi", type_of)
        assert first == second > last
        await screen.fits()
        await screen.visitor.leave()


async def test_an_entrant_in_play_is_told_why_no_board_shows_and_a_daily_closes(project, peer):
    ada, bo = await peer("Ada"), await peer("Bo")
    race = await gather(ada, ada, bo, boards="open")
    await ada.ok("race.start", race=race)
    adas, _ = await dealt(race, ada, bo)
    screen = await project(f"/race/{race}", ada)
    await screen.lists("Ada", "Bo")
    await screen.reads("You are playing, so the boards are hidden")
    await expect(screen.page.locator(".race-alert")).to_be_hidden()
    await screen.saw_no_game()
    await ada.ok("resign", game=adas)
    await screen.has(".board", 2)
    await expect(screen.page.locator(".screen-why")).to_be_hidden()
    await screen.page.goto("/static/icon.svg")
    screen = Screen(screen.visitor)

    daily = (await bo.ok("daily", variant="klondike"))["race"]["id"]
    await screen.visitor.open(f"/race/{daily}/screen")
    await screen.reads("Nobody has played yet")
    await enter(daily, bo)
    await screen.lists("Bo")
    await screen.reads("Closes", within=".screen-time")
    await screen.has(".qr", 1)
    await screen.fits()
    await screen.saw_no_game()


async def test_the_podium_the_list_and_the_page_agree_on_ties_bots_and_idlers(project, sqlite_url):
    async with LocalClub(sqlite_url) as club:
        race = await tied_race(club)
        screen = await project(f"/race/{race}", base_url=club.url)
        await screen.step(1, "Ada", "Bo")
        await screen.step(3, "Rexbot")
        await screen.has(".step-2", 0)
        await screen.lists("Ada", "Bo", "Rexbot", "Idle")
        await expect(screen.page.locator(".nth")).to_have_text(["1", "1", "3", "4"])
        notes = ["", "", "as assisted", "Didn't play"]
        await expect(screen.page.locator(".screen-main li > small")).to_have_text(notes)
        await screen.fits()
        await screen.visitor.open(f"/race/{race}")
        await screen.reads("Ada won in 6:40.0, tied with 1 other.")
        await expect(screen.page.locator("tbody .rank")).to_have_text(["1", "1", "3", "4"])
        await screen.reads("Bots rank as assisted", within="tbody tr:nth-child(3)")
        await screen.reads("Didn't play", within="tbody tr:nth-child(4)")
        await screen.visitor.leave()
