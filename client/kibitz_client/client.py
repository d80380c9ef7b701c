"""One player's, or one visitor's, connection to a server."""

import os
import secrets
import time
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager
from functools import partial
from typing import Unpack

from kibitz_protocol import (
    Challenge,
    Lobby,
    Notice,
    Player,
    Playing,
    Race,
    requests,
)
from kibitz_protocol.errors import BadRequest, NotFound, Sealed, Unauthenticated
from kibitz_protocol.replies import HelloOk, PingOk
from kibitz_protocol.requests import STANDINGS_SHOWN

from .account import Account
from .address import DEFAULT_SERVER, origin
from .following import Following
from .game import LiveGame
from .link import Link
from .moderator import Moderator
from .race import LiveRace, RaceTerms, race_fields
from .routes import Routes
from .seek import DEFAULT_WAIT_MS
from .tournament import LiveTournament


@asynccontextmanager
async def connect(
    server: str | None = None,
    *,
    token: str | None = None,
    key: str | None = None,
    name: str | None = None,
    bot: bool = False,
    guest: bool = False,
    patience: float | None = 120,
    heartbeat: float = 10,
) -> AsyncIterator["Client"]:
    """Connect as the player with `token`, as a new player, or with `guest` only to watch.

    A recovery `key` takes the place of a token, and adds a device: keep `client.token` for next
    time. `server` defaults to the variable KIBITZ_SERVER, and then to http://127.0.0.1:8000.

    Raises `Disconnected` if no server answers, and `Unauthenticated` for an unknown token. From
    then on the client reconnects by itself, and a call waits up to `patience` seconds for that, or
    for a server that says to try again. A link that doesn't answer a ping, sent every `heartbeat`
    seconds, within as long again counts as lost.
    """
    server = server or os.environ.get("KIBITZ_SERVER") or DEFAULT_SERVER
    client = Client(origin(server), bot, patience, heartbeat)
    await client._link.open()
    try:
        if not guest:
            await client.sign_in(token=token, key=key, name=name)
        yield client
    finally:
        await client._link.close()


