"""Queries that move games' events into their packs."""

from typing import NamedTuple

from sqlalchemy import Connection, Select, case, delete, func, select, text, update

from .schema import OLD_PACK, events, games


class Unpacked(NamedTuple):
    """A game that has rows in the log, with its latest."""

    id: str
    seq: int
    last: bytes
    in_play: bool
    in_race: bool


class Pack(NamedTuple):
    """A pack of `seq` events, to replace one of `before`. Its last has `home` and `moves`."""

    game: str
    before: int
    seq: int
    body: bytes
    home: int
    moves: int


# Only games that aren't packed yet have rows in the log, so the log serves as the queue. This finds
# each next game by one look-up in the log's key, without reading the rows in between.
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


def _with_old_packs(connection: Connection) -> Select[str]:
    return select(games.c.id).where(text(OLD_PACK[connection.dialect.name]))


def with_old_packs(connection: Connection, after: str, limit: int) -> list[str]:
    """The next games whose packs are of an earlier format, in the order of their ids."""
    query = _with_old_packs(connection).where(games.c.id > after).order_by(games.c.id)
    return list(connection.scalars(query.limit(limit)))


def count_waiting(connection: Connection) -> int:
    """How many games have never been packed, or have a pack of an earlier format."""
    both = select(events.c.game).where(events.c.seq == 1).union_all(_with_old_packs(connection))
    return connection.execute(select(func.count()).select_from(both.subquery())).scalar_one()


def rewrite(connection: Connection, game: str, packed: int, body: bytes) -> None:
    """Replace a pack of `packed` events with one of the same, unless it has grown meanwhile."""
    same = games.c.id == game, games.c.packed == packed
    connection.execute(update(games).where(*same).values(pack=body))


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
