"""What pages share: the connection, the player, and the stack that they lie in.

It knows no page, so that every page can import it.
"""

import contextlib
import os
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from textual.app import App
from textual.screen import Screen

from kibitz_protocol import Player, Variant
from kibitz_protocol.errors import KibitzError

from ..client import Client
from ..game import LiveGame
from ..race import LiveRace
from ..shared import words
from ..shared.lookup import variant_named
from ..tournament import LiveTournament
from . import forms
from .dialogs import Dialog, Field
from .seats import Seats

Job = Callable[[], Awaitable[object]]


class Sheet(Screen[None]):
    """As much of a page as the stack needs to know."""

    race: LiveRace | None = None
    """The race that the page is about."""
    tournament: LiveTournament | None = None
    """The tournament whose table the page shows."""
    halted = False

    def halt(self) -> None:
        """Before closing: Textual would stop the page's work only after its widgets had gone."""
        self.halted = True
        self.workers.cancel_node(self)


class Shell(App[None]):
    """`home` makes the page behind the first one, `table` a tournament's, and `seat` a player's."""

    def __init__(
        self,
        client: Client,
        variants: list[Variant],
        sign_in: Callable[[], Awaitable[Player]],
        home: Callable[[], Sheet],
        table: Callable[[LiveTournament], Sheet],
        seat: Callable[[LiveGame], Sheet],
        named: bool,
    ) -> None:
        # Given NO_COLOR, Textual draws in greys unless it is told to use the terminal's colours.
        super().__init__(ansi_color="NO_COLOR" in os.environ)
        self._home, self._table, self.seat = home, table, seat
        self.client, self.variants, self.sign_in = client, variants, sign_in
        self.playing: LiveGame | None = None
        """The latest game that the player sat down to."""
        self.seats = Seats(client)
        self.calls: list[bool] = []
        """Whether each call that a move has answered was right, from game to game."""
        self.reactions_hidden = False
        self._named = named or client.player is not None
        self._failure: str | None = None

    @property
    def pages(self) -> list[Sheet]:
        return [screen for screen in self.screen_stack if isinstance(screen, Sheet)]

    def name_field(self) -> dict[str, Field]:
        """For a newcomer's form; empty once they have a name of their choosing."""
        offered = self.client.player.name if self.client.player else words.made_up_name()
        return {} if self._named else forms.name_field(offered)

    async def sign_in_as(self, name: str | None) -> None:
        await self.sign_in()
        if name:
            await self.client.sign_in(name=name)
            self._named = True

    def due_elsewhere(self, page: Sheet) -> LiveRace | None:
        """The race that needs the player, unless `page` is already about it."""
        due = next(iter(self.seats.calling()), None)
        return None if due is page.race else due

    def uncover(self, page: Sheet) -> None:
        """Close whatever lies over `page`."""
        while page in self.screen_stack[:-1]:
            if isinstance(top := self.screen, Dialog):
                top.dismiss()  # Whoever waits for its answer gets none.
            elif isinstance(top, Sheet):
                top.halt()
            if self.screen is top:
                self.pop_screen()

    def variant(self, name: str) -> Variant:
        return variant_named(self.variants, name)

    def is_me(self, player: Player | None) -> bool:
        return bool(player and self.client.player and player.id == self.client.player.id)

    def back(self, page: Sheet) -> None:
        """To the page before, or from the first one to the lobby."""
        if len(self.screen_stack) > 2:
            page.halt()
            self.pop_screen()
        else:
            self.replace(page, self._home())

    def replace(self, page: Sheet, by: Sheet) -> None:
        """Close whatever lies over `page` too. A page that the player has just left stays left."""
        if page in self.screen_stack:
            self.uncover(page)
            page.halt()
            self.switch_screen(by)

    async def to_tournament(self, page: Sheet, tournament: str) -> None:
        """From a round's page to its table, which may already lie beneath."""
        for below in self.pages:
            if below.tournament and below.tournament.id == tournament:
                return self.uncover(below)
        self.replace(page, self._table(await self.client.tournament(tournament)))

    def release(self, live: LiveGame | LiveRace) -> None:
        """Stop following what a page that has closed was showing, unless it is still needed."""
        if isinstance(live, LiveRace):
            if any(page.race is live for page in self.pages):
                return
            if self.seats.matters(live):
                self.seats.add(live)
                return self.quietly(partial(self.client.race, live.id, top=0))
            self.seats.followed.pop(live, None)
        self.quietly(live.close)

    def quietly(self, job: Job) -> None:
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
