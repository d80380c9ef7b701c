"""Queries about who follows whom."""

from collections.abc import Sequence

from sqlalchemy import Connection, delete, func, insert, select

from kibitz_protocol import Player

from . import players
from .schema import follows
from .sets import ForEach

_FOLLOWED = ForEach(
    [follows.c.follower],
    """SELECT follower, id, name, bot FROM given JOIN follows USING (follower)
    JOIN players ON id = player ORDER BY at DESC, id""",
)


def followed(connection: Connection, followers: Sequence[str]) -> list[list[Player]]:
    """Whom each of these follows, the latest first."""
    found: dict[str, list[Player]] = {one: [] for one in followers}
    for follower, player, name, bot in _FOLLOWED(connection, [(one,) for one in found]):
        found[follower].append(Player(id=player, name=name, bot=bool(bot)))
    return [found[one] for one in followers]


def add(connection: Connection, follower: str, player: str, now: int, most: int) -> bool:
    """False if they already follow as many others as they may."""
    players.lock(connection, follower)
    theirs = follows.c.follower == follower
    if connection.scalar(select(follows.c.at).where(theirs, follows.c.player == player)) is None:
        if connection.execute(select(func.count()).where(theirs)).scalar_one() >= most:
            return False
        connection.execute(insert(follows).values(follower=follower, player=player, at=now))
    return True


def remove(connection: Connection, follower: str, player: str) -> None:
    pair = follows.c.follower == follower, follows.c.player == player
    connection.execute(delete(follows).where(*pair))
