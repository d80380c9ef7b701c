"""Telling a board, with one pile to a line, from the deck's order on several lines."""

import random
import textwrap
from itertools import accumulate, pairwise, permutations

import pytest

from kibitz_games import BadRequest
from kibitz_games.shared.deals import places, supplied
from tests.support.variants import VARIANTS

SEEDS = range(8)
STYLES = [("T", " "), ("10", " "), ("10", ", "), ("T", ",")]
"""How a ten is written, and what comes between cards."""


def shuffled(variant, seed=0):
    deck = VARIANTS[variant].deck
    return tuple(random.Random(seed).sample(deck, len(deck)))


def cut(cards, sizes):
    return [list(cards[start:end]) for start, end in pairwise([0, *accumulate(sizes)])]


def every(size, cards):
    return [list(cards[start : start + size]) for start in range(0, len(cards), size)]


def written(lines, ten="T", gap=" "):
    return "\n".join(map(gap.join, lines)).replace("T", ten)


def read(variant, text):
    return supplied(VARIANTS[variant], text)


def piles_and_stock(variant, deal):
    piles = {name: [deal[n] for n in pile] for name, pile in places(VARIANTS[variant]).items()}
    stock = piles.pop("stock", [])[::-1]
    return list(piles.values()), stock


def boards(variant, deal):
    """The board with its stock before and after the piles, on one line and on several."""
    piles, stock = piles_and_stock(variant, deal)
    for size in (len(stock), 10, 3) if stock else ():
        yield piles + every(size, stock)
        yield every(size, stock) + piles
    if not stock:
        yield piles


def slips(lines):
    """The lines with the last card of any one put at the start of any other, or the reverse."""
    for source, target in permutations(range(len(lines)), 2):
        slipped = [list(line) for line in lines]
        if source < target:
            slipped[target].insert(0, slipped[source].pop())
        else:
            slipped[target].append(slipped[source].pop(0))
        yield source, target, slipped


def is_a_wrapping(lines, ten):
    """Whether wrapping these cards at some width, with spaces or commas, gives these lines."""
    cards, sizes = [card for line in lines for card in line], [len(line) for line in lines]
    return any(
        [len(line.split()) for line in textwrap.wrap(written([cards], ten, gap), width)] == sizes
        for gap in (" ", ", ")
        for width in range(10, 40)
    )


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.slow
def test_a_wrapped_deal_is_read_in_order(variant):
    for seed in SEEDS:
        deal = shuffled(variant, seed)
        heights = list(map(len, piles_and_stock(variant, deal)[0]))
        for ten, gap in STYLES:
            for size in range(1, len(deal) + 1):
                assert read(variant, written(every(size, deal), ten, gap)) == deal
            for width in range(4, 130):
                lines = textwrap.wrap(written([deal], ten, gap), width, break_long_words=False)
                # Wrapping that happens to give a board's exact shape can't be told from a board.
                if [len(line.split()) for line in lines] != heights:
                    assert read(variant, "\n".join(lines)) == deal


@pytest.mark.parametrize("variant", [name for name in VARIANTS if name != "lockout"])
@pytest.mark.slow
def test_a_board_is_read_and_a_card_that_slips_from_its_pile_is_refused(variant):
    for seed in SEEDS:
        deal, (ten, gap) = shuffled(variant, seed), STYLES[seed % len(STYLES)]
        piles, _ = piles_and_stock(variant, deal)
        for lines in boards(variant, deal):
            assert read(variant, written(lines, ten, gap)) == deal
            first = 0 if lines[: len(piles)] == piles else len(lines) - len(piles)
            for source, target, slipped in slips(lines):
                if not {source, target} & set(range(first, first + len(piles))):
                    continue
                try:
                    read(variant, written(slipped, ten, gap))
                except BadRequest as refusal:
                    assert "but an opening position has" in refusal.message
                else:
                    assert is_a_wrapping(slipped, ten)


def test_a_lockout_board_is_refused_whole_or_slipped():
    piles, stock = piles_and_stock("lockout", shuffled("lockout"))
    row = [card for pile in piles[:4] for card in pile]
    for lines in ([*piles, stock], [stock, *piles], [row, *piles[4:], stock]):
        for spoilt in (lines, *(slipped for *_, slipped in slips(lines))):
            with pytest.raises(BadRequest, match="look like piles, but a deal of Lockout is"):
                read("lockout", written(spoilt))


@pytest.mark.parametrize(
    ("variant", "sizes", "cause"),
    [
        ("freecell", [7, 7, 7, 6, 7, 6, 6, 6], "t4 has 6 cards on line 4, but .* has 7"),
        ("freecell", [0, 7, 0, 8, 6, 7, 6, 6, 6, 6], "t2 has 8 cards on line 4, but .* has 7"),
        ("freecell", [14, 7, 7, 6, 6, 6, 6], "t1 has 14 cards on line 1, but .* has 7"),
        ("freecell", [7, 7, 7, 7, 6, 6, 6, 5, 1], "t8 has 5 cards on line 8, but .* has 6"),
        ("freecell", [8, 8, 8, 7, 7, 7, 7], "t1 has 8 cards on line 1, but .* has 7"),
        ("freecell", [6, 6, 6, 6, 7, 7, 7, 7], "t1 has 6 cards on line 1, but .* has 7"),
        ("klondike", [1, 2, 3, 4, 5, 37], "t6 has 37 cards on line 6, but .* has 6"),
        ("klondike", [37, 1, 2, 3, 4, 5], "it has 5 piles, but .* has 7"),
        ("klondike", [24, 6, 6, 6, 5, 5], "t1 has 6 cards on line 2, but .* has 1"),
        ("klondike", [23, 2, 2, 3, 4, 5, 6, 7], "t1 has 2 cards on line 2, but .* has 1"),
        ("klondike", [1, 1, 4, 4, 5, 6, 7, 24], "t2 has 1 card on line 2, but .* has 2"),
        ("klondike", [24, 7, 6, 5, 4, 3, 2, 1], "t1 has 7 cards on line 2, but .* has 1"),
        ("klondike", [1, 2, 3, 4, 5, 6, 7], "0 cards besides the piles, but .* has 24"),
        ("spider", [10] * 5 + [6, 6, 6, 5, 6] + [5] * 5, "t4 has 5 cards on line 9, but .* has 6"),
    ],
)
def test_a_faulty_board_is_refused_with_the_cause(variant, sizes, cause):
    with pytest.raises(BadRequest, match=f"{cause}. If the lines aren't piles, put the deal on"):
        read(variant, written(cut(shuffled(variant), sizes)))


@pytest.mark.parametrize(
    ("variant", "sizes"),
    [
        ("klondike", [28, 24]),
        ("klondike", [3, 24, 24, 1]),
        ("klondike", [13, 12, 14, 13]),
        ("klondike", [7, 6, 5, 4, 3, 2, 1] + [3] * 8),
        ("klondike", [7, 5, 6, 4, 3, 2, 1, 24]),
        ("freecell", [8, 7, 9, 8, 8, 8, 4]),
        ("lockout", [4, 4, 3, 2, 1, 38]),
        ("spider", [10] * 5 + [4] + [5] * 10),
    ],
)
def test_rows_and_long_lines_are_the_decks_order(variant, sizes):
    deal = shuffled(variant)
    assert read(variant, written(cut(deal, sizes))) == deal
