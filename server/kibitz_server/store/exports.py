"""Queries for going through many games, a page at a time."""

from typing import NamedTuple

from sqlalchemy import Connection, func, select, tuple_

from .schema import games, races


class Listed(NamedTuple):
    """A game's place in the order, and whether it is public and has its deal revealed."""

    started_at: int
    id: str
    exported: bool
    assisted: bool


# Asked with EXISTS, PostgreSQL would read every race for each page.
_RACE_STATE = select(races.c.state).where(races.c.id == games.c.race).scalar_subquery()
REVEALED = games.c.outcome.is_not(None) & (games.c.race.is_(None) | (_RACE_STATE == "finished"))
"""That a game's deal is no longer a secret."""
_GAMES = select(
    games.c.started_at,
    games.c.id,
    (games.c.audience == "public") & REVEALED,
    (games.c.hints > 0) | games.c.hasty,
)


def count(connection: Connection) -> int:
    """How many games `page` gives in all, if it is given no player."""
    return connection.scalar(select(func.count()).select_from(games)) or 0


def page(
    connection: Connection, player: str | None, last: Listed | None, limit: int
) -> list[Listed]:
    """The next of a player's games, or of everybody's, roughly the oldest first.

    It includes those that aren't exported, so that no page has to read far.
    """
    if player is None:
        query = _GAMES.where(games.c.id > (last.id if last else "")).order_by(games.c.id)
    else:
        order = games.c.started_at, games.c.id
        query = _GAMES.where(games.c.player == player).order_by(*order)
        if last:
            query = query.where(order[0] >= last.started_at, tuple_(*order) > last[:2])
    return [Listed(*row) for row in connection.execute(query.limit(limit))]
