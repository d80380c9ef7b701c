"""Queries about players."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, insert, select, update

from kibitz_protocol import Player

from .rows import Account
from .schema import players


def add(connection: Connection, player: Player, token_hash: str, now: int) -> None:
    row = {**vars(player), "token_hash": token_hash, "banned": False, "created_at": now}
    connection.execute(insert(players), row)


def change(connection: Connection, player: str, now: int, **values: Any) -> None:
    connection.execute(
        update(players).where(players.c.id == player).values(changed_at=now, **values)
    )


def _accounts(connection: Connection, condition: ColumnElement[bool]) -> list[Account]:
    return [
        Account(Player(id=row.id, name=row.name, bot=row.bot), row.token_hash, row.banned)
        for row in connection.execute(select(players).where(condition))
    ]


def by_token(connection: Connection, token_hash: str) -> Account | None:
    return next(iter(_accounts(connection, players.c.token_hash == token_hash)), None)


def by_id(connection: Connection, player: str) -> Account | None:
    return next(iter(_accounts(connection, players.c.id == player)), None)


def changed_since(connection: Connection, instant: int) -> list[Account]:
    return _accounts(connection, players.c.changed_at >= instant)
