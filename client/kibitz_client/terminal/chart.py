"""Charts in block characters."""

from collections.abc import Sequence

from rich.text import Text

from kibitz_protocol import Standing, Variant

from ..client import Client
from ..shared import words
from .names import distinct_names
from .text import DIM, GOLD, fitted, plain

_BLOCKS = " ▁▂▃▄▅▆▇█"
RED = "#ff8c8c"
NAME_WIDTH, PACE_WIDTH = 20, 52


def column_of(place: int, places: int, width: int) -> int:
    """The middle of the columns that show one of `places`."""
    return (2 * place + 1) * width // (2 * places)


def bars(shares: Sequence[float], width: int, rows: int) -> list[str]:
    """Values from 0 to 1, spread over `width` columns. The least is still a line."""
    sampled = (shares[(2 * x + 1) * len(shares) // (2 * width)] for x in range(width))
    heights = [max(1, round(share * rows * 8)) for share in sampled]
    return [
        "".join(_BLOCKS[max(0, min(height - 8 * row, 8))] for height in heights)
        for row in reversed(range(rows))
    ]


def odds_chart(odds: Sequence[float], width: int, place: int, lost: int | None) -> Text:
    """Under it, `▲` is the `place` on show, and `✗` the move after which the game was `lost`."""
    here = column_of(place, len(odds), width)
    lines = [Text(line, DIM) for line in bars(odds, width, 2)]
    marks = [Text(" ")] * width
    marks[here] = Text("▲", GOLD)
    for line in lines:
        line.stylize(GOLD, here, here + 1)
    if lost is not None:
        fatal = column_of(lost, len(odds), width)
        marks[fatal] = Text("✗", f"bold {RED}" + " reverse" * (place == lost))
        for line in lines:
            line.stylize(RED, fatal, fatal + 1)
    return Text("\n").join([*lines, Text().join(marks)])


async def pace_chart(client: Client, entrants: Sequence[Standing], variant: Variant) -> Text:
    """Each entrant's progress, on one axis of time."""
    names = distinct_names([(row.player, row.namesake) for row in entrants], NAME_WIDTH)
    games = [await client.splits(str(row.game)) for row in entrants]
    longest = max(1, *(splits.elapsed_ms or 0 for splits in games))
    lines = []
    for entrant, name, splits in zip(entrants, names, games, strict=True):
        span = max(1, PACE_WIDTH * (splits.elapsed_ms or 0) // longest)
        times = ((splits.elapsed_ms or 0) * (x + 1) // span for x in range(span))
        steps = splits.progress
        reached = [[0, *(s.progress for s in steps if s.elapsed_ms <= at)][-1] for at in times]
        result = "unconfirmed" if entrant.unconfirmed else words.reached(reached[-1], variant)
        labels = name, f"{result}, {words.clock(splits.elapsed_ms or 0)}"
        rows = bars([progress / variant.cards for progress in reached], span, 2)
        for label, style, row in zip(labels, ("bold", DIM), rows, strict=True):
            lines.append(fitted(label, NAME_WIDTH + 1, style) + plain(row, GOLD))
    axis = "0:00" + words.clock(longest).rjust(PACE_WIDTH - 4)
    return Text("\n").join([*lines, plain(" " * (NAME_WIDTH + 1) + axis, DIM)])
