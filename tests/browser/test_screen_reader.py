"""Playing without seeing the cards, and on keyboards that aren't English."""

import asyncio
import re

import pytest
import pytest_asyncio
from playwright.async_api import expect

from kibitz_games.catalogue import EXPERTS
from tests.browser.listener import Ears, Memory, line_in_cards, spoken
from tests.browser.visitor import Gate, come_back, go_offline
from tests.support.cases import WIN
from tests.support.club import LocalClub

pytestmark = pytest.mark.asyncio(loop_scope="module")

LABELS = {one.id: one.label.lower() for one in EXPERTS["klondike"].rules.variant.layout.piles}
DEALT = "The cards are dealt, and your clock is running."
ACE_HOME = "Ace of spades from Tableau 3 to Spades foundation"
PICKED_UP = "Picked up ace of spades. Ace of spades can go to Spades foundation."
KEY_DOWN = """([key, code, ctrlKey]) => document.activeElement.dispatchEvent(
  new KeyboardEvent("keydown", { key, code, ctrlKey, bubbles: true, cancelable: true }))"""


@pytest_asyncio.fixture(loop_scope="module")
async def club(sqlite_url):
    async with LocalClub(sqlite_url) as running:
        await running.stock(count=4)
        yield running


async def listening(browse, player, **options):
    visitor = await browse(None, player, tamper=True, **options)
    await Ears.install(visitor.page)
    return visitor, Ears(visitor.page)


async def test_a_daily_is_won_by_ear(club, browse):
    ada, ears = await listening(browse, await club.player(name="Ada"))
    await ada.open("/daily/klondike")
    await ada.button("Play: start the clock").press("Enter")
    while await ears.next() != DEALT:
        pass
    await expect(ada.page.get_by_role("button", name="Stock: 24 face-down cards")).to_be_focused()
    tree = (await ada.page.get_by_role("application").aria_snapshot()).splitlines()[1:]
    summaries = [re.match(r"  - 'button \"(.+?)\"'", node)[1] for node in tree]
    assert await ears.press("a") == " ".join(f"{summary}." for summary in summaries)
    assert await ears.press("l") == f"2 legal moves. {ACE_HOME}. Draw."
    memory = Memory(summaries)

    async def follow(key):
        """Only here does the test look at the cards, to judge the listener."""
        memory.take_in(line := await ears.press(key))
        truth = {LABELS[id]: list(map(spoken, cards)) for id, cards in (await ada.piles()).items()}
        assert memory.piles == truth, line
        return line

    def key_of(label):
        return "w" if label == "waste" else label[-1]

    async def play(card, onto):
        if card == "draw":
            return await follow("d")
        assert card in await ears.press(key_of(memory.holding(card)))
        if onto == "home":
            assert await ears.press("Escape") == "Put back."
            return await follow("Space")
        return await follow(key_of(memory.space() if onto == "space" else memory.holding(onto)))

    for count, step in enumerate(line_in_cards(WIN)):
        line = await play(*step)
        if count < 5 or count == 48:
            await follow("u")
            assert await play(*step) == line
        if "as good as won" in line:
            break
    left = sum(len(cards) for label, cards in memory.piles.items() if "foundation" not in label)
    assert await ears.press("f") == f"The last {left} cards go home."
    assert re.fullmatch(r"Game over, after \d+ moves in 0:00\.", await ears.next())
    await expect(ada.page.get_by_role("region", name="You won!")).to_be_focused()


