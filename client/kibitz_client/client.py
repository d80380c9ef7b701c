"""One player's, or one visitor's, connection to a server."""

import os
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

import orjson

from kibitz_protocol import Dealt, Event, Game, Lobby, Player, codec, requests
from kibitz_protocol.errors import BadRequest, Unauthenticated
from kibitz_protocol.events import part
from kibitz_protocol.pages import (
    PlayedRace,
    PlayedRaces,
    Profile,
    RacePage,
    Record,
    Splits,
    Variant,
    Variants,
)
from kibitz_protocol.replies import (
    CrowdPush,
    HelloOk,
    PingOk,
    RaceOk,
    RacePush,
    TokenOk,
    TournamentOk,
    TournamentPush,
)
from kibitz_protocol.requests import STANDINGS_SHOWN
from kibitz_protocol.tournaments import PlayedTournament, PlayedTournaments, TournamentPage

from . import http
from .address import DEFAULT_SERVER, origin
from .game import LiveGame
from .link import Link
from .race import LiveRace
from .subscription import unless_default
from .tournament import LiveTournament

T = TypeVar("T")


@asynccontextmanager
async def connect(
    server: str | None = None,
    *,
    token: str | None = None,
    name: str | None = None,
    bot: bool = False,
    guest: bool = False,
    patience: float | None = 120,
    heartbeat: float = 10,
) -> AsyncIterator["Client"]:
    """Connect as the player with `token`, as a new player, or with `guest` only to watch.

    `server` defaults to the variable KIBITZ_SERVER, and then to http://127.0.0.1:8000.

    Raises `Disconnected` if no server answers, and `Unauthenticated` for an unknown token. From
    then on a lost link is mended unseen, and a call waits up to `patience` seconds for that, or
    for a server that says to try again. A link that doesn't answer a ping, sent every `heartbeat`
    seconds, within as long again counts as lost.
    """
    server = server or os.environ.get("KIBITZ_SERVER") or DEFAULT_SERVER
    client = Client(origin(server), bot, patience, heartbeat)
    await client._link.open()
    try:
        if not guest:
            await client.sign_in(token=token, name=name)
        yield client
    finally:
        await client._link.close()


