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


def _stock(column: int, row: int) -> Place:
    return Place(id="stock", label="Stock", role="stock", column=column, row=row, tap="draw")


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
    return Layout(columns=7, rows=2, piles=[_stock(0, 0), waste, *foundations, *tableau], areas=[])


def _lockout(columns: int, left: int, stock: tuple[int, int], penalty: tuple[int, int]) -> Layout:
    """The lockout, row and tableau start at column `left`; the hand is right of the stock."""
    piles = [
        _stock(*stock),
        Place(id="waste", label="Hand", role="waste", column=stock[0] + 1, row=stock[1]),
        *_row("l", 4, "Lockout", "lockout", (left, 0), "down"),
        *_row("f", 4, "Row", "foundation", (left, 1), "none", "A"),
        *_row("t", 4, "Tableau", "tableau", (left, 2), "down", "K"),
        *_row("p", 6, "Penalty", "penalty", penalty, "down"),
    ]
    areas = [
        Area(label="Stock", column=stock[0], row=stock[1], width=1),
        Area(label="Hand", column=stock[0] + 1, row=stock[1], width=1),
        Area(label="Lockout", column=left, row=0, width=4),
        Area(label="Row and foundations", column=left, row=1, width=4),
        Area(label="Tableau", column=left, row=2, width=4),
        Area(label="Penalty piles", column=penalty[0], row=penalty[1], width=6),
    ]
    return Layout(columns=columns, rows=penalty[1] + 1, piles=piles, areas=areas)


def lockout() -> Layout:
    layout = _lockout(10, left=0, stock=(5, 1), penalty=(4, 2))
    layout.narrow = _lockout(6, left=2, stock=(0, 1), penalty=(0, 3))
    return layout
