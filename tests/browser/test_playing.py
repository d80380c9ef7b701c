"""Playing at the table, by mouse, finger and keyboard."""

import pytest
from playwright.async_api import expect

from kibitz_protocol.notation import transfer
from tests.support.cases import WIN, WINS
from tests.support.process import until

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def played(game, moves):
    """The moves of a game, once there are that many."""
    await until(lambda: game.state.moves >= moves)
    line = []
    async for event in game.events(since=0):
        line += [event.move] if event.kind == "moved" else []
        if len(line) == moves:
            return line


async def test_one_tap_on_the_home_page_deals_a_game_that_survives_a_reload(visit):
    ada = await visit("/")
    await ada.button("Play Klondike").click()
    await expect(ada.page.locator("[data-card]")).to_have_count(52)
    await ada.tap("stock")
    await ada.settled()
    piles = await ada.piles()
    assert (len(piles["stock"]), len(piles["waste"]), len(piles["t7"])) == (21, 3, 7)
    await ada.page.reload()
    await ada.sees(piles)
    await ada.link("Kibitz home").click()
    await ada.link("Continue Klondike (1 move)").click()
    await ada.sees(piles)


async def test_klondike_is_won_by_mouse_without_a_pause_while_another_browser_watches(table, visit):
    ada, game = await table(WIN, reduced_motion="no-preference")
    bo = await visit(f"/game/{game.id}", phone=True)
    await ada.reads("1 watching")
    for move in WIN["moves"]:
        await ada.play(move)
    await ada.reads("You won!")
    assert await played(game, len(WIN["moves"])) == WIN["moves"]
    await bo.reads("Won!")
    await bo.sees(game.state.piles)


async def test_lockout_is_won_by_touch_on_a_small_phone(table):
    case = WINS["lockout"]
    ada, game = await table(case, phone=True)
    outside = """() => [...document.querySelectorAll("[data-pile], [data-card]")].filter((one) => {
      const box = one.getBoundingClientRect();
      const board = one.closest(".board").getBoundingClientRect();
      return box.left < 0 || box.right > 360 || box.bottom > board.bottom + 1;
    }).length + scrollY"""
    for count, move in enumerate(case["moves"], 1):
        await ada.play(move)
        # Lifts and displaced cards can't be foreseen, so a player would wait to see them.
        if "-l" in move or "-f" in move or move == "turn":
            await until(lambda count=count: game.state.moves == count)
            await ada.sees(game.state.piles)
            assert await ada.page.evaluate(outside) == 0
    await ada.reads("You won!")
    assert await played(game, len(case["moves"])) == case["moves"]


async def test_klondike_is_won_by_keyboard_alone(table):
    ada, game = await table(WIN)
    press = ada.page.keyboard.press
    for count, move in enumerate(WIN["moves"], 1):
        if parts := transfer(move):
            await press("w" if parts.source == "waste" else parts.source[1])
            if parts.target[0] == "t":
                await press(parts.target[1])
            else:
                for key in ("Escape", "Space"):
                    await press(key)
        else:
            await press("d")
        await until(lambda count=count: game.state.moves == count)
        if game.state.finishable:
            break
    await press("f")
    await ada.reads("You won!")
    assert await played(game, count) == WIN["moves"][:count]
    assert await ada.page.evaluate("document.getAnimations().length") == 0


async def test_arrows_and_enter_move_a_card_and_the_move_is_announced(table):
    ada, game = await table(WIN)
    await ada.pile("stock").focus()
    for key in ("ArrowDown", "ArrowRight", "ArrowRight", "Enter"):
        await ada.page.keyboard.press(key)
    await ada.reads("Ace of spades can go to Spades foundation")
    for key in ("ArrowLeft", "ArrowLeft", "ArrowLeft", "Enter"):
        await ada.page.keyboard.press(key)
    assert await played(game, 1) == ["t3-f4"]
    said = "Ace of spades from Tableau 3 to Spades foundation. 2 of spades turned up."
    await ada.reads(said, within="[role=log]")
    await expect(ada.pile("t3")).to_have_accessible_name("Tableau 3: 1 face-down card, 2 of spades")


async def test_a_tap_makes_the_obvious_move_and_a_double_click_makes_only_one(table):
    ada, game = await table(WIN)
    await ada.pile("t3").locator("[data-card]").last.dblclick()
    await ada.settled()
    await ada.tap("stock")
    assert await played(game, 2) == ["t3-f4", "draw"]


@pytest.mark.parametrize("gap", [0.115, 0.266])
async def test_a_double_tap_plays_one_card_and_a_later_tap_plays_the_next(table, gap):
    ada, game = await table(WIN, phone=True)
    await ada.tap("t3")
    await ada.settled()
    await ada.tap("t3", gap=gap)
    await ada.tap("stock")
    await ada.tap("stock", gap=gap)
    await ada.settled()
    await ada.tap("t3")
    assert await played(game, 4) == ["t3-f4", "draw", "draw", "t3-f4"]


async def test_a_double_tap_on_a_stock_that_deals_onto_the_tableau_deals_once(table):
    ada, game = await table(WINS["spider-1suit"], phone=True)
    await ada.tap("stock")
    await ada.tap("stock", gap=0.2)
    await ada.button("Undo").click()
    await until(lambda: game.state.seq == 3)
    assert (game.state.moves, len(game.state.piles["stock"])) == (1, 50)


async def test_undo_hint_and_resign(table):
    ada, game = await table(WIN)
    dealt = game.state.piles
    await ada.button("Hint").click()
    await ada.reads("Hint: Ace of spades from Tableau 3 to Spades foundation")
    await ada.play("t3-f4")
    await ada.button("Undo").click()
    await until(lambda: game.state.seq == 3)
    await ada.sees(dealt)
    await ada.button("Resign").click()
    await ada.page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    await ada.reads("Resigned")
    await until(lambda: game.state.outcome == "resigned")


async def test_an_illegal_move_by_drag_key_or_tap_gets_the_servers_reason(table):
    ada, game = await table(WIN)
    await ada.drag("t1", "t7")
    await ada.reads("10♥", within=".prompt")
    for choose, card in [
        (lambda: ada.page.keyboard.press("7"), "5♣"),
        (lambda: ada.tap("t1"), "10♥"),
    ]:
        await ada.page.keyboard.press("3")
        await ada.reads("Ace of spades can go to", within=".prompt")
        await choose()
        for named in ("A♠", card):
            await ada.reads(named, within=".prompt")
    await ada.sees(game.state.piles)
    assert game.state.seq == 1


async def test_a_cancelled_drag_a_rotation_and_a_second_finger_lose_nothing(table):
    ada, game = await table(WIN, phone=True, tamper=True)
    dealt = game.state.piles

    async def start_dragging():
        start, end = await ada.points("t3", "f4")
        await ada.touch("Start", start)
        await ada.touch("Move", end)
        await expect(ada.page.locator(".carried")).to_have_count(1)
        return end

    await start_dragging()
    await ada.touch("Cancel")
    await expect(ada.page.locator(".carried")).to_have_count(0)
    await start_dragging()
    await ada.page.set_viewport_size({"width": 640, "height": 360})
    await expect(ada.page.locator(".carried")).to_have_count(0)
    await ada.touch("End")
    assert await ada.piles() == {name: list(cards) for name, cards in dealt.items()}

    end = await start_dragging()
    stock, _ = await ada.points("stock", "stock")
    await ada.touch("Start", end, stock)
    await ada.touch("End")
    await ada.play("t3-f4")
    assert await played(game, 2) == ["t3-f4", "t3-f4"]
