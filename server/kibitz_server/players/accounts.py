"""Players: signing up and in, and changes to who they are."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import Any

from sqlalchemy import Connection

from kibitz_protocol import Player, Preferences
from kibitz_protocol.errors import Forbidden, NotFound, Unauthenticated

from ..clock import Clock
from ..ids import digest, is_id, new_id, new_token
from ..lookalikes import look
from ..store import Database, devices, players, races, standings, tournaments
from ..store.devices import NewDevice
from ..store.rows import Account, Credential
from ..tasks import LONG_REST, Alarm, in_background

RENAMED_RACES, CHECK_SECONDS = 20, 1
USE_NOTED_EVERY_MS = 24 * 3600 * 1000
LOOK_BACK_MS = 60_000
"""How far another process's clock, or its commit, may lag before its change goes unnoticed."""

_MOODS = "Bold Brisk Calm Canny Deft Eager Keen Lucky Merry Nimble Patient Plucky Quiet Sly Steady"
_BIRDS = "Avocet Crane Curlew Dunlin Finch Heron Ibis Kestrel Lapwing Lark Magpie Plover Robin Wren"

Listener = Callable[[Account], None]


def no_such_player() -> NotFound:
    return NotFound("There is no such player.", "no_player")


class Accounts:
    def __init__(self, database: Database, clock: Clock) -> None:
        self.listeners: list[Listener] = []
        """Told of each changed account, whichever server or command changed it."""
        self.unfinished = database.reads(players.unfinished)
        """Gives the ids of a player's latest unfinished games, races and tournaments."""
        self.preferences = database.reads(players.preferences)
        """Reads a player's preferences from the store, since another device may change them."""
        self._database, self._clock = database, clock
        self._add, self.by_token = database.writes(players.add), database.reads(players.by_token)
        self._note_use = database.writes(devices.note_use)
        self.alarm = Alarm()
        self._checked_at = clock()
        self._told: dict[str, Account] = {}
        self._followers: dict[str, set[Listener]] = {}

    def follow(self, account: Account, listener: Listener) -> None:
        """Tell `listener` of this player's changes, even one made since `account` was read."""
        player = account.player.id
        self.alarm.within(CHECK_SECONDS)
        self._followers.setdefault(player, set()).add(listener)
        if self._told.get(player, account) != account:
            del self._told[player]  # Either may be the newer, so the next check tells it again.

    def unfollow(self, player: str, listener: Listener) -> None:
        self._followers[player].remove(listener)
        if not self._followers[player]:
            del self._followers[player]

    async def sign_up(
        self, name: str | None, bot: bool, label: str | None
    ) -> tuple[Credential, str]:
        """A new player, and the token of their first device, which has this label."""
        name = name or f"{secrets.choice(_MOODS.split())} {secrets.choice(_BIRDS.split())}"
        player, token = Player(id=new_id(), name=name, bot=bot), new_token()
        first = NewDevice(player.id, new_id(), label, digest(token), self._clock())
        await self._add((player, first))
        account = Account(player, Preferences())
        return Credential(first.token_hash, account, first.id, first.at), token

    async def sign_in(self, token: str) -> Credential:
        credential, now = await self.by_token(digest(token)), self._clock()
        if credential is None:
            raise Unauthenticated("This server doesn't know that token.", "unknown_token")
        if credential.account.banned:
            raise Forbidden("This player is banned.", "banned")
        if credential.used_at < now - USE_NOTED_EVERY_MS:
            in_background(self._note(credential, now))
        return credential

    async def _note(self, credential: Credential, now: int) -> None:
        await self._note_use((credential.player.id, credential.device, None, now))

    async def prefer(self, player: str, choices: dict[str, Any]) -> Preferences:
        return await self._database.write(partial(players.prefer, player=player, choices=choices))

    async def find(self, player: str) -> Account:
        account = await self._database.read(players.by_id, player) if is_id(player) else None
        if account is None:
            raise no_such_player()
        return account

    async def rename(self, player: str, name: str, *, everywhere: bool = False) -> Account:
        """Their latest contests show the name at once. `everywhere` is slow, and includes all."""
        latest = slice(0 if everywhere else -RENAMED_RACES, None)
        in_tournaments = sorted(await self._database.read(tournaments.involving, player))[latest]
        in_races = sorted(await self._database.read(races.involving, player))[latest]

        def mark_changed(connection: Connection) -> None:
            tournaments.mark_changed(connection, player, in_tournaments)
            races.mark_changed(connection, player, in_races)
            standings.change_look(connection, player, look(name))

        return await self.change(player, mark_changed, name=name)

    async def ban(self, player: str, banned: bool) -> Account:
        return await self.change(player, banned=banned)

    async def change(
        self, player: str, first: Callable[[Connection], None] | None = None, **values: Any
    ) -> Account:
        """Set these columns, after `first` in the same transaction, and tell every server."""
        now = self._clock()

        def step(connection: Connection) -> Account | None:
            if first:
                first(connection)
            players.change(connection, player, now, **values)
            return players.by_id(connection, player)

        account = await self._database.write(step)
        assert account is not None
        self._tell(account)
        return account

    async def check(self) -> float:
        """Pass on changes made elsewhere."""
        now, before = self._clock(), dict(self._told)
        changed = await self._database.read(players.changed_since, self._checked_at - LOOK_BACK_MS)
        recent = {account.player.id: account for account in changed}
        for player in recent.keys() | before.keys():
            # Skip an account that this server changed during the read, which is now stale for it.
            if self._told.get(player) is before.get(player):
                if player not in recent:
                    self._told.pop(player, None)
                elif recent[player] != before.get(player):
                    self._tell(recent[player])
        self._checked_at = now
        return CHECK_SECONDS if self._followers else LONG_REST / 3

    def _tell(self, account: Account) -> None:
        self._told[account.player.id] = account
        for listener in (*self.listeners, *self._followers.get(account.player.id, ())):
            listener(account)
