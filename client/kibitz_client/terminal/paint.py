"""An arrangement of cards, painted into lines of styled characters."""

import itertools
import random
from collections.abc import Mapping, Set
from dataclasses import dataclass, field

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Region
from textual.strip import Strip

from kibitz_protocol import Event, Game, Moved
from kibitz_protocol.notation import FACE_DOWN, transfer
from kibitz_protocol.variants import Layout

from ..shared import words
from .arrange import INDEX_WIDTH, Arrangement, Sprite

GREEN = "#14583a"
FELT = Style.parse(f"#a9d3ba on {GREEN}")
OUTLINE = Style.parse(f"#4f9670 on {GREEN}")
BACK = Style.parse("#86a6ea on #26458f")
LIT = Style.parse("bold #1c1c1c on #ffd75f")
PAPER, FRESH, HELD, WANTED, LOCKED = "#fbfaf4", "#fdf0c2", "#ffd75f", "#b8f0c8", "#c4c6c8"
RED, BLACK, EDGE = "#c8102e", "#141414", "#9c9a90"
_SINGLE, _DOUBLE = "╭─╮ │ ╰─╯", "╔═╗ ║ ╚═╝"
_HOLLOW = str.maketrans("♥♦", "♡♢")


@dataclass
class Marks:
    """What to point out. `held` and `fresh` give a pile and how many of its top cards."""

    keys: Mapping[str, str] = field(default_factory=dict)
    held: tuple[str, int] | None = None
    fresh: tuple[str, int] | None = None
    targets: Set[str] = frozenset()
    cursor: str | None = None
    banner: str = ""

    def point_out(self, move: str, layout: Layout) -> None:
        if parts := transfer(move):
            self.held, self.targets = (parts.source, parts.size), {parts.target}
        else:
            self.targets = {place.id for place in layout.piles if place.tap == move}


def marks_after(game: Game, latest: Event | None) -> Marks:
    """The cards that have just moved, and the result if there is one."""
    moved = transfer(latest.move) if isinstance(latest, Moved) else None
    over = game.outcome and words.result(game.outcome, game.elapsed_ms)
    return Marks(fresh=moved and (moved.target, moved.size), banner=(over or "").capitalize())


