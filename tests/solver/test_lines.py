"""Positions from which a solver once made a line that the rules refuse."""

import pytest

from kibitz_games.shared.play import wins
from kibitz_protocol.notation import RANKS
from tests.rules.tables import position
from tests.support.variants import VARIANTS, solve


def up_to(*tops):
    """The four foundations, with these cards on top."""
    return {
        f"f{n}": " ".join(rank + top[1] for rank in RANKS[: RANKS.index(top[0]) + 1])
        for n, top in enumerate(tops, 1)
    }


NEEDLESS_TAKING_BACK = [
    up_to("KC", "TD", "TH", "QS")
    | {"waste": "JH KS KH", "stock": "QD |", "t1": "JD", "t2": "QH", "t3": "KD"},
    up_to("KC", "4D", "7H", "4S")
    | {"stock": "8D KD 5S 5D TH KH QD QH JS |", "t1": "QS JD", "t3": "KS | 6S"}
    | {"t4": "9H | TD 9S", "t5": "JH TS 9D 8S 7D", "t6": "8H 7S 6D"},
]


@pytest.mark.parametrize("piles", NEEDLESS_TAKING_BACK)
def test_a_klondike_line_ends_at_the_win(piles):
    """Saving draws puts every other step before a king's trip off its foundation and back."""
    rules, start = VARIANTS["klondike"], position("klondike", **piles)
    assert wins(rules, start, solve(rules, start).moves)
