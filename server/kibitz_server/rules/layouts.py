"""Where each variant's piles lie, for clients that know no rules."""

from kibitz_protocol.notation import SUIT_SIGNS
from kibitz_protocol.pages import Area, Layout, Place


def _row(
    prefix: str, count: int, label: str, role: str, at: tuple[int, int], fan: str, mark: str = ""
) -> list[Place]:
    column, row = at
    return [
        Place(
            id=f"{prefix}{n + 1}",
            label=f"{label} {n + 1}",
            role=role,
            column=column + n,
            row=row,
            fan=fan,
            mark=mark,
        )
        for n in range(count)
    ]


def _stock(column: int, row: int, mark: str = "") -> Place:
    return Place(
        id="stock", label="Stock", role="stock", column=column, row=row, mark=mark, tap="draw"
    )


def klondike(draw: int) -> Layout:
    waste = Place(id="waste", label="Waste", role="waste", column=1, row=0, fan="right", shown=draw)
    suits = zip(("Clubs", "Diamonds", "Hearts", "Spades"), SUIT_SIGNS.values(), strict=True)
    foundations = [
        Place(
            id=f"f{n}",
            label=f"{suit} foundation",
            role="foundation",
            column=2 + n,
            row=0,
            mark=sign,
        )
        for n, (suit, sign) in enumerate(suits, 1)
    ]
    tableau = _row("t", 7, "Tableau", "tableau", (0, 1), "down", "K")
    return Layout(
        columns=7, rows=2, piles=[_stock(0, 0, "↻"), waste, *foundations, *tableau], areas=[]
    )


def _lockout(columns: int, penalties: list[Area]) -> Layout:
    """The penalty piles fill the cells under `penalties`, in order."""
    cells = [(area.column + n, area.row) for area in penalties for n in range(area.width)]
    piles = [
        _stock(5, 1),
        Place(id="waste", label="Hand", role="waste", column=6, row=1),
        *_row("l", 4, "Lockout", "lockout", (0, 0), "down"),
        *_row("f", 4, "Row", "foundation", (0, 1), "none", "A"),
        *_row("t", 4, "Tableau", "tableau", (0, 2), "down", "K"),
        *(
            Place(id=f"p{n}", label=f"Penalty {n}", role="penalty", column=x, row=y, fan="down")
            for n, (x, y) in enumerate(cells, 1)
        ),
    ]
    areas = [
        Area(label="Stock", column=5, row=1, width=1),
        Area(label="Hand", column=6, row=1, width=1),
        Area(label="Lockout", column=0, row=0, width=4),
        Area(label="Row and foundations", column=0, row=1, width=4),
        Area(label="Tableau", column=0, row=2, width=4),
        *penalties,
    ]
    return Layout(columns=columns, rows=3, piles=piles, areas=areas)


def lockout() -> Layout:
    layout = _lockout(10, [Area(label="Penalty piles", column=4, row=2, width=6)])
    # A fourth row would leave a phone no height for fans, so the piles least used go on top.
    first = Area(label="Penalty piles 1–3", column=4, row=2, width=3)
    last = Area(label="Penalty piles 4–6", column=4, row=0, width=3)
    layout.narrow = _lockout(7, [first, last])
    return layout
