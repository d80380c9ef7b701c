"""Around the cards: the ways on, a game's terms, the settings and a daily's result."""

from itertools import pairwise

import pytest
from playwright.async_api import expect

from tests.support.cases import DEAD, WIN, WINS
from tests.support.club import LocalClub
from tests.support.days import Days
from tests.support.process import until

pytestmark = pytest.mark.asyncio(loop_scope="module")
HOPELESS = (
    "2C 4H 2H AS KH JD 2S TD 7C 5C KC 5H 3C 7S AH TC AC 7H JS 9H QC 9S 9D 4C 8D 5D KD TH 8S JH 8H "
    "KS 4D 7D 3H QS 6H 6S 8C JC 5S 9C 6D TS QH 3S 4S QD AD 3D 2D 6C"
)
"""Hints run out on this deal, in a position that isn't `stuck`."""


async def next_game(visitor, action):
    """The game that an action leads to, as the server has it."""
    before = visitor.page.url
    await action
    await visitor.page.wait_for_url(lambda url: url != before and "/game/" in url)
    await visitor.seated()
    return await visitor.page.evaluate(
        """async () => {
          const headers = { Authorization: `Bearer ${localStorage["kibitz.token"]}` };
          const address = location.pathname.replace("/game/", "/api/games/");
          return (await (await fetch(address, { headers })).json()).game;
        }"""
    )


async def test_a_dead_end_takes_the_focus_and_its_keys_lead_on(table):
    ada, game = await table(DEAD)
    dealt, press = game.state.piles, ada.page.keyboard.press
    notice = ada.page.get_by_role("region", name="No moves remain")
    for _ in range(8):
        await ada.tap("stock")
    await expect(notice).to_be_focused()
    await expect(notice.locator("kbd")).to_have_text(["U", "N", "S", "Esc"])
    await press("u")
    await until(lambda: game.state.seq == 10)
    await press("Escape")
    await expect(notice).to_have_count(0)
    await expect(ada.pile("stock")).to_be_focused()
    await ada.page.reload()
    await expect(notice).to_be_focused()
    again = await next_game(ada, press("s"))
    assert (again["custom"], again["audience"]) == (True, "link")
    await ada.sees(dealt)
    await until(lambda: game.state.outcome == "resigned")

    await ada.confirm("Resign", "Resign")
    await expect(ada.page.get_by_role("region", name="Resigned")).to_be_focused()
    await next_game(ada, ada.button("Play again").dblclick())
    await ada.sees(dealt)
    await ada.confirm("Resign", "Resign")
    await expect(ada.page.get_by_role("region", name="Resigned")).to_be_focused()
    assert not (await next_game(ada, press("n")))["custom"]


async def test_a_hint_that_finds_nothing_offers_the_ways_on(table):
    ada, game = await table({"variant": "klondike", "deal": HOPELESS, "moves": []}, phone=True)
    while move := await game.hint():
        await game.play(move)
    assert not game.state.stuck
    await ada.sees(game.state.piles)
    notice = ada.page.get_by_role("region", name="No way forward was found")
    await ada.button("Hint").click()
    await expect(notice).to_be_focused()
    await expect(ada.button("Take back")).to_be_visible()
    await expect(ada.button("Same deal again")).to_be_visible()
    await ada.button("Look again").click()
    await expect(notice).to_have_count(0)
    await ada.button("Hint").click()
    await next_game(ada, ada.button("New deal").click())
    await until(lambda: game.state.outcome == "resigned")


async def test_a_long_klondike_column_shows_each_rank_on_a_laptop(table):
    ada, game = await table({"variant": "klondike", "deal": HOPELESS, "moves": []})
    while len(game.state.piles["t1"]) < 12:
        await game.play(await game.hint())
    await ada.sees(game.state.piles)
    await ada.page.wait_for_function("() => !document.getAnimations().length")
    column = [await card.bounding_box() for card in await ada.pile("t1").locator(".card").all()]
    for card, below in pairwise(column):
        assert below["y"] - card["y"] >= 0.25 * card["width"] - 1


async def test_a_private_player_stays_private_in_every_tab_and_on_the_same_deal(visit):
    ada = await visit("/", tamper=True)
    other = await ada.another_tab("/")
    play = other.button("Play Klondike")
    await expect(play).to_contain_text("Draw three · Winnable")
    await ada.button("Options").click()
    await ada.page.get_by_label("Nobody").check()
    await next_game(ada, ada.button("Deal").click())
    await expect(other.page.locator("#me")).not_to_have_text("You")  # It has followed the sign-up.
    await expect(play).to_contain_text("Private")
    game = await next_game(other, play.click())
    assert (game["audience"], game["winnable"]) == ("nobody", True)
    await expect(other.page.locator(".title .tag")).to_have_text(["Winnable", "Private"])
    await other.confirm("Resign", "Resign")
    game = await next_game(other, other.button("Same deal again").click())
    assert game["audience"] == "nobody"
    await expect(other.page.locator(".title .tag")).to_have_text(["Practice", "Private"])


async def test_options_that_are_closed_change_nothing_and_saved_ones_hold(visit):
    ada = await visit()
    await ada.page.evaluate("""localStorage["kibitz.settings"] = '{"proven": false}'""")
    await ada.open("/")
    await ada.button("Options").click()
    await ada.page.get_by_label("Nobody").check()
    await ada.page.get_by_label("Allow undo").uncheck()
    await ada.page.get_by_label("Winnable deal").check()
    await ada.button("Close").click()
    game = await next_game(ada, ada.button("Play Klondike").click())
    assert (game["audience"], game["undo"], game["winnable"]) == ("public", True, False)


