"""A race of any kind: its seats, countdown and standings."""

from datetime import date, timedelta
from functools import cached_property, partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Digits, Static

from kibitz_protocol import Standing, Variant
from kibitz_protocol.errors import NotFound

from ..race import LiveRace
from ..rounds import closed, own_clocks
from ..shared import words
from ..shared.lookup import par_of, who_started, with_own_row
from ..shared.redeal import practise_race
from . import race_text
from .chart import pace_chart
from .confirming_game import start_confirming
from .contest import ContestPage
from .dialogs import Popup
from .live import RIVALS
from .page import Page, navigation
from .play import PlayPage
from .race_game import END_QUESTION, RaceGamePage
from .rematch import Rematch
from .review import SolutionPage
from .standings import RaceStandings
from .text import Line
from .watch import WATCHING_ROWS, page_to_watch

STANDINGS_ROWS = 100
LINGER_SECONDS = 4
"""How long a round's result is shown before its tournament's page."""


class RacePage(ContestPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "join", "Join"),
        Binding("j", "play", "Your game"),
        Binding("s", "start", "Start"),
        Binding("l", "leave", "Leave"),
        Binding("c", "cancel", "Cancel"),
        Binding("k", "lock", "Lock"),
        Binding("k", "unlock", "Unlock"),
        Binding("x", "remove", "Remove"),
        Binding("e", "end", "End"),
        Binding("m", "rematch", "Rematch"),
        Binding("n", "confirm_win", "Confirm"),
        Binding("t", "tournament", "Table"),
        Binding("p", "practise", "Practise"),
        Binding("s", "solution", "Solution"),
        Binding("g", "chart", "Chart"),
        Binding("b", "bots", "Bots"),
        Binding("left", "day(-1)", "Day", key_display="← →", priority=True),
        Binding("right", "day(1)", show=False, priority=True),
    ]
    KEYS = race_text.KEYS
    live: LiveRace

    def __init__(self, live: LiveRace, *, boards: bool = False) -> None:
        super().__init__()
        self.live = self.race = live
        self._boards_due = boards
        """Whether a spectator is yet to be taken to the leaders' boards, if those are open."""
        self._rematch_followed: str | None = None
        self._bots: list[Standing] | None = None
        self._par_ms: int | None = None
        self._started_by: str | None = None
        """In words, who started the race in its host's absence."""
        self._game_opened = False
        """Whether the player has been taken to their game."""
        self._has_all_rows = False
        """Whether `live` has all the rows for this page, and not the few that a game shows."""
        self._returns_at_end = bool(live.state.tournament) and not live.state.over
        """Whether the end of the round has yet to take the player back to its tournament."""

    @cached_property
    def rematch(self) -> Rematch:
        return Rematch(self.client, self.live)

    @property
    def variant(self) -> Variant:
        return self.kibitz.variant(self.live.state.variant)

    @cached_property
    def standings(self) -> RaceStandings:
        return RaceStandings(self.variant)

    def body(self) -> ComposeResult:
        yield Line(id="terms")
        yield Digits(id="countdown")
        yield self.standings

    def heading(self) -> str:
        return f"{self.variant.name} · {words.race_title(self.live.state)}"

    def link(self) -> str:
        return f"/race/{self.live.id}"

    def rules(self) -> str:
        return self.variant.rules

    def on_mount(self) -> None:
        self.kibitz.contests.add(self.live)
        self.run_job(self._look_up_par)

    async def _look_up_par(self) -> None:
        self._par_ms = await par_of(self.client, self.live.state)

    def on_unmount(self) -> None:
        for live in filter(None, [self.live, self.rematch.next_race]):
            self.kibitz.release(live)

    def on_screen_resume(self) -> None:
        if not self._has_all_rows:
            self.run_job(self._follow, group="top")

    def on_screen_suspend(self) -> None:
        stack = self.app.screen_stack
        above = stack[stack.index(self) + 1] if self in stack[:-1] else None
        if not isinstance(above, Page):
            return  # A dialog leaves the standings in view.
        top = RIVALS if isinstance(above, PlayPage) else WATCHING_ROWS
        self._has_all_rows = False
        self.run_job(partial(self.client.race, self.live.id, top=top), group="top")

    async def _follow(self) -> None:
        """Follow the race while the page is in view. After its end, `tick` finds any changes."""
        await self.client.race(self.live.id, top=STANDINGS_ROWS)
        self._has_all_rows = True
        self._rematch_followed = None  # A page over this one may have stopped following it.
        async for race in self.live.updates():
            if race.started_by and not self._started_by:
                self.run_job(self._tell_who_started, group="starter")
            self.tick()
            # A setback can undo the deal.
            self._game_opened &= bool(self.live.you and self.live.you.game)
            if self.enabled_actions()["play"] and not self._game_opened:
                self._game_opened = True
                self.kibitz.return_to(self)
                self.action_play()
            elif self._boards_due and race.state == "running" and self.is_active:
                self._boards_due = False
                if race.boards == "open" and not self.live.you:
                    self.navigate(self._watch_leader)

    async def _watch_leader(self) -> None:
        playing = (row.game for row in self.live.state.standings if not row.outcome)
        if game := next(filter(None, playing), None):
            self.app.push_screen(await page_to_watch(self.client, game, self.live))

    async def _tell_who_started(self) -> None:
        self._started_by = await who_started(self.client, self.live.state)
        if self._started_by and self.hosting and self.enabled_actions()["play"]:
            # A host who is dealt in goes straight to their game, and so misses this page.
            self.notify(words.clean(self._started_by), markup=False, timeout=10)

    async def _open_own_game(self) -> None:
        await self.live.join()  # For an entrant, this only watches their game again.
        game = await self.live.game()
        self.kibitz.return_to(self)
        self.app.push_screen(RaceGamePage(game, self.live, self.rematch, self._open_rematch))

    async def _follow_rematch(self, race: str) -> None:
        live = await self.client.race(race, top=0)
        before, self.rematch.next_race = self.rematch.next_race, live
        if before and before is not live:
            self.kibitz.release(before)

    def tick(self) -> None:
        super().tick()
        live, race, now = self.live, self.live.state, self.client.now()
        in_view = any(page.race is live for page in self.kibitz.pages[-1:])
        if in_view and race.rematch and race.rematch != self._rematch_followed:
            self._rematch_followed = race.rematch
            self.run_job(partial(self._follow_rematch, race.rematch), group="rematch")
        if self._returns_at_end and race.over:
            self._returns_at_end = False
            self.set_timer(LINGER_SECONDS, self._back_to_tournament)
        if self._has_all_rows and self._drawn != (
            shown := (self._rows(), live.gathering, live.absent)
        ):
            self._drawn = shown
            self.standings.show(live, shown[0])
        self.advise(self._advice())
        self.refresh_keys()
        summary = race_text.summary(live, self.url, now, self._started_by)
        self.query_one("#terms", Line).show(Text("\n").join(summary))
        countdown = self.query_one(Digits)
        countdown.display = race.state == "countdown" and bool(self.live.you or self.hosting)
        if countdown.display:
            countdown.update(str(words.seconds_to(race.starts_at or now, now)))

    def _back_to_tournament(self) -> None:
        """Not if the player has since opened another page, such as a replay."""
        top = self.app.screen
        if top is self or (isinstance(top, RaceGamePage) and top.race is self.live):
            self.action_tournament()

    def _rows(self) -> list[Standing]:
        if self._bots is not None:
            return self._bots
        return with_own_row(self.live.state.standings, self.live.you)

    def _advice(self) -> str:
        if self._bots is not None:
            return "The board of bots. Press b for people."
        can, now = self.enabled_actions(), self.client.now()
        return race_text.advice(
            self.live, can, self.hosting, self.rematch.news(), now, self._par_ms
        )

    def enabled_actions(self) -> dict[str, bool]:
        live, race, you = self.live, self.live.state, self.live.you
        daily, waiting = bool(race.date), race.state in ("open", "countdown")
        shut = closed(race, self.client.now()) or (own_clocks(race) and waiting)
        return super().enabled_actions() | {
            "join": not (you or live.barred or race.over or shut),
            "play": bool(you and you.game and not you.outcome),
            "start": race.state == "open" and bool(live.gathering and live.gathering.may_start),
            "cancel": self.in_charge and waiting,
            "lock": self.in_charge and not race.locked and (race.state == "open" or race.late),
            "end": live.may_end,
            "leave": bool(you) and waiting,
            "rematch": self.rematch.offered,
            "confirm_win": bool(live.confirm_ms),
            "tournament": bool(race.tournament),
            "practise": race.state == "finished",
            "solution": race.state == "finished" and not race.custom,
            "chart": race.state == "finished" and any(row.game for row in race.standings),
            "bots": daily,
            "day": daily,
        }

    @navigation
    async def on_data_table_row_selected(self) -> None:
        if not ((row := self.standings.chosen) and row.game):
            return
        if self.kibitz.is_me(row.player) and not row.outcome:
            await self._open_own_game()
        else:
            self.app.push_screen(await page_to_watch(self.client, row.game, self.live))

    def action_play(self) -> None:
        self.navigate(self._open_own_game)

    def action_start(self) -> None:
        self.run_job(self.live.start)

    def action_leave(self) -> None:
        self.run_job(self.live.leave)

    def action_cancel(self) -> None:
        self.confirm("Call this race off?", self.live.cancel)

    def action_end(self) -> None:
        self.confirm(END_QUESTION, self.live.end)

    def action_rematch(self) -> None:
        self._open_rematch(self)

    def _open_rematch(self, asking: Page) -> None:
        async def open_rematch() -> None:
            asking.status("Dealing…")
            self.kibitz.replace(self, RacePage(await self.rematch.accept()))

        asking.navigate(open_rematch)

    def action_tournament(self) -> None:
        if tournament := self.live.state.tournament:
            self.run_job(partial(self.kibitz.to_tournament, self, tournament), group="navigate")

    def action_confirm_win(self) -> None:
        start_confirming(self, self.live)

    def action_practise(self) -> None:
        async def practise() -> None:
            await self.kibitz.sign_in()
            self.app.push_screen(PlayPage(await practise_race(self.client, self.live.state)))

        self.start_game(practise)

    @navigation
    async def action_solution(self) -> None:
        record = await self.client.race_solution(self.live.id)
        self.app.push_screen(SolutionPage(record, self.link()))

    @navigation
    async def action_chart(self) -> None:
        rows = with_own_row(self._rows()[:RIVALS], self.live.you)
        chart = await pace_chart(self.client, [row for row in rows if row.game], self.variant)
        title = self.variant.progress.chart
        self.app.push_screen(Popup(Static(chart), title=title))

    @navigation
    async def action_bots(self) -> None:
        if self._bots is None:
            self._bots = (await self.client.standings(self.live.id, bots=True)).race.standings
        else:
            self._bots = None
        self.tick()

    @navigation
    async def action_day(self, step: int) -> None:
        race = self.live.state
        day = str(date.fromisoformat(str(race.date)) + timedelta(days=step))
        try:
            found = await self.client.past_daily(race.variant, day)
        except NotFound as refusal:
            if refusal.reason != "no_daily":
                raise
            return self.status(f"There is no daily race of {day}.")
        self.kibitz.replace(self, RacePage(await self.client.race(found.race.id, top=0)))


async def open_race(page: Page, race: str, *, join: bool = False) -> None:
    live = await page.client.race(race, top=0)
    if join:
        await live.join()
    if page.is_active:
        page.app.push_screen(page.kibitz.race_page(live))
