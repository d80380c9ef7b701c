"""A race, live or daily: its seats, countdown and standings."""

import math
from datetime import date, timedelta
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.coordinate import Coordinate
from textual.widgets import DataTable, Digits

from kibitz_protocol import Standing
from kibitz_protocol.errors import NotFound, WrongState

from ..race import LiveRace
from . import words
from .dialogs import Confirm
from .live import RIVALS
from .page import Page
from .play import PlayPage
from .text import DIM, GOLD, Line, fitted, meter, plain
from .watch import page_to_watch

TABLE_ROWS = 100
WATCHING_ROWS = 16
"""Beside somebody else's game: more than are shown, so that its own rank is usually known."""
_COLUMNS = {"#": 6, "Player": 20, "Home": 19, "Moves": 5, "Result": 18}


class RacePage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "join", "Join"),
        Binding("j", "play", "Your game"),
        Binding("s", "start", "Start"),
        Binding("l", "leave", "Leave"),
        Binding("c", "cancel", "Cancel"),
        Binding("m", "rematch", "Rematch"),
        Binding("p", "practise", "Practise"),
        Binding("b", "bots", "Bots"),
        Binding("left", "day(-1)", "Day", key_display="← →", priority=True),
        Binding("right", "day(1)", show=False, priority=True),
    ]
    KEYS: ClassVar[dict[str, str]] = {
        "j": "Join, or go back to your game",
        "l": "Give up your seat, before the deal",
        "s, c": "As the host, start the countdown or cancel",
        "↑ ↓, Enter": "Watch an entrant's game, or its replay",
        "m": "After a live race, ask for a rematch",
        "p": "After any race, practise its deal",
        "← →": "A daily race's day before or after",
        "b": "A daily race's board of bots, and back",
    }

    def __init__(self, live: LiveRace) -> None:
        super().__init__()
        self.live = live
        self._rows: list[Standing] = []
        self._bots: list[Standing] | None = None
        self._seated = False
        """Whether the player has been taken to their game."""
        self._whole = False
        """Whether `live` has the table's rows, and not the few that another page shows."""

    @property
    def you(self) -> Standing | None:
        return self.live.you

    def body(self) -> ComposeResult:
        yield Line(id="terms")
        yield Digits(id="countdown")
        yield DataTable[Text](cursor_type="row", cursor_foreground_priority="css")

    def heading(self) -> str:
        race = self.live.state
        return f"{self.kibitz.variant(race.variant).name} · {words.race_name(race)}"

    def link(self) -> str:
        return f"/race/{self.live.id}"

    def rules(self) -> str:
        return self.kibitz.variant(self.live.state.variant).rules

    def on_mount(self) -> None:
        for label, width in _COLUMNS.items():
            self.query_one(DataTable).add_column(label, width=width)
        self.attempt(self._follow)

    def on_unmount(self) -> None:
        self.kibitz.release(self.live)

    def on_screen_resume(self) -> None:
        async def fill_table() -> None:
            await self.client.race(self.live.id, top=TABLE_ROWS)
            self._whole = True
            self._draw()

        if not self._whole:
            self.attempt(fill_table, group="top")

    def on_screen_suspend(self) -> None:
        stack = self.app.screen_stack
        above = stack[stack.index(self) + 1] if self in stack[:-1] else None
        if not isinstance(above, Page):
            return  # A dialog leaves the table in view.
        top = RIVALS if isinstance(above, PlayPage) else WATCHING_ROWS
        self._whole = False
        self.attempt(partial(self.client.race, self.live.id, top=top), group="top")

    async def _follow(self) -> None:
        async for race in self.live.updates():
            if self._whole:
                self._draw()
            if race.state == "running" and self.you and not self.you.outcome and not self._seated:
                self._seated = True
                await self._sit_down()

    async def _sit_down(self) -> None:
        await self.live.join()  # For an entrant, this only watches their game again.
        self.app.push_screen(PlayPage(await self.live.game(), self.live))

    def _draw(self) -> None:
        rows = list(self.live.state.standings if self._bots is None else self._bots)
        if self.you and self._bots is None and not any(self.kibitz.is_me(r.player) for r in rows):
            rows.append(self.you)
        table = self.query_one(DataTable)
        if len(rows) < len(self._rows):
            table.clear()
        for place, row in enumerate(rows):
            if place >= table.row_count:
                table.add_row(*self._cells(row))
            elif row != self._rows[place]:
                for column, cell in enumerate(self._cells(row)):
                    table.update_cell_at(Coordinate(place, column), cell)
        self._rows = rows
        self.status(self._advice())
        self.refresh_keys()
        self.tick()

    def _cells(self, row: Standing) -> list[Text]:
        style = f"bold {GOLD}" if self.kibitz.is_me(row.player) else ""
        state = words.result(row.outcome, row.elapsed_ms).partition(" after")[0]
        return [
            plain(str(row.rank), style),
            fitted(words.who(row.player), _COLUMNS["Player"], style),
            meter(row.home, _COLUMNS["Home"] - 3) + plain(f" {row.home:2}"),
            plain(f"{row.moves:5}"),
            plain(state if row.game else "ready", style),
        ]

    def tick(self) -> None:
        super().tick()
        race, now = self.live.state, self.client.now()
        state = words.race_state(race).capitalize()
        if race.closes_at and race.closes_at > now:
            state += f". The next deal comes in {words.clock(race.closes_at - now)}"
        elif race.starts_at and race.kind == "live" and race.state == "running":
            state += f", {words.clock(race.starts_at + race.time_limit_ms - now)} left"
        lines = [
            plain(f"{state}.", "bold"),
            plain(f"{words.race_terms(race).capitalize()}.", DIM),
            plain(self.client.server + self.link(), DIM),
        ]
        self.query_one("#terms", Line).show(Text("\n").join(lines))
        countdown = self.query_one(Digits)
        countdown.display = race.state == "countdown"
        if countdown.display:
            countdown.update(str(max(0, math.ceil(((race.starts_at or now) - now) / 1000))))

    def _advice(self) -> str:
        race, can = self.live.state, self.offers()
        if self._bots is not None:
            return "The board of bots. Press b for people."
        if race.state == "countdown":
            return "Get ready." if self.you else "The cards are about to be dealt."
        if can["start"]:
            return "Share the link (y copies it), and press s to start." + " j joins." * can["join"]
        if can["join"]:
            daily = "One attempt a day. Press j to be dealt in: your clock starts at once."
            return daily if race.kind == "daily" else "Press j to take a seat."
        if can["leave"]:
            return "You have a seat. Waiting for the host to start."
        if self.you and self.you.outcome:
            result = words.result(self.you.outcome, self.you.elapsed_ms)
            return f"You are number {self.you.rank} of {race.entrants}: {result}."
        return "Enter shows the chosen player's game." if self._rows else ""

    def offers(self) -> dict[str, bool]:
        race, you = self.live.state, self.you
        daily, waiting = race.kind == "daily", race.state in ("open", "countdown")
        takes_entrants = (race.closes_at or 0) > self.client.now() or race.state == "open"
        return {
            "join": not you and takes_entrants,
            "play": bool(you and you.game and not you.outcome),
            "start": self.kibitz.is_me(race.host) and race.state == "open",
            "cancel": self.kibitz.is_me(race.host) and waiting,
            "leave": bool(you) and waiting,
            "rematch": race.over and not daily,
            "practise": race.state == "finished",
            "bots": daily,
            "day": daily,
        }

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        if not 0 <= event.cursor_row < len(self._rows):
            return
        row = self._rows[event.cursor_row]

        async def watch() -> None:
            if row.game and self.kibitz.is_me(row.player) and not row.outcome:
                await self._sit_down()
            elif row.game:
                self.app.push_screen(await page_to_watch(self.client, row.game, self.live))

        self.go(watch)

    def action_join(self) -> None:
        async def join() -> None:
            await self.kibitz.sign_in()
            await self.live.join()

        self.attempt(join)

    def action_play(self) -> None:
        self.go(self._sit_down)

    def action_start(self) -> None:
        self.attempt(self.live.start)

    def action_leave(self) -> None:
        self.attempt(self.live.leave)

    def action_cancel(self) -> None:
        self.app.push_screen(
            Confirm("Call this race off?"),
            lambda yes: self.attempt(self.live.cancel) if yes else None,
        )

    def action_rematch(self) -> None:
        async def rematch() -> None:
            self.status("Dealing…")
            await self.kibitz.sign_in()
            sequel = await self.live.rematch()
            if self.you and sequel.state.state == "open":
                await sequel.join()
            self.kibitz.replace(self, RacePage(sequel))

        self.go(rematch)

    def action_practise(self) -> None:
        async def practise() -> None:
            if not (reveal := (await self.client.standings(self.live.id, limit=1)).reveal):
                raise WrongState("The deal isn't revealed yet.")
            await self.kibitz.sign_in()
            game = await self.client.start(self.live.state.variant, deal=reveal.deal)
            self.app.push_screen(PlayPage(game))

        self.go(practise)

    def action_bots(self) -> None:
        async def switch() -> None:
            if self._bots is None:
                self._bots = (await self.client.standings(self.live.id, bots=True)).race.standings
            else:
                self._bots = None
            self._draw()

        self.go(switch)

    def action_day(self, step: int) -> None:
        async def turn() -> None:
            race = self.live.state
            day = str(date.fromisoformat(str(race.date)) + timedelta(days=step))
            try:
                found = await self.client.past_daily(race.variant, day)
            except NotFound:
                return self.status(f"There is no daily race of {day}.")
            self.kibitz.replace(self, RacePage(await self.client.race(found.race.id, top=0)))

        self.go(turn)