async def test_touch_other_layouts_repeats_and_a_lost_link(club, browse):
    player, gate, fetched = await club.player(), Gate(), asyncio.Event()
    ada, ears = await listening(browse, player, phone=True)
    await gate.install(ada.page)

    async def late(route):
        await fetched.wait()
        await route.continue_()

    async def activate(name):
        await ada.page.get_by_role("button", name=name).dispatch_event("click")
        return await ears.next()

    async def press(key, code, control=False):
        await ada.page.evaluate(KEY_DOWN, [key, code, control])

    # What happens before the narrator has been fetched is still said.
    await ada.page.route("**/narrator.js", late)
    await ada.open(f"/game/{await player.start(WIN)}")
    await ada.seated()
    await press("ג", "KeyD")
    await expect(ada.pile("waste").locator("[data-card]")).to_have_count(3)
    await ada.settled()
    fetched.set()
    await ears.hear("The cards are dealt.")
    assert (await ears.next()).startswith("Drew ")
    await press("я", "KeyZ", control=True)
    await ears.hear("Move taken back. 3 cards went back from Waste to Stock. Waste is empty.")

    for _ in range(2):
        assert await ears.press("h") == f"Hint: {ACE_HOME}."
    for _ in range(2):
        assert await activate("Tableau 1:") == "10 of hearts can't move now."
    await press('"', "Digit3")
    await ears.hear(PICKED_UP)
    assert await ears.press("Backspace") == PICKED_UP
    assert await activate("Tableau 3:") == "Put back."

    await ada.button("Settings").click()
    await ada.page.get_by_label("Single-key shortcuts").uncheck()
    await ada.button("Close").click()
    await ada.button("Rules").click()
    keys = ["← → ↑ ↓", "Enter", "Space", "Backspace", "Esc"]
    await expect(ada.page.locator("dialog kbd").filter(has_not_text="Ctrl")).to_have_text(keys)
    await ada.button("Close").click()
    await ada.page.keyboard.press("d")
    assert (await activate("Read the table")).startswith("Stock: 24 face-down cards. Waste: empty.")
    assert (await activate("List the legal moves")).startswith("2 legal moves.")

    # The pile under the cursor doesn't say the move again by its name.
    assert await activate("Tableau 3:") == PICKED_UP
    await ada.pile("f4").focus()
    assert await ears.press("Enter") == f"{ACE_HOME}. 2 of spades turned up."
    await expect(ada.pile("f4")).to_have_accessible_name("Spades foundation")
    await ada.page.keyboard.press("ArrowLeft")
    await expect(ada.pile("f4")).to_have_accessible_name("Spades foundation: ace of spades")

    await go_offline(ada, gate)
    assert await activate("Stock:") == "Drew 3 unseen cards."
    await ears.hear("1 move waiting to be sent when the connection is back.")
    assert await activate("Undo") == (
        "Move taken back. 3 cards went back from Waste to Stock. Waste is empty."
    )
    await ears.hear("2 moves waiting to be sent when the connection is back.")
    # The last redo leaves the focus on its button.
    await ada.button("Redo").focus()
    assert await ears.press("Enter") == "Drew 3 unseen cards."
    await ears.hear("3 moves waiting to be sent when the connection is back.")
    assert await ears.press("Enter") == "There is no move to redo."
    await come_back(ada, gate)
    while "waiting for the server" in (line := await ears.next()):
        pass
    assert line.startswith("The table has changed. Waste: ")
    await ada.settled()
    assert await ears.unheard() == []

    await ada.confirm("Resign", "Resign")
    await expect(ada.button("New deal")).to_be_visible()
    await expect(ada.page.locator(".notice :is(kbd:visible, [aria-keyshortcuts])")).to_have_count(0)


async def test_a_race_says_its_countdown_the_lead_and_the_last_minute(club, browse):
    bo, player = await club.player(name="Bo"), await club.player(name="Ada")
    terms = {"deal": WIN["deal"], "time_limit_ms": 600_000, "countdown_ms": 30_000}
    race = (await bo.ok("race.create", variant="klondike", **terms))["race"]["id"]
    for entrant in (bo, player):
        await entrant.ok("race.join", race=race)
    ada, ears = await listening(browse, player)
    await ada.open(f"/race/{race}")

    async def let_pass(ms):
        await club.set_time(club.clock.now + ms)
        await ada.read_clock()

    await bo.ok("race.start", race=race)
    assert re.fullmatch(r"Klondike.* race starts in \d+ seconds?\.", await ears.next())
    await let_pass(29_500)
    while (line := await ears.next()) != "1":
        assert line in ("3", "2")
    await let_pass(500)
    await ears.hear(DEALT)

    await bo.play((await bo.ok("race.watch", race=race))["you"]["game"], WIN["moves"][:1])
    await ears.hear("Bo takes the lead.")
    await let_pass(20_000)
    for rank in ("Ace", "2"):
        for key in ("3", "Escape"):
            await ears.press(key)
        assert (await ears.press("Space")).startswith(f"{rank} of spades from Tableau 3")
    await let_pass(100_000)
    await ears.hear("You take the lead.")
    await let_pass(421_000)
    await ears.hear("Less than a minute is left.")
    assert await ears.unheard() == []
