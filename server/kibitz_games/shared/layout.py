"""Parts of layouts, which tell clients that know no rules where the piles lie."""

from kibitz_protocol.notation import SUIT_SIGNS
from kibitz_protocol.variants import Place


def row_of(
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


def suit_foundations(column: int, row: int) -> list[Place]:
    suits = zip(("Clubs", "Diamonds", "Hearts", "Spades"), SUIT_SIGNS.values(), strict=True)
    places = row_of("f", 4, "", "foundation", (column, row), "none")
    for place, (suit, sign) in zip(places, suits, strict=True):
        place.label, place.mark = f"{suit} foundation", sign
    return places
