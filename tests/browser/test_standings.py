"""Each page asks for the rows that it shows, and knows its player's place below them."""

import json

import pytest
from playwright.async_api import expect

from tests.support.cases import WIN, WINS
from tests.support.club import LocalClub
from tests.support.process import until

pytestmark = pytest.mark.asyncio(loop_scope="module")
HOMEWARD = WIN["moves"][0]


@pytest.fixture
def overheard(visit):
    """A visitor, and the type and `top` of each request with standings or a lobby to it."""

    async def overheard(path, player=None):
        visitor, asked = await visit(None, player, tamper=True), []

        def note(frame):
            request = json.loads(frame)
            if request["type"] in ("daily", "race.watch", "race.join", "lobby.watch"):
                asked.append((request["type"], request.get("top")))

        visitor.page.on("websocket", lambda socket: socket.on("framesent", note))
        await visitor.open(path)
        return visitor, asked

    return overheard


async def ranks_are(visitor, *ranks):
    await expect(visitor.page.locator("tbody .rank")).to_have_text(list(map(str, ranks)))


async def test_a_player_far_down_a_daily_sees_each_rival_pass(overheard, player):
    players = [await player(f"Player {number}") for number in range(1, 36)]
    games = [await (await one.daily(top=0)).game() for one in players]
    ada, game, behind = players[30], games[30], games[31:]
    for one in [*games[:31], game]:  # Thirty tie across two pages, and Ada has a move more.
        await one.play("draw")

    async def pass_them_all():
        rival = behind.pop()
        for move in ["draw"] * (3 - len(behind)) + [HOMEWARD]:
            await rival.play(move)

    visitor, asked = await overheard(f"/game/{game.id}", ada)
    await visitor.reads("31", within=".rivals .mine .rank")
    await pass_them_all()
    await visitor.reads("32", within=".rivals .mine .rank")
    await game.resign()
    await visitor.reads("32nd of 35")
    await visitor.reads("8th percentile")
    # It is one of the player's own races, until it turns out to be a daily.
    rowless = {("race.watch", 0)}
    assert set(asked) - rowless == {("race.watch", 8)}

    asked.clear()
    await visitor.open("/")
    await visitor.reads("32nd")
    await pass_them_all()
    await visitor.reads("33rd")
    assert set(asked) - rowless == {("lobby.watch", 12), ("daily", 0), ("race.watch", 1)}

    await visitor.page.goto("/static/icon.svg")
    asked.clear()
    await visitor.open("/daily/klondike")
    await ranks_are(visitor, 1, 2, *[3] * 23, 33)
    await pass_them_all()
    await ranks_are(visitor, 1, 2, 3, *[4] * 22, 34)
    await visitor.button("Lower").click()
    await ranks_are(visitor, *[4] * 8, 34, 35)
    await expect(visitor.button("Lower")).to_have_count(0)
    await pass_them_all()
    await visitor.reads("35", within="tr.mine .rank")
    await visitor.button("Higher").click()
    await ranks_are(visitor, 1, 2, 3, 4, *[5] * 21, 35)
    assert set(asked) - rowless == {("daily", 0), ("race.watch", 25)}


async def test_a_full_first_page_and_a_bot_make_no_second_page(overheard, player):
    for bot in [True] + [False] * 25:
        await (await (await player(bot=bot)).daily("lockout", top=0)).join()
    visitor, asked = await overheard("/daily/lockout")
    await ranks_are(visitor, *"–" * 25)
    await expect(visitor.button("Lower")).to_have_count(0)
    await visitor.button("Play: start the clock").click()
    await visitor.reads("–", within=".rivals .mine .rank")
    assert asked[2:] == [("race.join", 25), ("race.watch", 8)]
    await visitor.confirm("Resign", "Resign")
    await visitor.reads("Unplaced")


