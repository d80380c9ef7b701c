"""One game in memory, and its only writer on this server."""

import asyncio
import time
from collections.abc import Callable
from typing import NamedTuple

from kibitz_protocol import Game
from kibitz_protocol.errors import GameOver, IllegalMove, LimitReached, Stale

from ..fanout.outbox import Outbox
from ..fanout.topics import Stream
from ..store import Conflict, Database, games
from ..store.rows import GameRow, Progress
from ..tasks import Clock, Coalesced, errand
from . import log
from .crowd import Crowd
from .log import Change, State

FINISH, RESIGN = "finish", "resign"
_ENDS_AS = {FINISH: "won", RESIGN: "resigned"}
_ENDINGS = {"won": "won", "lost": "lost", "resigned": "resigned", "timeout": "run out of time"}


class House(NamedTuple):
    """What all tables share."""

    database: Database
    clock: Clock
    max_events: int
    stored: Callable[[str, list[bytes]], None]
    """Told of each game's new events, once they are durable."""


class Table:
    """Decides an action, stores its events, and only then shows them.

    The store's key `(game, seq)` settles a race with another server: the loser reads what it
    missed and decides again.
    """

    def __init__(self, house: House, state: State, events: list[bytes]) -> None:
        self.state = state
        self.row: GameRow = state.row
        self.stream = Stream(events)
        self.crowd = Crowd(self.row.id, self.stream)
        self.used = time.monotonic()
        self.unpaid = 0.0
        """Seconds of CPU that deciding has taken, and that nobody has been charged for."""
        self.sync = Coalesced(self._sync)
        """Read events that another server stored."""
        self._house = house
        self._turn = asyncio.Lock()
        self._view: tuple[State, Game] | None = None

    @property
    def seq(self) -> int:
        return self.state.last.seq

    @property
    def busy(self) -> bool:
        watched = self.stream.cursors and not self.state.ended
        return bool(watched or self.stream.replays or self._turn.locked())

    def game(self) -> Game:
        if self._view is None or self._view[0] is not self.state:
            self._view = self.state, log.game(self.state)
        self._view[1].player = self.row.player
        return self._view[1]

    async def act(self, action: str, seq: int | None = None, actor: Outbox | None = None) -> int:
        """Do a move, `UNDO`, `FINISH` or `RESIGN` once, and give the `seq` for its `ok`."""
        async with self._turn:
            current = not self._house.database.shared
            while True:
                at = max(self._house.clock(), self.state.last.at)
                if self.row.deadline is not None and at > self.row.deadline:
                    await self._time_out()
                try:
                    if (earlier := self._already(action, seq)) is not None:
                        return earlier
                    began = time.thread_time()
                    change = self._decide(action, seq, at)
                    self.unpaid += time.thread_time() - began
                except (Stale, IllegalMove):
                    # Memory may be behind the store, and then so is the refusal.
                    if (current and (seq or 0) <= self.seq) or not await self._read_on():
                        raise
                    current = True
                    continue
                if await self._store(change, actor):
                    return change[1][-1 if action in _ENDS_AS else 0].seq

    async def expire(self) -> None:
        """End the game if its deadline has passed."""
        deadline = self.row.deadline
        if deadline is not None and not self.state.ended and self._house.clock() > deadline:
            async with self._turn:
                await self._time_out()

    def hear(self, seq: int, events: list[bytes]) -> None:
        """Another server stored `events`, of which the first is number `seq`."""
        if seq == self.seq + 1 and not self._turn.locked():
            self._absorb(events)
        elif seq + len(events) > self.seq + 1:
            errand(self.sync())

    def _already(self, action: str, seq: int | None) -> int | None:
        """The first answer, if the request is a retry."""
        if action in _ENDS_AS:
            ended = self.state.ended
            return ended.seq if ended and ended.outcome == _ENDS_AS[action] else None
        events = self.stream.events
        if seq is not None and seq < len(events) and log.action(events[seq]) == action:
            return seq + 1
        return None

    def _decide(self, action: str, seq: int | None, at: int) -> Change:
        state = self.state
        if ended := state.ended:
            raise GameOver(f"The game is over: you have {_ENDINGS[ended.outcome]}.")
        if action == RESIGN:
            return log.end(state, "resigned", at)
        if seq != state.last.seq:
            raise Stale(f"The game is at event {self.seq}, not {seq}.", seq=self.seq)
        if action == FINISH:
            return log.finish(state, at)
        if seq >= self._house.max_events:
            raise LimitReached(
                f"A game has at most {self._house.max_events:,} events. Finish or resign."
            )
        return log.undo(state, at) if action == log.UNDO else log.move(state, action, at)

    async def _time_out(self) -> None:
        while not self.state.ended and self.row.deadline is not None:
            await self._store(log.end(self.state, "timeout", self.row.deadline), None)

    async def _store(self, change: Change, actor: Outbox | None) -> bool:
        """False if another writer took the number, whose events have then been read."""
        state, events = change
        row, last, ended = self.row, state.last, state.ended
        bodies = list(map(log.encoded, events))
        rows = [(row.id, seq, body) for seq, body in enumerate(bodies, events[0].seq)]
        progress = None
        if ended or row.race:
            result = (ended.outcome, ended.elapsed_ms) if ended else (None, None)
            progress = Progress(
                row.id, row.race, row.player.id, last.home, last.moves, state.undos, *result
            )
        try:
            await self._house.database.append(rows, progress)
        except Conflict:
            await self._read_on()
            return False
        self.state = state
        self.stream.extend(bodies, actor)
        self._house.stored(row.id, bodies)
        return True

    async def _sync(self) -> None:
        if not self.state.ended:
            async with self._turn:
                await self._read_on()

    async def _read_on(self) -> bool:
        events = await self._house.database.read(games.events_after, self.row.id, self.seq)
        if events:
            self._absorb(events)
        return bool(events)

    def _absorb(self, events: list[bytes]) -> None:
        self.state = log.restored(self.state, events)
        self.stream.extend(events)
