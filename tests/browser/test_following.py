"""Finding and following players, their channels, and other sites' pages that read the API."""

import re

import pytest
import pytest_asyncio
from aiohttp import web
from aiohttp.test_utils import TestServer as Site
from playwright.async_api import expect

from tests.browser.test_pages import MARKUP
from tests.browser.visitor import Gate, come_back, go_offline
from tests.races.conftest import Races
from tests.support.cases import WIN, WINS
from tests.support.club import LocalClub
from tests.support.duels import Duels

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(loop_scope="module")
async def club(sqlite_url):
    async with LocalClub(sqlite_url) as running:
        await running.stock(count=4)
        yield running


async def test_a_visitor_finds_one_of_two_namesakes_and_watches_from_home(club, browse):
    star, namesake = [await club.client(name=MARKUP) for _ in range(2)]
    await (await star.start(deal=WIN["deal"])).resign()
    await (await namesake.start("lockout", deal=WINS["lockout"]["deal"])).resign()
    fan = await browse("/", phone=True)
    await fan.link("Players").click()
    await fan.reads("You don't follow anybody yet")
    await fan.page.get_by_label("Name").fill("<B>")
    await fan.reads("2 players were found")
    assert fan.page.url.endswith("/players?name=%3CB%3E")
    name = f"{MARKUP} #{star.player.id[-4:]}"
    await expect(fan.page.locator("li", has_text=name)).to_contain_text("Played Klondike")
    await fan.button(f"Follow {name}").dblclick()
    await fan.reads(MARKUP, within=".following")

    tab = await fan.another_tab(f"/player/{star.player.id}")
    await tab.reads(f"Player #{star.player.id[-4:]}")
    await tab.button(f"Unfollow {MARKUP}").click()
    await fan.reads("You don't follow anybody yet")
    await tab.button(f"Follow {MARKUP}").click()
    await fan.reads(MARKUP, within=".following")

    await fan.link("Kibitz home").click()
    await fan.reads("Nobody that you follow is playing")
    game = await star.start(deal=WIN["deal"])
    await tab.reads("Playing now", within=".banner")
    await fan.page.locator(".following").get_by_role("link", name="Playing now").click()
    await fan.page.wait_for_selector(".table.watch")
    await fan.sees(game.state.piles)

    await fan.link("Players").click()
    await fan.reads("Playing now", within=".following")
    await fan.button(f"Unfollow {MARKUP}").click()
    await expect(fan.button(f"Follow {MARKUP}")).to_be_focused()
    await expect(tab.button(f"Follow {MARKUP}")).to_be_visible()


async def test_a_name_on_the_dailys_board_is_followed_and_the_board_narrowed(club, browse):
    ada, bo, cy = [await club.player(name=name) for name in ("Ada", "Bo", "Cy")]
    robo, races = await club.player(name="Robo", bot=True), Races(club)
    games = [(await races.enter_daily(one))[1] for one in (ada, bo, robo)]
    await club.set_time(club.clock.now + 300_000)
    await ada.play(games[0], WIN["moves"])
    await cy.ok("follow", player=robo.player["id"])
    fan = await browse("/daily/klondike", cy)
    await fan.link("Bo").click()
    await fan.reads("Racing now", within="dialog")
    await fan.button("Follow Bo").click()
    await expect(fan.button("Unfollow Bo")).to_be_visible()
    await fan.button("Close").click()
    await expect(fan.page.get_by_role("dialog")).to_have_count(0)

    await fan.page.get_by_role("radio", name="Following").check()
    names = fan.page.get_by_role("rowheader")
    await expect(names).to_have_text([re.compile("^Bo"), re.compile("^Robo")])
    row = fan.page.get_by_role("row", name="Bo").first
    await expect(row.locator(".rank")).to_have_text("2")
    await bo.ok("resign", game=games[1])
    await expect(row).to_contain_text("Didn't play")
    await fan.page.get_by_role("radio", name="Everybody").check()
    await expect(names).to_have_text([re.compile("^Ada"), re.compile("^Bo")])


