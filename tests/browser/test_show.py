"""A race as one show: live, sealed and replayed, and on TV."""

import asyncio
import json
import re

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.browser.visitor import Gate, come_back, go_offline
from tests.races.conftest import Races
from tests.support.cases import WIN
from tests.support.club import LocalClub
from tests.support.duels import Duels
from tests.support.process import until

pytestmark = pytest.mark.asyncio(loop_scope="module")
MOVES = WIN["moves"]
"""Its first two moves each take a card home."""
AWKWARD = ["<b>x</b>", "محمد عبد الرحمن بن خالد الطويل", "W" * 32]

SHOWS_PILES = """([name, wanted]) => Object.entries(wanted).every(([id, cards]) => {
  const shown = `.lane[aria-label="${name}"] [data-pile="${id}"] [data-card]`;
  return `${cards}` === `${[...document.querySelectorAll(shown)].map((one) => one.dataset.card)}`;
})"""


@pytest_asyncio.fixture(loop_scope="module")
async def club(ready_sqlite_url):
    async with LocalClub(ready_sqlite_url) as running:
        yield running


def lane(visitor, name):
    return visitor.page.locator(f'.lane[aria-label="{name}"]')


async def lanes_are(visitor, *names):
    await expect(visitor.page.locator(".lane .name bdi")).to_have_text(list(names))


async def has_progress(visitor, name, progress):
    bar = lane(visitor, name).get_by_role("progressbar")
    await expect(bar).to_have_attribute("aria-valuenow", str(progress))


async def shows(visitor, peer, game, seq=None):
    """Wait until a player's lane has their piles, as they were after an event or as they are."""
    piles = {}
    for event in peer.events(game)[:seq]:
        piles |= event["piles"]
    await visitor.page.wait_for_function(SHOWS_PILES, arg=[peer.player["name"], piles])


async def says(visitor, line):
    """Names in the commentary stand between marks of direction."""
    pattern = re.escape(line).replace(r"\ ", r"[\u2068\u2069\s]+").replace(r"\.", r"\u2069?\.")
    await expect(visitor.page.locator(".prompt")).to_contain_text(re.compile(pattern))


async def test_an_open_race_is_shown_live_and_then_replayed(club, browse):
    ada, bo = await club.player(name="Ada"), await club.player(name="Bo")
    race, (adas, bos) = await Races(club).running(ada, bo, boards="open")
    began, gate = club.clock.now, Gate()
    fan = await browse()
    await gate.install(fan.page)
    await fan.open(f"/race/{race}")
    await fan.link("Watch side by side").click()
    await fan.reads("Live", within=".title")
    await expect(fan.page.get_by_role("slider")).to_be_hidden()
    await expect(lane(fan, "Ada")).to_contain_text(re.compile(r"Odds\d+%"))

    async def play(seconds, peer, game, moves):
        club.clock.now = began + 1000 * seconds
        await peer.play(game, moves, len(peer.events(game)))

    await play(10, bo, bos, MOVES[:1])
    await says(fan, "0:10 Bo takes the lead.")
    await go_offline(fan, gate)
    await play(20, ada, adas, MOVES[:2])
    await come_back(fan, gate)
    await says(fan, "Ada takes the lead from Bo.")
    await shows(fan, ada, adas)
    club.clock.now = began + 29_000
    await fan.read_clock()
    await expect(lane(fan, "Bo")).to_contain_text("s behind")

    await play(30, bo, bos, ["draw"])
    club.clock.now = began + 40_000
    await bo.ok("undo", game=bos, seq=3)
    await play(200, ada, adas, MOVES[2:])
    await says(fan, "Ada finishes in 3:20.0.")
    await play(212, bo, bos, MOVES[1:])
    await fan.reads("Replay", within=".title")
    await says(fan, "Bo finishes in 3:32.0, 12.0 s after Ada.")

    await fan.button("Lines part").click()
    await says(fan, "0:30 The lines part at move 2.")
    await expect(lane(fan, "Bo").locator(".parting")).to_have_text("Draw")
    await shows(fan, bo, bos, 3)
    await shows(fan, ada, adas, 3)
    await expect(lane(fan, "Bo")).to_contain_text(re.compile(r"10\ss behind.*Odds\d+%"))
    await fan.button("Gap opens").click()
    await says(fan, "0:20 The gap opens: Bo loses 3:12.0 to Ada here.")
    await fan.page.keyboard.press("Home")
    await shows(fan, ada, adas, 1)
    await fan.page.get_by_role("slider").fill("209000")
    await has_progress(fan, "Bo", 1)
    await fan.page.get_by_label("Speed").select_option("16")
    await fan.button("Play back").click()
    await shows(fan, bo, bos)
    await fan.open(f"/game/{bos}")
    await fan.link("Compare").click()
    await lanes_are(fan, "Bo", "Ada")
    fan.excuse_lost_link()


