"""Queries for a player's export. None reads a credential, or the deal of a race."""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, bindparam, case, func, select, tuple_

from . import schema
from .exports import REVEALED
from .schema import entries, games, members, races, tournaments


class Listing(NamedTuple):
    """A query about `:player`, and the columns among its own that order its rows."""

    query: Select[*tuple[Any, ...]]
    key: tuple[ColumnElement[Any], ...]


_PLAYER = bindparam("player", type_=games.c.player.type)


def _rows(owner: ColumnElement[str], key: str, rest: str, *more: ColumnElement[Any]) -> Listing:
    columns = owner.table.c
    query = select(*columns[(*key.split(), *rest.split())], *more).where(owner == _PLAYER)
    return Listing(query, tuple(columns[name] for name in key.split()))


def _own_title(table: Any) -> ColumnElement[Any]:
    """A hidden title is given only to its author, who isn't always the host."""
    hidden = case((table.c.titled_by == _PLAYER, table.c.own_title))
    return func.coalesce(hidden, table.c.title).label("title")


_TERMS = "variant state audience undo hints boards time_limit_ms created_at starts_at closes_at"
_RESULT = "status game outcome elapsed_ms home moves undos hints unconfirmed rank rating_change"
LISTINGS = {
    "races": _rows(entries.c.player, "race", _RESULT),
    "hosted-races": _rows(races.c.host, "id", f"{_TERMS} tournament round", _own_title(races)),
    "race-titles": _rows(races.c.titled_by, "id", "", _own_title(races)),
    "tournaments": _rows(members.c.player, "tournament", "status points scores"),
    "hosted-tournaments": _rows(
        tournaments.c.host, "id", "state audience created_at", _own_title(tournaments)
    ),
    "daily-points": _rows(schema.period_scores.c.player, "period", "points days"),
    "rated-duels": _rows(schema.rating_changes.c.player, "race", "variant rival at mean"),
    "reports": _rows(schema.reports.c.reporter, "player reason about", "at"),
    "moderation": _rows(
        schema.actions.c.player,
        "id",
        "at kind undo undone game race tournament old_words new_words",
    ),
}
GAMES = _rows(games.c.player, "started_at id", "", REVEALED.label("revealed"))


def page(
    connection: Connection, listing: Listing, player: str, last: dict[str, Any] | None, limit: int
) -> list[dict[str, Any]]:
    """The rows that come after `last`."""
    query, key = listing
    if last:
        after = [last[column.name] for column in key]
        query = query.where(key[0] >= after[0], tuple_(*key) > tuple(after))
    rows = connection.execute(query.order_by(*key).limit(limit), {"player": player})
    return [{str(name): value for name, value in row._mapping.items()} for row in rows]


def created_at(connection: Connection, player: str) -> int:
    query = select(schema.players.c.created_at).where(schema.players.c.id == player)
    return int(connection.execute(query).scalar_one())
