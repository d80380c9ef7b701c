"""Queries that take away what a deleted player leaves."""

from collections.abc import Sequence

from sqlalchemy import Connection, delete, select, text, update

from . import devices, schema
from .schema import BEING_DELETED, OLD_PACK, actions, events, follows, games, players, reports


def forget_account(connection: Connection, player: str) -> None:
    """Delete what belongs to the player alone, and what may have been made from their name."""
    devices.sign_out_everywhere(connection, player)
    for column in (
        *(follows.c.follower, follows.c.player, reports.c.reporter),
        *(schema.notices.c.recipient, schema.seekers.c.player),
    ):
        connection.execute(delete(column.table).where(column == player))
    connection.execute(
        delete(reports).where(reports.c.player == player, reports.c.reason == "name")
    )
    ordinary = {"preferences": None, "moderator": False}
    connection.execute(update(players).where(players.c.id == player).values(ordinary))


def forget_words(connection: Connection, player: str) -> None:
    """Delete the player's names and titles from the log, and the reports about those.

    Reports of cheating stay, since the results do.
    """
    about_words = reports.c.player == player, reports.c.reason != "cheating"
    connection.execute(delete(reports).where(*about_words))
    logged = update(actions).where(actions.c.player == player)
    connection.execute(logged.values(old_words=None, new_words=None))


def unfinished(connection: Connection) -> list[str]:
    """The players whose deletion has begun, and not ended."""
    return list(connection.scalars(select(players.c.id).where(text(BEING_DELETED)).limit(100)))


def game_ids(connection: Connection, player: str, *, in_races: bool) -> list[str]:
    race = games.c.race.is_not(None) if in_races else games.c.race.is_(None)
    return list(connection.scalars(select(games.c.id).where(games.c.player == player, race)))


def first_events(connection: Connection, ids: Sequence[str]) -> list[tuple[str, bytes]]:
    """The `dealt` event of each of these games that isn't packed."""
    query = select(*events.c["game", "body"]).where(events.c.game.in_(ids), events.c.seq == 1)
    return [(game, body) for game, body in connection.execute(query)]


def replace_first_events(connection: Connection, new: Sequence[tuple[str, bytes]]) -> None:
    for game, body in new:
        first = update(events).where(events.c.game == game, events.c.seq == 1)
        connection.execute(first.values(body=body))


def with_old_packs(connection: Connection, ids: Sequence[str]) -> list[str]:
    old = text(OLD_PACK[connection.dialect.name])
    return list(connection.scalars(select(games.c.id).where(games.c.id.in_(ids), old)))