class Client:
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
        # Weak, so that a bot that plays for a month holds only the games that it still refers to.
        self._games = WeakValueDictionary[str, LiveGame]()
        self._races = WeakValueDictionary[str, LiveRace]()
        self._tournaments = WeakValueDictionary[str, LiveTournament]()
        self._lobby: Lobby | None = None
        self._lobby_top: int | None = None
        self._link = Link(
            server,
            heartbeat=heartbeat,
            patience=patience,
            resume=self._resume,
            receive=self._receive,
        )

    @property
    def connected(self) -> bool:
        """False while the link is being mended."""
        return self._link.connected

    def now(self) -> int:
        """The server's clock, in milliseconds since the Unix epoch."""
        return round(time.time() * 1000 + self._clock_offset)

    async def sign_in(self, *, token: str | None = None, name: str | None = None) -> Player:
        """Turn a guest into a player, new or with `token`. For a player, `name` renames."""
        was_guest = self.token is None
        reply = await self._hello(token or self.token, name)
        if was_guest:  # A game that a guest may watch can be sealed to an entrant.
            for game in list(self._games.values()):
                await game._resume()
        if was_guest and token:  # The player may already have a place in these.
            for followed in (*self._races.values(), *self._tournaments.values()):
                await followed._resume()
        return reply.player

    async def replace_token(self) -> str:
        """Get a new token. The old one stops working, and other connections are signed out."""

        def adopt(reply: TokenOk) -> str:
            self.token, self._next_token = reply.token, None
            return reply.token

        self._next_token = secrets.token_urlsafe(32)
        return await self._link.ask(requests.ReplaceToken, adopt, token=self._next_token)

    async def unfinished(self) -> tuple[list[str], list[str]]:
        """The ids of your latest unfinished games, and races, newest first."""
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
        audience: str = "public",
    ) -> LiveGame:
        """Deal a game: a random one, one proven `winnable`, your own `deal`, or one by `number`."""
        return await self._link.ask(
            requests.Start,
            lambda reply: self._adopt_game(reply.game),
            variant=variant,
            deal=deal,
            number=number,
            winnable=winnable,
            undo=undo,
            audience=audience,
            key=secrets.token_urlsafe(12),
        )

    async def watch(self, game: str, *, since: int | None = None) -> LiveGame:
        """Follow a game, or resume your own. With `since=0` its events start at the deal."""
        live = self._live_game(game)
        return await self._link.ask(
            requests.Watch, lambda reply: live._adopt(reply.game, since), game=game, since=since
        )

    async def lobby(self, *, top: int | None = None) -> Lobby:
        """The public games and races, or the `top` live ones. The latest call's `top` holds."""
        if self._lobby and top == self._lobby_top:
            return self._lobby
        before, self._lobby_top = self._lobby_top, top
        try:
            return await self._watch_lobby()
        except BadRequest:
            self._lobby_top = before
            raise

    async def lobby_updates(self, *, top: int | None = None) -> AsyncIterator[Lobby]:
        """The lobby now and as it changes. A slow reader skips to the latest."""
        lobby = await self.lobby(top=top)
        while True:
            yield (lobby := self._lobby or lobby)
            await self._link.until(lambda: self._lobby is not lobby)

    async def daily(self, variant: str = "klondike", *, top: int = STANDINGS_SHOWN) -> LiveRace:
        """Follow today's daily race, as `race` does. Your clock starts only when you join it."""
        # Only its id is needed, but a caller who gives no `top` may have a server that takes none.
        rows = None if top == STANDINGS_SHOWN else 0
        today = await self._link.ask(
            requests.Daily, lambda ok: ok.race.id, variant=variant, top=rows
        )
        return await self.race(today, top=top)

    async def race(self, race: str, *, top: int = STANDINGS_SHOWN) -> LiveRace:
        """Follow a race, with its `top` standings: 0 to 100, or else `BadRequest`.

        A race that is already followed gives the same `LiveRace`, and changes its `top`.
        """

        def adopt(reply: RaceOk) -> LiveRace:
            live = self._adopt_race(reply)
            live._top = top
            return live

        if known := self._races.get(race):
            await known._follow(top)
            return known
        wanted = unless_default(top, STANDINGS_SHOWN)
        return await self._link.ask(requests.WatchRace, adopt, race=race, top=wanted)

    async def create_race(
        self,
        variant: str = "klondike",
        *,
        deal: str | None = None,
        number: int | None = None,
        time_limit_ms: int | None = None,
        countdown_ms: int | None = None,
        undo: bool = True,
        boards: str | None = None,
        audience: str = "public",
        title: str | None = None,
        hints: bool = True,
        late: bool = False,
    ) -> LiveRace:
        """Host a live race, on a proven deal unless you give a `deal` or its `number`.

        You aren't an entrant until you join it.

        With `late`, players may join after the start, and `boards` is `sealed`. Otherwise it is
        `open` by default.
        """
        return await self._link.ask(
            requests.CreateRace,
            self._adopt_race,
            variant=variant,
            deal=deal,
            number=number,
            time_limit_ms=time_limit_ms,
            countdown_ms=countdown_ms,
            undo=undo,
            boards=boards,
            audience=audience,
            title=title,
            hints=unless_default(hints, True),
            late=unless_default(late, False),
            key=secrets.token_urlsafe(12),
        )

    async def tournament(self, tournament: str, *, top: int = STANDINGS_SHOWN) -> LiveTournament:
        """Follow a tournament, with its `top` standings, as `race` does a race."""
        adopt = partial(self._adopt_tournament, top=top)
        return await self._link.ask(requests.WatchTournament, adopt, tournament=tournament, top=top)

    async def create_tournament(self, title: str, *, audience: str = "link") -> LiveTournament:
        """Host a tournament. You aren't a member until you join it."""
        return await self._link.ask(
            requests.CreateTournament,
            self._adopt_tournament,
            title=title,
            audience=audience,
            key=secrets.token_urlsafe(12),
        )

    async def variants(self) -> list[Variant]:
        """The games on offer, with their rules and layouts."""
        return (await self._get(Variants, http.route("variants"))).variants

    async def record(self, game: str) -> Record:
        """A game's every event, and its deal once that is revealed."""
        return await self._get(Record, http.route("games", game))

    async def splits(self, game: str) -> Splits:
        """A game's count of cards home over time. It works for a sealed game too."""
        return await self._get(Splits, http.route("games", game, "splits"))

    async def standings(
        self, race: str, *, offset: int = 0, limit: int = 100, bots: bool = False
    ) -> RacePage:
        """A page of a race's standings; with `bots`, of a daily's board of bots."""
        path = http.route("races", race, offset=offset, limit=limit, bots=bots)
        return await self._get(RacePage, path)

    async def tournament_standings(
        self, tournament: str, *, offset: int = 0, limit: int = 100
    ) -> TournamentPage:
        """A page of a tournament's table."""
        path = http.route("tournaments", tournament, offset=offset, limit=limit)
        return await self._get(TournamentPage, path)

    async def past_daily(self, variant: str, date: str) -> RacePage:
        """The daily race of a day, `YYYY-MM-DD`, with its deal and solution once it is over."""
        return await self._get(RacePage, http.route("daily", variant, date=date))

    async def profile(self, player: str) -> Profile:
        """A player's statistics, streak and recent games."""
        return await self._get(Profile, http.route("players", player))

    async def races_of(self, player: str, *, offset: int = 0, limit: int = 20) -> list[PlayedRace]:
        """The live races that a player hosted or entered: unfinished ones, and then the latest.

        Only your own list has the races that aren't public.
        """
        path = http.route("players", player, "races", offset=offset, limit=limit)
        return (await self._get(PlayedRaces, path)).races

    async def tournaments_of(
        self, player: str, *, offset: int = 0, limit: int = 20
    ) -> list[PlayedTournament]:
        """The tournaments that a player hosts or is in, listed as in `races_of`."""
        path = http.route("players", player, "tournaments", offset=offset, limit=limit)
        return (await self._get(PlayedTournaments, path)).tournaments

    async def _get(self, kind: type[T], path: str) -> T:
        body = await http.get(self.server, path, self.token, self._link.patience, known=True)
        return codec.decode(kind, orjson.loads(body))

    async def _hello(self, token: str | None, name: str | None = None) -> HelloOk:
        def adopt(reply: HelloOk) -> HelloOk:
            self.player, self.token = reply.player, reply.token
            self._set_clock(reply)
            return reply

        return await self._link.ask(requests.Hello, adopt, token=token, name=name, bot=self._bot)

    async def _resume(self) -> None:
        if self.token is None:
            await self._link.ask(requests.Ping, self._set_clock)
        else:
            try:
                await self._hello(self.token)
            except Unauthenticated:
                if self._next_token is None:
                    raise
                await self._hello(self._next_token)  # The link was lost as it was replaced.
        for followed in (*self._games.values(), *self._races.values(), *self._tournaments.values()):
            await followed._resume()
        if self._lobby:
            await self._watch_lobby()

    async def _watch_lobby(self) -> Lobby:
        return await self._link.ask(requests.WatchLobby, self._adopt_lobby, top=self._lobby_top)

    def _receive(self, push: codec.Push) -> None:
        match push:
            case Dealt(race=str(race_id)) if push.game not in self._games:
                own = self.player and self.player.id == push.player.id
                if own and (race := self._races.get(race_id)):
                    race._game = self._live_game(push.game)
                    race._game._receive(push)
            case Event() if game := self._games.get(push.game):
                game._receive(push)
            case CrowdPush() if game := self._games.get(push.game):
                game.watchers = push.watchers
            case RacePush() if race := self._races.get(push.race.id):
                race._receive(push)
            case TournamentPush() if tournament := self._tournaments.get(push.tournament.id):
                tournament._receive(push)
            case Lobby():
                self._adopt_lobby(push)

    def _set_clock(self, reply: HelloOk | PingOk) -> None:
        self._clock_offset = reply.time - time.time() * 1000

    def _live_game(self, game_id: str) -> LiveGame:
        return self._games.setdefault(game_id, LiveGame(self._link, game_id))

    def _adopt_game(self, game: Game) -> LiveGame:
        return self._live_game(game.id)._adopt(game)

    def _adopt_race(self, reply: RaceOk) -> LiveRace:
        fresh = LiveRace(self._link, reply.race, self._adopt_game, self._adopt_race)
        race = self._races.setdefault(reply.race.id, fresh)
        race._closed, race._failure = False, None
        race._receive(reply)
        return race

    def _adopt_tournament(self, reply: TournamentOk, top: int = STANDINGS_SHOWN) -> LiveTournament:
        fresh = LiveTournament(
            self._link, reply.tournament, self._adopt_race, self._round, self.now
        )
        tournament = self._tournaments.setdefault(fresh.id, fresh)
        tournament._top = top
        tournament._watched(reply)
        return tournament

    async def _round(self, race: str) -> LiveRace:
        """With no standings, unless the caller already follows it with some."""
        known = self._races.get(race)
        return await self.race(race, top=known._top if known else 0)

    def _adopt_lobby(self, lobby: Lobby) -> Lobby:
        self._lobby = Lobby(**part(lobby, Lobby))
        return self._lobby
