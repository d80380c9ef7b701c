"""The full-screen client: a stack of pages over one connection."""

import contextlib
import os
from collections.abc import Awaitable, Callable
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.theme import Theme

from kibitz_protocol import Player, Variant
from kibitz_protocol.errors import KibitzError, NotFound
from kibitz_protocol.notation import quote

from ..client import Client
from ..game import LiveGame
from ..race import LiveRace
from .lobby import LobbyPage
from .page import Page
from .paint import GREEN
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
    """`sign_in` is called before anything that needs a player, so that looking makes none."""

    TITLE = "Kibitz"
    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False, priority=True)]

    def __init__(
        self,
        client: Client,
        variants: list[Variant],
        sign_in: Callable[[], Awaitable[Player]],
        first: Page,
    ) -> None:
        # Given NO_COLOR, Textual draws in greys unless it is told to use the terminal's colours.
        super().__init__(ansi_color="NO_COLOR" in os.environ)
        self.client, self.variants, self.sign_in = client, variants, sign_in
        self.playing: LiveGame | None = None
        """The latest game that the player sat down to."""
        self._first = first
        self._failure: str | None = None
        self.register_theme(_THEME)
        self.theme = "ansi-dark" if self.no_color else _THEME.name

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return {"felt": GREEN}

    def on_mount(self) -> None:
        self.push_screen(self._first)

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
        while page in self.screen_stack:
            if isinstance(self.screen, Page):
                self.screen.halt()
            if self.screen is page:
                self.switch_screen(by)
            else:
                self.pop_screen()

    def release(self, live: LiveGame | LiveRace) -> None:
        """Stop following what a page that has closed was showing."""

        async def close() -> None:
            with contextlib.suppress(KibitzError):
                await live.close()

        if self.is_running:
            self.run_worker(close())

    def fail(self, message: str) -> None:
        self._failure = message
        self.exit()

    def check_exit(self) -> None:
        """After the run: raise whatever ended it, if it wasn't the player."""
        if self._failure:
            raise KibitzError(self._failure)
        if self.return_code:
            raise SystemExit(self.return_code)
