"""Finding a player from what somebody has typed: in the standings, or on the whole server."""

import contextlib
import re
import unicodedata
from collections.abc import Sequence

from kibitz_protocol import Player, Standing, TournamentStanding
from kibitz_protocol.errors import KibitzError, NotFound
from kibitz_protocol.notation import quote

from ..address import pasted
from ..client import Client
from ..shared import words
from .site_address import address_for_links

CANDIDATES_SHOWN = 20
Row = Standing | TournamentStanding


def name_or_id(typed: str) -> str:
    """A link to a profile, or to its channel, gives the player's id."""
    link = re.search(r"/player/([\w-]+)(/tv)?/?([?#].*)?$", pasted(typed))
    return link[1] if link else typed.strip()


def is_link(typed: str) -> bool:
    """A name may have a slash in it too."""
    return "://" in typed or name_or_id(typed) != typed.strip()


async def player_with_id(client: Client, player: str) -> Player:
    async with contextlib.aclosing(client.playing(player)) as changes:
        return (await anext(changes)).player


async def find_player(client: Client, typed: str) -> Player:
    """By id, or else by whole name. A name that only begins so is offered, and never taken."""
    if re.fullmatch("[0-9a-z]{1,40}", typed):  # Somebody may take another's id as a name.
        with contextlib.suppress(NotFound):
            return await player_with_id(client, typed)
    found = await client.find_players(typed.removesuffix(" (bot)"), limit=CANDIDATES_SHOWN + 1)
    wanted = _normalised(typed)
    exact = [one for one in found if wanted in map(_normalised, (one.name, words.name_of(one)))]
    if len(exact) == 1:
        return exact[0]
    if exact:
        address = await address_for_links(client.server)
        raise KibitzError(
            f"More than one player is called {quote(typed)}: {_choices(exact)}. "
            f"Give the id of one. Each has a profile at {address}/player/ID"
        )
    unknown = f"No player with a public game is called {quote(typed)}, and nobody has that id."
    if found:
        raise NotFound(f"{unknown} These names begin so: {_choices(found)}.")
    raise NotFound(f"{unknown} Check the name, or give the link to their profile.")


def _choices(players: Sequence[Player]) -> str:
    names = [f"{words.name_of(player)} (id {player.id})" for player in players]
    return ", ".join(names[:CANDIDATES_SHOWN]) + " and others" * (len(names) > CANDIDATES_SHOWN)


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
