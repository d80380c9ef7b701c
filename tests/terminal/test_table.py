"""Where cards lie, and what a key means, with no server."""

from dataclasses import replace

import pytest

from kibitz_client.terminal.arrange import arrange
from kibitz_client.terminal.hand import Grip, Hand, pile_keys
from kibitz_client.terminal.play import PlayPage
from kibitz_client.terminal.words import card
from tests.support.variants import VARIANTS
from tests.terminal.seat import seat

LAYOUTS = {name: rules.variant.layout for name, rules in VARIANTS.items()}


def run(suits, ranks="KQJT98765432"):
    return [rank + suits[n % 2] for n, rank in enumerate(ranks)]


KLONDIKE_TALLEST = {"t7": ["??"] * 6 + run("SH", "KQJT98765432A"), "t1": run("DC")}
TALLEST = {
    "klondike": KLONDIKE_TALLEST | {"waste": ["TS", "TD", "9H"]},
    "klondike-draw1": KLONDIKE_TALLEST,
    "lockout": {"l4": run("SH"), "t4": ["??"] * 3 + run("HS"), "p5": ["??"] * 8 + run("CD")},
}


@pytest.mark.parametrize("variant", VARIANTS)
async def test_the_tallest_piles_show_every_card_at_80_by_24(ada, variant):
    live = await ada.start(variant)
    live.state = replace(live.state, piles={**live.state.piles, **TALLEST[variant]})
    async with seat(ada, PlayPage(live)) as player:
        player.page.status("A refusal that takes two lines. " * 4)
        await player.pilot.pause()
        lines = player.text().splitlines()
        for pile, cards in TALLEST[variant].items():
            for size, code in enumerate(reversed(cards), 1):
                if code != "??":
                    x, y = player.spot(pile, size)
                    assert card(code) in lines[y][x - 1 : x + 3], (code, player.text())


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("size", [(0, 0), (40, 10), (45, 60), (60, 21), (100, 37), (300, 90)])
def test_every_card_can_be_clicked_in_a_window_of_any_size(variant, size):
    table = arrange(LAYOUTS[variant], TALLEST[variant], *size)
    for pile, cards in TALLEST[variant].items():
        cells = (table.at(*s.region.offset) for s in table.sprites if s.pile == pile)
        up = len(cards) - cards.count("??")
        assert {size for _, size in cells if size} == set(range(1, up + 1))
    assert all(sprite.region.bottom <= table.height for sprite in table.sprites)
    assert all(sprite.region.right <= table.width for sprite in table.sprites)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_pile_has_a_key_of_its_own(variant):
    keys = pile_keys(LAYOUTS[variant])
    assert len(set(keys.values())) == len(LAYOUTS[variant].piles)
    assert not set(keys.values()) & set(PlayPage._merged_bindings.key_to_bindings)


@pytest.mark.parametrize(
    ("legal", "obvious"),
    [
        (["waste-f1", "waste-f2", "waste-t1"], "waste-f2"),
        (["waste-f1", "waste-l1", "waste-t1"], "waste-t1"),
        (["waste-l2", "waste-p1"], "waste-l2"),
        (["waste-l2", "waste-p2"], "waste-l2"),
    ],
)
async def test_the_same_pile_twice_makes_the_obvious_move(ada, legal, obvious):
    dealt = (await ada.start("lockout")).state
    piles = {"waste": ["2H"], "f1": [], "f2": ["AH"], "l1": ["4D", "3C"], "p1": ["??"]}
    game, hand = (
        replace(dealt, piles={**dealt.piles, **piles}, legal=legal),
        Hand(LAYOUTS["lockout"]),
    )
    assert [hand.point(game, Grip("waste")) for _ in range(2)] == [None, obvious]
