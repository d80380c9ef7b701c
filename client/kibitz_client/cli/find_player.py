"""Finding a player in the standings, from what a host has typed."""

import re
import unicodedata
from collections.abc import Sequence

from kibitz_protocol import Standing, TournamentStanding
from kibitz_protocol.errors import KibitzError
from kibitz_protocol.notation import quote

from ..address import pasted
from ..shared import words

CANDIDATES_SHOWN = 20
Row = Standing | TournamentStanding


def name_or_id(typed: str) -> str:
    """A link to a profile gives the player's id."""
    link = re.search(r"/player/([\w-]+)/?([?#].*)?$", pasted(typed))
    return link[1] if link else typed.strip()


def find_row(rows: Sequence[Row], typed: str) -> Row | None:
    """Players whose names look alike need their number, even if only one is spelt as typed."""

    def is_typed(*names: str) -> bool:
        return any(_normalised(name) == _normalised(typed) for name in names)

    for row in rows:
        if row.player.id == typed:  # Ids come first: somebody may take a rival's id as a name.
            return row
    exact, alike = [], []
    for row in rows:
        name, number = row.player.name, f"#{row.namesake}" if row.namesake else ""
        if is_typed(name + number, words.name_of(row.player, row.namesake)):
            exact.append(row)
        elif is_typed(name, words.name_of(row.player)):
            alike.append(row)
    if len(exact) == 1:
        return exact[0]
    if found := exact or alike:
        candidates = found if len(found) > 1 else [row for row in rows if row.namesake]
        raise KibitzError(
            f"{quote(typed)} could be {list_players(candidates)}. "
            "Give the id, or the name with its number, in quotes."
        )
    return None


def _normalised(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def list_players(rows: Sequence[Row]) -> str:
    names = [f"{words.name_of(row.player, row.namesake)} (id {row.player.id})" for row in rows]
    more = len(names) - CANDIDATES_SHOWN
    return ", ".join(names[:CANDIDATES_SHOWN]) + f" and {more} more" * (more > 0)
