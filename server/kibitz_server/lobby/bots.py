"""House bots, so that a newcomer always has a game to watch."""

import contextlib
import random
from functools import partial

from kibitz_games.catalogue import EXPERTS
from kibitz_protocol import Player, requests
from kibitz_protocol.errors import GameOver, LimitReached, NotFound, Stale

from ..clock import Clock
from ..games.cache import GameCache
from ..games.hints import Hints
from ..games.loaded import LoadedGame
from ..games.log import Command
from ..ids import new_id
from ..store import Conflict, Database, games, players
from ..store.devices import NewDevice
from ..tasks import Alarm
from .feed import Lobby

GAMES_KEPT = 50
QUICKEST_MS, SLOWEST_MS, BETWEEN_GAMES_MS = 800, 1800, 4000
UNWATCHED_SECONDS = 2
_NAMES = ("Ace", "Deuce", "Trey", "Knave", "Joker")


class HouseBot:
    """Follows its hints at a human pace, while anyone is in the lobby or watches it.

    The same bot on several servers shares one game: it paces itself by the game's latest event,
    and starts each game with a key made from the one before.
    """

    closed = False
    """It never leaves its game."""

    def __init__(
        self,
        seat: int,
        database: Database,
        game_cache: GameCache,
        hints: Hints,
        lobby: Lobby,
        clock: Clock,
    ) -> None:
        self.alarm = Alarm()
        lobby.arrivals.append(self.alarm)
        self._seat, self._database, self._game_cache = seat, database, game_cache
        self._hints, self._lobby, self._clock = hints, lobby, clock
        self._player: Player | None = None
        self._game: str | None = None

    async def step(self) -> float:
        player = self._player = self._player or await self._sign_in()
        loaded = self._game_cache.games.get(self._game or "")
        watched = loaded and loaded.crowd.watchers and not loaded.state.ended
        if not self._lobby.watchers and not watched:
            return UNWATCHED_SECONDS
        loaded = await self._loaded_game(player)
        pause = QUICKEST_MS if loaded and not loaded.state.ended else BETWEEN_GAMES_MS
        if loaded is None or self._clock() - loaded.state.last.at >= pause:
            if loaded is None or loaded.state.ended:
                await self._deal(player)
            else:
                await follow_hint(self._hints, loaded)
        return random.uniform(QUICKEST_MS, SLOWEST_MS) / 1000

    async def _sign_in(self) -> Player:
        lap, number = divmod(self._seat, len(_NAMES))
        name = f"House {_NAMES[number]} {lap or ''}".strip()
        player = await house_player(self._database, str(self._seat), name, self._clock())
        self._game = await self._database.read(games.latest, player.id)
        return player

    async def _loaded_game(self, player: Player) -> LoadedGame | None:
        loaded = self._game_cache.games.get(self._game or "")
        if loaded is None or loaded.state.ended:
            self._game = await self._database.read(games.latest, player.id)
        try:
            loaded = await self._game_cache.current(self._game or "")
        except NotFound:
            return None
        loaded.crowd.seat(self)
        return loaded

    async def _deal(self, player: Player) -> None:
        variant = random.choice(list(EXPERTS))
        request = requests.Start(id=0, variant=variant, key=f"after {self._game}")
        loaded = await self._game_cache.start(player, request, "public")
        loaded.crowd.seat(self)
        self._game = loaded.row.id
        await self._database.write(partial(games.forget_old, player=player.id, keep=GAMES_KEPT))


async def house_player(database: Database, seat: str, name: str, now: int) -> Player:
    """The bot that has this seat, which is made with this name if there is none yet."""
    mark = f"house bot {seat}"  # No token has this hash, so nobody can sign in as it.
    while not (known := (await database.read(players.by_token, [mark]))[0]):
        player = Player(id=new_id(), name=name, bot=True)
        new = [(player, NewDevice(player.id, new_id(), None, mark, now))]
        with contextlib.suppress(Conflict):  # Another server has just made it.
            await database.write(partial(players.add, new=new))
    return known.player


async def follow_hint(hints: Hints, loaded: LoadedGame) -> None:
    """Play the hint, or resign if there is none. Another server may get there first."""
    seq = loaded.seq
    move = await hints.next_move(loaded)
    with contextlib.suppress(Stale, GameOver):
        try:
            await loaded.act(move or Command.RESIGN, seq)
        except LimitReached:
            await loaded.act(Command.RESIGN)
