"""Everything at a card table: playing, results, races, duels, watching, replays and reviews."""

import pytest
from playwright.async_api import expect

from tests.browser import test_duels
from tests.browser.test_duels import WAIT_MS, seat_of, seeking
from tests.browser.test_lockout import LIFT
from tests.browser.test_reviews import LOST
from tests.races.conftest import Races
from tests.server.test_timing import Sitting
from tests.support.cases import DEAD, WIN, WINS
from tests.support.days import Days
from tests.support.duels import MOVES_TO_FIRST_HOME, Duels, found

pytestmark = pytest.mark.asyncio(loop_scope="module")

club = test_duels.club

NAMES = ["Wilhelmina Montgomery", "Bartholomew Fitzgerald", "Cy", "Dagny Taggart"]
TITLE = "The Thursday evening office championship"
WORDS = [*NAMES, TITLE]

GO = "async (path) => (await import(new URL('ui/router.js', document.scripts[0].src))).go(path)"
# What leaves the window or is scrolled out of its box. A result's own buttons may scroll.
OFF_THE_SCREEN = """() => [...document.querySelectorAll(
  ".masthead a, :is(.bar, .tools, .side, .advice, .guide) :is(a, button), .card")]
  .filter((one) => one.checkVisibility() && !one.closest(".unseen"))
  .filter((one) => {
    const { left, top, right, bottom } = one.getBoundingClientRect();
    const { clientWidth, clientHeight } = document.documentElement;
    const outside = left < -1 || top < -1 || right > clientWidth + 1 || bottom > clientHeight + 1;
    const there = document.elementsFromPoint((left + right) / 2, (top + bottom) / 2);
    return outside || (one.matches("button:enabled") && !there.includes(one));
  })
  .map((one) => `${one.dataset.card ?? one.textContent} is off the screen`)"""


async def people(club, count):
    return [await club.player(name=name) for name in NAMES[:count]]


async def shows(tourist, *selectors):
    for selector in selectors:
        await tourist.page.locator(selector).first.wait_for(state="attached")


async def go(tourist, path, *selectors):
    """Change the page as a link does, which empties it at once and keeps axe loaded."""
    await tourist.page.evaluate(GO, path)
    await shows(tourist, "main h1", *selectors)


async def inspect_play(tourist, place):
    await tourist.visitor.settled()
    await tourist.inspect(place, OFF_THE_SCREEN)


async def inspect_dialog(tourist, place, *selectors):
    await shows(tourist, "dialog[open]", *selectors)
    await tourist.inspect(place)
    await tourist.button("Close").click()
    await expect(tourist.page.locator("dialog")).to_have_count(0)


async def inspect_behind(tourist, button, place, *selectors):
    """Inspect the dialog that a button opens."""
    await tourist.button(button).click()
    await inspect_dialog(tourist, place, *selectors)


async def test_playing_each_game(club, tour):
    [ada] = await people(club, 1)
    game = await ada.start(WIN, audience="link")
    me = await tour(f"/game/{game}", ada, words=WORDS)
    await me.visitor.seated()
    await me.page.keyboard.press("3")
    await me.reads("can go to", within=".prompt")
    await inspect_play(me, "klondike")
    await inspect_behind(me, "Settings", "table-settings")
    await inspect_behind(me, "Share", "share-game")
    await inspect_behind(me, "Resign", "resign")
    await me.button("New").click()
    await me.page.locator("dialog summary").click()
    await inspect_dialog(me, "new-game", "details[open]")
    await ada.play(game, WIN["moves"])
    await shows(me, ".notice.final")
    await inspect_play(me, "won")
    await inspect_behind(me, "Challenge", "share-challenge")

    for variant in ("freecell", "spider"):
        game = await ada.start(WINS[variant], audience="nobody")
        await ada.play(game, WINS[variant]["moves"][:20])
        await go(me, f"/game/{game}", ".card")
        await me.button("Hint").click()
        await shows(me, ".card.source")
        await inspect_play(me, variant)

    game = await ada.start(LIFT)
    await go(me, f"/game/{game}", ".guide")
    await inspect_play(me, "lockout-lesson")
    await me.button("Skip").click()
    await expect(me.page.locator(".guide")).to_have_count(0)
    await ada.play(game, LIFT["moves"][:1])
    await shows(me, "[data-choice]")
    await inspect_play(me, "lockout-choices")
    await inspect_behind(me, "Rules", "rules", "dialog .card")

    game = await ada.start(DEAD)
    await ada.play(game, ["draw"] * 8)
    await go(me, f"/game/{game}", ".notice")
    await inspect_play(me, "dead-end")
    assert tour.faults == []


