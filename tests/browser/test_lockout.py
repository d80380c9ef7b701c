"""Lockout teaches itself."""

from itertools import pairwise

import pytest
from playwright.async_api import expect

from kibitz_games.catalogue import EXPERTS
from tests.browser.visitor import Gate
from tests.support.cases import cases
from tests.support.process import until

pytestmark = pytest.mark.asyncio(loop_scope="module")
RULES = EXPERTS["lockout"].rules
LIFT = next(one for one in cases("lockout-positions") if "full row, lift or" in one["shows"])


def positions():
    """Each known position, with its case and the number of moves to it."""
    for case in cases("lockout-positions") + cases("lockout-wins"):
        position = RULES.deal(tuple(case["deal"].split()))
        for count, move in enumerate(case["moves"], 1):
            yield case, count, (position := RULES.play(position, move))


def first_with(word):
    return next(
        (case, count)
        for case, count, position in positions()
        if word in RULES.notes(position, RULES.legal(position)).values()
    )


async def test_each_choice_is_named_and_a_penalty_is_marked_apart(table):
    ada, game = await table(LIFT, 1, phone=True)
    for words in ("Place the card in your hand first.", "Lift: Both cards", "Penalty: It lies"):
        await ada.reads(words, within=".prompt")
    prompt = ada.page.locator(".prompt span")
    assert await prompt.evaluate("(one) => one.scrollHeight <= one.clientHeight + 1")
    await expect(ada.pile("l3")).to_have_attribute("data-choice", "Lift")
    await expect(ada.pile("p1")).to_have_attribute("data-choice", "Penalty")
    await expect(ada.pile("p1").locator(".slot")).to_have_css("outline-style", "dashed")
    await expect(ada.pile("l3").locator(".slot")).to_have_css("outline-style", "none")
    await expect(ada.pile("p1")).to_have_attribute("data-closing", "5 to close")
    await ada.tap("waste")
    await ada.reads("can go to Lockout 3 or Penalty 1")
    await ada.tap("p1")
    await expect(ada.pile("p1")).to_have_accessible_name(
        "Penalty 1, open, 4 cards to close: 1 face-down card"
    )
    await until(lambda: game.state.moves == 2)


@pytest.mark.parametrize("word", ["push", "lock", "opening"])
async def test_the_prompt_explains(table, word):
    ada, _ = await table(*first_with(word), phone=True)
    await ada.reads(RULES.variant.glossary[word].text, within=".prompt")


@pytest.mark.parametrize("answered", [True, False])
async def test_a_card_dropped_on_the_one_that_it_lifts_lifts_it(table, answered):
    gate = Gate()
    ada, game = await table(LIFT, phone=True, before=gate.install)
    if not answered:
        gate.hold()
    await ada.play("draw")
    if answered:
        await ada.settled()
    await ada.drag("waste", "f3")
    if not answered:
        gate.release()
    await until(lambda: len(game.state.piles["l3"]) == 2)
    await ada.sees(game.state.piles)


@pytest.mark.parametrize("word", ["turn", "penalty"])
async def test_one_tap_or_a_double_tap_plays_no_costly_move(table, word):
    ada, game = await table(*(first_with(word) if word == "turn" else (LIFT, 1)), phone=True)
    pile = next(name for name, note in game.state.notes.items() if note == "open")
    seq = game.state.seq
    await ada.tap(pile)
    await ada.tap(pile, gap=0.2)
    await ada.reads("Tap again to play it.", within=".prompt")
    await ada.settled()
    assert game.state.seq == seq
    await ada.tap(pile)
    await until(lambda: game.state.seq > seq)


async def test_a_locked_group_shows_its_lock(table):
    case = next(one for one in cases("lockout-positions") if "cannot be split" in one["shows"])
    ada, game = await table(case, len(case["moves"]))
    assert game.state.locked
    for name in ("l1", "l2", "l3", "l4"):
        locked = name in game.state.locked
        await expect(ada.pile(name).locator(".badge")).to_be_visible(visible=locked)
        assert ("locked" in await ada.pile(name).get_attribute("aria-label")) == locked


async def test_a_first_game_is_guided_and_the_rules_have_a_picture(table):
    ada, game = await table(LIFT, phone=True)
    guide = ada.page.get_by_role("region", name="Guide")
    for step in RULES.variant.lesson.steps:
        await expect(guide).to_contain_text(step.text)
        lit = await ada.page.locator(".pile:not(.dimmed)").evaluate_all(
            "(all) => all.map((one) => one.dataset.pile)"
        )
        assert {RULES.roles[name] for name in lit} == set(step.roles)
        await ada.button("Next").click()
    await expect(guide).to_contain_text("tap the stock to draw")
    await ada.play("draw")
    await expect(guide).to_contain_text("Play a gold card")
    await ada.button("Skip").click()
    await expect(guide).to_have_count(0)

    await ada.button("Rules").click()
    await ada.reads("Lift: when the card in hand", within="dialog")
    picture = ada.page.get_by_role("figure")
    await expect(picture.locator(".card")).to_have_count(52)
    await expect(picture.locator(".locked .badge")).to_be_visible()
    await ada.sees(game.state.piles)


async def test_a_guide_that_was_skipped_stays_away(visit):
    ada = await visit("/", phone=True)
    await ada.button("Lockout").click()
    await ada.button("Skip").click()
    await expect(ada.page.locator(".dimmed")).to_have_count(0)
    await ada.page.reload()
    await ada.button("Rules").click()
    await expect(ada.page.get_by_role("figure")).to_be_visible()
    await expect(ada.page.locator(".guide")).to_have_count(0)


async def test_the_longest_piles_can_be_read_on_a_small_phone(table):
    def crowding(found):
        piles = found[2].piles
        rows = ("l", "tp")
        return sum(max(len(piles[one].up) for one in piles if one[0] in row) for row in rows)

    case, count, _ = max(positions(), key=crowding)
    ada, _ = await table(case, count, phone=True)
    fans = await ada.page.locator(".role-tableau, .role-lockout, .role-penalty").evaluate_all(
        """(piles) => piles.map((pile) => [...pile.querySelectorAll(".card:has(.face)")].map(
          (card) => card.getBoundingClientRect().toJSON()))"""
    )
    board = await ada.page.locator(".board").bounding_box()
    assert max(fan[-1]["bottom"] for fan in fans if fan) <= board["y"] + board["height"]
    for card, below in (pair for fan in fans for pair in pairwise(fan)):
        assert below["top"] - card["top"] >= max(13, 0.36 * card["width"])
