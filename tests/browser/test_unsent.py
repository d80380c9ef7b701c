"""Moves made while the link is down."""

import json

import pytest
from playwright.async_api import expect

from kibitz_games import Solitaire
from kibitz_protocol.notation import transfer
from tests.browser.visitor import NOTHING_WAITS, Gate, come_back, go_offline
from tests.support.cases import WIN, WINS
from tests.support.club import LocalClub
from tests.support.process import until

pytestmark = pytest.mark.asyncio(loop_scope="module")
FREECELL_1 = {"variant": "freecell", "deal": Solitaire("freecell", number=1).deal, "moves": []}


@pytest.fixture
def offline(table):
    """A player whose link went, and who then made two moves."""

    async def offline(**options):
        gate = Gate()
        ada, game = await table(WIN, before=gate.install, **options)
        await go_offline(ada, gate)
        await ada.play("t3-f4")
        await ada.play("draw")
        await ada.reads("2 moves waiting to be sent", within=".prompt")
        return ada, game, gate

    return offline


@pytest.mark.parametrize("opened", ["the table", "another page"])
async def test_they_are_kept_over_a_reload_and_sent_once(offline, opened):
    ada, game, gate = await offline()
    await ada.page.goto("/static/icon.svg")
    gate.shut = False
    await ada.open(f"/game/{game.id}" if opened == "the table" else "/me")
    await until(lambda: game.state.moves == 2)
    await ada.page.wait_for_function(NOTHING_WAITS)
    await ada.open(f"/game/{game.id}")
    await ada.sees(game.state.piles)
    assert game.state.seq == 3


async def test_a_second_tab_may_send_them_too_and_they_are_played_once(offline):
    ada, game, gate = await offline()
    await ada.another_tab(f"/game/{game.id}")
    await until(lambda: game.state.moves == 2)
    await ada.page.bring_to_front()
    await come_back(ada, gate)
    await ada.settled()
    await ada.sees(game.state.piles)
    await expect(ada.page.locator(".prompt")).to_be_empty()
    await ada.play("t3-f4")
    await until(lambda: game.state.home == 2)
    assert game.state.seq == 4


async def test_play_goes_on_without_a_part_that_could_not_be_fetched(table):
    def before(page):
        return page.route("**/table/result.js", lambda route: route.abort(), times=1)

    ada, game = await table(WIN, before=before)
    await until(lambda: ada.errors)
    await ada.play("t3-f4")
    await until(lambda: game.state.moves == 1)
    await game.resign()
    await ada.reads("Resigned after 1 move")
    ada.excuse_lost_link()


async def test_they_are_kept_on_leaving_the_table_and_shown_on_coming_back(visit, player):
    gate, ada = Gate(), await player()
    game = await ada.start(deal=WIN["deal"])
    phone = await visit(None, ada, phone=True, tamper=True)
    await gate.install(phone.page)
    await phone.open("/")
    await phone.page.locator(f'a[href="/game/{game.id}"]', has_text="Continue").click()
    await phone.seated()
    await go_offline(phone, gate)
    await phone.play("t3-f4")
    shown = await phone.piles()
    await phone.link("Kibitz home").click()
    await phone.page.go_back()
    await phone.sees(shown)
    await phone.reads("1 move waiting", within=".prompt")
    await phone.link("Kibitz home").click()
    await come_back(phone, gate)
    await until(lambda: game.state.home == 1)


async def test_a_tap_explains_itself_and_a_plainly_illegal_drag_goes_back(offline):
    ada, game, gate = await offline(phone=True)
    shown = await ada.piles()
    await ada.tap("t1")
    await ada.reads("Choose a place for 10 of hearts.", within=".prompt")
    for source, target, reason in (
        ("t1", "t7", "isn't allowed"),
        ("waste", "t7", "turns up when the connection is back"),
        ("t1", "stock", "isn't allowed"),
    ):
        await ada.drag(source, target)
        await ada.reads(reason, within=".prompt")
        assert await ada.piles() == shown
    await come_back(ada, gate)
    await ada.settled()
    await until(lambda: game.state.moves == 2)
    await expect(ada.page.locator(".prompt")).not_to_contain_text("waiting")


