"""Where Spider's piles lie."""

from kibitz_protocol.variants import Layout, Place

from ..shared.layout import row_of


def layout() -> Layout:
    piles = [
        Place(id="stock", label="Stock", role="stock", column=0, row=0, tap="draw"),
        *row_of("f", 8, "Completed run", "completed", (2, 0), "none"),
        *row_of("t", 10, "Column", "tableau", (0, 1), "down"),
    ]
    return Layout(columns=10, rows=2, piles=piles, areas=[])