class Client(Account, Routes):
    """Get one from `connect`. Every call may raise a `KibitzError`."""

    def __init__(self, server: str, bot: bool, patience: float | None, heartbeat: float) -> None:
        self.server = server
        self.player: Player | None = None
        """Who you are; None for a guest."""
        self.token: str | None = None
        """Keep it, secretly, to be the same player next time."""
        self._bot = bot
        self._next_token: str | None = None
        self._clock_offset = 0.0
        self._link = Link(
            server,
            heartbeat=heartbeat,
            patience=patience,
            resume=self._resume,
            receive=lambda push: self._following.receive(push, self.player),
        )
        self._following: Following = Following(self._link, self.now)

    @property
    def connected(self) -> bool:
        """False while the client is reconnecting."""
        return self._link.connected

    def now(self) -> int:
        """The server's clock, in milliseconds since the Unix epoch."""
        return round(time.time() * 1000 + self._clock_offset)

    async def sign_in(
        self,
        *,
        token: str | None = None,
        name: str | None = None,
        code: str | None = None,
        key: str | None = None,
        device: str | None = None,
    ) -> Player:
        """Turn a guest into a player: new, or with a `token`, a `code` or a recovery `key`.

        For a player, `name` renames. A code from `pair`, or a key from `create_key`, gives this
        device a `token` of its own. `device` is what to call a device that is new.
        """
        was_guest = self.token is None
        reply = await self._hello(token or self.token, name=name, code=code, key=key, device=device)
        if was_guest:  # A game that the guest could watch may be sealed to this player.
            await self._following.resume_games()
        if was_guest and (token or code or key):  # The player may already have a place in these.
            await self._following.resume_contests()
        return reply.player

    async def report(
        self,
        player: str,
        reason: str,
        *,
        game: str | None = None,
        race: str | None = None,
        tournament: str | None = None,
    ) -> None:
        """Tell the moderators of a player's `name`, a `title` that they gave, or `cheating`."""
        about = {"game": game, "race": race, "tournament": tournament}
        await self._link.ask(requests.Report, bool, player=player, reason=reason, **about)

    @property
    def moderator(self) -> Moderator:
        """What you can read and do, if you are a moderator."""
        return Moderator(self._link, self._get)

    async def unfinished(self) -> tuple[list[str], list[str]]:
        """The ids of your latest unfinished games, and races, newest first.

        The races include any in which only your own game has ended, such as a duel's waiting run.
        """
        if not self.token:
            return [], []
        reply = await self._hello(self.token)
        return reply.games, reply.races

    async def start(
        self,
        variant: str = "klondike",
        *,
        deal: str | None = None,
        number: int | None = None,
        winnable: bool = False,
        undo: bool = True,
        audience: str | None = None,
        moves: str | None = None,
    ) -> LiveGame:
        """Deal a game: a random one, one proven `winnable`, your own `deal`, or one by `number`.

        With a `deal` or `number`, a line of `moves` is played at once. An `audience` is for this
        game only; without one, the game has that of your `preferences`.
        """
        return await self._link.ask(
            requests.Start,
            lambda reply: self._following.adopt_game(reply.game),
            variant=variant,
            deal=deal,
            number=number,
            winnable=winnable,
            undo=undo,
            audience=audience,
            moves=moves,
            key=secrets.token_urlsafe(12),
        )

    async def start_challenge(self, challenge: Challenge) -> LiveGame:
        """Deal yourself a challenge's cards, as practice, with undo only if its game had that.

        It is shown to no more people than that game was, or than your `preferences` allow.
        """
        audience = await audience_within(self, challenge.audience)
        return await self.start(
            challenge.variant, deal=challenge.deal, undo=challenge.undo, audience=audience
        )

    def challenge_link(self, challenge: Challenge) -> str:
        """The link at which a friend plays against it. That of a private game holds its key."""
        query = f"?key={challenge.key}" if challenge.key else ""
        return f"{self.server}/beat/{challenge.game}{query}"

    async def watch(self, game: str, *, since: int | None = None) -> LiveGame:
        """Follow a game, or resume your own. With `since=0` its events start at the deal."""
        live = self._following.live_game(game)
        return await self._link.ask(
            requests.Watch, lambda reply: live._adopt(reply.game, since), game=game, since=since
        )

    async def lobby(self, *, top: int | None = None) -> Lobby:
        """The public games and races, or the `top` live ones. The latest call's `top` holds."""
        if self._following.lobby and top == self._following.lobby_top:
            return self._following.lobby
        before, self._following.lobby_top = self._following.lobby_top, top
        try:
            return await self._following.watch_lobby()
        except BadRequest:
            self._following.lobby_top = before
            raise

    async def lobby_updates(self, *, top: int | None = None) -> AsyncIterator[Lobby]:
        """The lobby now and as it changes. A slow reader skips to the latest."""
        lobby = await self.lobby(top=top)
        while True:
            yield (lobby := self._following.lobby or lobby)
            await self._link.until(lambda: self._following.lobby is not lobby)

    def results(self) -> AsyncIterator[Race]:
        """Each public race, duel or daily that finishes from now on, with its first 3 standings.

        Those that finish while the link is down are missed, and a reader who is more than 1,000
        behind skips the oldest.
        """
        return self._following.results.each()

    async def follow(self, player: str, following: bool = True) -> list[Player]:
        """Follow a player, or with False stop, and give all that you follow. Nobody is told."""
        return await self._link.ask(
            requests.Follow, lambda ok: list(ok.following), player=player, following=following
        )

    async def following(self) -> list[Player]:
        """The players that you follow, the latest first."""
        return await self._link.ask(requests.ListFollowing, lambda ok: list(ok.following))

    def playing(self, player: str) -> AsyncGenerator[Playing, None]:
        """What a player is playing in public, now and as it changes. A slow reader skips ahead."""
        return self._following.channel(player).updates()

    async def channel(self, player: str) -> AsyncIterator[LiveGame]:
        """Each public game that a player turns to, watched from where it stands.

        It leaves out a game whose cards are sealed, which `playing` still names. As it goes on to
        the next game, it closes the one before, unless that is your own.
        """
        last: LiveGame | None = None
        async with aclosing(self.playing(player)) as changes:
            async for playing in changes:
                if not playing.game or (last and last.id == playing.game):
                    continue
                if last and not (self.player and self.player.id == player):
                    await last.close()
                try:
                    last = await self.watch(playing.game)
                except (Sealed, NotFound):  # A game is deleted with its player.
                    last = None
                else:
                    yield last

    async def daily(self, variant: str = "klondike", *, top: int = STANDINGS_SHOWN) -> LiveRace:
        """Follow today's daily race, as `race` does. Your clock starts only when you join it."""
        today = await self._link.ask(requests.Daily, lambda ok: ok.race.id, variant=variant, top=0)
        return await self.race(today, top=top)

    async def race(self, race: str, *, top: int = STANDINGS_SHOWN) -> LiveRace:
        """Follow a race, with its `top` standings: 0 to 100, or else `BadRequest`.

        A race that is already followed gives the same `LiveRace`, and changes its `top`.
        """
        return await self._following.race(race, top)

    async def create_race(
        self, variant: str = "klondike", *, audience: str = "public", **terms: Unpack[RaceTerms]
    ) -> LiveRace:
        """Host a live race, on a proven deal unless you give a `deal` or its `number`.

        You aren't an entrant until you join it.

        `undo` and `hints` are on by default, and `boards` are `sealed` unless you ask for `open`.
        With `late`, players may join after the start, and the boards must be sealed.
        """
        fields = {"variant": variant, "audience": audience, **race_fields(terms)}
        return await self._link.ask(requests.CreateRace, self._following.adopt_race, **fields)

    async def duel(self, variant: str = "klondike", *, wait_ms: int = DEFAULT_WAIT_MS) -> LiveRace:
        """Seek a duel, and follow it. Its `game()` gives your game, whose clock may be running.

        After `wait_ms` with no live rival, you take somebody's run, or else go first. While your
        game in a duel is in play, you get that duel again, whatever its variant.

        Cancelling the call ends the seek. A duel that was made just before that stands, and the
        next call gives it.
        """
        return await self._following.seek.find(variant, wait_ms)

    async def house_race(self, variant: str = "klondike", *, pace: str = "fair") -> LiveRace:
        """Race the house bot, unrated, at an `easy`, a `fair` or a `quick` pace."""
        return await self._link.ask(
            requests.RaceHouseBot, self._following.adopt_race, variant=variant, pace=pace
        )

    async def tournament(self, tournament: str, *, top: int = STANDINGS_SHOWN) -> LiveTournament:
        """Follow a tournament, with its `top` standings, as `race` does a race."""
        adopt = partial(self._following.adopt_tournament, top=top)
        return await self._link.ask(requests.WatchTournament, adopt, tournament=tournament, top=top)

    async def create_tournament(self, title: str, *, audience: str = "link") -> LiveTournament:
        """Host a tournament. You aren't a member until you join it."""
        return await self._link.ask(
            requests.CreateTournament,
            self._following.adopt_tournament,
            title=title,
            audience=audience,
            key=secrets.token_urlsafe(12),
        )

    def notices(self) -> AsyncIterator[Notice]:
        """Your unread notices, oldest first, and then each new one. It marks none as read.

        Only the latest 50 are kept, so a reader who is further behind than that skips the oldest.
        """
        return self._following.inbox.each()

    async def unread_notices(self) -> list[Notice]:
        """Your unread notices at this moment, oldest first."""
        return await self._following.inbox.watch()

    async def read_notices(self, until: int) -> None:
        """Mark the notice with this id as read, and every older one, on all your devices."""
        await self._following.inbox.read(until)

    async def _hello(self, token: str | None, **fields: str | None) -> HelloOk:
        def adopt(reply: HelloOk) -> HelloOk:
            self.player, self.token = reply.player, reply.token
            self._set_clock(reply)
            return reply

        return await self._link.ask(requests.Hello, adopt, token=token, bot=self._bot, **fields)

    async def _resume(self) -> None:
        unfinished: list[str] = []
        if self.token is None:
            await self._link.ask(requests.Ping, self._set_clock)
        else:
            try:
                unfinished = (await self._hello(self.token)).games
            except Unauthenticated:
                if self._next_token is None:
                    raise
                await self._hello(self._next_token)  # The reply to `replace_token` was lost.
        await self._following.resume(unfinished)

    def _set_clock(self, reply: HelloOk | PingOk) -> None:
        self._clock_offset = reply.time - time.time() * 1000


async def audience_within(client: Client, widest: str) -> str | None:
    """The audience for a game that is no more public than `widest`, or than its player prefers.

    None leaves it to the server, which knows their preference.
    """
    if widest == "public":
        return None
    prefers_nobody = client.player and (await client.preferences()).audience == "nobody"
    return "nobody" if prefers_nobody else widest
