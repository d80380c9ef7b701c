"""Where each card lies on the screen, for any layout and any piles.

A pile that is too tall first gathers its face-down cards on one line, then shortens its top card
and the other rows, and last puts two cards on a line. No face-up card of a fan is ever left out.
Where the columns don't fit side by side, cards are only as wide as their names.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from textual.geometry import Region

from kibitz_protocol.notation import FACE_DOWN
from kibitz_protocol.variants import Layout, Place

Cards = Sequence[str]
MIN_PITCH = 6
INDEX_WIDTH = 3


class Sprite(NamedTuple):
    """The visible part of a card, or of an empty pile if `card` is None."""

    pile: str
    card: str | None
    size: int
    """How many cards a hand takes that picks this one up."""
    region: Region
    stands_for: int = 1
    """How many face-down cards it shows."""


@dataclass
class Arrangement:
    width: int
    height: int
    card: Region
    sprites: list[Sprite] = field(default_factory=list)
    zones: dict[str, Region] = field(default_factory=dict)
    """Each pile's share of the table. Its first line is for the pile's key."""
    captions: list[tuple[str, Region]] = field(default_factory=list)

    def at(self, x: int, y: int) -> tuple[str, int | None] | None:
        """The pile at a cell, and the size of the run there if that is a face-up card."""
        for sprite in reversed(self.sprites):
            if sprite.region.contains(x, y):
                return sprite.pile, None if sprite.card in (None, FACE_DOWN) else sprite.size
        return next(
            ((pile, None) for pile, zone in self.zones.items() if zone.contains(x, y)), None
        )


def arrange(layout: Layout, piles: Mapping[str, Cards], width: int, height: int) -> Arrangement:
    """The result is bigger than `width` by `height` only if nothing smaller would do."""
    if layout.narrow and width < layout.columns * MIN_PITCH:
        layout = layout.narrow
    captioned = {area.row for area in layout.areas}
    room = height - layout.rows - len(captioned)
    widest = max(MIN_PITCH, width // layout.columns)
    tall = max(3, min(5, room // (layout.rows + 2), widest // 2))
    pitch, wide = min(widest, 2 * tall + 1), 2 * tall - 1
    if INDEX_WIDTH < width // layout.columns < MIN_PITCH:
        pitch, wide = width // layout.columns, INDEX_WIDTH
    left = max(0, (width - pitch * layout.columns + pitch - wide + 1) // 2)
    table = Arrangement(max(width, pitch * layout.columns), 0, Region(0, 0, wide, tall))
    y = 0
    for row, lines in enumerate(_share_lines(layout, piles, room, tall, wide)):
        for area in layout.areas:
            if area.row == row:
                span = Region(left + area.column * pitch, y, (area.width - 1) * pitch + wide, 1)
                table.captions.append((area.label, span))
        y += row in captioned
        for place in layout.piles:
            if place.row == row:
                x = left + place.column * pitch
                table.zones[place.id] = Region(x, y, pitch, lines + 1)
                cell = Region(x, y + 1, wide, min(tall, lines))
                table.sprites += _sprites(place, piles.get(place.id, ()), cell, lines)
        y += lines + 1
    table.height = y
    return table


def _fanned(place: Place, cards: Cards) -> Cards:
    return cards[-1:] if place.fan not in ("down", "right") else cards[-(place.shown or 0) :]


def _down_and_up(cards: Cards) -> tuple[int, int]:
    """How many face-down cards lie at the bottom, and how many cards on them."""
    down = next((n for n, card in enumerate(cards) if card != FACE_DOWN), len(cards))
    return down, len(cards) - down


def _share_lines(
    layout: Layout, piles: Mapping[str, Cards], room: int, tall: int, wide: int
) -> list[int]:
    wanted, single, paired = [tall] * layout.rows, [1] * layout.rows, [1] * layout.rows
    for place in layout.piles:
        if place.fan == "down":
            down, up = _down_and_up(_fanned(place, piles.get(place.id, ())))
            # Room for a second card from the start keeps the rows below from jumping.
            wanted[place.row] = max(wanted[place.row], bool(down) + up - 1 + tall, tall + 1)
            single[place.row] = max(single[place.row], bool(down) + up)
            paired[place.row] = max(paired[place.row], bool(down) + (up + 1) // 2)
    for least in (single, paired) if wide > INDEX_WIDTH else (single,):
        while sum(wanted) > room and wanted != least:
            spare = [lines - fewest for lines, fewest in zip(wanted, least, strict=True)]
            wanted[spare.index(max(spare))] -= 1
    wanted[-1] += max(0, room - sum(wanted))
    return wanted


def _sprites(place: Place, cards: Cards, cell: Region, lines: int) -> list[Sprite]:
    shown = _fanned(place, cards)
    if not shown:
        return [Sprite(place.id, None, 0, cell)]
    if place.fan == "down" and shown[-1] != FACE_DOWN:
        return _column(place.id, shown, cell, lines)
    if place.fan == "right":
        return [
            Sprite(place.id, card, len(shown) - n, cell.translate((n * (INDEX_WIDTH + 1), 0)))
            for n, card in enumerate(shown)
        ]
    return [Sprite(place.id, shown[-1], 1, cell, len(cards))]


def _column(pile: str, cards: Cards, cell: Region, lines: int) -> list[Sprite]:
    x, y, wide, tall = cell
    down, up = _down_and_up(cards)
    backs = [1] * down if down + up - 1 + tall <= lines else [down] * bool(down)
    sprites = [
        Sprite(pile, FACE_DOWN, 0, Region(x, y + n, wide, 1), number)
        for n, number in enumerate(backs)
    ]
    end, y = y + lines, y + len(backs)
    while up:
        card = cards[-up]
        if up > end - y:
            split = wide // 2 + card.startswith("T")
            sprites.append(Sprite(pile, card, up, Region(x, y, split, 1)))
            up -= 1
            sprites.append(Sprite(pile, cards[-up], up, Region(x + split, y, wide - split, 1)))
        else:
            height = min(tall, end - y) if up == 1 else 1
            sprites.append(Sprite(pile, card, up, Region(x, y, wide, height)))
        up, y = up - 1, y + 1
    return sprites
