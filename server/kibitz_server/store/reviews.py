"""Queries about games' reviews."""

from collections.abc import Sequence
from typing import NamedTuple

import orjson
from sqlalchemy import Connection

from kibitz_protocol import Review, codec

from .schema import reviews
from .sets import ForEach, inserting


class StoredReview(NamedTuple):
    """`depth` is 0 after the quick search, and rises by one with each larger one."""

    review: Review
    depth: int


_SAVE = inserting(
    reviews,
    """ON CONFLICT (game) DO UPDATE SET body = excluded.body, depth = excluded.depth
    WHERE excluded.depth > reviews.depth""",
)
_GET = ForEach([reviews.c.game], "SELECT game, body, depth FROM given JOIN reviews USING (game)")


def save(connection: Connection, game: str, review: Review, depth: int = 0) -> None:
    """It changes nothing if one as deep is stored already."""
    _SAVE(connection, [(game, codec.encode(review), depth)])


def get(connection: Connection, ids: Sequence[str]) -> list[StoredReview | None]:
    found = {
        game: StoredReview(codec.decode(Review, orjson.loads(body)), depth)
        for game, body, depth in _GET(connection, [(game,) for game in ids])
    }
    return list(map(found.get, ids))
