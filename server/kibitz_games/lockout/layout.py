"""Where Lockout's piles lie."""

from kibitz_protocol.variants import Area, Layout, Place

from ..shared.layout import row_of
from .rules import FIRST_CLOSING_SIZE, PENALTY, SLOT_UNDER


def _layout(columns: int, penalties: list[Area]) -> Layout:
    """The penalty piles fill the cells under `penalties`, in order."""
    cells = [(area.column + n, area.row) for area in penalties for n in range(area.width)]
    piles = [
        Place(id="stock", label="Stock", role="stock", column=5, row=1, tap="draw"),
        Place(id="waste", label="Hand", role="waste", column=6, row=1),
        *row_of("l", 4, "Lockout", "lockout", (0, 0), "down"),
        *row_of("f", 4, "Row", "foundation", (0, 1), "none", "A"),
        *row_of("t", 4, "Tableau", "tableau", (0, 2), "down", "K"),
        *(
            Place(id=f"p{n}", label=f"Penalty {n}", role="penalty", column=x, row=y, fan="down")
            for n, (x, y) in enumerate(cells, 1)
        ),
    ]
    by_id = {place.id: place for place in piles}
    for above, slot in SLOT_UNDER.items():
        by_id[slot].or_to = above
    for size, name in enumerate(PENALTY, FIRST_CLOSING_SIZE):
        by_id[name].closes_at = size
    areas = [
        Area(label="Stock", column=5, row=1, width=1),
        Area(label="Hand", column=6, row=1, width=1),
        Area(label="Lockout", column=0, row=0, width=4),
        Area(label="Row and foundations", column=0, row=1, width=4),
        Area(label="Tableau", column=0, row=2, width=4),
        *penalties,
    ]
    return Layout(columns=columns, rows=3, piles=piles, areas=areas)


def layout() -> Layout:
    wide = _layout(10, [Area(label="Penalty piles", column=4, row=2, width=6)])
    # A fourth row would leave a phone no height for fans, so the piles least used go on top.
    first = Area(label="Penalty piles 1–3", column=4, row=2, width=3)
    last = Area(label="Penalty piles 4–6", column=4, row=0, width=3)
    wide.narrow = _layout(7, [first, last])
    return wide
