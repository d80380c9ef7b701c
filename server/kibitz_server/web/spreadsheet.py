"""Standings as CSV that a spreadsheet opens safely."""

import csv
import io
import re
from collections.abc import Iterable

from kibitz_protocol import TournamentStanding

from ..store.standings import Ranked

# The byte-order mark is how Excel knows that the names are UTF-8.
HEADER = (
    "\ufeffrank,name,player,bot,outcome,elapsed_ms,home,moves,undos,game,hints,assisted,progress"
    ",unconfirmed\r\n"
).encode()

# A spreadsheet that splits at semicolons starts a new cell after one.
_FORMULA = re.compile(r"""(^|;)(?=[\s"\u200b-\u200f\ufeff]*[=+\-@＝＋－＠])""")


def as_text(name: str) -> str:
    """A name with an apostrophe before whatever would start a formula."""
    return _FORMULA.sub(r"\1'", name)


def rows(ranked: Iterable[Ranked]) -> bytes:
    return _csv(
        (
            rank,
            as_text(entry.player.name),
            entry.player.id,
            str(entry.player.bot).lower(),
            entry.outcome,
            entry.elapsed_ms,
            entry.home,
            entry.moves,
            entry.undos,
            entry.game,
            entry.hints,
            str(entry.assisted).lower(),
            entry.progress,
            str(bool(entry.unconfirmed)).lower(),
        )
        for rank, _, entry in ranked
    )


def tournament_header(rounds: int) -> bytes:
    numbered = (f"round_{number}" for number in range(1, rounds + 1))
    return _csv([("\ufeffrank", "name", "player", "points", *numbered)])


def tournament_rows(lines: Iterable[TournamentStanding]) -> bytes:
    return _csv(
        (one.rank, as_text(one.player.name), one.player.id, one.points, *one.rounds)
        for one in lines
    )


def _csv(lines: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(lines)
    return text.getvalue().encode()
