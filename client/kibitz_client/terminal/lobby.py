"""The lobby: what you can play, and what is being played."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from kibitz_protocol import Lobby
from kibitz_protocol.requests import LISTED

from ..shared import words
from .dialogs import Ask, Choose
from .menu import Menu
from .page import Page, navigation
from .play_menu import PlayMenu, open_game
from .preview import Preview
from .race import open_race
from .text import DIM, GOLD, fitted, meter, plain
from .watch import WaitPage

QUARTER_HOUR_MS = 900_000
"""Midnight falls on one of these in every time zone."""


class LobbyPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,right", "app.focus_next", "Side", key_display="← →", priority=True),
        Binding("r", "duel", "Race"),
        Binding("w", "winnable", "Winnable"),
        Binding("a", "audience", "Who may watch"),
        Binding("n", "rename", "Name"),
    ]
    KEYS: ClassVar[dict[str, str]] = {
        "Arrows, Enter": "Choose; or click",
        "r": "Race a rival now, for a rating",
        "w": "Deal only games that are proven winnable, or any",
        "a": "Choose who may watch your new games, on all your devices",
        "n": "Change your name",
    }

    _looked_up: object = None

    def body(self) -> ComposeResult:
        with Horizontal(id="lobby"):
            yield PlayMenu(self)
            with Vertical():
                yield Menu("Live now", id="live")
                yield Preview()

    @property
    def play_menu(self) -> PlayMenu:
        return self.query_one(PlayMenu)

    def heading(self) -> str:
        return words.name_of(self.client.player) if self.client.player else "Solitaire, live"

    def enabled_actions(self) -> dict[str, bool]:
        return {"back": False}

    def on_mount(self) -> None:
        self.play_menu.fill()
        self.run_job(self.play_menu.look_up_featured)

    def on_screen_resume(self) -> None:
        self.status(f"Also in a browser, at {self.kibitz.address}")
        self.run_job(self._follow, group="lobby")
        self._looked_up = None
        self.tick()
        follow = partial(self.query_one(Preview).follow, self.client.server, self.kibitz.variants)
        self.run_job(follow, group="preview")

    def on_screen_suspend(self) -> None:
        self.workers.cancel_group(self, "preview")
        self.run_job(partial(self.client.lobby, top=0), group="lobby")

    def on_board_pointed(self) -> None:
        self.navigate(self._featured)

    def tick(self) -> None:
        """Look the player up again when their lists or streak may have changed. No push says so."""
        super().tick()
        contests = self.kibitz.contests
        stages = {
            live.id: live.state.state for live in contests.followed if contests.needs_player(live)
        }
        changes = {
            live.id: (live.member, live.state.state, [race.state for race in live.state.rounds])
            for live in contests.tournaments
        }
        moment = (
            self.client.now() // QUARTER_HOUR_MS,
            stages,
            changes,
            self.kibitz.notices.unread[-1:],
        )
        if not self.client.connected:
            self._looked_up = None
        elif self.is_active and self._looked_up != moment:
            self._looked_up = moment
            self.run_job(self.play_menu.look_up_player, group="profile")

    async def _follow(self) -> None:
        async for lobby in self.client.lobby_updates(top=LISTED):
            self._fill_live(lobby)

    def _fill_live(self, lobby: Lobby) -> None:
        menu = self.query_one("#live", Menu)
        menu.entry("featured", plain("★ Featured games, one after another"), self._featured)
        for race in lobby.races:
            if race.host:
                name = fitted(race.title or words.name_of(race.host), 17)
                variant, admits = fitted(race.variant, 14, DIM), race.state == "open" or race.late
                state = "racing" if not admits else "locked" if race.locked else "race: join"
                state = f"round {race.round}" if race.round else state
                label = Text(" ").join([name, variant, plain(state, GOLD)])
                menu.entry(f"race {race.id}", label, partial(open_race, self, race.id))
        for game in lobby.games:
            name = fitted(words.name_of(game.player), 17, "" if game.present else DIM)
            variant = fitted(game.variant, 14, DIM)
            bar = meter(game.home, 6, self.kibitz.variant(game.variant).cards)
            label = Text(" ").join([name, variant, bar, plain(f"{game.home:3}")])
            menu.entry(f"game {game.id}", label, partial(open_game, self, game.id))
        if not lobby.games:
            menu.note("Nobody is playing yet.")
        menu.show()

    async def _featured(self) -> None:
        self.app.push_screen(WaitPage())

    def action_duel(self) -> None:
        self.navigate(self.play_menu.find_rival)

    def action_winnable(self) -> None:
        self.play_menu.winnable = not self.play_menu.winnable
        self.play_menu.fill()

    @navigation
    async def action_audience(self) -> None:
        lines = [
            plain(who.capitalize() + " (as now)" * (audience == self.play_menu.audience))
            for audience, who in words.AUDIENCES.items()
        ]
        place = await self.app.push_screen_wait(Choose("Who may watch your new games?", lines))
        if place is None:
            return
        await self.kibitz.sign_in()
        chosen = await self.client.preferences(audience=list(words.AUDIENCES)[place])
        self.play_menu.audience = chosen.audience
        self.status(f"Who may watch your new games: {words.AUDIENCES[chosen.audience]}.")
        self.play_menu.fill()

    @navigation
    async def action_rename(self) -> None:
        if name := await self.app.push_screen_wait(Ask("What should others call you?")):
            await self.kibitz.sign_in_as(name)
