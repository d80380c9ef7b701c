"""Deleting a player."""

import asyncio
import re
from collections.abc import Sequence
from functools import partial

from sqlalchemy import Connection

from kibitz_protocol import Player

from ..clock import Clock
from ..contests.writer import Writers
from ..games import log
from ..games.packer import Packer
from ..lookalikes import SHORTEST_PART
from ..players.accounts import CONTESTS_AT_ONCE, Accounts
from ..store import Database, deletion, games, players, words
from ..store.actions import Deed
from ..store.rows import Account
from ..store.search import folded
from ..tasks import LONG_REST, chunks
from .logbook import record

GAMES_AT_ONCE = 20


class Deletion:
    """One transaction signs the player out and hides their name. The rest goes a part at a time, so
    as not to hold up moves, and any server takes it up again if it is cut short.
    """

    def __init__(
        self, database: Database, accounts: Accounts, writers: Writers, packer: Packer, clock: Clock
    ) -> None:
        self._database, self._accounts, self._clock = database, accounts, clock
        self._writers, self._packer = writers, packer
        self._turn = asyncio.Lock()

    async def delete(self, player: str, by: Player | None) -> None:
        """`by` is the player themselves, or None for the operator."""

        def step(connection: Connection) -> None:
            if not (account := players.lock(connection, player)).deleted:
                name, now = account.unmasked.name, self._clock()
                words.store_name(connection, account._replace(deleted=True), name, now)
                deletion.forget_account(connection, player)
                deletion.forget_words(connection, player)
                record(connection, Deed("delete", player), by, now)

        await self.finish(await self._accounts.change(player, step))

    async def tick(self) -> float:
        for player in await self._database.read(deletion.unfinished):
            if account := await self._database.read(players.by_id, player):
                await self.finish(account)
        return LONG_REST

    async def finish(self, account: Account) -> None:
        """It may be done any number of times, by any servers."""
        player, read, write = account.player.id, self._database.read, self._database.write
        async with self._turn:
            await self._writers.withdraw(account.player)
            await self._writers.hand_over(player)
            for some in chunks(
                await read(deletion.game_ids, player, in_races=False), GAMES_AT_ONCE
            ):
                await write(partial(games.forget, ids=some))
            # Another server may have added to the account before it heard of the deletion.
            await write(partial(deletion.forget_account, player=player))
            await self._accounts.spread_look(player)
            if account.own_name:
                await self._erase_name(player, account.own_name)
                await self._accounts.change(player, partial(self._end, player=player))

    async def _erase_name(self, player: str, name: str) -> None:
        """It may be in a title, and the first two releases kept it in a game's events or pack."""
        read, write = self._database.read, self._database.write
        titles = await read(words.titles, player)
        named = [contest for contest, title in titles.items() if _mentions(title, name)]
        for some in chunks(named, CONTESTS_AT_ONCE):
            old = {titles[contest] for contest in some}
            await write(partial(words.retitle, author=player, contests=some, old=old, new=None))
        await self._accounts.show_everywhere(player)
        for some in chunks(await read(deletion.game_ids, player, in_races=True), GAMES_AT_ONCE):
            await write(partial(_make_nameless, ids=some))
            for game in await read(deletion.with_old_packs, some):
                await self._packer.rewrite(game)

    def _end(self, connection: Connection, player: str) -> None:
        players.change(connection, player, self._clock(), own_name=None)
        deletion.forget_words(connection, player)


def _mentions(title: str, name: str) -> bool:
    """A very short name counts only as a word of its own, or "Al" would take away "Finals"."""
    wanted = re.escape(folded(name))
    whole_word = rb"(?<![a-z])%b(?![a-z])" % wanted
    return bool(re.search(whole_word if len(name) < SHORTEST_PART else wanted, folded(title)))


def _make_nameless(connection: Connection, ids: Sequence[str]) -> None:
    found = deletion.first_events(connection, ids)
    named = [(game, body) for game, body in found if b'"name":""' not in body]
    deletion.replace_first_events(connection, [(game, log.nameless(body)) for game, body in named])
