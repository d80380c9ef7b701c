"""One game in memory, and its only writer on this server."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from typing import NamedTuple

from kibitz_games.shared.hints import KeptLine
from kibitz_protocol import Game
from kibitz_protocol.errors import GameOver, IllegalMove, LimitReached, NotFound, Stale, game_over

from ..clock import Clock
from ..fanout.outbox import Outbox
from ..fanout.topics import Stream
from ..memory import Memory
from ..store import Conflict, Database
from ..store.rows import GameRow
from ..tasks import in_background
from . import log
from .builder import encoded
from .crowd import Crowd
from .gallery import Gallery
from .history import History, as_sent
from .lines import Owe, free
from .log import Action, Change, Command, State

GAME_BYTES, EVENT_BYTES = 18_000, 120
"""What a game counts for in memory, and each of its events. A test holds them above the truth."""
UNPACKED_WEIGHT = 7
"""An event from a pack is kept whole, and counts for this many more."""
LONG_GAME = 500
PAGE = 128
"""Events read from the store at once."""
SKEW_MS = 1000
"""A lead up to this may be only another server's clock."""
LONGEST_DECISION = 0.1
"""Seconds that are charged at most. The clock runs on while the whole server is held up."""
_ENDS_AS: dict[Action, str] = {Command.FINISH: "won", Command.RESIGN: "resigned"}


class GameContext(NamedTuple):
    """What all loaded games share."""

    database: Database
    clock: Clock
    max_events: int
    memory: Memory
    stored: Callable[["LoadedGame", list[bytes]], None]
    """Told of each game's new events, once they are durable."""