async def test_nothing_sent_to_the_viewer_of_a_sealed_race_depends_on_a_card(club, browse):
    """Two races differ in every card, since their suits are swapped."""
    ada, bo, cy = [await club.player(name=name) for name in ("Ada", "Bo", "Cy")]
    swapped = WIN["deal"].translate(str.maketrans("CSDH", "SCHD"))
    assert all(a != b for a, b in zip(WIN["deal"].split(), swapped.split(), strict=True))
    races = []
    for deal in (WIN["deal"], swapped):
        race = (await ada.ok("race.create", variant="klondike", deal=deal))["race"]["id"]
        for entrant in (ada, bo):
            await entrant.ok("race.join", race=race)
        starts_at = (await ada.ok("race.start", race=race))["race"]["starts_at"]
        races.append(race)
    await club.set_time(starts_at)

    async def watched(race):
        """All that a viewer is sent, with each id and secret replaced by its part in the race."""
        adas, bos = [
            await one.push("event", lambda event: event.get("race") == race) for one in (ada, bo)
        ]
        fan, frames, responses = await browse(None, cy), [], []
        fan.page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
        # The cookie is set in the background, at no fixed point of the visit.
        aside = re.compile("/static/|/api/cookie")
        fan.page.on("response", lambda one: aside.search(one.url) or responses.append(one))
        await fan.open(f"/race/{race}/show")
        await fan.reads("The boards are sealed")
        home = next(move for move in adas["legal"] if move.startswith("t3-f"))
        await ada.play(adas["game"], [home])
        await has_progress(fan, "Ada", 1)
        await says(fan, "Ada takes the lead.")
        await bo.play(bos["game"], ["draw"])
        await until(lambda: any(frame.count('"moves":1') == 2 for frame in frames))
        await until(lambda: any('"notices"' in frame for frame in frames))
        await expect(fan.page.locator("[data-card]")).to_have_count(0)

        parts = {race: "RACE", adas["game"]: "ADAS", bos["game"]: "BOS"}
        parts[adas["commitment"]] = "COMMITMENT"
        bodies = [f"{one.url} {await one.text()}" for one in responses]
        # The number of pings, and so the numbers of later requests, depends on the time taken.
        sent = [json.dumps(json.loads(frame) | {"id": 0}) for frame in frames] + bodies
        heard = {re.sub("|".join(parts), lambda found: parts[found[0]], text) for text in sent}
        return fan, heard - {json.dumps({"type": "ok", "id": 0, "time": club.clock.now})}

    (fan, first), (_, second) = await asyncio.gather(*map(watched, races))
    assert first == second
    assert sum("/splits" in text for text in first) == 2
    assert sum('"type": "race"' in text for text in first) == 2

    await ada.ok("race.end", race=races[0])
    await fan.reads("Replay", within=".title")
    game = (await Races(club).get(races[0]))["standings"][0]["game"]
    await shows(fan, ada, game)


async def test_a_taken_run_is_a_ghost_to_others_and_hidden_from_its_rival(club, browse):
    duels, ada, bo = Duels(club), await club.player(name="Ada"), await club.player(name="Bo")
    opened = await duels.alone(ada)
    await duels.win(opened, after_ms=200_000)
    address = f"/race/{opened.race}/show"
    fan = await browse(address)
    await fan.reads("This run is waiting for a rival")

    taken = await duels.alone(bo)
    rival = await browse(address, bo)
    await rival.reads("You are still racing")
    await lanes_are(fan, "Ada", "Bo")
    club.clock.now += 60_000
    await fan.read_clock()
    await fan.reads(re.compile(r"Time1:\d\d"), within=".readout")
    await bo.play(taken.game, MOVES[:2])
    await has_progress(fan, "Bo", 2)
    await has_progress(fan, "Ada", 0)
    for visitor in (fan, rival):
        await expect(visitor.page.locator("main")).not_to_contain_text(re.compile("Won|3:20"))
        await expect(visitor.page.locator("[data-card]")).to_have_count(0)

    await bo.ok("resign", game=taken.game)
    await fan.reads("Won in 3:20.0")
    await rival.link("Standings").click()
    await rival.link("Replay side by side").click()
    await expect(rival.page.locator("[data-card]")).to_have_count(2 * 52)