async def test_a_slow_answer_is_shown_as_waiting_and_a_tap_behind_it_is_not_lost_silently(table):
    gate = Gate()
    ada, game = await table(WIN, before=gate.install)
    gate.hold()
    await ada.play("t3-f4")
    await ada.reads("1 move waiting for the server", within=".prompt")
    await ada.tap("t3")
    await ada.play("draw")
    await gate.cut()
    await until(lambda: game.state.moves == 2)
    await ada.sees(game.state.piles)
    await ada.reads("The connection went before your last tap could be played.")


@pytest.mark.parametrize("reloaded", [False, True])
async def test_moves_that_miss_the_deadline_are_said_to_have(visit, sqlite_url, reloaded):
    async with LocalClub(sqlite_url) as club:
        await club.stock(count=2)
        gate, player = Gate(), await club.client()
        game = await (await player.daily()).game()
        ada = await visit(None, player, base_url=club.url)
        await gate.install(ada.page)
        await ada.open(f"/game/{game.id}")
        await ada.seated()
        await go_offline(ada, gate)
        await ada.play("t3-f4")
        await ada.play("draw")
        await club.set_time(game.state.deadline + 1)
        if reloaded:
            await ada.page.goto("/static/icon.svg")
            gate.shut = False
            await ada.open(f"/game/{game.id}")
        else:
            await come_back(ada, gate)
        await ada.reads("The game had ended. Not played: A♠ home, draw.")
        await ada.reads("Out of time")
        await ada.leave()


@pytest.fixture
def gated(table):
    async def gated(case=FREECELL_1, moves=0, **options):
        gate = Gate()
        return *await table(case, moves, before=gate.install, **options), gate

    return gated


async def press(visitor, *keys):
    for key in keys:
        await visitor.page.keyboard.press(key)


async def all_answered(visitor, game):
    """Wait until nothing is left to send, and the table shows the game as the server has it."""
    await visitor.reads("Connected")
    await visitor.page.wait_for_function(NOTHING_WAITS)
    await visitor.settled()
    shown = await visitor.piles()
    await until(lambda: {name: list(cards) for name, cards in game.state.piles.items()} == shown)


async def test_an_undo_that_the_table_cannot_show_is_refused(gated):
    ada, game, gate = await gated()
    await ada.play("t1-c1")
    await ada.settled()
    await ada.page.reload()
    await ada.seated()
    await go_offline(ada, gate)
    await ada.button("Undo").click()
    refusal = await ada.page.locator(".prompt").inner_text()
    await ada.play("t1-c2")
    await come_back(ada, gate)
    await all_answered(ada, game)
    assert [list(game.state.piles[cell]) for cell in ("c1", "c2")] == [["6S"], ["6D"]]
    assert refusal == "Offline, undo can go no further back."


@pytest.mark.parametrize("link", ["slow", "lost"])
async def test_no_other_card_is_moved_behind_an_undo_that_is_on_its_way(gated, link):
    ada, game, gate = await gated(FREECELL_1 | {"moves": ["t1-c1"]}, 1)
    gate.hold()
    await ada.button("Undo").click()
    await until(lambda: game.state.seq == 3)
    if link == "slow":
        await ada.play("t1-c2")
        gate.release()
        await ada.reads("Not played: 6♦ to Cell 2.", within=".prompt")
    else:
        await go_offline(ada, gate)
        await ada.reads("Not shown on the cards yet: undo.", within=".prompt")
        await ada.play("t1-c2")
        await ada.reads("Still waiting: undo.", within=".prompt")
        await come_back(ada, gate)
    await all_answered(ada, game)
    assert game.state.seq == 3


async def test_no_other_card_is_moved_behind_a_tap_that_is_yet_to_be_worked_out(gated):
    ada, game, gate = await gated()
    gate.hold()
    await ada.play("t2-c1")
    await ada.tap("t1")
    await ada.play("t1-c4")
    gate.release()
    await ada.reads("Not played: 6♠ to Cell 4.", within=".prompt")
    await all_answered(ada, game)
    assert (game.state.moves, game.state.piles["t1"][-1]) == (2, "6D")


