"""Queries about games' reviews."""

from collections.abc import Sequence

from sqlalchemy import Connection

from .schema import reviews
from .sets import ForEach, inserting

_ADD = inserting(reviews, "ON CONFLICT DO NOTHING")
_GET = ForEach([reviews.c.game], "SELECT game, body FROM given JOIN reviews USING (game)")


def add(connection: Connection, game: str, body: bytes) -> None:
    _ADD(connection, [(game, body)])


def get(connection: Connection, ids: Sequence[str]) -> list[bytes | None]:
    return list(map(dict(_GET(connection, [(game,) for game in ids])).get, ids))
