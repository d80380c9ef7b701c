"""Whom each player follows. Only they can see it."""

from functools import partial

from kibitz_protocol import Player
from kibitz_protocol.errors import BadRequest, LimitReached

from ..clock import Clock
from ..ids import is_id
from ..store import Database, follows
from .accounts import Accounts


class Follows:
    def __init__(self, database: Database, accounts: Accounts, clock: Clock, most: int) -> None:
        self.followed = database.reads(follows.followed, most=10)
        """Gives the players that somebody follows, the latest first."""
        self._database, self._accounts, self._clock, self._most = database, accounts, clock, most

    async def add(self, follower: Player, player: str) -> None:
        await self._accounts.find(player)
        if player == follower.id:
            raise BadRequest("You can't follow yourself.", "follow_yourself", field="player")
        now, most = self._clock(), self._most
        add = partial(follows.add, follower=follower.id, player=player, now=now, most=most)
        if not await self._database.write(add):
            raise LimitReached(
                "You can follow at most {most:#player}. Stop following one first.",
                "too_many_follows",
                most=self._most,
            )

    async def remove(self, follower: Player, player: str) -> None:
        if is_id(player):
            await self._database.write(partial(follows.remove, follower=follower.id, player=player))
