"""The spectators' side of one game: its odds, and their calls and reactions. Nothing is stored."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass
from typing import get_args

import orjson

from kibitz_protocol import codec, objects
from kibitz_protocol.replies import GalleryPush
from kibitz_protocol.requests import Reaction

from ..fanout.broker import Broker
from ..fanout.outbox import Outbox
from ..fanout.topics import Summary
from ..ids import new_id
from . import log
from .log import State

REPORT_SECONDS = 0.2

Calls = dict[str, tuple[int, str]]
"""When each player made their call, and its move. The time is first, so later calls sort last."""


@dataclass
class Report:
    """What a server tells the others: its new calls, and all the reactions that it knows of.

    Taking one in twice, or out of order, changes nothing. A server that may have missed a report
    sets `asks`, and each of the others then tells all that it knows.
    """

    seq: int
    calls: Calls
    reactions: dict[str, dict[str, int]]
    asks: bool


class Gallery(Summary):
    """A move costs its player only `follow`. The rest is done when somebody is to be told."""

    def __init__(self, state: State, broker: Broker | None) -> None:
        self.watchers: set[Outbox] = set()
        super().__init__(self.watchers)
        self._state, self._broker = state, broker
        self._calls: Calls = {}
        self._called_at = 0
        """The `seq` of those calls. Another server's may be ahead of our game."""
        self._counts = Counter[str]()
        self._name = new_id()
        self._reactions: dict[str, dict[str, int]] = {self._name: {}}
        """The counts of reactions, under the `_name` of each server's gallery."""
        self._odds: tuple[int, float] = 0, 0
        self._push: bytes | None = None
        self._unreported: Calls = {}
        self._asking = False
        self._reporting: asyncio.TimerHandle | None = None
        if broker:
            broker.subscribe(self._topic, self._hear)

    @property
    def _topic(self) -> str:
        return f"gallery:{self._state.row.id}"

    def close(self) -> None:
        if self._broker:
            self._broker.unsubscribe(self._topic)

    def follow(self, state: State) -> None:
        self._state = state
        self._view_changed()

    def react(self, reaction: str) -> None:
        ours = self._reactions[self._name]
        ours[reaction] = ours.get(reaction, 0) + 1
        self._view_changed()
        self._report_soon()

    def call(self, player: str, move: str) -> None:
        """Record a spectator's guess at the next move, which the caller has checked is legal."""
        call = {player: (time.time_ns() // 1000, move)}
        if self._take(self._state.last.seq, call) and self._broker:
            self._unreported |= call
            self._report_soon()

    def view(self) -> objects.Gallery:
        state, seq = self._state, self._state.last.seq
        if self._odds[0] != seq:
            self._odds = seq, log.odds(state)
        return objects.Gallery(
            game=state.row.id,
            seq=seq,
            odds=self._odds[1],
            calls=dict(+self._counts) if self._called_at == seq else {},
            reactions={
                name: sum(counted.get(name, 0) for counted in self._reactions.values())
                for name in get_args(Reaction)
            },
        )

    def _render(self, outbox: Outbox) -> tuple[bytes, int]:
        self._push = self._push or codec.encode(GalleryPush(gallery=self.view()))
        return self._push, 0

    def _view_changed(self) -> None:
        self._push = None
        self.changed()

    def _take(self, seq: int, calls: Calls) -> bool:
        """False if the game has moved on from those calls."""
        if seq < self._called_at:
            return False
        if seq > self._called_at:
            self._called_at, self._calls, self._counts, self._unreported = seq, {}, Counter(), {}
        for player, call in calls.items():
            if (earlier := self._calls.get(player)) is None or earlier < call:
                self._calls[player] = call
                self._counts[call[1]] += 1
                if earlier:
                    self._counts[earlier[1]] -= 1
        self._view_changed()
        return True

    def _hear(self, message: bytes | None) -> None:
        report = codec.decode(Report, orjson.loads(message)) if message else None
        if report:
            self._take(report.seq, report.calls)
            for name, theirs in report.reactions.items():
                self._reactions[name] = Counter(self._reactions.get(name)) | Counter(theirs)
            self._view_changed()
        if report is None or report.asks:
            self._unreported, self._asking = dict(self._calls), self._asking or report is None
            self._report_soon()

    def _report_soon(self) -> None:
        if self._broker and not self._reporting:
            loop = asyncio.get_running_loop()
            self._reporting = loop.call_later(REPORT_SECONDS, self._report, self._broker)

    def _report(self, broker: Broker) -> None:
        report = Report(self._called_at, self._unreported, self._reactions, self._asking)
        broker.publish(self._topic, codec.encode(report))
        self._reporting, self._unreported, self._asking = None, {}, False