async def test_a_wait_for_a_proven_deal_is_explained_and_can_be_cut_short(visit, sqlite_url):
    async with LocalClub(sqlite_url) as club:
        ada = await visit("/", base_url=club.url)
        await ada.button("Play Klondike").click()
        assert not (await next_game(ada, ada.button("Deal any shuffle now").click()))["winnable"]
        await ada.button("New").click()
        await ada.button("Deal").click()
        await ada.reads("Finding a winnable deal")
        assert (await next_game(ada, club.stock(count=3)))["winnable"]
        await expect(ada.page.get_by_role("dialog")).to_have_count(0)
        await ada.leave()


async def switch_on(visitor, setting):
    await visitor.button("Settings").click()
    await visitor.page.get_by_label(setting).check()
    await visitor.button("Close").click()


async def test_safe_cards_go_home_and_one_undo_takes_them_back(table):
    ada, game = await table(WIN, phone=True)
    dealt = game.state.piles
    await switch_on(ada, "Send safe cards home")
    await ada.play("draw")
    await until(lambda: game.state.home >= 2 and "safe" not in game.state.notes.values())
    await ada.sees(game.state.piles)
    moves = game.state.moves
    await ada.button("Undo").click()
    await until(lambda: game.state.seq == 1 + 2 * moves)
    await ada.sees(dealt)
    await ada.settled()
    await ada.button("Redo").click()
    await until(lambda: game.state.seq == 1 + 3 * moves)
    await ada.sees(game.state.piles)
    await ada.settled()
    await ada.button("Undo").click()
    await until(lambda: game.state.seq == 1 + 4 * moves)
    await ada.sees(dealt)
    await game.play("draw")
    await ada.sees(game.state.piles)
    await ada.button("Hint").click()
    await ada.reads("Hint: Ace of spades")

    # That ace stays where it is while sending it home would cost a redo.
    await game.play("draw")
    await game.undo()
    await game.undo()
    await ada.sees(dealt)
    await ada.button("Redo").click()
    await until(lambda: len(game.state.redo) < 2)
    await ada.settled()
    await ada.button("Hint").click()
    await ada.reads("Hint: Ace of spades")
    assert (game.state.home, game.state.redo) == (0, ["draw"])


async def test_with_safe_cards_going_home_a_game_finishes_itself(table):
    ada, game = await table(WIN)
    moves = iter(WIN["moves"])
    while not game.state.finishable:
        await game.play(last := next(moves))
    await game.undo()
    await ada.sees(game.state.piles)
    await switch_on(ada, "Send safe cards home")
    await ada.play(last)
    await ada.reads("You won!")


async def test_the_stock_can_lie_on_the_right(table):
    ada, game = await table(WIN, phone=True)
    await switch_on(ada, "Stock on the right")
    await ada.play("draw")
    await ada.play("t3-f4")
    await until(lambda: game.state.moves == 2)
    await ada.page.reload()
    await ada.sees(game.state.piles)
    home, waste, stock = [await ada.pile(one).bounding_box() for one in ("f1", "waste", "stock")]
    assert home["x"] + home["width"] <= waste["x"] < waste["x"] + waste["width"] <= stock["x"]


async def test_there_is_sound_only_when_it_is_asked_for(table):
    listen = """{
      window.tones = 0;
      const { start } = OscillatorNode.prototype;
      OscillatorNode.prototype.start = function (at) { window.tones += 1; start.call(this, at); };
    }"""
    ada, _ = await table(WIN, before=lambda page: page.add_init_script(listen))
    await ada.play("t3-f4")
    await ada.settled()
    assert await ada.page.evaluate("tones") == 0
    await switch_on(ada, "Sound")
    await ada.play("draw")
    await ada.page.wait_for_function("() => tones > 0")


async def test_a_dailys_result_leads_to_tomorrow_and_shares_no_card(visit, sqlite_url):
    async with LocalClub(sqlite_url) as club:
        for case in WINS.values():
            await club.stock(case, count=4)
        player = await club.client()

        async def win_at(time):
            game = await (await player.daily()).game()
            ada = await visit(f"/game/{game.id}", player, phone=True, base_url=club.url)
            await ada.seated()
            await club.set_time(time)
            await ada.read_clock()
            for move in WIN["moves"]:
                await game.play(move)
            return ada

        await Days(club).win_fresh(await club.player(), 0, extra_ms=300_000)
        await club.set_time("2030-06-01T13:00Z")
        ada = await win_at("2030-06-01T13:05Z")
        for words in (
            "You won!",
            "The only player",
            "matched the par",
            "1-day streak",
            "Next daily: ",
        ):
            await ada.reads(words, within=".notice")
        offer = "Keep your streak safe on another device"
        await expect(ada.link(offer)).to_have_attribute("href", "/me#devices")
        others = ada.page.get_by_role("navigation", name="Other dailies").get_by_role("link")
        assert set(await others.all_inner_texts()) == {"FreeCell", "Spider", "Lockout"}
        notice = ada.page.locator(".notice")
        assert await notice.evaluate("(one) => one.scrollHeight <= one.clientHeight")
        await ada.leave()

        await club.set_time("2030-06-02T09:00Z")
        ada = await win_at("2030-06-02T09:04Z")
        await ada.reads("2-day streak", within=".notice")
        await ada.reads("You beat the par of 5:00 by 1:00.", within=".notice")
        await expect(ada.link(offer)).to_have_count(0)
        line = (
            "Kibitz daily Klondike, Sun 2 Jun · 🟩🟩🟩🟩🟩 won in 4:00.0 · par 5:00 · 🔥 2 days · "
            f"{club.url}/daily/klondike?date=2030-06-02&by={player.player.id}"
        )
        for button in ("Share result", "Share"):
            await ada.button(button).click()
            await expect(ada.page.get_by_label("Line to share")).to_have_value(line)
            await ada.button("Close").click()
        await ada.leave()