async def test_a_card_that_has_left_with_its_run_is_not_replaced_by_another(table):
    """The table can't tell that a Spider run is complete, so offline it still shows the ace."""
    case = WINS["spider-1suit"]
    model, made = Solitaire(case["variant"], deal=case["deal"]), 0
    while not model.game.home:
        model.play(case["moves"][made])
        made += 1
    completing = case["moves"][made - 1]
    column = transfer(completing).target
    onward = next(move for move in model.legal if move.startswith(f"{column}-"))
    gate = Gate()
    ada, game = await table(case, made - 1, before=gate.install)
    await go_offline(ada, gate)
    await ada.play(completing)
    await ada.play(onward)
    await ada.reads("2 moves waiting", within=".prompt")
    await come_back(ada, gate)
    await ada.reads("The cards weren't where the table showed them. Not played: ", ".prompt")
    await all_answered(ada, game)
    assert game.state.moves == made


async def test_tabs_add_to_each_others_moves_and_closing_one_loses_none(gated):
    first, game, first_gate = await gated()
    gate = Gate()
    second = await first.another_tab(f"/game/{game.id}", gate.install)
    await second.seated()
    await go_offline(first, first_gate)
    await go_offline(second, gate)
    for move in ("t1-c1", "t2-c2", "t3-c3"):
        await first.play(move)
    await second.reads("3 moves waiting", within=".prompt")
    await second.play("t4-c4")
    shown = await second.piles()
    await first.page.close()
    await come_back(second, gate)
    await all_answered(second, game)
    assert (game.state.moves, await second.piles()) == (4, shown)


async def test_a_tab_that_stayed_connected_sends_the_moves_of_one_that_did_not(gated):
    first, game, gate = await gated()
    second = await first.another_tab(f"/game/{game.id}")
    await second.seated()
    await go_offline(first, gate)
    await first.play("t1-c1")
    await until(lambda: game.state.moves == 1)
    await first.play("t1-c2")
    shown = await first.piles()
    await first.page.close()
    await second.sees(shown)
    await all_answered(second, game)


async def test_what_a_hidden_tab_finds_out_is_told_by_the_next_page_in_view(gated):
    ada, game, gate = await gated()
    await go_offline(ada, gate)
    for move in ("t1-c1", "t2-c2", "t3-c3", "t4-c4"):
        await ada.play(move)
    await game.play("t8-c1")
    await ada.page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    gate.shut = False
    await ada.page.wait_for_function(NOTHING_WAITS, polling=50)
    await ada.open("/me")
    words = "The game had changed. Not played: 6♠ to Cell 1, and the 3 moves after it."
    await ada.reads(f"In a game that you left: {words}", within="#toast")


async def test_a_quick_next_move_does_not_hide_what_was_not_played(table):
    gate = Gate()

    async def before(page):
        await gate.install(page)
        await page.clock.set_fixed_time(1_000)

    ada, game = await table(FREECELL_1, before=before)
    gate.hold()
    await game.play("t8-c1")
    await ada.play("t1-c1")
    gate.release()
    await ada.sees(game.state.piles)
    await ada.play("t1-c2")
    await all_answered(ada, game)
    await ada.reads("Not played: 6♠ to Cell 1.", within=".prompt")
    await ada.page.clock.set_fixed_time(1_010)
    await ada.play("t1-c3")
    await expect(ada.page.locator(".prompt")).to_be_empty()


@pytest.mark.parametrize("audience", ["public", "nobody"])
async def test_they_wait_for_a_player_who_was_signed_out(visit, peer, audience):
    laptop, gate = await peer("Ada"), Gate()
    game = (await laptop.ok("start", variant="freecell", number=1, audience=audience))["game"]["id"]
    phone = await visit(None, laptop, tamper=True)
    await gate.install(phone.page)
    await phone.open(f"/game/{game}")
    await phone.seated()
    await go_offline(phone, gate)
    await phone.play("t1-c1")
    shown = await phone.piles()
    await laptop.ok("token.replace")
    await come_back(phone, gate)
    await phone.reads("1 move will be sent when you sign in again.", within="#toast")
    await phone.open("/me")
    await phone.page.get_by_label("Code or recovery key").fill((await laptop.ok("pair"))["code"])
    await phone.button("Sign in").click()
    await phone.page.wait_for_function(NOTHING_WAITS)
    assert (await laptop.ok("watch", game=game))["game"]["piles"] == shown


