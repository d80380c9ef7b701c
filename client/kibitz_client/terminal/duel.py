"""A duel, or a race against the house bot: its pairing, countdown and result."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Digits

from kibitz_protocol import Standing, Variant

from ..duels import hides_rival
from ..race import LiveRace
from ..shared import duel_words, words
from . import duel_actions
from .duel_actions import AfterDuel
from .duel_game import DuelGamePage
from .page import Page, navigation
from .standings import RaceStandings
from .text import DIM, Line, plain


class DuelPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "play", "Your game"),
        *duel_actions.BINDINGS,
        Binding("r", "replay", "Your replay"),
    ]
    KEYS: ClassVar[dict[str, str]] = {
        "j": "Go back to your game",
        **duel_actions.KEYS,
        "r": "After your game, see your own replay",
        "↑ ↓, Enter": "Once the duel is over, see the chosen player's replay",
    }
    race: LiveRace

    def __init__(self, live: LiveRace) -> None:
        super().__init__()
        self.race = live
        self._after = AfterDuel(self, live)
        self._game_opened = False
        """Whether the player has been taken to their game."""

    @property
    def variant(self) -> Variant:
        return self.kibitz.variant(self.race.state.variant)

    def body(self) -> ComposeResult:
        yield Line(id="terms")
        yield Digits(id="countdown")
        yield RaceStandings(self.variant)

    def heading(self) -> str:
        return f"{self.variant.name} · {words.race_name(self.race.state)}"

    def link(self) -> str:
        return f"/race/{self.race.id}"

    def rules(self) -> str:
        return self.variant.rules

    def on_mount(self) -> None:
        self.kibitz.contests.add(self.race)
        self.run_job(self._follow)

    def on_unmount(self) -> None:
        self.kibitz.release(self.race)

    async def _follow(self) -> None:
        live = await self.client.race(self.race.id, top=0)
        async for _ in live.updates():
            self.tick()
            self._game_opened &= bool(live.you and live.you.game)  # A setback can undo the deal.
            if self.enabled_actions()["play"] and not self._game_opened:
                self._game_opened = True
                self.kibitz.return_to(self)
                self.action_play()

    def tick(self) -> None:
        super().tick()
        race, you = self.race.state, self.race.you
        terms = ", ".join([words.race_terms(race), *words.special_terms(race)])
        summary = [
            plain(duel_words.pairing(race, you), "bold"),
            plain(f"{terms.capitalize()}.", DIM),
            plain(self.url, DIM),
        ]
        self.query_one("#terms", Line).show(Text("\n").join(summary))
        countdown, standings = self.query_one(Digits), self.query_one(RaceStandings)
        countdown.display = race.state == "countdown"
        if countdown.display:
            countdown.update(str(words.seconds_to(race.starts_at or 0, self.client.now())))
        standings.display = not (countdown.display or hides_rival(race, you))
        if standings.display:
            standings.show(self.race, race.standings)
            if self.focused is None:
                standings.focus()
        self.advise(self._advice())
        self.refresh_keys()

    def _advice(self) -> str:
        race, you = self.race.state, self.race.you
        if race.state == "countdown":
            return "Get ready." if you else "The cards are about to be dealt."
        if you and not you.outcome:
            hidden = f"{duel_words.HIDDEN} " * hides_rival(race, you)
            return f"{hidden}Your clock is running: press j for your game."
        return duel_words.verdict(race, you, self.variant)

    def enabled_actions(self) -> dict[str, bool]:
        you = self.race.you
        ended = bool(you and you.outcome)
        own = {"play": bool(you and you.game and not you.outcome), "replay": ended}
        return own | self._after.enabled(ended)

    @navigation
    async def action_play(self) -> None:
        await self.race.join()  # For an entrant, this only watches their game again.
        game = await self.race.game()
        self.kibitz.return_to(self)
        self.app.push_screen(DuelGamePage(game, self.race, self._after))

    def on_data_table_row_selected(self) -> None:
        row = self.query_one(RaceStandings).chosen
        if row and self.kibitz.is_me(row.player) and not row.outcome:
            self.action_play()
        else:
            self._replay(row)

    def action_replay(self) -> None:
        self._replay(self.race.you)

    def action_rival_replay(self) -> None:
        self._replay(self.race.rival)

    def _replay(self, row: Standing | None) -> None:
        self.navigate(partial(self._after.replay, self, row))

    def action_race_again(self) -> None:
        self._after.race_again(self)

    @navigation
    async def action_house_bot(self) -> None:
        await self._after.house_bot(self)
