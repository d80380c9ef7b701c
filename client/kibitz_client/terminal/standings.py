"""A race's standings: in full, and in brief beside a game."""

from collections.abc import Container, Mapping
from dataclasses import replace
from typing import Generic, TypeVar

from rich.text import Text
from textual.coordinate import Coordinate
from textual.widgets import DataTable

from kibitz_protocol import Race, Standing, Variant
from kibitz_protocol.notation import count

from ..race import LiveRace
from ..shared import words
from .names import distinct_names
from .text import DIM, GOLD, fitted, meter, plain

T = TypeVar("T")
_NAME_WIDTH, _PROGRESS_WIDTH = 20, 11
_HOUR_MS = 3_600_000


class StandingsGrid(DataTable[Text], Generic[T]):
    """A grid that redraws only the cells that have changed."""

    def __init__(self) -> None:
        super().__init__(cursor_type="row", cursor_foreground_priority="css")
        self.listed: list[T] = []
        self._lines: list[list[Text]] = []
        self._widths: Mapping[str, int] = {}

    @property
    def chosen(self) -> T | None:
        return self.listed[self.cursor_row] if 0 <= self.cursor_row < len(self.listed) else None

    def fill(self, widths: Mapping[str, int], rows: list[T], lines: list[list[Text]]) -> None:
        cursor = self.cursor_row
        if afresh := len(lines) < len(self._lines) or widths != self._widths:
            self.clear(columns=True)
            for label, width in widths.items():
                self.add_column(plain(label), width=width)
        for place, line in enumerate(lines):
            if place >= self.row_count:
                self.add_row(*line)
                continue
            for column, (cell, was) in enumerate(zip(line, self._lines[place], strict=True)):
                if (cell, cell.style) != (was, was.style):
                    self.update_cell_at(Coordinate(place, column), cell)
        self.listed, self._lines, self._widths = rows, lines, widths
        if afresh:
            self.move_cursor(row=cursor)


class RaceStandings(StandingsGrid[Standing]):
    def __init__(self, variant: Variant) -> None:
        super().__init__()
        self._cards = variant.cards
        self._headings = {"#": 6, "Player": _NAME_WIDTH, variant.progress.label: _PROGRESS_WIDTH}
        self._headings |= {"Moves": 5, "Hints": 5, "Result": 20}

    def show(self, live: LiveRace, rows: list[Standing]) -> None:
        race, you = live.state, live.you
        away = live.gathering.away if live.gathering else live.absent
        names = distinct_names([(row.player, row.namesake) for row in rows], _NAME_WIDTH)
        own = you and you.player.id
        lines = [
            _cells(race, row, name, row.player.id == own, away, self._cards)
            for row, name in zip(rows, names, strict=True)
        ]
        self.fill(self._headings, rows, lines)


def _cells(
    race: Race, row: Standing, name: str, own: bool, away: Container[str], cards: int
) -> list[Text]:
    style, elapsed = f"bold {GOLD}" * own, row.elapsed_ms or 0
    if row.player.id in away:
        state = "away"
    elif race.state in ("open", "countdown"):
        state = "here, ready"
    elif row.outcome == "won" and row.assisted:
        state = f"assisted win {words.clock(elapsed, tenths=elapsed < _HOUR_MS)}"
    elif row.unconfirmed:
        state = f"unconfirmed {words.clock(elapsed, tenths=True)}"
    elif words.ranks_as_assisted(row, race):
        state = f"as assisted {words.clock(elapsed, tenths=elapsed < _HOUR_MS)}"
    elif not row.moves:
        state = words.no_move_label(row)
    else:
        state = words.result(row.outcome, elapsed).partition(" after")[0]
    return [
        plain(words.rank(row), style),
        fitted(name, _NAME_WIDTH, style),
        _progress(row, _PROGRESS_WIDTH, cards),
        plain(f"{row.moves:5}"),
        plain(f"{row.hints or '':>5}"),
        plain(state, style),
    ]


def caught_up(row: Standing, home: int) -> Standing:
    """The standing with the board's count of cards home, which is newer than the pushed one."""
    progress = max(row.progress, home) if row.progress > row.home else home
    return replace(row, home=home, progress=progress)


def side_lines(
    live: LiveRace, rows: list[Standing], game: str, width: int, cards: int
) -> list[Text]:
    """Two lines for each, with the player of `game` picked out."""
    digits = max((len(str(row.rank)) for row in rows), default=0)
    names = distinct_names([(row.player, row.namesake) for row in rows], width - digits - 1)
    lines = []
    for row, name in zip(rows, names, strict=True):
        rank = words.rank(row) or "-"
        lines.append(fitted(f"{rank} {name}", width, f"bold {GOLD}" * (row.game == game)))
        if row.outcome == "won":
            won = "assisted" if row.assisted else "unconfirmed" if row.unconfirmed else "won in"
            won = "as assisted" if words.ranks_as_assisted(row, live.state) else won
            lines.append(plain(f"{won} {words.clock(row.elapsed_ms or 0)}".rjust(width), GOLD))
        elif row.player.id in live.absent:
            lines.append(plain("away".rjust(width), DIM))
        elif row.outcome and not row.moves:
            lines.append(plain(words.no_move_label(row).rjust(width), DIM))
        else:
            marks = " out" if row.outcome else f" {count(row.hints, 'hint')}" * bool(row.hints)
            lines.append(_progress(row, width, cards, marks))
    return lines


def _progress(row: Standing, width: int, cards: int, marks: str = "") -> Text:
    number = f" {row.progress:{len(str(cards))}}"
    bar = meter(row.progress, width - len(marks) - len(number), cards)
    return Text.assemble(bar, (marks, DIM), number)