async def test_a_race_from_the_hosts_table_to_its_review(club, tour):
    ada, bo, cy, di = players = await people(club, 4)
    _, games = await Races(club).running(*players, title=TITLE, hints=True)
    await bo.play(games[1], WIN["moves"][:MOVES_TO_FIRST_HOME])
    await cy.ok("hint", game=games[2])
    await cy.play(games[2], WIN["moves"][:1])
    await di.ok("resign", game=games[3])
    me = await tour(f"/game/{games[0]}", ada, words=WORDS)
    await expect(me.page.locator(".tools .tool")).to_have_count(9)
    await expect(me.page.locator(".rivals li")).to_have_count(4)
    await inspect_play(me, "race-table")
    await inspect_behind(me, "Hint", "hint")
    await inspect_behind(me, "Host", "host", "dialog .row")
    await go(me, f"/game/{games[1]}", ".panel .progress")
    await me.inspect("sealed")
    await go(me, f"/player/{bo.player['id']}/tv", ".channel-words .progress")
    await me.inspect("channel-sealed")

    await go(me, f"/game/{games[0]}", ".rivals li")
    sitting = Sitting(club, ada, games[0])
    await sitting.do(*["draw"] * 9, "draw", "undo", seconds=2)
    await sitting.do(WIN["moves"][0], seconds=75)
    await club.set_time(club.clock.now + 60_000)
    seq = (await club.json(f"/api/games/{games[0]}", ada.token))["game"]["seq"]
    await ada.play(games[0], WIN["moves"][1:], seq)
    await me.reads("so far", within=".notice")
    await inspect_play(me, "race-result")

    # The notice of the race's end is awaited elsewhere, or its toast might cover the replay.
    await go(me, "/about")
    await bo.play(games[1], WIN["moves"][MOVES_TO_FIRST_HOME:], MOVES_TO_FIRST_HOME + 1)
    await cy.ok("resign", game=games[2])
    await shows(me, ".masthead .unread:not(:empty)")
    await go(me, f"/game/{games[0]}", ".transport", ".tool.rematch")
    await me.inspect("replay")
    await inspect_behind(me, "Deal verified", "proof")
    await me.page.keyboard.press("?")
    await inspect_dialog(me, "keys")
    await go(me, f"/game/{games[0]}?review", ".stretches")
    await me.inspect("review-time")
    await inspect_behind(me, "Compare splits", "splits")
    assert tour.faults == []


async def test_a_dailys_result(club, tour):
    days, (ada, bo) = Days(club), await people(club, 2)
    await days.win(bo)
    game = await days.enter(ada)
    me = await tour(f"/game/{game}", ada, words=WORDS)
    await shows(me, ".rivals .ghost")
    await inspect_play(me, "daily-table")
    await days.finish(ada, game, 400)
    await shows(me, ".notice .confirming")
    await inspect_play(me, "daily-unconfirmed")
    await days.win_fresh(ada, 400)
    await shows(me, ".tomorrow strong")
    await inspect_play(me, "daily-result")
    await inspect_behind(me, "Share result", "share-daily")
    assert tour.faults == []


