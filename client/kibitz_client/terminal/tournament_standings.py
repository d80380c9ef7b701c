"""A tournament's standings, and its podium."""

from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from kibitz_protocol import Tournament, TournamentStanding
from kibitz_protocol.notation import count

from ..shared.lookup import with_own_row
from ..tournament import LiveTournament
from .names import distinct_names
from .standings import StandingsGrid
from .text import DIM, GOLD, fitted, plain

NAME_WIDTH = 20
SLIDE = 30
"""Cells to scroll for a key: whole columns, at either of their usual widths."""
STEP_WIDTH = 24
_STEPS = {2: (2, "#c8d0d8"), 1: (3, GOLD), 3: (1, "#d79a5f")}
"""From left to right: each rank's height and colour."""


class TournamentStandings(StandingsGrid[TournamentStanding]):
    """The latest round comes first, so that in a long tournament the early ones scroll away."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "slide(-1)", show=False),
        Binding("right", "slide(1)", show=False),
    ]

    def action_slide(self, way: int) -> None:
        self.scroll_relative(x=way * SLIDE, animate=False)

    def show(self, live: LiveTournament) -> None:
        tournament, own = live.state, live.you and live.you.player.id
        rows = with_own_row(tournament.standings, live.you)
        scored = [n for n, race in enumerate(tournament.rounds) if race.state == "finished"][::-1]
        digits = max(3, len(str(tournament.ranked)))
        widths = {"#": digits, "Player": NAME_WIDTH, "": 4, "Points": 6}
        widths |= {f"R{n + 1}".rjust(digits): digits for n in scored}
        names = distinct_names([(row.player, row.namesake) for row in rows], NAME_WIDTH)
        lines = []
        for row, name in zip(rows, names, strict=True):
            style = f"bold {GOLD}" * (row.player.id == own)
            each = ["·" if row.rounds[n] is None else str(row.rounds[n]) for n in scored]
            lines.append(
                [
                    plain(str(row.rank) * bool(scored), style),
                    fitted(name, NAME_WIDTH, style),
                    _presence(row, live),
                    plain(f"{row.points:6}", style or "bold"),
                    *(plain(points.rjust(digits)) for points in each),
                ]
            )
        self.fixed_columns = 4
        self.fill(widths, rows, lines)


def _presence(row: TournamentStanding, live: LiveTournament) -> Text:
    if row.left or live.state.over:
        return plain("left" * row.left, DIM)
    return plain("away", DIM) if row.player.id in live.away else plain("here", "#7fdc9c")


def podium(tournament: Tournament) -> Text | None:
    """Those who share a rank share its step. Nobody stands on one without a point."""
    placed = [row for row in tournament.standings if row.rank in _STEPS and row.points]
    if not placed:
        return None
    names = distinct_names([(row.player, row.namesake) for row in placed], STEP_WIDTH - 2)
    columns = []
    for rank, (height, colour) in _STEPS.items():
        here = [(row, name) for row, name in zip(placed, names, strict=True) if row.rank == rank]
        if here:
            labels = [name for _, name in here]
            if len(labels) > 2:
                labels[1:] = [f"and {len(labels) - 1} others"]
            face = f"{rank} · {count(here[0][0].points, 'point')}"
            step = [_centred(text, f"bold reverse {colour}") for text in [face, "", ""][:height]]
            columns.append([*(_centred(label, "bold") for label in labels), *step])
    tallest = max(map(len, columns))
    columns = [[_centred("")] * (tallest - len(column)) + column for column in columns]
    return Text("\n").join(Text(" ").join(row) for row in zip(*columns, strict=True))


def _centred(text: str, style: str = "") -> Text:
    made = plain(text, style)
    made.align("center", STEP_WIDTH)
    return made
