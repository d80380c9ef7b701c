"""Watching a live game: the odds, calls and reactions, and TV."""

import asyncio
import json
import re

import pytest
from playwright.async_api import expect

from tests.browser.visitor import Gate
from tests.support.cases import DEAD, WIN, WINS
from tests.support.process import until

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def dealt(player, case=WIN, **terms):
    reply = await player.ok("start", variant=case["variant"], deal=case["deal"], **terms)
    return reply["game"]["id"]


async def test_spectators_call_by_finger_and_key_and_see_each_others_calls(visit, player):
    game = await (await player()).start(deal=WIN["deal"], audience="link")
    bo, cy = await visit(f"/game/{game.id}", phone=True), await visit(f"/game/{game.id}")
    for one in (bo, cy):
        await one.reads("% to win")
    await bo.tap("t3")
    await bo.reads("Your call: A♠ home")
    await cy.page.keyboard.press("d")
    for one in (bo, cy):
        await one.reads("A♠ home ×1", within=".calls ul")
        await one.reads("Draw ×1", within=".calls ul")
    await bo.sees(game.state.piles)
    await game.play("t3-f4")
    await bo.reads("1 of 1 right")
    await cy.reads("0 of 1 right")
    await cy.reads("✓ A♠ home")
    await cy.drag("t1", "t7")
    await cy.reads("10♥", within=".prompt")

    for move in WIN["moves"][1:]:
        await game.play(move)
        if not any("??" in game.state.piles[f"t{n}"] for n in range(1, 8)):
            break
    await bo.reads("That was the last face-down card!")
    await game.resign()
    await bo.reads("Ended", within=".title")


async def test_a_call_that_the_move_overtakes_is_no_error_and_a_dead_end_is_told(visit, player):
    game = await (await player()).start(deal=DEAD["deal"], audience="link")
    bo, gate = await visit(tamper=True), Gate()
    await gate.install(bo.page)
    await bo.open(f"/game/{game.id}")
    await bo.button("Think").click()
    await expect(bo.button("Think 1")).to_be_visible()
    gate.hold()
    await game.play("draw")
    await bo.tap("stock")
    gate.release()
    await bo.reads("You called it!", within=".prompt")
    while not game.state.stuck:
        await game.play("draw")
    await bo.reads("A dead end")
    await expect(bo.page.get_by_role("meter")).to_have_attribute("aria-valuenow", "0")


async def test_the_meter_follows_the_odds_and_a_big_swing_is_told(visit, player):
    def set_odds(near):
        def relay(text):
            message = json.loads(text)
            if gallery := message.get("gallery"):
                gallery["odds"] = {1: 0.6, 2: 0.65, 3: 0.3}[gallery["seq"]]
            near.send(json.dumps(message))

        near.connect_to_server().on_message(relay)

    game = await (await player()).start(deal=WIN["deal"], audience="link")
    bo = await visit(tamper=True)
    await bo.page.route_web_socket("**/ws", set_odds)
    await bo.open(f"/game/{game.id}")
    await bo.reads("60% to win")
    await game.play("draw")
    await bo.reads("65% to win")
    assert "swing" not in await bo.page.locator(".prompt").inner_text()
    await game.play("draw")
    await bo.reads("A big swing: down from 65% to 30%.")


async def test_calls_to_any_empty_cell_are_one_call_and_twins_are_told_apart(visit, player, peer):
    async def called(variant, *moves):
        game = await ada.start(variant, deal=WINS[variant]["deal"], audience="link")
        await bo.open(f"/game/{game.id}")
        for one, move in zip(callers, moves, strict=True):
            await one.ok("gallery.call", game=game.id, seq=game.state.seq, move=move)
        return game

    ada, bo, callers = await player(), await visit(), [await peer(), await peer()]
    chips = bo.page.locator(".calls li")
    game = await called("freecell", "t1-c1", "t1-c2")
    await expect(chips).to_have_text([re.compile(r"to Cell \d ×2")])
    await game.play("t1-c3")
    await expect(chips).to_have_text([re.compile("^✓")])
    await called("spider-1suit", "t2-t4", "t3-t4")
    for column in (2, 3):
        await bo.reads(f"A♠ (Column {column}) on 2♠ ×1")


async def test_a_call_and_the_reactions_go_on_after_the_server_is_killed(table, visit, server):
    ada, game = await table(WIN)
    bo = await visit(f"/game/{game.id}")
    await expect(ada.button("Hide reactions")).to_be_visible()
    await bo.button("Gasp").click()
    await expect(bo.button("Gasp 1")).to_be_visible()
    await bo.tap("t3")
    await bo.reads("A♠ home ×1")
    server.kill()
    await bo.reads("Reconnecting")
    await asyncio.to_thread(server.start)
    await expect(bo.button("Gasp")).to_be_visible()
    cy = await visit(f"/game/{game.id}")
    await cy.reads("A♠ home ×1")
    await ada.reads("2 watching")
    await ada.play("t3-f4")
    await bo.reads("1 of 1 right")
    await cy.button("Applause").click()
    await ada.reads("Applause 1")
    for one in (ada, bo):
        one.errors[:] = [error for error in one.errors if "WebSocket" not in error]


async def test_a_player_sees_reactions_only_while_watched_and_can_hide_them(table, peer):
    sent = []

    async def listen(page):
        page.on("websocket", lambda socket: socket.on("framesent", sent.append))

    def asked():
        return [kind for text in sent if "gallery" in (kind := json.loads(text)["type"])]

    ada, game = await table(WIN, before=listen)
    assert asked() == []
    bo = await peer()
    await bo.ok("watch", game=game.id)
    await until(asked)
    await ada.play("draw")
    await ada.settled()
    await bo.ok("gallery.react", game=game.id, reaction="gasp")
    await ada.reads("Gasp 1")
    await expect(ada.page.get_by_role("meter")).to_have_count(0)
    other = await ada.another_tab(f"/game/{game.id}")
    await other.button("Hide reactions").click()
    await expect(ada.button("Show reactions")).to_be_visible()
    await other.page.close()
    await ada.page.reload()
    await ada.button("Show reactions").click()
    await bo.ok("unwatch", game=game.id)
    await until(lambda: asked() == ["gallery.watch", "gallery.unwatch"] * 2)


async def test_tv_visits_every_game_and_leaves_one_whose_player_has_gone(visit, peer):
    players = {name: await peer(name) for name in ("Ada", "Bo", "Cy")}
    games = {name: await dealt(one) for name, one in players.items()}
    for name, one in players.items():
        await one.play(games[name], ["draw"])
    tv = await visit("/tv")
    name, seen = tv.page.locator(".title .name"), []
    for _ in range(3):
        seen.append(await name.inner_text())
        await tv.button("Next").click()
        await expect(name).not_to_have_text(seen[-1])
    assert sorted(seen) == list(players)

    beside = await visit(f"/game/{games[seen[0]]}")
    await beside.reads("Live", within=".title")
    for one in players.values():
        one.drop()
    await beside.reads(re.compile("Away"), within=".title")
    await tv.reads("Nobody is playing")


async def test_tv_leaves_a_bot_for_a_person(visit, peer):
    bot, ada = await peer("Robot", bot=True), await peer("Ada")
    await bot.play(await dealt(bot), ["draw"])
    tv = await visit("/tv")
    await tv.reads("Robot", within=".title")
    await ada.play(await dealt(ada), ["draw"])
    await tv.reads("Ada", within=".title")
