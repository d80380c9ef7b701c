"""Playing a record back, and taking over from it."""

from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.timer import Timer

from kibitz_protocol import Event, Moved, Record, Undone

from ..shared import words
from ..shared.redeal import practise
from ..shared.review import positions
from .table import RECENT, TablePage
from .text import Line, figure, meter

SPEEDS = (0.5, 1, 2, 4, 8, 16)
SHORTEST_PAUSE, LONGEST_PAUSE = 0.3, 2.0


def moves_kept(events: list[Event]) -> list[Moved]:
    """The moves that weren't taken back."""
    moves: list[Moved] = []
    for event in events:
        if isinstance(event, Moved):
            moves.append(event)
        elif isinstance(event, Undone):
            del moves[-1:]
    return moves


class PlaybackPage(TablePage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "toggle_play", "Play"),
        Binding("left", "step(-1)", "Step", key_display="← →"),
        Binding("right", "step(1)", show=False),
        Binding("pageup", "step(-10)", show=False),
        Binding("pagedown", "step(10)", show=False),
        Binding("home", "step(-1_000_000)", show=False),
        Binding("end", "step(1_000_000)", show=False),
        Binding("up,plus", "speed(1)", show=False),
        Binding("down,minus", "speed(-1)", show=False),
        Binding("p", "practise", "Play from here"),
    ]
    KEYS: ClassVar[dict[str, str]] = {
        "Space": "Play or pause",
        "← →": "One step back or on",
        "PgUp PgDn": "Ten steps",
        "Home End": "The deal, or the end; or click the bar",
        "↑ ↓": "Faster or slower",
        "p": "Play on from here yourself, as practice",
    }

    def __init__(
        self, record: Record, namesake: int | None = None, start: int = 0, playing: bool = True
    ) -> None:
        self._games = positions(record)
        super().__init__(self._games[start], namesake)
        self._record, self._events = record, record.events
        self._place, self._speed, self._starts_playing = start, SPEEDS.index(1), playing
        self._timer: Timer | None = None

    def body(self) -> ComposeResult:
        yield from super().body()
        yield Line(id="scrubber")

    def elapsed(self) -> int:
        return self._events[self._place].at - self.game.started_at

    def side(self) -> list[Text]:
        return [
            figure("Step", f"{self._place}/{len(self._games) - 1}"),
            figure("Speed", f"{SPEEDS[self._speed]}×" if self._timer else "paused"),
        ]

    def tick(self) -> None:
        super().tick()
        self.query_one("#scrubber", Line).show(self.scrubber(max(1, self.size.width - 2)))

    def scrubber(self, width: int) -> Text:
        return meter(self._place, width, len(self._games) - 1)

    def enabled_actions(self) -> dict[str, bool]:
        return {"practise": bool(self._record.reveal and self.game.legal and not self.game.outcome)}

    def on_mount(self) -> None:
        self._seek(self._place, self._starts_playing)

    def on_screen_suspend(self) -> None:
        if self._timer and not self.halted:
            self._seek(self._place, playing=False)

    def action_practise(self) -> None:
        moves = " ".join(event.move for event in moves_kept(self._events[: self._place + 1]))

        async def take_over() -> None:
            await self.kibitz.sign_in()
            live = await practise(self.client, self._record, moves or None)
            self.app.push_screen(self.kibitz.play_page(live))

        self.start_game(take_over)

    def on_click(self, event: events.Click) -> None:
        bar = self.query_one("#scrubber").content_region
        if bar.y <= event.screen_y < bar.bottom:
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
            self.recent.append(words.event_text(self._games[step - 1], self._events[step]))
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
