"""The games in memory: dealt, loaded on demand, and let go when idle."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial

import structlog

from kibitz_protocol import Player, requests
from kibitz_protocol.errors import LimitReached, NotFound

from .. import metrics
from ..fanout.broker import Broker
from ..ids import digest, is_id, new_id, new_salt
from ..rules import Rules, rules_for, shuffled
from ..rules.cards import check_deal
from ..settings import Settings
from ..store import Conflict, Database, games
from ..store.rows import GameRow, Secret
from ..tasks import Clock, Coalesced
from ..workers import Worker
from . import log
from .relay import Relay
from .table import House, Table

DAY_MS = 24 * 3600 * 1000
IDLE_SECONDS, ENDED_SECONDS = 120, 20
CHUNK = 500
"""Games in one query, and events replayed between turns of the loop."""

ProvenDeal = Callable[[str, str], Awaitable[Secret]]
"""Gives a winnable deal of a variant to a player."""


def no_such_game() -> NotFound:
    return NotFound("There is no such game.")


def supplied(rules: Rules, deal: str) -> Secret:
    """Raises BadRequest unless `deal` is the variant's deck."""
    check_deal(deal.split(), rules.deck)
    return Secret(deal=deal, salt=new_salt(), solution=None)


class Tables:
    def __init__(
        self,
        database: Database,
        broker: Broker | None,
        clock: Clock,
        settings: Settings,
        proven: ProvenDeal,
    ) -> None:
        self.loaded: dict[str, Table] = {}
        self.relay = Relay(database, broker, self.loaded)
        self.adviser = Worker("adviser")
        self._database, self._clock, self._settings = database, clock, settings
        self._house = House(database, clock, settings.max_events, self.relay.tell)
        self._proven = proven
        self._wanted: set[str] = set()
        self._load = Coalesced(self._load_wanted)

    async def get(self, game: str) -> Table:
        """A game to act on, which may be behind another server. Raises NotFound."""
        if game not in self.loaded and is_id(game):
            self._wanted.add(game)
            await self._load()
        if (table := self.loaded.get(game)) is None:
            raise no_such_game()
        table.used = time.monotonic()
        return table

    async def current(self, game: str) -> Table:
        """A game to show: with every event stored so far, and ended if its time is up."""
        was_loaded = game in self.loaded
        table = await self.get(game)
        if was_loaded and self._database.shared and not table.state.ended:
            await table.sync()
        await table.expire()
        return table

    async def start(self, player: Player, request: requests.Start) -> Table:
        rules = rules_for(request.variant)
        secret = None if request.deal is None else supplied(rules, request.deal)
        key = None if request.key is None else digest(request.key)
        since = self._clock() - DAY_MS
        earlier, unfinished = await self._database.read(games.before_start, player.id, key, since)
        if earlier:
            return await self.current(earlier)
        if unfinished >= self._settings.max_games:
            raise LimitReached(f"You have {unfinished} unfinished games. Resign one first.")
        if request.winnable:
            secret = await self._proven(request.variant, player.id)
        row = GameRow(
            **vars(secret or supplied(rules, " ".join(shuffled(rules)))),
            id=new_id(),
            player=player,
            key=key,
            variant=request.variant,
            audience=request.audience,
            custom=request.deal is not None,
            undo=request.undo,
            started_at=self._clock(),
        )
        new = log.new_game(row)
        try:
            await self._database.write(partial(games.add, new=[new]))
        except Conflict:  # The same key came by another connection.
            return await self.start(player, request)
        return self._seat(log.opened(row, new.dealt), [new.dealt])

    async def hint(self, table: Table) -> str | None:
        """The adviser is given only the cards seen, so it has no secret to give away."""
        if table.state.last.stuck:
            return None
        start, line = table.state.play.recalled()
        move: str | None = await self.adviser.run("advise", table.row.variant, start, line)
        return move

    def rename(self, player: Player) -> None:
        for table in self.loaded.values():
            if table.row.player.id == player.id:
                table.row.player = player

    async def sweep(self) -> float:
        """Let go of the games that nobody has used lately."""
        now = time.monotonic()
        for game, table in list(self.loaded.items()):
            patience = ENDED_SECONDS if table.state.ended else IDLE_SECONDS
            if now - table.used > patience and not table.busy:
                del self.loaded[game]
                self.relay.forget(game)
        metrics.games.set(len(self.loaded))
        return 5

    async def _load_wanted(self) -> None:
        """However many ask at once, for one game or for many, each is read once."""
        wanted, self._wanted = list(self._wanted - self.loaded.keys()), set()
        for start in range(0, len(wanted), CHUNK):
            for row, events in await self._database.read(games.load, wanted[start : start + CHUNK]):
                try:
                    self._seat(await _replayed(row, events), events)
                except Exception:  # One damaged game must not fail those loaded beside it.
                    structlog.get_logger().exception("game can't be read", game=row.id)
                metrics.loads.inc()

    def _seat(self, state: log.State, events: list[bytes]) -> Table:
        if (table := self.loaded.get(state.row.id)) is None:
            table = self.loaded[state.row.id] = Table(self._house, state, events)
            self.relay.follow(table)
            metrics.games.set(len(self.loaded))
        return table


async def _replayed(row: GameRow, events: list[bytes]) -> log.State:
    state = log.opened(row, events[0])
    for start in range(1, len(events), CHUNK):
        state = log.restored(state, events[start : start + CHUNK])
        await asyncio.sleep(0)
    return state
