"""Queries that move games' events into their packs."""

from typing import NamedTuple

from sqlalchemy import Connection, case, delete, func, select, text, update

from .schema import events, games


class Unpacked(NamedTuple):
    """A game that has rows in the log, with its latest."""

    id: str
    seq: int
    last: bytes
    in_play: bool
    in_race: bool


class Pack(NamedTuple):
    """It holds `seq` events, replaces one that held `before`, and leaves the game so."""

    game: str
    before: int
    seq: int
    body: bytes
    home: int
    moves: int


# The log holds only what is recent, so it is its own queue. This hops along its key.
_UNPACKED = text("""
    WITH RECURSIVE hops (id) AS (
        SELECT min(game) FROM events WHERE game > :after
        UNION ALL
        SELECT (SELECT min(game) FROM events WHERE game > hops.id) FROM hops WHERE id IS NOT NULL
    )
    SELECT found.id, seq, body, outcome IS NULL, race IS NOT NULL
    FROM (SELECT id FROM hops LIMIT :limit) AS found
    JOIN events ON game = found.id AND seq = (SELECT max(seq) FROM events WHERE game = found.id)
    LEFT JOIN games ON games.id = found.id ORDER BY found.id""")


def unpacked(connection: Connection, after: str, limit: int) -> list[Unpacked]:
    """The next games, in the order of their ids."""
    return [
        Unpacked(*row) for row in connection.execute(_UNPACKED, {"after": after, "limit": limit})
    ]


def count_unpacked(connection: Connection) -> int:
    return connection.execute(select(func.count()).where(events.c.seq == 1)).scalar_one()


def save(connection: Connection, pack: Pack) -> None:
    """A game that somebody else has packed meanwhile is left as it is."""
    in_play = games.c.outcome.is_(None)
    saved = connection.execute(
        update(games)
        .where(games.c.id == pack.game, func.coalesce(games.c.packed, 0) == pack.before)
        .values(
            packed=pack.seq,
            pack=pack.body,
            solution=None,
            home=case((in_play, pack.home), else_=games.c.home),
            moves=case((in_play, pack.moves), else_=games.c.moves),
        )
    )
    if saved.rowcount:
        packed = events.c.game == pack.game, events.c.seq <= pack.seq
        connection.execute(delete(events).where(*packed))
