"""Watching, replays, identity, and users' words kept as text on every page."""

import orjson
import pytest
from playwright.async_api import expect

from tests.support.cases import WIN, WINS

pytestmark = pytest.mark.asyncio(loop_scope="module")
MARKUP = "<b>x</b>"


async def recording(ada, case):
    """A won game with an undo in it."""
    game = await ada.start(case["variant"], deal=case["deal"])
    await game.play(case["moves"][0])
    await game.undo()
    for move in case["moves"]:
        await game.play(move)
    return await ada.record(game.id)


async def test_tv_moves_on_to_the_next_game(visit, player):
    tv = await visit("/tv")
    await tv.reads("Nobody is playing")
    first = await (await player("Ada")).start(deal=WIN["deal"])
    await first.play("draw")
    await tv.sees(first.state.piles)
    second = await (await player("Bo")).start("lockout", deal=WINS["lockout"]["deal"])
    await second.play(second.state.legal[0])
    await first.resign()
    await tv.sees(second.state.piles)
    await second.resign()


async def test_a_replay_scrubs_plays_and_checks_the_commitment(visit, player):
    record = await recording(await player(), WIN)
    bo = await visit(tamper=True)
    await bo.page.add_init_script("delete Crypto.prototype.subtle")
    await bo.open(f"/game/{record.game.id}")
    await bo.reads("Deal verified")
    await bo.sees(record.game.piles)
    await bo.page.get_by_role("slider").fill("0")
    await bo.sees(record.events[0].piles)
    await bo.page.get_by_role("slider").fill(str(len(record.events) - 10))
    await bo.page.get_by_label("Speed").select_option("8")
    await bo.button("Play back").click()
    await bo.sees(record.game.piles)

    record.reveal.deal = " ".join(reversed(record.reveal.deal.split()))
    await bo.page.route("**/api/games/*", lambda route: route.fulfill(body=orjson.dumps(record)))
    await bo.page.reload()
    await bo.reads("Deal doesn't match")


async def test_an_identity_is_named_carried_to_another_browser_and_taken_back(visit):
    ada, phone = await visit("/me"), await visit("/me", phone=True)
    await ada.page.get_by_label("Your name").fill("x" * 33)
    await ada.button("Save").click()
    await ada.reads("1 to 32 characters")
    await ada.page.get_by_label("Your name").fill("Ada")
    await ada.button("Save").click()
    await ada.button("Make a recovery key").click()
    key = await ada.page.get_by_role("textbox", name="Your recovery key").input_value()
    await ada.button("Done").click()

    for offered, answer in (("a" * 30, "doesn't know that recovery key"), (key, "You are now Ada")):
        await phone.page.get_by_label("Code or recovery key").fill(offered)
        await phone.button("Sign in").click()
        await phone.reads(answer)
    await phone.reads("Ada", within="header")

    await ada.confirm("Sign out all others", "Sign them out")
    await phone.reads("This device was signed out")
    await ada.page.reload()
    await ada.reads("Ada", within="header")


async def test_the_four_colour_deck_is_remembered(table):
    ada, _ = await table(WIN)
    colours = "(faces) => new Set(faces.map((face) => getComputedStyle(face).color)).size"
    assert await ada.page.locator(".face").evaluate_all(colours) == 2
    await ada.button("Rules").click()
    await ada.page.get_by_label("Four-colour deck").check()
    await ada.page.reload()
    await ada.settled()
    assert await ada.page.locator(".face").evaluate_all(colours) == 4


async def test_a_wrong_address_says_so(visit):
    visitor = await visit()
    for path in ("/game/nothing", "/race/nothing", "/daily/nothing"):
        await visitor.open(path)
        await visitor.reads("Nothing here")


async def test_every_page_keeps_a_name_as_text(visit, player, peer):
    ada = await player(MARKUP)
    won = await recording(ada, WIN)
    game = await ada.start("lockout", deal=WINS["lockout"]["deal"])
    await game.play(game.state.legal[0])
    host, namesake = await peer(token=ada.token), await peer(MARKUP)
    terms = {"variant": "klondike", "deal": WIN["deal"], "title": MARKUP * 10}
    race = (await host.ok("race.create", countdown_ms=60_000, **terms))["race"]["id"]
    for entrant in (host, namesake):
        await entrant.ok("race.join", race=race)
    tournament = (await host.ok("tournament.create", title=MARKUP * 10))["tournament"]["id"]
    for member in (host, namesake):
        await member.ok("tournament.join", tournament=tournament)
    window = terms | {"tournament": tournament, "closes_at": won.game.started_at + 3_600_000}
    scored, _waiting = [(await host.ok("tournament.round", **window))["race"] for _ in range(2)]
    await host.ok("race.join", race=scored["id"])
    await host.ok("race.end", race=scored["id"])
    attempt = await (await ada.daily("klondike")).game()
    await attempt.resign()
    visitor = await visit("/me", ada)
    markup = visitor.page.locator("b")
    for path in (
        "/",
        f"/game/{won.game.id}",
        f"/race/{race}",
        f"/tournament/{tournament}",
        "/daily/klondike",
        f"/player/{ada.player.id}",
        "/tv",
        f"/game/{game.id}",
    ):
        await visitor.page.evaluate(
            """async (path) => {
              (await import(new URL("ui/router.js", document.scripts[0].src))).go(path);
            }""",
            path,
        )
        await visitor.reads({"/tv": "Live", f"/game/{game.id}": "Undo"}.get(path, MARKUP), "main")
        await expect(markup).to_have_count(0)
    await host.ok("race.start", race=race)
    await visitor.reads(MARKUP, within="#race-alert")
    await expect(markup).to_have_count(0)
    await game.resign()
    await host.ok("race.cancel", race=race)


async def test_a_dialog_outlasts_a_double_click_and_closes_at_a_tap_outside(visit):
    ada = await visit("/", phone=True)
    await ada.button("Options").click()
    dialog = ada.page.get_by_role("dialog")
    await expect(dialog).to_be_visible()
    await ada.page.mouse.move(2, 2)
    await ada.page.mouse.down(click_count=2)
    await ada.page.mouse.up(click_count=2)
    await expect(dialog).to_be_visible()
    await ada.page.touchscreen.tap(2, 2)
    await expect(dialog).to_have_count(0)
