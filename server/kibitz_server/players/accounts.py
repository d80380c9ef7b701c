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
from ..lookalikes import look, repeats
from ..store import Database, actions, devices, looks, players, words
from ..store.devices import NewDevice
from ..store.rows import Account, Credential
from ..tasks import LONG_REST, Alarm, chunks, in_background

CHECK_SECONDS = 1
CONTESTS_AT_ONCE = 40
"""How many show a changed name or title after each transaction."""
USE_NOTED_EVERY_MS = 24 * 3600 * 1000
LOOK_BACK_MS = 60_000
"""How far another process's clock, or its commit, may lag before its change goes unnoticed."""

_MOODS = "Bold Brisk Calm Canny Deft Eager Keen Lucky Merry Nimble Patient Plucky Quiet Sly Steady"
_BIRDS = "Avocet Crane Curlew Dunlin Finch Heron Ibis Kestrel Lapwing Lark Magpie Plover Robin Wren"

Listener = Callable[[Account], None]


def no_such_player() -> NotFound:
    return NotFound("There is no such player.", "no_player")


def made_up_name() -> str:
    return f"{secrets.choice(_MOODS.split())} {secrets.choice(_BIRDS.split())}"


def is_made_up(name: str) -> bool:
    mood, _, bird = name.partition(" ")
    return mood in _MOODS.split() and bird in _BIRDS.split()


def signed_out() -> Unauthenticated:
    return Unauthenticated("Your token has been replaced, or this device signed out.", "signed_out")


def _banned() -> Forbidden:
    return Forbidden("This player is banned.", "banned")


class Accounts:
    def __init__(self, database: Database, clock: Clock) -> None:
        self.listeners: list[Listener] = []
        """Told of each changed account, whichever server or command changed it."""
        self.unfinished = database.reads(players.unfinished)
        """Gives the ids of a player's latest unfinished games, races and tournaments."""
        self.preferences = database.reads(players.preferences)
        """Reads a player's preferences from the store, since another device may change them."""
        self.renamed = Alarm()
        self._database, self._clock = database, clock
        self._add, self.by_token = database.writes(players.add), database.reads(players.by_token)
        self._note_use = database.writes(devices.note_use)
        self._taken_away = database.reads(actions.taken_away)
        self._checked_at = clock()
        self._told: dict[str, Account] = {}
        self._followers: dict[str, set[Listener]] = {}

    def follow(self, account: Account, listener: Listener) -> None:
        """Tell `listener` of this player's changes, even one made since `account` was read."""
        player = account.player.id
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
        player, token = Player(id=new_id(), name=name or made_up_name(), bot=bot), new_token()
        first = NewDevice(player.id, new_id(), label, digest(token), self._clock())
        await self._add((player, first))
        account = Account(player, Preferences())
        return Credential(first.token_hash, account, first.id, first.at), token

    async def sign_in(self, token: str, *, even_banned: bool = False) -> Credential:
        credential, now = await self.by_token(digest(token)), self._clock()
        if credential is None:
            raise Unauthenticated("This server doesn't know that token.", "unknown_token")
        if credential.account.banned and not even_banned:
            raise _banned()
        if credential.used_at < now - USE_NOTED_EVERY_MS:
            in_background(self._note(credential, now))
        return credential

    async def still_signed_in(self, caller: Credential) -> Player:
        """For what can't be taken back, since a connection hears of a sign-out a moment late."""
        if (credential := await self.by_token(caller.hash)) is None:
            raise signed_out()
        if credential.account.banned:
            raise _banned()
        return credential.player

    async def _note(self, credential: Credential, now: int) -> None:
        await self._note_use((credential.player.id, credential.device, None, now))

    async def prefer(self, player: str, choices: dict[str, Any]) -> Preferences:
        return await self._database.write(partial(players.prefer, player=player, choices=choices))

    async def find(self, player: str, *, even_deleted: bool = False) -> Account:
        account = await self._database.read(players.by_id, player) if is_id(player) else None
        if account is None:
            raise no_such_player()
        if account.deleted and not even_deleted:
            raise NotFound("That player has been deleted.", "player_deleted")
        return account

    async def check_words(self, player: str, text: str | None) -> None:
        """Raises Forbidden for a name or a title that a moderator has taken from this player."""
        if text and any(repeats(text, earlier) for earlier in await self._taken_away(player)):
            raise Forbidden(
                "A moderator has replaced those words, so you can't use them again.",
                "words_taken_away",
            )

    async def check_title(self, caller: Credential, title: str | None) -> None:
        """A title given just after a ban or a deletion might never be taken down."""
        if title:
            await self.check_words((await self.still_signed_in(caller)).id, title)

    async def rename(self, player: str, name: str) -> Account:
        """At their own request. Only unfinished and recent contests show the name at once."""
        await self.check_words(player, name)
        latest = await self._database.read(words.involving, player, CONTESTS_AT_ONCE)

        def step(connection: Connection) -> None:
            words.refresh(connection, player, latest)
            if (account := players.lock(connection, player)).banned or account.deleted:
                raise _banned() if account.banned else signed_out()
            words.store_name(connection, account, name, self._clock())

        account = await self.change(player, step)
        self.renamed.within(0)
        return account

    async def spread_looks(self) -> float:
        """Finish what renaming has left, on any server."""
        for player in (stale := await self._database.read(looks.stale_players)):
            await self.spread_look(player)
        return 0 if stale else LONG_REST

    async def spread_look(self, player: str) -> None:
        """Have every finished race number the player among the namesakes of their present name."""
        read, write = self._database.read, self._database.write
        if account := await read(players.by_id, player):
            new = look(account.player.name)
            for some in chunks(await read(looks.differing, player, new), looks.AT_ONCE):
                await write(partial(looks.change, player=player, look=new, races=some))
            await write(partial(looks.end_change, account=account))

    async def show_everywhere(self, player: str) -> None:
        """Have every contest show the player's words as they now stand."""
        await self.spread_look(player)
        contests = await self._database.read(words.involving, player, None)
        for some in chunks(contests, CONTESTS_AT_ONCE):
            await self._database.write(partial(words.refresh, player=player, contests=some))

    async def change(self, player: str, step: Callable[[Connection], object]) -> Account:
        """Commit a step that changes the player, and tell every server."""

        def work(connection: Connection) -> Account:
            step(connection)
            players.change(connection, player, self._clock())
            return players.lock(connection, player)

        account = await self._database.write(work)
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
        return CHECK_SECONDS

    def _tell(self, account: Account) -> None:
        self._told[account.player.id] = account
        for listener in (*self.listeners, *self._followers.get(account.player.id, ())):
            listener(account)
