"""Choosing a move on a live board, by keyboard and mouse: to play it, or to call it."""

import asyncio
import time
from functools import cached_property, partial
from typing import ClassVar

from textual import events

from kibitz_protocol import Event, Game
from kibitz_protocol.errors import IllegalMove, KibitzError, Unauthenticated
from kibitz_protocol.events import SetBack
from kibitz_protocol.notation import count
from kibitz_protocol.variants import Button

from ..game import LiveGame
from ..race import LiveRace
from ..shared import words
from .board import Board
from .hand import Grip, Hand, button_keys, extent, options, pile_keys
from .live import LivePage
from .paint import Marks
from .shell import Job

TYPE_AHEAD = 64
SLOW_SECONDS = 1.5
_RESIZES = {"minus": -1, "plus": 1, "equals_sign": 1}
_STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class MoveInputPage(LivePage):
    QUEUED_KEYS: ClassVar[dict[str, str]] = {}
    """Keys whose actions join the queue in the order that they were typed.

    Textual would run a binding after later keys, and only if the board on show enabled it.
    """
    OFFLINE = "Reconnecting."

    def __init__(self, live: LiveGame, race: LiveRace | None = None) -> None:
        super().__init__(live, race)
        self._queue = asyncio.Queue[Job](TYPE_AHEAD)
        self._cursor: str | None = None
        self._hint: str | None = None
        self._notice = ""
        self._asked_at: float | None = None
        """When the job that is under way began."""
        self._waiting = ""
        """What to say of actions that the board doesn't show yet."""

    @cached_property
    def hand(self) -> Hand:
        return Hand(self.variant.layout)

    @cached_property
    def keys(self) -> dict[str, str]:
        return pile_keys(self.variant.layout)

    @cached_property
    def buttons(self) -> dict[str, Button]:
        return button_keys(self.variant)

    @property
    def position(self) -> Game:
        """What the next key is about."""
        return self.live.state

    async def make(self, move: str) -> None:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.run_job(self._run_queue)

    def tick(self) -> None:
        super().tick()
        if self._notice == self.OFFLINE and self.client.connected:
            self._notice = ""
            self.draw()
        if self._waiting != (waiting := self._what_waits()):
            self._waiting = waiting
            self.draw()

    def _what_waits(self) -> str:
        if self._asked_at is None:
            return ""
        if self.client.connected and time.monotonic() - self._asked_at < SLOW_SECONDS:
            return ""
        behind = self._queue.qsize()
        others = f", with {count(behind, 'more key')} behind it" if behind else ""
        return f"Your last action is waiting for the server{others}."

    def advance(self, event: Event) -> None:
        super().advance(event)
        self._hint = None
        if isinstance(event, SetBack):
            self.hand.held = None
            self._notice = "The game was set back: the server has lost its latest moves."

    def marks(self) -> Marks:
        marks = super().marks()
        if self.game.outcome:
            return marks
        marks.keys, marks.cursor = self.keys, self._cursor
        if self._hint:
            marks.point_out(self._hint, self.variant.layout)
        elif grip := self.grip():
            marks.held = grip.pile, extent(self.game, grip)
            marks.targets = {move.target for move in options(self.game, grip)}
        return marks

    def grip(self) -> Grip | None:
        return self.hand.grip(self.game)

    def _enqueue(self, job: Job) -> None:
        """Queue a key's job, so that it acts on the board as the earlier keys leave it."""
        if not self.client.connected:
            self._notice = self.OFFLINE
            self.draw()
        elif self._queue.full():
            self._notice = "Too many keys are waiting, so that one was ignored."
            self.draw()
        else:
            self._queue.put_nowait(job)

    async def _run_queue(self) -> None:
        while True:
            job = await self._queue.get()
            self._notice, self._asked_at = "", time.monotonic()
            try:
                await job()
            except Unauthenticated:
                raise
            except KibitzError as refusal:
                self._notice = refusal.message
                if behind := self._queue.qsize():  # Later keys assumed that this move was made.
                    self._notice += f" Dropped with it: {count(behind, 'key')}."
                for _ in range(behind):
                    self._queue.get_nowait()
            self._asked_at = None
            self.draw()

    async def _play(self, move: str | None) -> None:
        self._hint = self.hand.held = None
        if move:
            await self.make(move)

    async def _point(self, at: Grip) -> None:
        self._hint = None
        if not self.live.over and (move := self.hand.point(self.position, at)):
            await self._play(move)

    async def _hold(self, grip: Grip | None) -> None:
        self._hint, self.hand.held = None, grip

    async def _resize(self, change: int) -> None:
        self.hand.resize(self.position, change)

    def on_key(self, event: events.Key) -> None:
        piles = {key: pile for pile, key in self.keys.items()}
        if event.key in piles:
            self._cursor = None
            self._enqueue(partial(self._point, Grip(piles[event.key])))
        elif action := self.QUEUED_KEYS.get(event.key):
            event.stop()
            getattr(self, f"action_{action}")()
        elif button := self.buttons.get(event.key):
            event.stop()
            self.action_press(button.move)
        elif change := _RESIZES.get(event.key):
            self._enqueue(partial(self._resize, change))
        elif event.key == "enter":
            self._enqueue(partial(self._enter, self._cursor))
        elif event.key in _STEPS and not self.halted:
            self._move_cursor(*_STEPS[event.key])

    async def _enter(self, cursor: str | None) -> None:
        grip = self.hand.grip(self.position)
        if self._hint:
            await self._play(self._hint)
        elif cursor:
            await self._point(Grip(cursor))
        elif grip:
            self.hand.held = grip
            await self._point(grip)

    def _move_cursor(self, across: int, down: int) -> None:
        zones = self.board.table.zones
        if self._cursor is None:
            self._cursor = min(zones, key=lambda pile: (-zones[pile].y, zones[pile].x))
        else:
            here = zones[self._cursor].offset
            away = {pile: zone.offset - here for pile, zone in zones.items()}
            ahead = [p for p, (x, y) in away.items() if y * down > 0 or (x * across > 0 and not y)]
            self._cursor = min(
                ahead, key=lambda p: (abs(away[p].y), abs(away[p].x)), default=self._cursor
            )
        self.draw()

    def on_board_pointed(self, message: Board.Pointed) -> None:
        async def point() -> None:
            game, held, at = self.position, self.hand.held, message.at
            # A click on another card that can move is a change of mind, not a wrong move.
            if held and options(game, at) and held.pile != at.pile:
                self.hand.held = (
                    held if self.hand.carry(game, held, at.pile) in game.legal else None
                )
            await self._point(at)

        self._enqueue(point)

    def on_board_lifted(self, message: Board.Lifted) -> None:
        self._enqueue(partial(self._hold, message.grip))

    def on_board_dropped(self, message: Board.Dropped) -> None:
        grip, target = message.grip, message.target
        depth = grip.size or 1
        carried = self.game.piles[grip.pile][-depth:]

        async def drop() -> None:
            """A drag is about the cards that were shown, which an earlier action may have moved."""
            if carried and self.position.piles[grip.pile][-depth:] != carried:
                self.hand.held = None
                raise IllegalMove(f"The {words.card(carried[0])} had moved, so that wasn't played.")
            await self._play(self.hand.carry(self.position, grip, target))

        self._enqueue(drop)

    def action_back(self) -> None:
        if self.hand.held or self._hint or self._notice:
            self._hint, self.hand.held, self._notice = None, None, ""
            self.draw()
        else:
            super().action_back()

    def action_press(self, move: str) -> None:
        self._enqueue(partial(self._play, move))
