"""The full-screen client: a stack of pages over one connection."""

import contextlib
import os
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.theme import Theme

from kibitz_protocol import Player, Variant
from kibitz_protocol.errors import KibitzError, NotFound
from kibitz_protocol.notation import quote

from ..client import Client
from ..game import LiveGame
from ..race import LiveRace
from . import forms, words
from .dialogs import Dialog, Field
from .lobby import LobbyPage
from .page import Job, Page
from .paint import GREEN
from .race import RacePage
from .racing import RacingPage
from .seats import Seats
from .text import GOLD

_THEME = Theme(
    name="kibitz",
    primary="#2f8f5f",
    accent=GOLD,
    foreground="#e4ece6",
    background="#0d1f17",
    surface="#0d1f17",
    panel="#18342a",
    error="#ff8c8c",
    variables={"footer-background": "#0a1711"},
)


class Kibitz(App[None]):
    """`sign_in` is called before anything that needs a player, so that looking makes none.

    A visitor who isn't `named` is asked for a name before their first race.
    """

    TITLE = "Kibitz"
    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", show=False, priority=True),
        Binding("f2,ctrl+r", "to_race", show=False, priority=True),
    ]

    def __init__(
        self,
        client: Client,
        variants: list[Variant],
        sign_in: Callable[[], Awaitable[Player]],
        first: Page,
        *,
        named: bool = False,
    ) -> None:
        # Given NO_COLOR, Textual draws in greys unless it is told to use the terminal's colours.
        super().__init__(ansi_color="NO_COLOR" in os.environ)
        self.client, self.variants, self.sign_in = client, variants, sign_in
        self.playing: LiveGame | None = None
        """The latest game that the player sat down to."""
        self.seats = Seats(client)
        self._named = named or client.player is not None
        self._first = first
        self._failure: str | None = None
        self.register_theme(_THEME)
        self.theme = "ansi-dark" if self.no_color else _THEME.name

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return {"felt": GREEN}

    def on_mount(self) -> None:
        self.push_screen(self._first)
        self.set_interval(0.2, self._mind_seats)
        if self._first.race:
            self.seats.add(self._first.race)
        if not isinstance(self._first, LobbyPage):  # It looks them up whenever it is shown.
            self._quietly(self.seats.look_up)

    @property
    def pages(self) -> list[Page]:
        return [screen for screen in self.screen_stack if isinstance(screen, Page)]

    def name_field(self) -> dict[str, Field]:
        """For a newcomer's form; empty once they have a name of their choosing."""
        offered = self.client.player.name if self.client.player else words.made_up_name()
        return {} if self._named else forms.name_field(offered)

    async def sign_in_as(self, name: str | None) -> None:
        await self.sign_in()
        if name:
            await self.client.sign_in(name=name)
            self._named = True

    def due_elsewhere(self, page: Page) -> LiveRace | None:
        """The race that needs the player, unless `page` is already about it."""
        due = next(iter(self.seats.calling()), None)
        return None if due is page.race else due

    def _mind_seats(self) -> None:
        pages = self.pages
        for live in list(self.seats.followed):
            if (news := self.seats.fresh_news(live)) and pages and pages[-1].race is not live:
                self.notify(words.clean(f"{words.race_title(live.state)}: {news}"), markup=False)
                self.bell()
            if not self.seats.matters(live):
                self.release(live)

    def action_to_race(self) -> None:
        if not (live := next(iter(self.seats.calling()), None)):
            return
        self.clear_notifications()
        own = [p for p in self.pages if p.race is live and isinstance(p, RacePage | RacingPage)]
        self.uncover(own[-1] if own else self.pages[-1])
        if not own:
            self.push_screen(RacePage(live))
        elif isinstance(own[-1], RacePage) and own[-1].offers()["play"]:
            own[-1].action_play()

    def uncover(self, page: Page) -> None:
        """Close whatever lies over `page`."""
        while page in self.screen_stack[:-1]:
            if isinstance(top := self.screen, Dialog):
                top.dismiss()  # Whoever waits for its answer gets none.
            elif isinstance(top, Page):
                top.halt()
            if self.screen is top:
                self.pop_screen()

    def variant(self, name: str) -> Variant:
        for variant in self.variants:
            if variant.id == name:
                return variant
        raise NotFound(f"This server has no variant {quote(name)}.")

    def is_me(self, player: Player | None) -> bool:
        return bool(player and self.client.player and player.id == self.client.player.id)

    def back(self, page: Page) -> None:
        """To the page before, or from the first one to the lobby."""
        if len(self.screen_stack) > 2:
            page.halt()
            self.pop_screen()
        else:
            self.replace(page, LobbyPage())

    def replace(self, page: Page, by: Page) -> None:
        """Close whatever lies over `page` too. A page that the player has just left stays left."""
        if page in self.screen_stack:
            self.uncover(page)
            page.halt()
            self.switch_screen(by)

    def release(self, live: LiveGame | LiveRace) -> None:
        """Stop following what a page that has closed was showing, unless it is still needed."""
        if isinstance(live, LiveRace):
            if any(page.race is live for page in self.pages):
                return
            if self.seats.matters(live):
                self.seats.add(live)
                return self._quietly(partial(self.client.race, live.id, top=0))
            self.seats.followed.pop(live, None)
        self._quietly(live.close)

    def _quietly(self, job: Job) -> None:
        async def run() -> None:
            with contextlib.suppress(KibitzError):
                await job()

        # Not the coroutine itself, which would be left unawaited if the app closed first.
        work: Any = run
        if self.is_running:
            self.run_worker(work)

    def fail(self, message: str) -> None:
        self._failure = message
        self.exit()

    def check_exit(self) -> None:
        """After the run: raise whatever ended it, if it wasn't the player."""
        if self._failure:
            raise KibitzError(self._failure)
        if self.return_code:
            raise SystemExit(self.return_code)
