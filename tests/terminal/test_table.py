"""Where cards lie, and what a key means, with no server."""

from dataclasses import replace

import pytest

from kibitz_client.shared.words import card
from kibitz_client.terminal.arrange import arrange
from kibitz_client.terminal.hand import Grip, Hand, button_keys, pile_keys
from kibitz_client.terminal.play import PlayPage
from kibitz_client.terminal.race_game import RaceGamePage
from tests.support.variants import VARIANTS
from tests.terminal.seat import seat

LAYOUTS = {name: rules.variant.layout for name, rules in VARIANTS.items()}


def run(suits, ranks="KQJT98765432"):
    return [rank + suits[n % len(suits)] for n, rank in enumerate(ranks)]


KLONDIKE_TALLEST = {"t7": ["??"] * 6 + run("SH", "KQJT98765432A"), "t1": run("DC")}
SPIDER_TALLEST = {"t1": ["??"] * 5 + run("S") + run("H") + ["TS", "TH", "9S"], "t10": run("S") * 2}
TALLEST = {
    "klondike": KLONDIKE_TALLEST | {"waste": ["TS", "TD", "9H"]},
    "klondike-draw1": KLONDIKE_TALLEST,
    "lockout": {"l4": run("SH"), "t4": ["??"] * 3 + run("HS"), "p5": ["??"] * 8 + run("CD")},
    "freecell": {"t1": run("DD", "234567") + run("SH")},
    **dict.fromkeys(("spider-1suit", "spider-2suit", "spider"), SPIDER_TALLEST),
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
def test_every_column_fits_the_lobbys_preview(variant):
    assert arrange(LAYOUTS[variant], TALLEST[variant], 46, 13).width == 46


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_pile_has_a_key_of_its_own(variant):
    keys = pile_keys(LAYOUTS[variant])
    assert set(keys) == {place.id for place in LAYOUTS[variant].piles if place.role != "completed"}
    taken = [*keys.values(), *button_keys(VARIANTS[variant].variant)]
    assert len(set(taken)) == len(taken)
    assert not set(taken) & set(RaceGamePage._merged_bindings.key_to_bindings)


@pytest.mark.parametrize("obvious", [["waste-t1"], ["t2-t3", "waste-l1"], []])
async def test_the_same_pile_twice_makes_the_move_that_the_server_calls_obvious(ada, obvious):
    dealt, hand = (await ada.start("lockout")).state, Hand(LAYOUTS["lockout"])
    legal = ["t2-t3", "waste-f1", "waste-l1", "waste-t1"]
    game = replace(dealt, piles={**dealt.piles, "waste": ["2H"]}, legal=legal, obvious=obvious)
    assert hand.point(game, Grip("waste")) is None
    assert hand.point(game, Grip("waste")) == (obvious[-1] if obvious else None)
    assert bool(hand.held) == (not obvious)
