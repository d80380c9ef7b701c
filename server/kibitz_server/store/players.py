"""Queries about players."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, bindparam, select, update

from kibitz_protocol import Player

from .rows import Account
from .schema import UNFINISHED, players
from .sets import ForEach, in_order, inserting

UNFINISHED_LISTED = 20

_ADD = inserting(players, "ON CONFLICT DO NOTHING")
_BY_TOKEN = ForEach(
    [players.c.token_hash], "SELECT players.* FROM given JOIN players USING (token_hash)"
)
_BY_ID = select(players).where(players.c.id == bindparam("player"))
_CHANGED_SINCE = select(players).where(players.c.changed_at >= bindparam("instant"))

# Every part starts from the player's own rows. Given a join, a planner may start from all the
# unfinished races instead.
_UNFINISHED_SQL = f"""
    SELECT player,
        (SELECT string_agg(id, ' ') FROM (
            SELECT id FROM games WHERE player = given.player AND outcome IS NULL
            ORDER BY started_at DESC LIMIT {UNFINISHED_LISTED}
        ) AS latest),
        (SELECT string_agg(id, ' ') FROM (
            SELECT id FROM (
                SELECT id, created_at FROM races WHERE host = given.player AND {UNFINISHED}
                UNION
                SELECT race, (SELECT created_at FROM races WHERE id = race AND {UNFINISHED})
                FROM entries WHERE player = given.player AND status <> 'left'
            ) AS involved
            WHERE created_at IS NOT NULL ORDER BY created_at DESC LIMIT {UNFINISHED_LISTED}
        ) AS latest)
    FROM given"""
_UNFINISHED = ForEach(
    [players.c.id.label("player")],
    _UNFINISHED_SQL,
    sqlite=_UNFINISHED_SQL.replace("string_agg", "group_concat"),
)


def add(connection: Connection, new: Sequence[tuple[Account, int]]) -> list[None]:
    """Store accounts, each with the time of its making. One whose token is known is left out."""
    rows = [{**vars(one.player), **one._asdict(), "created_at": now} for one, now in new]
    _ADD(connection, [in_order(_ADD, row) for row in rows])
    return [None] * len(new)


def change(connection: Connection, player: str, now: int, **values: Any) -> None:
    connection.execute(
        update(players).where(players.c.id == player).values(changed_at=now, **values)
    )


def _account(row: Row[Any]) -> Account:
    player = Player(id=row.id, name=row.name, bot=bool(row.bot))
    return Account(player, row.token_hash, bool(row.banned))


def by_token(connection: Connection, hashes: Sequence[str]) -> list[Account | None]:
    rows = _BY_TOKEN(connection, [(one,) for one in hashes])
    return list(map({row.token_hash: _account(row) for row in rows}.get, hashes))


def by_id(connection: Connection, player: str) -> Account | None:
    row = connection.execute(_BY_ID, {"player": player}).first()
    return _account(row) if row else None


def changed_since(connection: Connection, instant: int) -> list[Account]:
    return list(map(_account, connection.execute(_CHANGED_SINCE, {"instant": instant})))


def unfinished(connection: Connection, ids: Sequence[str]) -> list[tuple[list[str], list[str]]]:
    """The ids of each player's latest unfinished games, and races."""
    found = {
        player: ((games or "").split(), (races or "").split())
        for player, games, races in _UNFINISHED(connection, [(one,) for one in ids])
    }
    return [found[player] for player in ids]