async def test_a_phone_picks_from_a_long_daily_and_switches_boards(club, browse):
    races, players = Races(club), []
    for place, name in enumerate([*AWKWARD, *(f"Player {n}" for n in range(4, 24))], 1):
        players.append(player := await club.player(name=name))
        race, game = await races.enter_daily(player)
        club.clock.now += 1000 * place
        await player.play(game, MOVES[:2])
        await player.ok("resign", game=game)
    daily = await races.get(race)
    await club.set_time(daily["closes_at"] + daily["time_limit_ms"] + 1)

    me = await browse(f"/daily/klondike?date={daily['date']}", players[9], phone=True)
    await me.link("Replay side by side").click()
    await lanes_are(me, *AWKWARD, "Player 10")
    await expect(me.page.locator(".board:visible")).to_have_count(1)
    await lane(me, "Player 10").get_by_role("button").tap()
    await expect(lane(me, "Player 10").locator(".board")).to_be_visible()
    await expect(me.page.locator(".board:visible")).to_have_count(1)

    await players[9].ok("follow", player=players[14].player["id"])
    await me.button("Players").click()
    dialog = me.page.get_by_role("dialog")
    for name in AWKWARD:
        await me.button(f"Remove {name}").click()
        await expect(me.button(f"Remove {name}")).to_have_count(0)
    await expect(me.button("Show these")).to_be_disabled()
    await me.button("Lower").click()
    await dialog.get_by_role("checkbox", name="Player 23").click()
    await expect(me.button("Remove Player 23")).to_be_visible()
    await dialog.get_by_label("Following").check()
    await dialog.get_by_role("checkbox", name="Player 15").click()
    await expect(me.button("Remove Player 15")).to_be_visible()
    await expect(me.button("Show these")).to_be_in_viewport(ratio=0.99)
    await me.button("Show these").click()
    await lanes_are(me, "Player 10", "Player 23", "Player 15")
    assert me.page.url.endswith(",".join(players[n].player["id"] for n in (9, 22, 14)))
    await me.open(f"{me.page.url},nobody")
    await lanes_are(me, "Player 10", "Player 23", "Player 15")


async def test_tv_goes_from_a_replay_to_a_close_race_and_names_a_games_race(club, browse):
    races = Races(club)
    ada, bo, cy = [await club.player(name=name) for name in ("Ada", "Bo", "Cy")]
    old, games = await races.running(ada, bo, title="Last night")
    for player, game in zip((ada, bo), games, strict=True):
        await player.play(game, MOVES[:2])
    club.clock.now += 800_000
    await ada.ok("race.end", race=old)
    await club.inside.ranker.tick()
    bot = await club.player(name="Robot", bot=True)
    await bot.play(await bot.start(WIN), ["draw"])
    tv = await browse("/tv")
    await tv.reads("Last nightReplay", within=".title")
    await expect(tv.button("Pause")).to_be_visible()

    race, games = await races.running(ada, cy, boards="open", title="Tonight")
    await tv.reads("TonightLive", within=".show .title")
    await lanes_are(tv, "Ada", "Cy")

    # Once the race is no longer close, a newcomer to TV gets one of its games.
    assert (await bo.ok("lobby.watch"))["featured_race"] == race
    await ada.play(games[0], MOVES[:-10])
    await shows(tv, ada, games[0])
    await bo.push("lobby", lambda lobby: lobby["featured_race"] is None)
    await tv.open("/tv")
    await tv.reads("Tonight · 2 players", within=".rivals")
    await tv.link("Compare").click()
    await expect(tv.page).to_have_url(re.compile(f"/race/{race}/show"))
    await shows(tv, ada, games[0])