async def test_a_waiting_run_is_hidden_on_its_channel_and_followed_from_its_result(club, browse):
    ada, duels = await club.player(name="Ada"), Duels(club)
    run = await duels.alone(ada)
    fan = await browse(f"/player/{ada.player['id']}/tv", phone=True)
    await fan.reads("This run stays hidden")
    await expect(fan.page.get_by_role("progressbar")).to_have_count(0)
    await duels.win(run)
    await fan.open(f"/race/{run.race}")
    await fan.link("Ada").press("Enter")
    await fan.button("Follow Ada").click()
    await expect(fan.button("Unfollow Ada")).to_be_visible()


async def test_a_channel_goes_from_game_to_game_and_keeps_sealed_cards_sealed(club, browse):
    ada, bo = await club.client(name=MARKUP), await club.player(name="Bo")
    path, gate, seconds = f"/player/{ada.player.id}/tv", Gate(), 1_900_000_000
    assert "&lt;/b&gt;&#x27;s channel" in (await club.get(path)).body.decode()
    fan = await browse(tamper=True)
    await gate.install(fan.page)
    await fan.page.clock.set_fixed_time(seconds)  # An ending stays until the test moves this on.
    await fan.open(path)
    await fan.reads("Between games")
    first = await ada.start(deal=WIN["deal"])
    await first.play("draw")
    await fan.sees(first.state.piles)

    await go_offline(fan, gate)
    await first.resign()
    racer = await club.player(token=ada.token)
    _, (game, _) = await Races(club).running(racer, bo, boards="sealed")
    await come_back(fan, gate)
    await fan.reads("Resigned", within=".notice")
    await fan.page.clock.set_fixed_time(seconds + 6)
    await fan.reads("The cards are sealed")
    await racer.play(game, WIN["moves"][:3])
    await fan.reads("Moves3")

    # The player's own browser may have these cards, but their stream may not.
    stream = await browse(f"{path}?overlay", ada, color_scheme="dark")
    await stream.reads("Moves3")
    club.clock.now += 300_000
    await stream.read_clock()
    await stream.reads(re.compile(r"Time5:\d\d"))
    for viewer in (fan, stream):
        await expect(viewer.page.locator("[data-card]")).to_have_count(0)
    await racer.ok("resign", game=game)
    await fan.reads("Resigned")
    await fan.page.clock.set_fixed_time(seconds + 60)
    await fan.reads("Between games")

    last = await ada.start(deal=WIN["deal"])
    await fan.sees(last.state.piles)
    await stream.open(f"{path}?overlay")
    await stream.sees(last.state.piles)
    for role in ("button", "navigation"):
        await expect(stream.page.get_by_role(role)).to_have_count(0)
    for part in ("html", "body", ".table"):
        await expect(stream.page.locator(part)).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    await expect(stream.page.locator(".table")).to_have_css("background-image", "none")
    fan.excuse_lost_link()


async def test_only_a_page_of_a_site_in_origins_can_read_the_api(chromium, sqlite_url):
    async def blank(_):
        return web.Response(text="<title>A fan's site</title>", content_type="text/html")

    def site():
        app = web.Application()
        app.router.add_get("/", blank)
        return Site(app, host="127.0.0.1")

    read = """(url) => fetch(url).then((answer) => answer.json()).then(
      ({ players }) => players.map(({ name }) => name), (error) => error.name)"""
    async with (
        site() as named,
        site() as other,
        LocalClub(sqlite_url, origins=f"http://127.0.0.1:{named.port}") as club,
        await chromium.new_page() as page,
    ):
        await (await club.player(name="Ada")).start(WIN)
        for one, answer in ((named, ["Ada"]), (other, "TypeError")):
            await page.goto(str(one.make_url("/")))
            assert await page.evaluate(read, f"{club.url}/api/players?name=a") == answer
