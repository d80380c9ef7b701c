"""What pages share: the connection, the player, and the stack that they lie in.

It knows no page, so that every page can import it.
"""

import contextlib
import os
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from textual.app import App, ScreenStackError
from textual.css.query import NoMatches
from textual.dom import NoScreen
from textual.screen import Screen
from textual.theme import Theme
from textual.widget import MountError
from textual.worker import WorkerFailed

from kibitz_protocol import Player, Variant
from kibitz_protocol.errors import KibitzError

from ..client import Client
from ..game import LiveGame
from ..race import LiveRace
from ..seek import DEFAULT_WAIT_MS
from ..shared import words
from ..shared.lookup import variant_named
from ..tournament import LiveTournament
from . import forms
from .dialogs import Dialog, Field
from .own_contests import OwnContests
from .own_notices import OwnNotices
from .text import GOLD

Job = Callable[[], Awaitable[object]]
_WIDGET_GONE = NoMatches, MountError, NoScreen, ScreenStackError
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


class StackedPage(Screen[None]):
    """As much of a page as the stack needs to know."""

    race: LiveRace | None = None
    """The race that the page is about."""
    tournament: LiveTournament | None = None
    """The tournament whose standings the page shows."""
    halted = False

    def shows(self, game: str) -> bool:
        """Whether the page needs the events of the game with this id."""
        return False

    def halt(self) -> None:
        """Stop the page's jobs before closing it. Textual does so only after its widgets go."""
        self.halted = True
        self.workers.cancel_node(self)


class Shell(App[None]):
    """`sign_in` is called before anything that needs a player, so that looking makes none.

    A visitor who isn't `named` is asked for a name before their first race. `signed_out` is shown
    first, if it is given. Links begin with `address`, which is the server's own by default.
    """

    # The pages that others open but can't import. The subclass fills them in.
    lobby_page: Callable[[], StackedPage]
    tournament_page: Callable[[LiveTournament], StackedPage]
    play_page: Callable[[LiveGame], StackedPage]
    race_page: Callable[[LiveRace], StackedPage]

    def __init__(
        self,
        client: Client,
        variants: list[Variant],
        sign_in: Callable[[], Awaitable[Player]],
        first: StackedPage,
        *,
        named: bool = False,
        signed_out: str | None = None,
        address: str | None = None,
    ) -> None:
        # Given NO_COLOR, Textual draws in greys unless it is told to use the terminal's colours.
        super().__init__(ansi_color="NO_COLOR" in os.environ)
        self.client, self.variants, self.sign_in = client, variants, sign_in
        self._first, self._signed_out = first, signed_out
        self.address = address or client.server
        self.register_theme(_THEME)
        self.theme = "ansi-dark" if self.no_color else _THEME.name
        self.playing: LiveGame | None = None
        """The latest game that the player sat down to."""
        self.contests = OwnContests(client)
        self.notices = OwnNotices(client)
        self.wait_ms = DEFAULT_WAIT_MS
        """How long a duel waits for a live rival: as long as the latest one could."""
        self.calls: list[bool] = []
        """Whether each call that a move has answered was right, from game to game."""
        self.reactions_hidden = False
        self._named = named or client.player is not None
        self._failure: str | None = None

    @property
    def pages(self) -> list[StackedPage]:
        return [screen for screen in self.screen_stack if isinstance(screen, StackedPage)]

    def name_field(self) -> dict[str, Field]:
        """For a newcomer's form; empty once they have a name of their choosing."""
        offered = self.client.player.name if self.client.player else words.made_up_name()
        return {} if self._named else forms.name_field(offered)

    async def sign_in_as(self, name: str | None) -> None:
        await self.sign_in()
        if name:
            await self.client.sign_in(name=name)
            self._named = True

    def due_elsewhere(self, page: StackedPage) -> LiveRace | None:
        """The race that needs the player, unless `page` is already about it."""
        due = next(iter(self.contests.in_progress()), None)
        return None if due is page.race else due

    def return_to(self, page: StackedPage) -> None:
        """Close whatever lies over `page`."""
        while page in self.screen_stack[:-1]:
            if isinstance(top := self.screen, Dialog):
                top.dismiss()  # Whoever waits for its answer gets none.
            elif isinstance(top, StackedPage):
                top.halt()
            if self.screen is top:
                self.pop_screen()

    def variant(self, name: str) -> Variant:
        return variant_named(self.variants, name)

    def is_me(self, player: Player | None) -> bool:
        return bool(player and self.client.player and player.id == self.client.player.id)

    def back(self, page: StackedPage) -> None:
        """To the page before, or from the first one to the lobby."""
        if len(self.screen_stack) > 2:
            page.halt()
            self.pop_screen()
        else:
            self.replace(page, self.lobby_page())

    def replace(self, page: StackedPage, by: StackedPage) -> None:
        """Close whatever lies over `page` too. A page that the player has just left stays left."""
        if page in self.screen_stack:
            self.return_to(page)
            page.halt()
            self.switch_screen(by)

    async def to_tournament(self, page: StackedPage, tournament: str) -> None:
        """From a round's page to its tournament's, which may already lie beneath it."""
        for below in self.pages:
            if below.tournament and below.tournament.id == tournament:
                return self.return_to(below)
        self.replace(page, self.tournament_page(await self.client.tournament(tournament)))

    def release(self, live: LiveGame | LiveRace) -> None:
        """Stop following what a page that has closed was showing, unless it is still needed."""
        if isinstance(live, LiveGame):
            return self.run_quietly(partial(self._close_unless_shown, live))
        if any(page.race is live for page in self.pages):
            return
        if self.contests.needs_player(live):
            self.contests.add(live)
            return self.run_quietly(partial(self.client.race, live.id, top=0))
        self.contests.followed.pop(live, None)
        self.run_quietly(live.close)

    async def _close_unless_shown(self, live: LiveGame) -> None:
        """A client has one subscription to a game, which the next page may have taken over."""
        if not any(page.shows(live.id) for page in self.pages):
            await live.close()

    def run_quietly(self, job: Job) -> None:
        async def run() -> None:
            with contextlib.suppress(KibitzError):
                await job()

        # Not the coroutine itself, which would be left unawaited if the app closed first.
        work: Any = run
        if self.is_running:
            self.run_worker(work)

    def _handle_exception(self, error: Exception) -> None:
        """Once the app is quitting, a missing widget is no fault.

        Textual then mounts no more widgets and removes the rest, but it still runs the handlers,
        timers and jobs that expect them. The failures of all those come here, and it has no
        public hook for them.
        """
        cause = error.error if isinstance(error, WorkerFailed) else error
        quitting = self._exit or not self.is_running
        if not (quitting and isinstance(cause, _WIDGET_GONE)):
            super()._handle_exception(error)

    def fail(self, message: str) -> None:
        self._failure = message
        self.exit()

    def check_exit(self) -> None:
        """After the run: raise whatever ended it, if it wasn't the player."""
        if self._failure:
            raise KibitzError(self._failure)
        if self.return_code:
            raise SystemExit(self.return_code)
