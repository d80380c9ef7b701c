"""FreeCell, Spider and a game that the client has never heard of; choosing and supplying deals."""

from itertools import pairwise

import pytest
from playwright.async_api import expect

from kibitz_games.catalogue import EXPERTS
from kibitz_protocol.notation import transfer
from tests.support import toy
from tests.support.cases import WINS, cases
from tests.support.club import LocalClub
from tests.support.process import until

pytestmark = pytest.mark.asyncio(loop_scope="module")
FIRST_NUMBERED = cases("freecell-positions")[0]
SPIDER = WINS["spider-1suit"]


def positions(case):
    """The position after each number of a case's moves."""
    rules = EXPERTS[case["variant"]].rules
    yield (position := rules.deal(tuple(case["deal"].split())))
    for move in case["moves"]:
        yield (position := rules.play(position, move))


async def caught_up(visitor, game, moves):
    await until(lambda: game.state.moves == moves)
    await visitor.sees(game.state.piles)
    await visitor.settled()


async def test_a_game_that_is_only_registered_is_offered_and_won(visit, sqlite_url, monkeypatch):
    toy.register(monkeypatch)
    async with LocalClub(sqlite_url) as club:
        ada = await visit("/", base_url=club.url)
        await ada.button("Options").click()
        await ada.page.get_by_role("dialog").get_by_label("Ladder").check()
        await ada.supply(toy.DEAL, "Deal")
        await ada.seated(8)
        for move in toy.WIN:
            if move == "turn":
                await ada.button("Flip").click()
            else:
                await ada.play(move)
            await ada.settled()
        await ada.reads("You won!")
        await ada.leave()


async def test_a_freecell_tap_or_key_uses_a_free_cell(table):
    ada, game = await table(FIRST_NUMBERED, phone=True)
    await ada.tap("t1")
    await caught_up(ada, game, 1)
    for key in "2r":
        await ada.page.keyboard.press(key)
    await caught_up(ada, game, 2)
    assert [game.state.piles[cell] for cell in ("c1", "c4")] == [["6S"], ["9C"]]


async def test_freecell_is_won_by_dragging(table):
    case = WINS["freecell"]
    ada, game = await table(case, len(case["moves"]) - 25)
    for move in case["moves"][-25:]:
        await ada.play(move)
    await ada.reads("You won!")
    await ada.sees(game.state.piles)


async def test_a_freecell_run_too_long_to_move_says_how_many_could(table):
    rules = EXPERTS["freecell"].rules
    case, count, move = next(
        (case, count, move)
        for case in cases("freecell-wins")
        for count, position in enumerate(positions(case))
        for move in {f"t{a}-t{b}x2" for a in range(1, 9) for b in range(1, 9)}
        if move not in rules.legal(position)
        and "only 1 can" in rules.why_not(position, move).message
    )
    ada, game = await table(case, count)
    await ada.play(move)
    await ada.reads("only 1 can move there", within=".prompt")
    await ada.sees(game.state.piles)


async def test_spider_is_played_by_touch_until_a_run_goes_home_and_back(table, visit):
    home = next(count for count, position in enumerate(positions(SPIDER)) if position.home)
    ada, game = await table(SPIDER, phone=True, reduced_motion="no-preference")
    bo = await visit(f"/game/{game.id}")
    for count, move in enumerate(SPIDER["moves"][:home], 1):
        if move in game.state.obvious:
            await ada.tap(transfer(move).source, transfer(move).size)
        else:
            await ada.play(move)
        await caught_up(ada, game, count)
    await expect(ada.pile("f1").locator("[data-card]")).to_have_count(13)
    await bo.sees(game.state.piles)
    await ada.button("Undo").click()
    await until(lambda: game.state.home == 0)
    await ada.sees(game.state.piles)


async def test_spiders_longest_column_can_be_read_on_a_small_phone(table):
    case, count, _ = max(
        (
            (case, count, max(len(pile.up) for pile in position.piles.values()))
            for case in cases("spider-wins")
            for count, position in enumerate(positions(case))
        ),
        key=lambda found: min(found[2], 26),
    )
    ada, _ = await table(case, count, phone=True)
    columns = await ada.page.locator(".role-tableau").evaluate_all(
        """(piles) => piles.map((pile) => [...pile.querySelectorAll(".card:has(.face)")].map(
          (card) => card.getBoundingClientRect().toJSON()))"""
    )
    board = await ada.page.locator(".board").bounding_box()
    for column in filter(None, columns):
        assert column[-1]["bottom"] <= board["y"] + board["height"]
        assert 0 <= column[0]["left"] < column[0]["left"] + 30 <= column[0]["right"] <= 360
        assert all(below["top"] - card["top"] >= 12 for card, below in pairwise(column))


async def test_keys_reach_the_tenth_column_and_choose_how_much_of_a_run_moves(table):
    rules = EXPERTS["spider-1suit"].rules
    case, count, (source, target, size) = next(
        (case, count, parts)
        for case in cases("spider-wins")
        for count, position in enumerate(positions(case))
        for parts in filter(None, map(transfer, rules.legal(position)))
        if (parts.source, parts.size) == ("t10", 2) and not position.piles[parts.target].up
    )
    ada, game = await table(case, count)
    run = game.state.piles[source][-size:]
    longest = max(transfer(move).size for move in game.state.legal if move.startswith("t10-"))
    for key in ["0", *"-" * (longest - size), target[-1]]:
        await ada.page.keyboard.press(key)
    await caught_up(ada, game, count + 1)
    assert game.state.piles[target] == run


async def test_a_game_is_chosen_then_its_level_and_play_remembers_both(visit):
    ada = await visit("/")
    await ada.button("Spider").click()
    await ada.button("Two suits").click()
    await ada.seated(104)
    await ada.link("Kibitz home").click()
    await expect(ada.button("Play Spider, two suits")).to_be_visible()
    await ada.button("All dailies").click()
    await expect(ada.page.locator(".tile .call")).to_have_count(4)
    await expect(ada.page.get_by_label("Two suits")).to_be_checked()
    await ada.page.locator(".tile a", has_text="Spider").click()
    await ada.reads("Spider, two suits", within="h1")
    await ada.link("Four suits").click()
    await ada.reads("Spider, four suits", within="h1")


async def test_a_refused_deal_keeps_its_text_and_a_number_deals_freecell(visit):
    ada = await visit("/")
    await ada.button("Options").click()
    await ada.page.get_by_label("Winnable deal").check()
    await ada.supply("AS 2S\n3S", "Deal")
    await ada.reads("3 cards", within=".supply .problem")
    await expect(ada.page.locator("textarea")).to_have_value("AS 2S\n3S")
    await ada.page.get_by_role("dialog").get_by_label("FreeCell").check()
    await ada.page.get_by_label("Deal or number").fill("1")
    await ada.button("Deal").click()
    await ada.sees(FIRST_NUMBERED["piles"])


async def test_a_spider_race_on_a_pasted_deal_shows_progress_before_a_card_is_home(visit, peer):
    host = await visit("/", await peer("Host"))
    await host.button("New race").click()
    await host.page.get_by_role("dialog").get_by_label("Spider", exact=True).check()
    await host.page.get_by_label("3 s", exact=True).check()
    await host.supply(SPIDER["deal"], "Create race")
    await host.button("Start race").click()
    await host.seated(104)
    await host.play(SPIDER["moves"][0])
    bar = host.page.locator(".rivals .mine .progress")
    await expect(bar).to_have_attribute("aria-valuemax", "104")
    await expect(bar).to_have_attribute("aria-valuenow", "1")
