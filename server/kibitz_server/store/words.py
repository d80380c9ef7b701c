"""Changing, hiding and showing a player's words, which are their name and the titles they gave.

Words are hidden by moving them to a column that only moderators read. So no other query, cache or
page has to know of bans.
"""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, Table, func, select, update

from ..lookalikes import look
from . import involvement, looks, players, races, schema, tournaments
from .rows import Account
from .search import folded

BANNED_NAME, DELETED_NAME = "Banned player", "Deleted player"
UNTITLED: dict[Table, str | None] = {schema.races: None, schema.tournaments: "Untitled tournament"}


def store_name(connection: Connection, account: Account, name: str, now: int) -> None:
    """Store a locked player's name, and whether they are banned or deleted, which hides it."""
    stand_in = DELETED_NAME if account.deleted else BANNED_NAME if account.banned else None
    players.change(
        connection,
        account.player.id,
        now,
        name=stand_in or name,
        own_name=name if stand_in else None,
        folded_name=None if stand_in else folded(name),
        banned=account.banned,
        deleted=account.deleted,
    )
    looks.begin_change(connection, account.player.id, look(stand_in or name))


def involving(connection: Connection, player: str, limit: int | None) -> list[str]:
    """The tournaments and the races that may show the player's words, up to `limit` of each."""
    cups = tournaments.involving(connection, player, limit)
    if limit is None:
        return cups + races.involving(connection, player)
    return cups + involvement.latest_races(connection, player, limit)


def refresh(connection: Connection, player: str, contests: Sequence[str]) -> None:
    """Have servers read these again, with the player's titles hidden if they are now banned."""
    _mark_changed(connection, player, contests)
    _hide_or_show(connection, player, contests)


def _hide_or_show(connection: Connection, player: str, contests: Sequence[str]) -> None:
    banned = connection.scalar(select(schema.players.c.banned).where(schema.players.c.id == player))
    for table, untitled in UNTITLED.items():
        theirs = update(table).where(table.c.id.in_(contests), table.c.titled_by == player)
        if banned:
            hide = theirs.where(table.c.own_title.is_(None))
            connection.execute(hide.values(own_title=table.c.title, title=untitled))
        else:
            show = theirs.where(table.c.own_title.is_not(None))
            connection.execute(show.values(own_title=None, title=table.c.own_title))


def titles(connection: Connection, author: str) -> dict[str, str]:
    """Each title that the player gave, by the id of its contest, whether it is hidden or not."""
    found: dict[str, str] = {}
    for table, untitled in UNTITLED.items():
        own = func.coalesce(table.c.own_title, table.c.title)
        query = select(table.c.id, own).where(table.c.titled_by == author, own != (untitled or ""))
        found |= dict(connection.execute(query).all())
    return found


def retitle(
    connection: Connection,
    author: str,
    contests: Sequence[str],
    old: Collection[str | None],
    new: str | None,
) -> bool:
    """Change those that still have one of the `old` titles. False if none has."""
    _mark_changed(connection, author, contests)
    changed = 0
    for table, untitled in UNTITLED.items():
        own = func.coalesce(table.c.own_title, table.c.title, "")
        chosen = table.c.id.in_(contests), own.in_([one or untitled or "" for one in old])
        change = update(table).where(*chosen).values(title=new or untitled, own_title=None)
        changed += connection.execute(change).rowcount
    _hide_or_show(connection, author, contests)
    return changed > 0


def _mark_changed(connection: Connection, player: str, contests: Sequence[str]) -> None:
    """A tournament shows its rounds' titles, and is locked before them."""
    owners = tournaments.owners(connection, contests).values()
    tournaments.mark_changed(connection, player, [*contests, *owners])
    races.mark_changed(connection, player, contests)
