"""Where FreeCell's piles lie."""

from kibitz_protocol.variants import Layout

from ..shared.layout import row_of, suit_foundations


def layout() -> Layout:
    piles = [
        *row_of("c", 4, "Cell", "cell", (0, 0), "none"),
        *suit_foundations(4, 0),
        *row_of("t", 8, "Column", "tableau", (0, 1), "down"),
    ]
    return Layout(columns=8, rows=2, piles=piles, areas=[])
