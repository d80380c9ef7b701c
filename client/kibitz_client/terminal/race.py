"""A race of any kind: its seats, countdown and standings."""

from datetime import date, timedelta
from functools import cached_property, partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Digits

from kibitz_protocol import Standing
from kibitz_protocol.errors import NotFound, WrongState
from kibitz_protocol.notation import count

from ..race import LiveRace
from ..rounds import closed, own_clock
from ..shared import words
from ..shared.redeal import audience_within
from .chart import NAME_WIDTH, pace_chart
from .dialogs import Notice
from .live import RIVALS
from .names import told_apart
from .page import Page
from .play import PlayPage
from .racing import RacingPage
from .rematch import Rematch
from .review import SolutionPage
from .standings import Standings
from .text import DIM, GOLD, Line, plain
from .watch import page_to_watch

TABLE_ROWS = 100
WATCHING_ROWS = 16
"""Beside somebody else's game: more than are shown, so that its own rank is usually known."""
MISSING_SHOWN = 6
LINGER_SECONDS = 4
"""How long a round's result is shown before its tournament's table."""
_SHARE = "Share the link (y copies it), and press s to start."


class RacePage(Page):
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
        Binding("t", "tournament", "Table"),
        Binding("p", "practise", "Practise"),
        Binding("s", "solution", "Solution"),
        Binding("g", "chart", "Chart"),
        Binding("b", "bots", "Bots"),
        Binding("left", "day(-1)", "Day", key_display="← →", priority=True),
        Binding("right", "day(1)", show=False, priority=True),
    ]
    KEYS: ClassVar[dict[str, str]] = {
        "j": "Join, or go back to your game",
        "l": "Give up your seat, before the deal",
        "s": "Start the countdown: as the host, or once the host has gone",
        "c, e": "As the host, cancel before the deal, or end the race now",
        "k": "As the host, lock the race or unlock it",
        "x": "As the host, remove the chosen entrant for good",
        "↑ ↓, Enter": "Watch an entrant's game, or its replay",
        "m": "After a live race, ask for a rematch or join it",
        "t": "A round's tournament, with its table",
        "p": "After any race, practise its deal",
        "s, g": "After any race, watch its solution, or see a chart of the leaders' pace",
        "← →": "A daily race's day before or after",
        "b": "A daily race's board of bots, and back",
    }
    race: LiveRace

    def __init__(self, live: LiveRace) -> None:
        super().__init__()
        self.live = self.race = live
        self._drawn: object = None
        self._advised: str | None = None
        self._sequel_sought: str | None = None
        self._bots: list[Standing] | None = None
        self._seated = False
        """Whether the player has been taken to their game."""
        self._whole = False
        """Whether `live` has the table's rows, and not the few that another page shows."""
        self._leads_back = bool(live.state.tournament) and not live.state.over
        """Whether the end of the round has yet to take the player back to the table."""

    @property
    def you(self) -> Standing | None:
        return self.live.you

    @cached_property
    def rematch(self) -> Rematch:
        return Rematch(self.client, self.live)

    @cached_property
    def table(self) -> Standings:
        return Standings(self.kibitz.variant(self.live.state.variant).cards)

    def body(self) -> ComposeResult:
        yield Line(id="terms")
        yield Digits(id="countdown")
        yield self.table

    def heading(self) -> str:
        race = self.live.state
        return f"{self.kibitz.variant(race.variant).name} · {words.race_title(race)}"

    def link(self) -> str:
        return f"/race/{self.live.id}"

    def rules(self) -> str:
        return self.kibitz.variant(self.live.state.variant).rules

    def on_mount(self) -> None:
        self.kibitz.seats.add(self.live)

    def on_unmount(self) -> None:
        for live in filter(None, [self.live, self.rematch.sequel]):
            self.kibitz.release(live)

    def on_screen_resume(self) -> None:
        if not self._whole:
            self.attempt(self._follow, group="top")

    def on_screen_suspend(self) -> None:
        stack = self.app.screen_stack
        above = stack[stack.index(self) + 1] if self in stack[:-1] else None
        if not isinstance(above, Page):
            return  # A dialog leaves the table in view.
        top = RIVALS if isinstance(above, PlayPage) else WATCHING_ROWS
        self._whole = False
        self.attempt(partial(self.client.race, self.live.id, top=top), group="top")

    async def _follow(self) -> None:
        """While the table is in view. Once the race is over, `tick` finds what is new."""
        await self.client.race(self.live.id, top=TABLE_ROWS)
        self._whole = True
        self._sequel_sought = None  # A page that lay over this one may have let it go.
        async for _ in self.live.updates():
            self.tick()
            self._seated &= bool(self.you and self.you.game)  # A setback can undo the deal.
            if self.offers()["play"] and not self._seated:
                self._seated = True
                self.kibitz.uncover(self)
                self.action_play()

    async def _sit_down(self) -> None:
        await self.live.join()  # For an entrant, this only watches their game again.
        game = await self.live.game()
        self.kibitz.uncover(self)
        self.app.push_screen(RacingPage(game, self.live, self.rematch, self._take_up_rematch))

    async def _follow_sequel(self, sequel: str) -> None:
        before, self.rematch.sequel = self.rematch.sequel, await self.client.race(sequel, top=0)
        if before and before.id != sequel:
            self.kibitz.release(before)

    def tick(self) -> None:
        super().tick()
        live, race, now = self.live, self.live.state, self.client.now()
        in_view = any(page.race is live for page in self.kibitz.pages[-1:])
        if in_view and race.rematch and race.rematch != self._sequel_sought:
            self._sequel_sought = race.rematch
            self.attempt(partial(self._follow_sequel, race.rematch), group="sequel")
        if self._leads_back and race.over:
            self._leads_back = False
            self.set_timer(LINGER_SECONDS, self._back_to_table)
        if self._whole and self._drawn != (shown := (self._rows(), live.gathering)):
            self._drawn = shown
            self.table.show(race, shown[0], self.you, live.gathering)
        if self._advised != (advice := self._advice()):  # Or it would wipe out a refusal.
            self._advised = advice
            self.status(advice)
        self.refresh_keys()
        self.query_one("#terms", Line).show(Text("\n").join(self._terms(now)))
        countdown = self.query_one(Digits)
        countdown.display = race.state == "countdown" and bool(self.you or self._hosting)
        if countdown.display:
            countdown.update(str(words.seconds_to(race.starts_at or now, now)))

    def _back_to_table(self) -> None:
        """Unless the player has gone on to a replay, say."""
        top = self.app.screen
        if top is self or (isinstance(top, RacingPage) and top.race is self.live):
            self.action_tournament()

    @property
    def _hosting(self) -> bool:
        return self.kibitz.is_me(self.live.state.host)

    @property
    def _too_late(self) -> bool:
        return closed(self.live.state, self.client.now())

    def _rows(self) -> list[Standing]:
        if self._bots is not None:
            return self._bots
        rows = self.live.state.standings
        listed = any(self.kibitz.is_me(row.player) for row in rows)
        return [*rows, self.you] if self.you and not listed else rows

    def _terms(self, now: int) -> list[Text]:
        race, gathering = self.live.state, self.live.gathering
        state = words.race_state(race).capitalize()
        if race.locked and race.state == "open":
            state = f"Locked, {count(race.entrants, 'entrant')}"
        if self._too_late and race.state != "cancelled":
            span = "day" if race.date else "window"
            state = f"The {span} has closed, with {count(race.entrants, 'entrant')}"
        elif race.date and race.closes_at:
            state += f". The next deal comes in {words.clock(race.closes_at - now)}"
        elif not race.over and (own_clock(race) or (race.starts_at and race.state == "open")):
            state += f". It {words.timing(race)}"
        elif race.starts_at and race.state == "running":
            state += f", {words.clock(race.starts_at + race.time_limit_ms - now)} left"
        terms = ", ".join([words.race_terms(race), *words.house_rules(race)])
        lines = [
            *[plain(f"{race.title} · {words.race_name(race)}", GOLD)] * bool(race.title),
            plain(f"{state}. {words.reason(race) or ''}", "bold"),
            plain(f"{terms.capitalize()}.", DIM),
            plain(self.client.server + self.link(), DIM),
        ]
        if gathering and gathering.missing:
            names = told_apart([(one, None) for one in gathering.missing[:MISSING_SHOWN]], 20)
            more = " and others" * (len(gathering.missing) > MISSING_SHOWN)
            lines.append(plain(f"{words.unseated(race)}: {', '.join(names)}{more}."))
        return lines

    def _advice(self) -> str:
        live, race, can = self.live, self.live.state, self.offers()
        if self._bots is not None:
            return "The board of bots. Press b for people."
        if live.barred and not self._hosting:
            return live.barred
        if race.state == "countdown":
            late = " Press j to take a seat." * can["join"]
            return "Get ready." if self.you else f"The cards are about to be dealt.{late}"
        if can["start"]:
            gone = live.gathering and live.gathering.host_gone and not self._hosting
            share = f"{words.HOST_GONE} Press s." if gone else _SHARE
            share = "Press s to start the round." if race.tournament else share
            return share + " j joins." * can["join"]
        if can["join"] and own_clock(race):
            attempts = "One attempt a day" if race.date else "One attempt"
            return f"{attempts}. Press j to be dealt in: your clock starts at once."
        if can["join"]:
            late = "Press j to be dealt in late: the race's clock is already running."
            return late if race.state == "running" else "Press j to take a seat."
        if can["leave"]:
            return "You have a seat." + " Waiting for the host to start." * (not race.starts_at)
        news = "Press → for the next day." if self._too_late and race.date else self.rematch.news()
        if (you := self.you) and you.outcome:
            result = words.result(you.outcome, you.elapsed_ms) + words.assistance(you, race)
            return f"You are {words.place(race, you)}: {result}. {news}"
        dealt = any(row.game for row in race.standings)
        return news or "Enter shows the chosen player's game." * dealt

    def offers(self) -> dict[str, bool]:
        live, race, you = self.live, self.live.state, self.you
        daily, waiting = bool(race.date), race.state in ("open", "countdown")
        shut = self._too_late or (own_clock(race) and waiting)
        in_charge, chosen = self._hosting and not race.over, self.table.chosen
        return {
            "join": not (you or live.barred or race.over or shut),
            "play": bool(you and you.game and not you.outcome),
            "start": race.state == "open" and bool(live.gathering and live.gathering.may_start),
            "cancel": in_charge and waiting,
            "lock": in_charge and not race.locked and (race.state == "open" or race.late),
            "unlock": in_charge and race.locked,
            "remove": in_charge and chosen is not None and not self.kibitz.is_me(chosen.player),
            "end": in_charge and race.state == "running",
            "leave": bool(you) and waiting,
            "rematch": self.rematch.offered,
            "tournament": bool(race.tournament),
            "practise": race.state == "finished",
            "solution": race.state == "finished" and not race.custom,
            "chart": race.state == "finished" and any(row.game for row in race.standings),
            "bots": daily,
            "day": daily,
        }

    def on_data_table_row_selected(self) -> None:
        row = self.table.chosen

        async def watch() -> None:
            if row and row.game and self.kibitz.is_me(row.player) and not row.outcome:
                await self._sit_down()
            elif row and row.game:
                self.app.push_screen(await page_to_watch(self.client, row.game, self.live))

        self.go(watch)

    def action_join(self) -> None:
        self.as_named(self.live.join)

    def action_play(self) -> None:
        self.go(self._sit_down)

    def action_start(self) -> None:
        self.attempt(self.live.start)

    def action_leave(self) -> None:
        self.attempt(self.live.leave)

    def action_cancel(self) -> None:
        self.confirm("Call this race off?", self.live.cancel)

    def action_lock(self) -> None:
        self.attempt(self.live.lock)

    def action_unlock(self) -> None:
        self.attempt(partial(self.live.lock, False))

    def action_remove(self) -> None:
        if row := self.table.chosen:
            question = f"Remove {words.who(row.player, row.namesake)}? They can't come back."
            self.confirm(question, partial(self.live.remove, row.player.id))

    def action_end(self) -> None:
        self.confirm("End the race now? Every game in play stops where it stands.", self.live.end)

    def action_rematch(self) -> None:
        self._take_up_rematch(self)

    def _take_up_rematch(self, asking: Page) -> None:
        async def take_up() -> None:
            asking.status("Dealing…")
            self.kibitz.replace(self, RacePage(await self.rematch.take_up()))

        asking.go(take_up)

    def action_tournament(self) -> None:
        if tournament := self.live.state.tournament:
            self.attempt(partial(self.kibitz.to_tournament, self, tournament), group="go")

    def action_practise(self) -> None:
        async def practise() -> None:
            if not (reveal := (await self.client.standings(self.live.id, limit=1)).reveal):
                raise WrongState("The deal isn't revealed yet.")
            await self.kibitz.sign_in()
            race = self.live.state
            audience = await audience_within(self.client, race.audience)
            game = await self.client.start(race.variant, deal=reveal.deal, audience=audience)
            self.app.push_screen(PlayPage(game))

        self.start_game(practise)

    def action_solution(self) -> None:
        async def show() -> None:
            record = await self.client.race_solution(self.live.id)
            self.app.push_screen(SolutionPage(record, self.link()))

        self.go(show)

    def action_chart(self) -> None:
        async def show() -> None:
            rows = {row.game: row for row in [*self._rows()[:RIVALS], self.you] if row and row.game}
            names = told_apart([(row.player, row.namesake) for row in rows.values()], NAME_WIDTH)
            paces = [await self.client.splits(str(game)) for game in rows]
            chart = pace_chart(
                list(zip(names, paces, strict=True)),
                self.kibitz.variant(self.live.state.variant).cards,
            )
            self.app.push_screen(Notice("Cards home over time", chart))

        self.go(show)

    def action_bots(self) -> None:
        async def switch() -> None:
            if self._bots is None:
                self._bots = (await self.client.standings(self.live.id, bots=True)).race.standings
            else:
                self._bots = None
            self.tick()

        self.go(switch)

    def action_day(self, step: int) -> None:
        async def turn() -> None:
            race = self.live.state
            day = str(date.fromisoformat(str(race.date)) + timedelta(days=step))
            try:
                found = await self.client.past_daily(race.variant, day)
            except NotFound as refusal:
                if refusal.reason != "no_daily":
                    raise
                return self.status(f"There is no daily race of {day}.")
            self.kibitz.replace(self, RacePage(await self.client.race(found.race.id, top=0)))

        self.go(turn)
