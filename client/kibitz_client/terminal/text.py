"""Text for widgets. Textual reads a `str` as markup, so users' text is passed as `Text`."""

import textwrap

from rich.text import Text
from textual.widgets import Static

from ..shared.words import clean

GOLD = "#ffd75f"
DIM = "#8fa89a"
SIDE = 18
"""The width of the text beside a board."""


def plain(text: str, style: str = "") -> Text:
    return Text(clean(text), style, end="")


def fitted(text: str, width: int, style: str = "") -> Text:
    """Exactly `width` cells, whatever the script."""
    made = plain(text, style)
    made.truncate(width, overflow="ellipsis", pad=True)
    return made


def figure(label: str, value: object) -> Text:
    return fitted(label, SIDE - len(str(value)), DIM) + plain(str(value), "bold #e4ece6")


def wrapped(text: str, style: str = "") -> list[Text]:
    return [plain(line, style) for line in textwrap.wrap(text, SIDE)]


def meter(done: int, width: int, total: int) -> Text:
    full, half = divmod(2 * width * max(0, min(done, total)) // max(total, 1), 2)
    return Text.assemble(("━" * full + "╸" * half, GOLD), ("·" * (width - full - half), DIM))


class Line(Static):
    """Text that is cheap to set again and again."""

    _shown: Text | None = None

    def show(self, text: Text) -> None:
        if self._shown is None or (text, text.style) != (self._shown, self._shown.style):
            before, self._shown = self._shown, text
            self.update(text, layout=before is None or self._may_resize(before, text))

    def _may_resize(self, before: Text, after: Text) -> bool:
        if self.styles.is_auto_width:
            return before.cell_len != after.cell_len
        longest = max(before.cell_len, after.cell_len)
        return self.styles.is_auto_height and longest > self.size.width
