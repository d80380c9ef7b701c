"""The games in memory: dealt, loaded on demand, and let go when idle."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from functools import partial
from math import inf

from kibitz_games.catalogue import rules_for
from kibitz_games.shared import deals
from kibitz_protocol import Player, requests
from kibitz_protocol.errors import LimitReached, NotFound, Unavailable

from .. import metrics
from ..access import no_such_game
from ..clock import DAY_MS, Clock
from ..fanout.broker import Broker
from ..ids import digest, is_id, new_id, new_salt, shuffled
from ..memory import Memory
from ..settings import Settings
from ..store import Database, games, progress
from ..store.games import Intent
from ..store.rows import GameRow, NewGame, Secret, StoredGame
from ..tasks import Alarm, as_value, in_background, settle
from . import lines, log
from .gallery import Gallery
from .history import History, Storage, unreadable
from .loaded import GAME_BYTES, PAGE, GameContext, LoadedGame
from .relay import Relay

IDLE_SECONDS, ENDED_SECONDS, CROWDED_SECONDS = 120, 20, 2
"""How long an unused game stays: one in play, one that has ended, and any when room is short."""
PAGES_AT_ONCE = 64

ProvenDeal = Callable[[str, str], Secret]
"""Gives a winnable deal of a variant to a player."""


def supplied(request: requests.Dealing) -> Secret | None:
    """The request's own deal, if it has one. Raises BadRequest for a wrong variant or deal."""
    rules = rules_for(request.variant)
    return (
        _secret(deals.supplied(rules, request.deal, request.number)) if request.supplied else None
    )


def _secret(cards: tuple[str, ...]) -> Secret:
    return Secret(deal=" ".join(cards), salt=new_salt(), solution=None)


