"""Finding the player whom a host has named."""

import re
import unicodedata
from collections.abc import Awaitable, Callable, Sequence

from kibitz_protocol import Standing, TournamentStanding
from kibitz_protocol.errors import KibitzError, NotFound
from kibitz_protocol.notation import quote

from ..address import pasted
from ..shared import words
from .output import say

CANDIDATES_SHOWN = 20
Row = Standing | TournamentStanding


async def put_out(
    player: tuple[str, ...],
    rows: Sequence[Row],
    remove: Callable[[str], Awaitable[None]],
    place: str,
    people: str,
) -> None:
    """`place` and `people` are the words for an error: a race and its entrants, say."""
    typed = " ".join(player).strip()
    if link := re.search(r"/player/([\w-]+)/?([?#].*)?$", pasted(typed)):
        typed = link[1]
    row = _choose(rows, typed)
    try:
        # Somebody who has left is in no row, but can still be barred by their id.
        await remove(row.player.id if row else typed)
    except NotFound:
        known = f"The {people} are {_listed(rows)}." if rows else f"It has no {people}."
        raise NotFound(f"Nobody in this {place} is called {quote(typed)}. {known}") from None
    name = words.who(row.player, row.namesake) if row else "That player"
    say(f"{name} is removed, and can't join again.")


def _choose(rows: Sequence[Row], typed: str) -> Row | None:
    """A namesake needs their number, even if only one of them is spelt as typed."""

    def is_typed(*names: str) -> bool:
        return any(_loosely(name) == _loosely(typed) for name in names)

    for row in rows:
        if row.player.id == typed:  # First, since a pest may take a rival's id for a name.
            return row
    exact, alike = [], []
    for row in rows:
        name, number = row.player.name, f"#{row.namesake}" if row.namesake else ""
        if is_typed(name + number, words.who(row.player, row.namesake)):
            exact.append(row)
        elif is_typed(name, words.who(row.player)):
            alike.append(row)
    if len(exact) == 1:
        return exact[0]
    if found := exact or alike:
        candidates = found if len(found) > 1 else [row for row in rows if row.namesake]
        raise KibitzError(
            f"{quote(typed)} could be {_listed(candidates)}. "
            "Give the id, or the name with its number, in quotes."
        )
    return None


def _loosely(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def _listed(rows: Sequence[Row]) -> str:
    names = [f"{words.who(row.player, row.namesake)} (id {row.player.id})" for row in rows]
    more = len(names) - CANDIDATES_SHOWN
    return ", ".join(names[:CANDIDATES_SHOWN]) + f" and {more} more" * (more > 0)
