"""A recorded game, played back."""

from itertools import accumulate
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.timer import Timer

from kibitz_protocol import Record, fold

from . import words
from .table import RECENT, TablePage, figure
from .text import Line, meter

SPEEDS = (0.5, 1, 2, 4, 8, 16)
SHORTEST_PAUSE, LONGEST_PAUSE = 0.3, 2.0


class ReplayPage(TablePage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "toggle_play", "Play/pause"),
        Binding("left", "step(-1)", "Step", key_display="← →"),
        Binding("right", "step(1)", show=False),
        Binding("pageup", "step(-10)", show=False),
        Binding("pagedown", "step(10)", show=False),
        Binding("home", "step(-1_000_000)", show=False),
        Binding("end", "step(1_000_000)", show=False),
        Binding("up,plus", "speed(1)", "Speed", key_display="↑ ↓"),
        Binding("down,minus", "speed(-1)", show=False),
    ]
    KEYS: ClassVar[dict[str, str]] = {
        "Space": "Play or pause",
        "← →": "One step back or on",
        "PgUp PgDn": "Ten steps",
        "Home End": "The deal, or the end; or click the bar",
        "↑ ↓": "Faster or slower",
    }

    def __init__(self, record: Record, namesake: int | None = None) -> None:
        super().__init__(fold(None, record.events[0]), namesake)
        self._record, self._events = record, record.events
        self._games = list(accumulate(record.events[1:], fold, initial=self.game))
        self._place, self._speed = 0, SPEEDS.index(1)
        self._timer: Timer | None = None

    def body(self) -> ComposeResult:
        yield from super().body()
        yield Line(id="scrubber")

    def heading(self) -> str:
        return self.heading_for(self.game.player, self.namesake, f"Replay · {self.variant.name}")

    def elapsed(self) -> int:
        return self._events[self._place].at - self.game.started_at

    def side(self) -> list[Text]:
        return [
            figure("Step", f"{self._place}/{len(self._games) - 1}"),
            figure("Speed", f"{SPEEDS[self._speed]}×" if self._timer else "paused"),
        ]

    def tick(self) -> None:
        super().tick()
        bar = meter(self._place, max(1, self.size.width - 2), len(self._games) - 1)
        self.query_one("#scrubber", Line).show(bar)

    def on_mount(self) -> None:
        game = self._games[-1]
        result = words.ending(game) if game.outcome else "The game isn't over yet."
        self.status(
            f"{result.partition(': ')[0].rstrip('.')}. {words.commitment_check(self._record)}"
        )
        self._seek(0, playing=True)

    def on_click(self, event: events.Click) -> None:
        bar = self.query_one("#scrubber").content_region
        if event.screen_y == bar.y:
            share = (event.screen_x - bar.x) / max(1, bar.width - 1)
            self._seek(round(share * (len(self._games) - 1)), playing=False)

    def action_step(self, steps: int) -> None:
        self._seek(self._place + steps, playing=False)

    def action_toggle_play(self) -> None:
        at_end = self._place == len(self._games) - 1
        self._seek(0 if at_end else self._place, playing=self._timer is None)

    def action_speed(self, change: int) -> None:
        self._speed = max(0, min(self._speed + change, len(SPEEDS) - 1))
        self._seek(self._place, playing=True)

    def _seek(self, place: int, playing: bool) -> None:
        self._place = place = max(0, min(place, len(self._games) - 1))
        self.game, self.latest = self._games[place], self._events[place]
        self.recent.clear()
        for step in range(place, max(0, place - RECENT), -1):
            self.recent.append(words.happening(self._games[step - 1], self._events[step]))
        if self._timer:
            self._timer.stop()
        self._timer = None
        if playing and place + 1 < len(self._games):
            pause = (self._events[place + 1].at - self._events[place].at) / 1000
            delay = max(SHORTEST_PAUSE, min(pause, LONGEST_PAUSE)) / SPEEDS[self._speed]
            self._timer = self.set_timer(delay, self._play_on)
        self.draw()

    def _play_on(self) -> None:
        if self._timer and not self.halted:  # It may have fired just as it was stopped.
            self._seek(self._place + 1, playing=True)
