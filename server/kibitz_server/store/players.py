"""Queries about players."""

from typing import Any

from sqlalchemy import Connection, Executable, bindparam, insert, select, update

from kibitz_protocol import Player

from .rows import Account
from .schema import players

_ADD = insert(players)
_BY_TOKEN = select(players).where(players.c.token_hash == bindparam("value"))
_BY_ID = select(players).where(players.c.id == bindparam("value"))
_CHANGED_SINCE = select(players).where(players.c.changed_at >= bindparam("value"))


def add(connection: Connection, player: Player, token_hash: str, now: int) -> None:
    row = {**vars(player), "token_hash": token_hash, "banned": False, "created_at": now}
    connection.execute(_ADD, row)


def change(connection: Connection, player: str, now: int, **values: Any) -> None:
    connection.execute(
        update(players).where(players.c.id == player).values(changed_at=now, **values)
    )


def _accounts(connection: Connection, query: Executable, value: object) -> list[Account]:
    return [
        Account(Player(id=row.id, name=row.name, bot=row.bot), row.token_hash, row.banned)
        for row in connection.execute(query, {"value": value})
    ]


def by_token(connection: Connection, token_hash: str) -> Account | None:
    return next(iter(_accounts(connection, _BY_TOKEN, token_hash)), None)


def by_id(connection: Connection, player: str) -> Account | None:
    return next(iter(_accounts(connection, _BY_ID, player)), None)


def changed_since(connection: Connection, instant: int) -> list[Account]:
    return _accounts(connection, _CHANGED_SINCE, instant)
