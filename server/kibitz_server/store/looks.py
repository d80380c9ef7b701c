"""Giving a player's entries the look of a new name, by which finished races number namesakes.

A veteran has thousands, so only the latest change with the name. Their row says that more are left.
"""

from collections.abc import Sequence

from sqlalchemy import Connection, select, text, update

from .rows import Account
from .schema import entries, players

AT_ONCE = 40


def begin_change(connection: Connection, player: str, look: str) -> None:
    """The player must be locked."""
    theirs = select(entries.c.race).where(entries.c.player == player)
    latest = connection.scalars(theirs.order_by(entries.c.created_at.desc()).limit(AT_ONCE)).all()
    change(connection, player, look, latest)
    if len(latest) == AT_ONCE:
        connection.execute(update(players).where(players.c.id == player).values(looks_stale=True))


def stale_players(connection: Connection) -> list[str]:
    return list(connection.scalars(select(players.c.id).where(text("looks_stale")).limit(100)))


def differing(connection: Connection, player: str, look: str) -> list[str]:
    """The races in which the player has another look."""
    theirs = entries.c.player == player, entries.c.look != look
    return list(connection.scalars(select(entries.c.race).where(*theirs)))


def change(connection: Connection, player: str, look: str, races: Sequence[str]) -> None:
    theirs = entries.c.race.in_(races), entries.c.player == player, entries.c.look != look
    connection.execute(update(entries).where(*theirs).values(look=look))


def end_change(connection: Connection, account: Account) -> None:
    """If the player has changed since `account` was read, their looks are left to be done again."""
    changed = players.c.changed_at.is_distinct_from(account.changed_at)
    theirs = players.c.id == account.player.id
    connection.execute(update(players).where(theirs).values(looks_stale=changed))