async def test_the_keyboard_moves_cards_and_runs_while_moves_wait(gated):
    ada, game, gate = await gated()
    await go_offline(ada, gate)
    await press(ada, "1", "q", "6", "w", "6")
    await expect(ada.page.locator(".source")).to_have_attribute("data-card", "2C")
    await press(ada, "Escape")
    await expect(ada.page.locator(".source")).to_have_count(0)
    # The 8♣ goes to a cell, the 10♣ onto the J♥, and the two of them onto the Q♣.
    await press(ada, "7", "e", "8", "7", "7")
    await expect(ada.page.locator(".source")).to_have_count(2)
    await press(ada, "-")
    await expect(ada.page.locator(".source")).to_have_attribute("data-card", "TC")
    await press(ada, "Escape", "u", "u", "u", "3", "w", "8", "e", "7", "r", "e", "7")
    shown = await ada.piles()
    assert (shown["t7"][-2:], shown["c2"], shown["c4"]) == (["JH", "TC"], ["2H"], ["8C"])
    await come_back(ada, gate)
    await all_answered(ada, game)
    assert await ada.piles() == shown


async def test_the_keyboard_puts_down_as_much_of_a_run_as_fits(gated):
    case = WINS["freecell"]
    made, move = next((n, one) for n, one in enumerate(case["moves"]) if "x" in one)
    ada, game, gate = await gated(case, made - 1)
    await go_offline(ada, gate)
    await ada.play(case["moves"][made - 1])
    await press(ada, move[1], move[4])
    await come_back(ada, gate)
    assert (await anext(game.events(made + 1))).move == move


async def test_one_tap_picks_a_card_up_and_another_puts_it_down_while_moves_wait(gated):
    ada, game, gate = await gated(phone=True)
    await go_offline(ada, gate)
    await ada.play("t1-c1")
    await ada.tap("t1")
    await ada.tap("c2")
    await come_back(ada, gate)
    await all_answered(ada, game)
    assert list(game.state.piles["c2"]) == ["6D"]


async def test_moves_saved_by_the_last_release_are_played_or_named(visit, player):
    ada = await player()
    waiting, changed = [await ada.start("freecell", number=1) for _ in range(2)]
    await changed.play("t8-c1")
    moves = [{"type": "move", "move": "t1-c1", "seq": 1}, {"type": "undo", "seq": 2}]
    visitor = await visit(None, ada)
    await visitor.page.evaluate(
        "(lists) => { localStorage['kibitz.unsent'] = lists }",
        json.dumps({waiting.id: moves, changed.id: moves}),
    )
    await visitor.open("/me")
    await visitor.reads("The game had changed. Not played: t1-c1, undo.", within="#toast")
    await until(lambda: waiting.state.seq == 3)
    await visitor.page.wait_for_function(NOTHING_WAITS)


async def test_only_so_many_moves_wait(gated):
    ada, game, gate = await gated(WIN)
    await go_offline(ada, gate)
    await ada.page.evaluate("""() => {
      for (let n = 0; n < 501; n++)
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "d", bubbles: true }));
    }""")
    await ada.reads("Too many moves are waiting", within=".prompt")
    await come_back(ada, gate)
    await all_answered(ada, game)
    assert game.state.moves == 500


async def test_only_so_many_games_have_moves_waiting(visit, player):
    ada = await player()
    games = [await ada.start("freecell", number=1) for _ in range(9)]
    move = {"type": "move", "move": "t1-c1", "seq": 1, "words": "6♠ to Cell 1"}
    saved = [move | {"id": game.id, "game": game.id, "at": at} for at, game in enumerate(games)]
    visitor = await visit(None, ada)
    await visitor.page.evaluate(
        """(saved) => {
          for (const one of saved) localStorage[`kibitz.unsent.${one.id}`] = JSON.stringify(one);
        }""",
        saved,
    )
    await visitor.open("/me")
    await visitor.reads("Too many games had moves waiting. Not played: 6♠ to Cell 1.", "#toast")
    await until(lambda: [game.state.moves for game in games] == [0] + [1] * 8)
