"""The shape of a typed deal's lines, which tells a board from the deck's order.

Cards in the deck's order may be broken into lines anywhere, and a board has one pile to a line.
The same cards are another deal when read the other way, so text that is nearly a board must not
pass for the deck's order.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise, takewhile, zip_longest
from typing import NamedTuple

from .cards import Cards

_FEWEST_PILES = 3
"""The deck's order may have a short first and last line, but a third looks like a pile."""
_STRAY_CARDS = 2
"""A line still looks like a pile with this many cards more than the tallest has."""


class Line(NamedTuple):
    number: int
    """Counted from 1, with blank lines, as an editor shows it."""
    text: str
    cards: Cards


def first_pile(lines: Sequence[Line], heights: list[int]) -> int:
    """The index of the line where the piles most likely begin, if the stock may come first."""
    after_long_lines = len(list(takewhile(lambda line: not _is_short(line, heights), lines)))
    starts = after_long_lines, 0, max(0, len(lines) - len(heights))
    return min(starts, key=lambda start: misfits(lines[start:], heights))


def misfits(lines: Sequence[Line], heights: list[int]) -> int:
    """How many of the piles are missing from the first lines, or have the wrong height."""
    sizes = [len(line.cards) for line in lines[: len(heights)]]
    return sum(size != height for size, height in zip_longest(sizes, heights))


def resembles_board(lines: Sequence[Line], heights: list[int], rows: list[int]) -> bool:
    """Whether several lines are as short as piles, and neither wrapping nor dealing explains it.

    `rows` are the numbers of cards in the rows in which the piles are dealt.
    """
    if not _is_ragged(lines, heights):
        return False
    return not _is_in_rows(lines, rows) or _is_ragged(lines[len(rows) :], heights)


def _is_ragged(lines: Sequence[Line], heights: list[int]) -> bool:
    short = sum(_is_short(line, heights) for line in lines)
    return short >= _FEWEST_PILES and not _is_wrapped(lines)


def _is_short(line: Line, heights: list[int]) -> bool:
    return len(line.cards) <= max(heights) + _STRAY_CARDS


def _is_in_rows(lines: Sequence[Line], rows: list[int]) -> bool:
    """One card may have slipped to a neighbouring row, since that leaves the order as it was."""
    ends = accumulate(len(line.cards) for line in lines[: len(rows)])
    pairs = zip_longest(ends, accumulate(rows), fillvalue=0)
    return sum(abs(end - row_end) for end, row_end in pairs) <= 1


def _is_wrapped(lines: Sequence[Line]) -> bool:
    """Whether every line but the last is full, by a number of cards or by a width."""
    *full, last = (len(line.cards) for line in lines)
    if len(set(full)) == 1 and last <= full[0]:
        return True
    return _fills_a_width(lines, gap=len(" ")) or _fills_a_width(lines, gap=len(", "))


def _fills_a_width(lines: Sequence[Line], gap: int) -> bool:
    """Whether some width holds each line, but has no room for the card that begins the next.

    Such lines differ in their numbers of cards where a ten is written `10`, which is wider.
    """
    card = len("AS") + gap

    def width(line: Line) -> int:
        return card * len(line.cards) + line.text.count("10")

    # The last card has no comma after it.
    widest = max(*map(width, lines[:-1]), width(lines[-1]) - (gap - 1))
    return all(
        width(line) + card + following.text.lstrip().startswith("10") > widest
        for line, following in pairwise(lines)
    )