async def test_a_race_lists_its_gathering_and_then_a_page_of_standings(overheard, player):
    race = await (await player()).create_race(deal=WIN["deal"], countdown_ms=1000, boards="open")
    seats = [await (await player()).race(race.id, top=0) for _ in range(102)]
    for seat in seats[:-1]:
        await seat.join()
    visitor, asked = await overheard(f"/race/{race.id}?standings", await player("Bo"))
    await expect(visitor.page.locator(".chips li")).to_have_count(100)
    for button in ("Join race", "Leave", "Join race"):
        await visitor.button(button).click()
    await visitor.reads("You're in")
    assert asked[0] == ("race.watch", 25)
    assert set(asked[1:]) == {("race.watch", 100), ("race.join", 100)}

    await seats[-1].join()
    await race.start()
    await visitor.page.locator(".rivals > a").click()
    await ranks_are(visitor, *"–" * 26)
    await (await seats[-1].game()).play(HOMEWARD)
    await ranks_are(visitor, 1, *[2] * 25)
    assert asked[-1] == ("race.watch", 25)
    await visitor.link("TV").click()
    await until(lambda: asked[-2:] == [("race.watch", 0), ("lobby.watch", 16)])

    spectator, asked = await overheard(f"/game/{(await seats[10].game()).id}")
    await spectator.reads("2", within=".rivals .mine .rank")
    assert asked == [("race.watch", 16)]
    await spectator.open("/tv")
    await until(lambda: ("lobby.watch", 16) in asked)


async def test_every_page_names_the_figure_that_ranks_and_what_broke_a_tie(visit, sqlite_url):
    case = next(case for variant, case in WINS.items() if variant.startswith("spider"))
    opening, terms = case["moves"][:6], {"variant": case["variant"], "deal": case["deal"]}
    async with LocalClub(sqlite_url) as club:
        ada, bo, cy = players = [await club.player(name=name) for name in ("Ada", "Bo", "Cy")]
        race = (await ada.ok("race.create", boards="open", **terms))["race"]["id"]
        for one in players:
            await one.ok("race.join", race=race)
        await ada.ok("race.start", race=race)
        await club.set_time(club.clock.now + 10_000)
        games = [(await one.ok("race.join", race=race))["game"]["id"] for one in players]
        # All get equally far. Cy is the soonest but takes a move back, and Ada is the latest.
        seq = await cy.play(games[2], opening[:1])
        await cy.play(games[2], opening, (await cy.ok("undo", game=games[2], seq=seq))["seq"])
        for one, game in ((bo, games[1]), (ada, games[0])):
            club.clock.now += 30_000
            await one.play(game, opening)
        first = (await club.json(f"/api/races/{race}"))["race"]["standings"][0]
        done = first["progress"]
        assert done > first["home"] == 0
        ties = ["6 moves, at 0:30.0", "6 moves, at 1:00.0", "7 moves"]

        phone = await visit(f"/race/{race}", phone=True, base_url=club.url)
        page = phone.page
        await expect(page.locator("th.home")).to_have_text("In order")
        await expect(page.locator("td.home")).to_have_text([str(done)] * 3)
        await expect(page.locator(".tie:visible")).to_have_text([f"Tie-break: {t}" for t in ties])
        await expect(page.locator(".wall .spread > .muted")).to_have_text([f"{done} in order"] * 3)
        await phone.reads("In order: The cards home, and those")

        await phone.link("Watch side by side").click()
        await expect(page.locator(".lane .figures")).to_contain_text([f"In order{done}"] * 3)

        await phone.open(f"/race/{race}/screen")
        await expect(page.locator(".screen-main li > small")).to_have_text(ties)
        await expect(page.locator(".screen-main strong")).to_have_text([str(done)] * 3)
        await phone.reads("the highest “In order” count ranks first", within=".legend >> nth=0")

        await page.evaluate("(key) => { localStorage['kibitz.token'] = key }", ada.token)
        await phone.open(f"/game/{games[0]}")
        briefly = ["0:30.0", "1:00.0", "7 moves"]
        await expect(page.locator(".rivals .brief:visible")).to_have_text(briefly)
        await phone.open(f"/game/{games[1]}")
        await phone.reads(f"Playing · {done} cards in order")

        await phone.open(f"/game/{games[0]}")
        await phone.reads("2", within=".rivals .mine .rank")
        await ada.ok("race.end", race=race)
        await phone.reads(f"In order{done}", within=".notice")
        await phone.reads(f"Tie-break: {ties[1]}", within=".notice")
        await phone.link("Results").click()
        await phone.reads("so getting there sooner decides: 0:30.0 against 1:00.0.")
        await phone.reads("Cards in order over time", within=".pace")
        await expect(page.locator(".pace polyline")).to_have_count(3)
        await phone.leave()