class GameCache:
    def __init__(
        self,
        database: Database,
        broker: Broker | None,
        clock: Clock,
        settings: Settings,
        proven: ProvenDeal,
    ) -> None:
        self.games: dict[str, LoadedGame] = {}
        self.relay = Relay(database, broker, self.games)
        self._database, self._broker = database, broker
        self._clock, self._settings = clock, settings
        self.race_game_ended = Alarm()
        self.public_game_changed: Callable[[LoadedGame], None] = lambda loaded: None
        """Told when a public game comes into memory, and when this server stores its events."""
        self._memory = Memory(settings.max_game_memory_mb * 10**6)
        self._row, self._add = database.reads(games.load), database.writes(games.add)
        self.count_hint = database.writes(progress.count_hints)
        """Counts one in a game, durably. It gives False if the game has ended."""
        self._before_start = database.reads(games.before_start)
        read = database.reads(games.read_events, PAGES_AT_ONCE)
        self._storage = Storage(read, self._row, asyncio.Lock())
        self._context = GameContext(
            database, clock, settings.max_events, self._memory, self._stored
        )
        self._proven = proven
        self._waiting: dict[str, list[asyncio.Future[None]]] = {}
        self._cleared_at = 0.0

    async def get(self, game: str) -> LoadedGame:
        """A game to act on, which may be behind another server. Raises NotFound."""
        if game not in self.games and is_id(game):
            await self._ask_for(game)
        if (loaded := self.games.get(game)) is None:
            raise no_such_game()
        loaded.used = time.monotonic()
        return loaded

    async def current(self, game: str) -> LoadedGame:
        """A game to show: with every event stored so far, and ended if its time is up."""
        was_loaded = game in self.games
        loaded = await self.get(game)
        if was_loaded and loaded.shared:
            await loaded.sync()
        await loaded.expire()
        return await self.get(game)  # It may have been let go meanwhile.

    async def start(
        self,
        player: Player,
        request: requests.Start,
        audience: str,
        address: str = "",
        owe: lines.Owe = lines.free,
    ) -> LoadedGame:
        secret = supplied(request)
        key = None if request.key is None else digest(request.key)
        intent = Intent(player.id, key, self._clock() - DAY_MS)
        earlier, unfinished = await self._before_start(intent)
        if earlier:
            return await self.current(earlier)
        if unfinished >= self._settings.max_games:
            raise LimitReached(
                "You have {count:#unfinished game}. Resign one first.",
                "too_many_games",
                count=unfinished,
            )
        self.make_room(address)
        if request.winnable:
            secret = self._proven(request.variant, player.id)
        row = GameRow(
            **vars(secret or _secret(shuffled(rules_for(request.variant).deck))),
            id=new_id(),
            player=player,
            key=key,
            variant=request.variant,
            audience=audience,
            custom=request.supplied,
            fresh=not request.supplied,
            undo=request.undo,
            started_at=self._clock(),
        )
        if len(moves := (request.moves or "").split()) >= self._settings.max_events:
            raise LimitReached(
                "A game has at most {most:#event}.",
                "line_too_long",
                most=self._settings.max_events,
            )
        state, events = await lines.play(row, moves, owe)
        result = log.progress(state, 1) if state.ended else None
        rows = [log.nameless(events[0]), *events[1:]]
        if not await self._add(NewGame(row, state.last.home, rows, result)):
            # Its key has just come by another connection.
            return await self.start(player, request, audience, address)
        return self._keep(LoadedGame(self._context, state, events, History(row, self._storage)))

    def gallery(self, loaded: LoadedGame) -> Gallery:
        """A game has none, and pays for none, until somebody asks."""
        loaded.gallery = loaded.gallery or Gallery(loaded.state, self._broker)
        return loaded.gallery

    async def before_step_back(self) -> None:
        """A game's `lead` is kept only in memory, so every game that is timed must be there."""
        timed = await self._database.read(games.next_deadlines, self._settings.max_daily_entrants)
        await asyncio.gather(*map(self._load_if_readable, timed))

    async def _load_if_readable(self, game: str) -> None:
        with contextlib.suppress(NotFound):
            await self.get(game)

    def clock_stepped(self, step: int) -> None:
        for loaded in self.games.values():
            loaded.lead -= step

    def rename(self, player: Player) -> None:
        for loaded in self.games.values():
            if loaded.row.player.id == player.id:
                loaded.row.player = player

    def forget_games_of(self, player: str) -> None:
        """Drop a deleted player's games, apart from those in races."""
        for loaded in list(self.games.values()):
            if loaded.row.player.id == player and not loaded.row.race:
                self._drop(loaded)
                if not loaded.state.ended:
                    in_background(self._end_deleted(loaded))

    async def _end_deleted(self, loaded: LoadedGame) -> None:
        """It is deleted here too, since this server may have stored moves after its deletion."""
        await loaded.end_deleted()
        await self._database.write(partial(games.forget, ids=[loaded.row.id]))

    async def read_apart(self, game: str) -> LoadedGame:
        """A copy of a game as it is stored, apart from any that is in memory. Raises NotFound."""
        try:
            if stored := await self._row(game):
                return await self._replayed(stored)
        except (Unavailable, NotFound):
            raise
        except Exception as error:
            raise unreadable(game, error) from None
        raise no_such_game()

    def make_room(self, address: str, *, under_way: bool = False) -> None:
        """Raises unless the address may bring another game into memory, once idle ones are gone."""
        if not self._memory.has_room(address, under_way=under_way):
            if time.monotonic() - self._cleared_at > CROWDED_SECONDS / 2:
                self._let_go(crowded=True)
            if not self._memory.has_room(address, under_way=under_way):
                raise self._memory.refusal(address)

    async def bring(self, game: str, address: str, *, under_way: bool) -> LoadedGame:
        """As `get`, counting it against the address at once, so that many can't all find room."""
        if game in self.games or game in self._waiting:
            return await self.get(game)
        self.make_room(address, under_way=under_way)
        self._memory.count(game, address, GAME_BYTES)
        try:
            return await self.get(game)
        finally:
            if game not in self.games:
                self._memory.forget(game)

    def charge(self, loaded: LoadedGame, address: str) -> None:
        """Count a game in memory against an address."""
        loaded.holder = address
        if self.games.get(loaded.row.id) is loaded:
            self._memory.count(loaded.row.id, address, loaded.size)

    async def sweep(self) -> float:
        self._let_go(crowded=self._memory.tight)
        await asyncio.gather(*(one.expire() for one in self.games.values() if one.runs_ahead))
        return 5

    def _let_go(self, *, crowded: bool) -> None:
        """Drop the games that nobody has used lately."""
        now = self._cleared_at = time.monotonic()
        for loaded in list(self.games.values()):
            usual: float = ENDED_SECONDS if loaded.state.ended else IDLE_SECONDS
            if loaded.gallery and loaded.gallery.watchers:  # They may yet applaud its end.
                usual = inf
            if now - loaded.used > (CROWDED_SECONDS if crowded else usual) and not loaded.busy:
                self._drop(loaded)
        metrics.games.set(len(self.games))
        metrics.game_memory.set(self._memory.used)

    def _drop(self, loaded: LoadedGame) -> None:
        del self.games[game := loaded.row.id]
        self.relay.forget(game)
        if loaded.gallery:
            loaded.gallery.close()
        self._memory.forget(game)

    def _stored(self, loaded: LoadedGame, events: list[bytes]) -> None:
        self.relay.tell(loaded.row.id, events)
        if loaded.row.race and loaded.state.ended:
            self.race_game_ended.within(0)
        if loaded.row.audience == "public":
            self.public_game_changed(loaded)

    def _ask_for(self, game: str) -> asyncio.Future[None]:
        """However many ask at once, a game is read once."""
        if game not in self._waiting:
            in_background(self._load(game))
        waiting = self._waiting.setdefault(game, [])
        waiting.append(asyncio.get_running_loop().create_future())
        return waiting[-1]

    async def _load(self, game: str) -> None:
        failure: Exception | None = None
        try:
            self._keep(await self.read_apart(game))
            metrics.loads.inc()
        except (Unavailable, NotFound) as error:
            failure = as_value(error)
        for waiter in self._waiting.pop(game):
            settle(waiter, failure)

    async def _replayed(self, stored: StoredGame) -> LoadedGame:
        history = History(stored.row, self._storage)
        if stored.packed:
            play, redos = await history.open(stored)
            if state := log.over(stored.row, play, redos, history.unpacked[-1]):
                return LoadedGame(self._context, state, history.unpacked, history)
        dealt = stored.dealt or history.unpacked[0]
        loaded = LoadedGame(self._context, log.opened(stored.row, dealt), [dealt], history)
        for since in range(1, stored.seq, PAGE):
            events = await history.read(since, min(since + PAGE, stored.seq))
            async with self._storage.turn:  # One page for each turn of the loop, among all games.
                loaded.absorb(events)
                await asyncio.sleep(0)
        return loaded

    def _keep(self, loaded: LoadedGame) -> LoadedGame:
        if self.games.setdefault(loaded.row.id, loaded) is loaded:
            self.relay.follow(loaded)
            self.charge(loaded, self._memory.holder(loaded.row.id))
            metrics.games.set(len(self.games))
            if loaded.row.audience == "public":
                self.public_game_changed(loaded)
        return self.games[loaded.row.id]
