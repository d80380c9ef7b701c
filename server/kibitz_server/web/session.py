"""What one connection knows: who it is, and what it watches."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager

from kibitz_protocol import Player, codec
from kibitz_protocol.errors import Forbidden, RateLimited, Sealed, Unauthenticated, Unavailable
from kibitz_protocol.replies import Close
from kibitz_protocol.requests import STANDINGS_SHOWN

from .. import access, metrics
from ..contests.cache.contest import LoadedContest
from ..contests.cache.race import LoadedRace
from ..contests.caches import Races
from ..fanout.outbox import Outbox, frames
from ..games.cache import GameCache
from ..games.loaded import LoadedGame
from ..players.accounts import Accounts
from ..players.devices import is_key
from ..settings import Settings
from ..store.rows import Account, Credential
from ..tasks import in_background
from . import limits
from .limits import Limiter
from .subscriptions import SEEK, GameFeed, Subscriptions

REMEMBERED_FAILURES = 1024


class Session:
    __slots__ = (
        "_accounts",
        "_bucket",
        "_failures",
        "_game_cache",
        "_limiter",
        "_losing_token",
        "_next_gallery_request",
        "_races",
        "address",
        "busy",
        "credential",
        "outbox",
        "pause",
        "player",
        "watching",
    )

    def __init__(
        self,
        limiter: Limiter,
        outbox: Outbox,
        address: str,
        *,
        accounts: Accounts,
        game_cache: GameCache,
        races: Races,
        settings: Settings,
    ) -> None:
        self._accounts, self._game_cache, self._races = accounts, game_cache, races
        self.outbox, self.address = outbox, address
        self.player: Player | None = None
        self.credential: Credential | None = None
        self.watching = Subscriptions(outbox, settings.max_subscriptions)
        self.busy = False
        """Whether a request is being answered."""
        self.pause = 0.0
        """Seconds to leave the connection unread, because its address floods the server."""
        self._limiter, self._bucket = limiter, limiter.bucket()
        self._losing_token, self._next_gallery_request = False, 0.0
        self._failures: dict[int | str, None] = {}

    def signed_in(self) -> Player:
        if self.player is None:
            raise Unauthenticated("Say hello first.", "hello_needed")
        return self.player

    def own_credential(self) -> Credential:
        self.signed_in()
        assert self.credential
        return self.credential

    def sign_in(self, credential: Credential) -> None:
        self.player, self.credential = credential.player, credential
        for _, feed in self.watching:
            if isinstance(feed, LoadedContest):
                feed.forget_present()
        self._accounts.follow(credential.account, self.account_changed)

    @contextmanager
    def losing_token(self) -> Iterator[None]:
        """For a request that takes away the connection's own token. It stays open for the reply."""
        self._losing_token = True
        try:
            yield
        finally:
            self._losing_token = False
            in_background(self._check_credential(self.own_credential()))

    def account_changed(self, account: Account) -> None:
        self.player = account.player
        if account.banned:
            self._sign_out()
        else:
            in_background(self._check_credential(self.own_credential()))

    async def _check_credential(self, checked: Credential) -> None:
        try:
            known = await self._accounts.by_token(checked.hash)
        except Unavailable:
            self.outbox.close(Close.RESTARTING)  # So that it must sign in again.
            return
        if not known and checked is self.credential and not self._losing_token:
            self._sign_out()

    def _sign_out(self) -> None:
        metrics.drops.labels("signed_out").inc()
        self.outbox.close(Close.SIGNED_OUT, "This device was signed out, or its player is gone.")

    @asynccontextmanager
    async def trying_code(self, typed: str) -> AsyncIterator[None]:
        """Charge a try before it is checked, or many at once would pass. Refund a right one.

        A recovery key is too long to guess, so others' wrong codes mustn't keep its owner out.
        """
        if guessable := not is_key(typed):
            self._limiter.spend(self.address, "codes", 1)
        async with self.turn():
            yield
        if guessable:
            self._limiter.owe(self.address, "codes", -1)

    def allow_report(self) -> None:
        """Raises RateLimited if the player or the address has made too many lately."""
        self._limiter.spend(self.signed_in().id, "own_reports", 1)
        self._limiter.spend(self.address, "reports", 1)

    def spend(self, cost: float) -> None:
        try:
            self._limiter.spend(self.address, "socket", cost, self._bucket)
        except RateLimited:
            self.count_flood()
            raise

    def count_flood(self) -> None:
        """Count a ping or a refused request. Too many make the server read more slowly."""
        self.pause = self._limiter.flood_pause(self.address)

    def owe(self, cost: float) -> None:
        self._limiter.owe(self.address, "socket", cost, self._bucket)

    def owe_time(self, seconds: float) -> None:
        """Only the address pays for a slow decision, so that one player is never refused for it."""
        if (over := seconds - limits.FREE_SECONDS) > 0:
            self._limiter.owe(self.address, "socket", over / limits.SECONDS_PER_UNIT)

    def allow_sign_up(self) -> None:
        """Raises RateLimited unless the address may bring another new player, or name."""
        self._limiter.spend(self.address, "names", 1)

    def allow_storing(self) -> None:
        """Raises RateLimited if the address has stored all that it may for now."""
        self._limiter.spend(self.address, "stored", 0)

    def stored(self, events: int) -> None:
        self._limiter.owe(self.address, "stored", events)

    def may_list(self) -> bool:
        return self._limiter.may_list(self.address)

    def turn(self, queue: str = "store") -> AbstractAsyncContextManager[None]:
        """For slow work, such as a write in a transaction of its own, so that few are queued."""
        return self._limiter.turn(self.address, queue)

    async def load(self, game: str, *, under_way: bool = False) -> None:
        """Pay for reading a game from the store, unless it is in memory."""
        await self._limiter.load(self.address, self._game_cache, game, under_way)

    def note_outcome(self, request_id: int | str, *, failed: bool) -> None:
        """Remember which requests failed, for a later one's `after`."""
        if self._failures:
            self._failures.pop(_short(request_id), None)
        if failed:
            self._failures[_short(request_id)] = None
            if len(self._failures) > REMEMBERED_FAILURES:
                del self._failures[next(iter(self._failures))]

    def failed(self, request_id: int | str) -> bool:
        return _short(request_id) in self._failures

    def watched_games(self, watched_as: str = "game") -> list[LoadedGame]:
        """The games that it watches, except those that have ended and left memory."""
        games = (game for (kind, game), _ in self.watching if kind == watched_as)
        return list(filter(None, map(self._game_cache.games.get, games)))

    def watch(self, loaded: LoadedGame) -> None:
        """Follow a game from where it stands."""
        loaded.stream.catch_up(self.outbox)
        loaded.crowd.dismiss(self.outbox)
        self.watching.add(("game", loaded.row.id), GameFeed(self._game_cache, loaded.row.id))
        own = access.owns(self.player, loaded.row)
        loaded.crowd.admit(self.outbox, own=own)
        if own:
            self._game_cache.charge(loaded, self.address)

    def dealt(self, loaded: LoadedGame, events: list[bytes]) -> None:
        if ("game", loaded.row.id) not in self.watching:
            self.outbox.send(frames(events))
            self.watch(loaded)

    def duel_found(self, race: LoadedRace) -> None:
        self.watching.drop(SEEK)
        self.watching.add(("race", race.id), race)
        self._races.watch(race, self, STANDINGS_SHOWN)
        self.stored(limits.NEW_GAME_EVENTS)
        push = {"type": "duel"} | race.shown(self.player, STANDINGS_SHOWN)
        self.outbox.send(frames([codec.encode(push)]))

    async def check_gallery(self, viewer: Player | None, loaded: LoadedGame) -> None:
        await self._races.check_sees_cards(viewer, loaded.row)
        access.check_may_have_gallery(viewer, loaded.row, ended=loaded.state.ended is not None)

    async def drop_sealed_watches(self, player: Player) -> None:
        """A visitor who turns out to be an entrant stops seeing their rivals' cards, and odds."""
        for loaded in self.watched_games():
            try:
                await self._races.check_sees_cards(player, loaded.row)
            except Sealed:
                self.watching.drop(("game", loaded.row.id))
        for loaded in self.watched_games("gallery"):
            try:
                await self.check_gallery(player, loaded)
            except (Sealed, Forbidden):
                self.watching.drop(("gallery", loaded.row.id))

    async def pace_gallery_request(self) -> None:
        """Count a call or a reaction. While there are too many, each sender's next one waits."""
        if (wait := self._next_gallery_request - time.monotonic()) > 0:
            await asyncio.sleep(wait)
        self._next_gallery_request = time.monotonic() + self._limiter.gallery_pause()

    def leave(self) -> None:
        self.watching.clear()
        if self.player:
            self._accounts.unfollow(self.player.id, self.account_changed)


def _short(request_id: int | str) -> int | str:
    """A long id is remembered by its hash, to bound the memory that it takes."""
    return hash(request_id) if isinstance(request_id, str) and len(request_id) > 64 else request_id