async def test_a_duel_from_its_seek(club, tour):
    duels, (ada, bo) = Duels(club), await people(club, 2)
    me = await tour(None, ada, words=WORDS)
    await me.page.clock.set_fixed_time(club.clock.now / 1000)  # It holds the countdown still.
    await me.visitor.open("/")
    await me.button("Race").click()
    await seeking(club)
    await shows(me, ".house-offer")
    await me.inspect("seek")
    await me.button("Change game").click()
    await seeking(club, 0)
    await shows(me, "dialog .foot")
    await me.inspect("choose-duel")
    await me.page.locator("dialog .foot button").click()
    await seeking(club)
    await bo.ok("duel.seek", variant="klondike", wait_ms=0)
    race = await found(bo)
    await shows(me, "[role=timer]", ".duellists")
    await me.inspect("duel-countdown")

    await club.set_time(race["starts_at"])
    await shows(me, ".rivals.duel li")
    await inspect_play(me, "duel-table")
    await duels.resign(await duels.seat(bo, race["id"]))
    await duels.win(await seat_of(club, ada, me.visitor))
    await shows(me, ".notice .change")
    await inspect_play(me, "duel-result")
    await go(me, f"/race/{race['id']}?standings", ".change", ".pace")
    await me.inspect("duel-page")

    await me.button("Race again").click()
    await seeking(club)
    await club.set_time(club.clock.now + WAIT_MS)
    await me.visitor.seated()
    await duels.resign(await seat_of(club, ada, me.visitor))
    await shows(me, ".notice .house-offer")
    await inspect_play(me, "run-waiting")
    assert tour.faults == []


async def test_a_challenge_and_a_lost_games_review(club, tour):
    ada, bo = await people(club, 2)
    sent = await bo.start(WIN, audience="link", undo=False)
    await club.set_time(club.clock.now + 120_000)
    await bo.play(sent, WIN["moves"])
    me = await tour(f"/beat/{sent}", ada, words=WORDS)
    await me.inspect("beat")
    await me.button("Play this deal").click()
    await shows(me, ".rivals.challenge li")
    await inspect_play(me, "challenge-table")
    await club.set_time(club.clock.now + 90_000)
    await ada.play(me.page.url.rpartition("/")[2], WIN["moves"])
    await shows(me, ".notice table")
    await inspect_play(me, "challenge-result")
    await go(me, f"/beat/{sent}", ".panel table")
    await me.inspect("beat-result")

    game = await ada.start(LOST)
    await ada.play(game, LOST["moves"])
    await ada.ok("resign", game=game)
    await go(me, f"/game/{game}?review", ".blunder")
    await me.inspect("review-verdict")
    await go(me, f"/game/{game}?solution", ".transport")
    await me.page.keyboard.press("Home")
    await expect(me.button("Play back")).to_be_visible()
    await me.inspect("winning-line")
    assert tour.faults == []


async def test_watching(club, tour):
    ada, bo, cy = await people(club, 3)
    me = await tour("/tv", cy, words=WORDS)
    await me.reads("Nobody is playing just now")
    await me.inspect("tv-empty")
    await go(me, f"/player/{ada.player['id']}/tv", ".channel-card")
    await me.inspect("channel-waiting")
    await inspect_behind(me, "Share", "share-channel")

    game = await Days(club).fresh_game(ada, audience="public")
    seq = await ada.play(game, WIN["moves"][:1])
    await shows(me, "[role=meter]")
    await me.inspect("channel")
    await go(me, "/tv", "[role=meter]")
    await bo.ok("gallery.call", game=game, seq=seq, move=WIN["moves"][1])
    await bo.ok("gallery.react", game=game, reaction="gasp")
    await me.visitor.tap("stock")
    await expect(me.page.locator(".calls li")).to_have_count(2)
    await shows(me, ".reactions small:not(:empty)")
    await me.inspect("tv")
    await go(me, f"/game/{game}", "[role=meter]")
    await ada.ok("resign", game=game)
    await me.reads("Resigned", within=".notice")
    await me.inspect("watched-result")
    assert tour.faults == []
