"""The Redo button and its keys."""

import pytest
from playwright.async_api import expect

from tests.browser.visitor import Gate, come_back, go_offline
from tests.support.cases import WIN
from tests.support.process import until

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_redo_shows_at_once_waits_offline_and_outlasts_a_reload(table):
    gate = Gate()
    ada, game = await table(WIN, phone=True, before=gate.install)
    redo, keys = ada.button("Redo"), ada.page.keyboard
    await expect(redo).to_be_disabled()
    await keys.press("y")
    await ada.reads("There is no move to redo.", within=".prompt")

    seen = [game.state.piles] + [(await game.play(one)).piles for one in ("draw", "t3-f4", "draw")]
    await ada.sees(seen[3])

    async def arrives(seq, piles):
        await until(lambda: game.state.seq == seq)
        await ada.sees(piles)
        await ada.settled()
        assert game.state.piles == piles

    # Offline, it brings back even the cards that the moves had turned up.
    for _ in range(3):
        await game.undo()
    await arrives(7, seen[0])
    await go_offline(ada, gate)
    await redo.click()
    await ada.sees(seen[1])
    await keys.press("Control+y")
    await ada.sees(seen[2])
    await come_back(ada, gate)
    await arrives(9, seen[2])

    # After a reload, only the server knows what an undo takes back.
    await ada.page.reload()
    await arrives(9, seen[2])
    await expect(redo).to_be_enabled()
    gate.hold()
    for key in "uyyy":
        await keys.press(key)
    gate.release()
    await arrives(12, seen[3])
    await expect(redo).to_be_disabled()

    await keys.press("u")
    await arrives(13, seen[2])
    await expect(redo).to_be_enabled()
    await game.play(next(move for move in game.state.legal if move != "draw"))
    await expect(redo).to_be_disabled()
