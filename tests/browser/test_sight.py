"""The table with enlarged text, large indices, forced colours and reduced motion."""

import pytest
from playwright.async_api import expect

from tests.support.cases import WIN, WINS
from tests.support.process import until

pytestmark = pytest.mark.asyncio(loop_scope="module")

# The controls and cards that leave the window, are under 24 px, or have words outside them. On its
# side, a phone has no masthead.
MISPLACED = """() => [...document.querySelectorAll(".masthead a, .table button, .card")]
  .filter((one) => !one.closest(".unseen"))
  .filter((one) => one.matches(".table *") || one.offsetParent)
  .filter((one) => {
    const { left, top, right, bottom, width, height } = one.getBoundingClientRect();
    const spills = one.matches("button") && one.scrollWidth > one.clientWidth + 1;
    const small = Math.min(width, height) < 24;
    return spills || small || left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  })
  .map((one) => one.outerHTML.slice(0, 200))"""
SMALLEST_TEXT = """(all) => Math.min(
  ...all.map((one) => parseFloat(getComputedStyle(one).fontSize)))"""
# For each face-up card of a column: its rank's height, and whether the next card hides its index.
INDICES = """(cards) => cards.map((card) => {
  const [rank, suit] = [...card.querySelectorAll("path")].map((one) => one.getBoundingClientRect());
  const edge = card.nextElementSibling?.getBoundingClientRect().top ?? Infinity;
  return { height: rank.height, hidden: Math.max(rank.bottom, suit.bottom) > edge + 1 };
})"""
COUNT_ANIMATIONS = """{
  window.animations = 0;
  const { animate } = Element.prototype;
  Element.prototype.animate = function (...given) {
    window.animations += 1;
    return animate.apply(this, given);
  };
  for (const kind of ["animationstart", "transitionrun"])
    addEventListener(kind, () => (window.animations += 1));
}"""
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


async def double_the_text(page):
    session = await page.context.new_cdp_session(page)
    await session.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})


async def resize(page, width, height):
    await page.set_viewport_size({"width": width, "height": height})
    await page.wait_for_function("(height) => innerHeight === height", arg=height)
    await page.evaluate(TWO_FRAMES)  # The board follows its new size in the first.


async def test_with_text_at_200_percent_every_control_is_on_a_phones_screen(table):
    ada, game = await table(WIN, phone=True, before=double_the_text)
    page = ada.page
    for count, (width, height) in enumerate([(360, 640), (640, 360)], 1):
        await resize(page, width, height)
        assert await page.evaluate(MISPLACED) == []
        words = page.locator(".tool span, .readout :is(dt, dd), .title .tag, .prompt")
        assert await words.evaluate_all(SMALLEST_TEXT) >= 24
        await ada.play(WIN["moves"][count - 1])
        await until(lambda count=count: game.state.moves == count)
        await ada.sees(game.state.piles)
        await ada.settled()


async def test_a_phone_has_large_indices_which_shrink_to_fit_a_long_column(table):
    ada, _ = await table(WINS["spider"], 45, phone=True)
    cards = ada.page.locator(".role-tableau .card:has(.face)")
    for height, least, most in [(640, 17, 19), (520, 11, 15)]:
        await resize(ada.page, 360, height)
        indices = await cards.evaluate_all(INDICES)
        assert least <= min(card["height"] for card in indices) <= most
        assert not any(card["hidden"] for card in indices)

    await ada.button("Settings").click()
    await ada.page.get_by_label("Standard").check()
    await expect(ada.page.locator(".index")).to_have_count(0)
    assert max(card["height"] for card in await cards.evaluate_all(INDICES)) < 14


async def test_forced_colours_keep_suits_and_marks_and_reduced_motion_moves_nothing(table):
    ada, game = await table(
        WIN, forced_colors="active", before=lambda page: page.add_init_script(COUNT_ANIMATIONS)
    )
    page = ada.page
    inks = "(faces) => new Set(faces.map((face) => getComputedStyle(face).color)).size"
    assert await page.locator(".face").evaluate_all(inks) == 2
    await ada.button("Hint").click()
    await expect(page.locator(".card.source .skin").first).to_have_css("outline-style", "solid")
    target = page.locator(".card.target .skin, .pile.target .slot")
    await expect(target).to_have_css("outline-style", "double")

    await ada.play(WIN["moves"][0])
    await until(lambda: game.state.moves == 1)
    await ada.sees(game.state.piles)
    await ada.button("Settings").click()
    await expect(page.locator(".index")).to_have_count(0)
    await page.get_by_label("Large").check()
    await expect(page.locator(".index").first).to_be_attached()
    grounds = "(all) => all.map((one) => getComputedStyle(one).backgroundColor)"
    choices = page.get_by_role("group", name="Ranks and suits").locator("span")
    automatic, standard, chosen = await choices.evaluate_all(grounds)
    assert automatic == standard != chosen
    assert await page.evaluate("animations") == 0

    await ada.button("Close").click()
    await page.emulate_media(reduced_motion="no-preference")
    await game.play(WIN["moves"][1])
    await page.wait_for_function("() => animations > 0")


async def test_two_taps_put_a_card_where_one_tap_would_not(visit, player):
    ada = await player()
    game = await ada.start("freecell", number=1)
    visitor = await visit(f"/game/{game.id}", ada, phone=True)
    await visitor.button("Settings").click()
    await visitor.page.get_by_label("Move with two taps").check()
    await visitor.button("Close").click()
    assert "t1-c3" not in game.state.obvious
    await visitor.tap("t1")
    await expect(visitor.page.locator(".card.source")).to_have_count(1)
    await visitor.tap("c3")
    await expect(visitor.pile("c3").locator("[data-card]")).to_have_attribute("data-card", "6S")