class Canvas:
    """Without `colour`, red suits are hollow and what is lit is in reverse video."""

    def __init__(self, table: Arrangement, height: int, colour: bool) -> None:
        self._table, self._colour = table, colour
        self._cells = [[(" ", FELT)] * table.width for _ in range(max(height, table.height))]
        self._lit = LIT if colour else Style(bold=True, reverse=True)

    def strips(self) -> list[Strip]:
        return [
            Strip(
                Segment("".join(letter for letter, _ in run), style)
                for style, run in itertools.groupby(row, lambda cell: cell[1])
            )
            for row in self._cells
        ]

    def table(self, game: Game, layout: Layout, marks: Marks) -> None:
        for caption, span in self._table.captions:
            self._write(span.x, span.y, f"{caption} ".ljust(span.width, "─")[: span.width], FELT)
        for pile, zone in self._table.zones.items():
            self._label(pile, zone, marks, pile in game.locked)
        empty_marks = {place.id: place.mark for place in layout.piles}
        for sprite in self._table.sprites:
            if sprite.card is None:
                lit = sprite.pile in marks.targets
                style = OUTLINE + Style(color=HELD, bold=True) if lit else OUTLINE
                self._box(sprite.region, " ", style)
                self._centre(sprite.region, empty_marks.get(sprite.pile, ""), style)
            elif sprite.card == FACE_DOWN:
                self._back(sprite)
            else:
                paper = _paper(sprite, marks, sprite.pile in game.locked)
                self.face(sprite.card, sprite.region, paper, stacked=sprite.stands_for > 1)
        if marks.banner:
            y = (len(self._cells) + self._table.card.height) // 2
            text = f"   {marks.banner}   "
            for line, part in enumerate((" " * len(text), text, " " * len(text))):
                self._centre(Region(0, y + line, self._table.width, 1), part, self._lit)

    def face(self, card: str, region: Region, paper: str = HELD, stacked: bool = False) -> None:
        """A card that hides others is `stacked`: it tells a foundation from a loose card."""
        reverse = paper == HELD and not self._colour
        edge = Style(color=EDGE, bgcolor=paper, reverse=reverse)
        ink = edge + Style(color=RED if card[-1:] in "DH" else BLACK, bold=True)
        name = words.card(card) if self._colour else words.card(card).translate(_HOLLOW)
        x, y, wide, tall = region
        if wide < self._table.card.width:
            self._write(x, y, name.ljust(wide), ink)
            return
        self._box(region, " ", edge, _DOUBLE if stacked else _SINGLE)
        if wide == INDEX_WIDTH:
            self._write(x, y, name.ljust(wide), ink)
            return
        self._write(x + 1, y, name, ink)
        if tall > 2:
            self._centre(region, name[-1:], ink)
        if tall > 3:
            self._write(x + wide - 1 - len(name), y + tall - 1, name, ink)

    def confetti(self, frame: int) -> None:
        """Suit signs that fall the same way every time, a line or so in each frame."""
        chance = random.Random(0)
        for _ in range(self._table.width * 2):
            x, start = chance.randrange(self._table.width), chance.randrange(-30, 0)
            y = int(start + frame * chance.uniform(0.8, 1.4))
            style = FELT + Style(color=chance.choice((HELD, PAPER, "#ff7b8a")), bold=True)
            sign = chance.choice("♣♦♥♠")
            if 0 <= y < len(self._cells) and self._cells[y][x] == (" ", FELT):
                self._write(x, y, sign, style)

    def _label(self, pile: str, zone: Region, marks: Marks, locked: bool) -> None:
        key = marks.keys.get(pile, "")
        text = f"{key} ×".strip() if locked else key
        style = self._lit if pile in marks.targets else FELT
        if pile == marks.cursor:
            text, style = f"▼{text[:1] * (len(key) == 1)}▼", style + Style(bold=True)
        elif pile in marks.targets:
            text = text.center(3)
        self._centre(Region(zone.x, zone.y, self._table.card.width, 1), text, style)

    def _back(self, sprite: Sprite) -> None:
        if self._colour:
            self._box(sprite.region, " ", BACK)
        else:
            self._box(sprite.region, "░", BACK, _SINGLE.replace("─", "░", 1))
        if sprite.stands_for > 1 or sprite.region.height > 1:
            text = str(sprite.stands_for).center(3)
            self._centre(sprite.region, text, BACK + Style(color=PAPER, bold=True))

    def _box(self, region: Region, fill: str, style: Style, edges: str = _SINGLE) -> None:
        x, y, wide, tall = region
        top, side, bottom = edges.split()
        for line in range(tall):
            parts = top if line == 0 else bottom if line == tall - 1 else side + fill + side
            self._write(x, y + line, parts[0] + parts[1] * (wide - 2) + parts[2], style)

    def _centre(self, region: Region, text: str, style: Style) -> None:
        offset = Offset((region.width - len(text)) // 2, (region.height - 1) // 2)
        self._write(*(region.offset + offset), text, style)

    def _write(self, x: int, y: int, text: str, style: Style) -> None:
        if 0 <= y < len(self._cells):
            for column, letter in enumerate(words.clean(text), x):
                if 0 <= column < self._table.width:
                    self._cells[y][column] = (letter, style)


def _paper(sprite: Sprite, marks: Marks, locked: bool) -> str:
    def among(run: tuple[str, int] | None) -> bool:
        return run is not None and run[0] == sprite.pile and sprite.size <= run[1]

    if among(marks.held):
        return HELD
    if sprite.pile in marks.targets and sprite.size == 1:
        return WANTED
    return LOCKED if locked else FRESH if among(marks.fresh) else PAPER