class LoadedGame:
    """Decides an action, stores its events, and only then shows them.

    The store's key `(game, seq)` settles a race with another server: the loser reads what it
    missed and decides again.
    """

    def __init__(
        self, context: GameContext, state: State, events: list[bytes], history: History
    ) -> None:
        self.state, self._history = state, history
        self.row: GameRow = state.row
        self.stream = Stream()
        self.stream.extend(events)
        self.crowd = Crowd(self.row.id, self.stream)
        self.gallery: Gallery | None = None
        self.hinted: KeptLine | None = None
        self.used = time.monotonic()
        self.shared = context.database.shared or self.row.race is not None
        """Whether it may have other writers: other servers, or whoever stops a race's games."""
        self.holder = ""
        """The address that it counts against: its player's, or else whoever's asked for it."""
        self.lead = -context.clock.skipped_since(self.row.started_at)
        """How far its time is ahead of the clock. A game's time takes none of the clock's steps."""
        self._context = context
        self._turn = asyncio.Lock()
        self._odds = 0, 0.0
        self._view: tuple[State, Game] | None = None
        self._now()

    @property
    def seq(self) -> int:
        return self.state.last.seq

    @property
    def size(self) -> int:
        """The bytes that it counts for in memory."""
        return GAME_BYTES + EVENT_BYTES * (self.seq + UNPACKED_WEIGHT * len(self._history.unpacked))

    @property
    def busy(self) -> bool:
        watched = (
            self.stream.cursors or (self.gallery and self.gallery.watchers)
        ) and not self.state.ended
        return bool(watched or self.stream.replays or self._turn.locked() or self._keeps_time)

    @property
    def _keeps_time(self) -> bool:
        """Whether it is timed, and would have another time if it were loaded again."""
        on_loading = -self._context.clock.skipped_since(self.row.started_at)
        timed = self.row.deadline is not None and not self.state.ended
        return timed and abs(self.lead - on_loading) > SKEW_MS

    @property
    def runs_ahead(self) -> bool:
        """Whether its deadline will come sooner than the store, and so the scheduler, thinks."""
        return self.lead > SKEW_MS and self.row.deadline is not None and not self.state.ended

    @property
    def idle_ms(self) -> int:
        """The time since its latest event."""
        return self._now() - self.state.last.at

    def game(self) -> Game:
        if self._view is None or self._view[0] is not self.state:
            self._view = self.state, log.game(self.state)
        self._view[1].player = self.row.player
        return self._view[1]

    def odds(self) -> float:
        if self._odds[0] != self.seq:
            self._odds = self.seq, log.odds(self.state)
        return self._odds[1]

    async def act(
        self, action: Action, seq: int | None = None, actor: Outbox | None = None, owe: Owe = free
    ) -> int:
        """Do an action once, and give the `seq` for its `ok`. `owe` is told what deciding took.

        Most actions go round the loop once. One goes round again when memory turns out to be
        behind the store: another writer has taken its number, or it was refused and the store
        has events that may make it right. One that was done before is given its first answer.
        """
        async with self._turn:
            current = not self.shared
            while True:
                at = self._now()
                if self.row.deadline is not None and at > self.row.deadline:
                    await self._time_out()
                try:
                    if (seq != self.state.last.seq or self.state.ended) and (
                        earlier := await self._already(action, seq)
                    ):
                        return earlier
                    began = time.perf_counter()  # Reading the CPU's clock is a system call.
                    change = self._decide(action, seq, at)
                    owe(min(time.perf_counter() - began, LONGEST_DECISION))
                except (Stale, IllegalMove):
                    if (current and (seq or 0) <= self.seq) or not await self._read_on():
                        raise
                    current = True
                    continue
                if await self._store(change, actor):
                    return change[1][-1 if action in _ENDS_AS else 0].seq

    async def check_call(self, seq: int, move: str) -> None:
        """Raises what the player would be told for this move."""
        if seq > self.seq and self.shared:
            await self.sync()
        if self.state.ended:
            raise game_over()
        if seq != self.seq:
            raise self._stale(seq)
        log.check_legal(self.state, move)

    async def expire(self) -> None:
        """End the game if its deadline has passed."""
        deadline = self.row.deadline
        if deadline is not None and not self.state.ended and self._now() > deadline:
            async with self._turn:
                await self._time_out()

    async def end_deleted(self) -> None:
        """Tell its watchers that a game which is being deleted is over. Nothing is stored."""
        async with self._turn:
            if not self.state.ended:
                state, events = log.end(self.state, "resigned", self._now())
                self._adopt(state, list(map(encoded, events)), None)

    def hear(self, seq: int, events: list[bytes]) -> None:
        """Another server stored `events`, of which the first is number `seq`."""
        if seq == self.seq + 1 and not self._turn.locked():
            self.absorb(events)
        elif seq + len(events) > self.seq + 1:
            in_background(self.sync())

    async def sync(self) -> None:
        """Read events that another server stored. A player isn't kept waiting for the read."""
        while not self.state.ended:
            seq = self.seq
            events = await self._read(seq, seq + PAGE)
            if seq + len(events) > self.seq:
                async with self._turn:
                    if news := events[self.seq - seq :]:
                        self.absorb(news)
            if len(events) < PAGE:
                return

    async def events_after(self, since: int, most: int = PAGE) -> list[bytes]:
        """The next of its events, at least one, from memory or else from the store."""
        if (start := since - self.stream.dropped) >= 0:
            events = self.stream.events[start : start + most]
        elif not (events := await self._read(since, min(since + most, self.seq))):
            raise NotFound("The game has been deleted.", "game_deleted")
        return events if since else [as_sent(events[0], self.row), *events[1:]]

    def _now(self) -> int:
        """The game's time. Reading it as stored events come in settles its `lead`."""
        clock = self._context.clock()
        self.lead = max(self.lead, self.state.last.at - clock)
        return clock + self.lead

    async def _read(self, since: int, until: int) -> list[bytes]:
        events = await self._history.read(since, until)
        if self._history.unpacked:
            self._context.memory.resize(self.row.id, self.size)
        return events

    async def pages(self, until: int) -> AsyncIterator[list[bytes]]:
        """Its events as far as number `until`, a page at a time."""
        since = 0
        while since < until:
            yield (events := await self.events_after(since, min(PAGE, until - since)))
            since += len(events)

    async def _already(self, action: Action, seq: int | None) -> int | None:
        """The first answer, if the request is a retry."""
        if action in _ENDS_AS:
            ended = self.state.ended
            return ended.seq if ended and ended.outcome == _ENDS_AS[action] else None
        if seq is None or seq >= self.seq:
            return None
        if action is Command.REDO:
            return seq + 1 if self.state.redos.played_at(seq + 1) else None
        (event,) = await self.events_after(seq, 1)
        return seq + 1 if log.action(event) == action else None

    def _decide(self, action: Action, seq: int | None, at: int) -> Change:
        state = self.state
        if ended := state.ended:
            raise _already_ended(ended.outcome)
        if action is Command.RESIGN:
            return log.end(state, "resigned", at)
        if seq != state.last.seq:
            raise self._stale(seq)
        if action is Command.FINISH:
            return log.finish(state, at)
        if seq >= self._context.max_events:
            raise LimitReached(
                "A game has at most {most:#event}. Finish or resign.",
                "too_many_events",
                most=self._context.max_events,
            )
        if not self._context.memory.has_room(self.holder, under_way=seq < LONG_GAME):
            raise self._context.memory.refusal(self.holder)
        if isinstance(action, str):
            return log.move(state, action, at)
        return log.undo(state, at) if action is Command.UNDO else log.redo(state, at)

    def _stale(self, seq: int | None) -> Stale:
        return Stale(
            "The game is at event {latest}, not {given}.",
            "wrong_seq",
            seq=self.seq,
            latest=self.seq,
            given=seq or 0,
        )

    async def _time_out(self) -> None:
        while not self.state.ended and self.row.deadline is not None:
            await self._store(log.end(self.state, "timeout", self.row.deadline), None)

    async def _store(self, change: Change, actor: Outbox | None) -> bool:
        """False if another writer took the number, whose events have then been read."""
        state, events = change
        row, first = self.row, events[0].seq
        bodies = list(map(encoded, events))
        rows = [(row.id, seq, body) for seq, body in enumerate(bodies, first)]
        progress = log.progress(state, first) if row.race or state.ended else None
        try:
            await self._context.database.append(rows, progress)
        except Conflict:
            await self._read_on()
            return False
        self._adopt(state, bodies, actor)
        self._context.stored(self, bodies)
        return True

    async def _read_on(self) -> bool:
        """As `sync`, for the holder of the turn. False if there was nothing new."""
        before = self.seq
        while events := await self._read(self.seq, self.seq + PAGE):
            self.absorb(events)
            if len(events) < PAGE:
                break
        return self.seq > before

    def absorb(self, events: list[bytes]) -> None:
        """Take in the next stored events. The caller holds the turn, or is alone."""
        self._adopt(log.restored(self.state, events), events, None)
        self._now()

    def _adopt(self, state: State, events: list[bytes], actor: Outbox | None) -> None:
        self.state = state
        self.stream.extend(events, actor)
        self._context.memory.resize(self.row.id, self.size)
        if self.gallery:
            self.gallery.follow(state)


def _already_ended(outcome: str) -> GameOver:
    if outcome == "timeout":
        return GameOver("The game is over: you have run out of time.", "game_timed_out")
    if outcome == "stopped":
        return GameOver("The game is over: it was stopped.", "game_stopped")
    return GameOver("The game is over: you have {outcome}.", "game_ended", outcome=outcome)
