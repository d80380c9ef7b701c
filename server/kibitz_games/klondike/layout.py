"""Where Klondike's piles lie."""

from kibitz_protocol.variants import Layout, Place

from ..shared.layout import row_of, suit_foundations


def layout(draw: int) -> Layout:
    piles = [
        Place(id="stock", label="Stock", role="stock", column=0, row=0, mark="↻", tap="draw"),
        Place(id="waste", label="Waste", role="waste", column=1, row=0, fan="right", shown=draw),
        *suit_foundations(3, 0),
        *row_of("t", 7, "Tableau", "tableau", (0, 1), "down", "K"),
    ]
    return Layout(columns=7, rows=2, piles=piles, areas=[])
