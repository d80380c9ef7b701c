"""The full-screen client: a stack of pages over one connection."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.theme import Theme

from kibitz_protocol import Player, Record, Variant
from kibitz_protocol.errors import Unauthenticated

from ..client import Client
from ..game import LiveGame
from ..race import LiveRace
from ..shared import words
from ..shared.subjects import Solution, Subject, Watching
from ..tournament import LiveTournament
from .dialogs import Notice
from .lobby import LobbyPage
from .page import SIGNED_OUT, Page
from .paint import GREEN
from .play import PlayPage
from .race import RacePage
from .racing import RacingPage
from .replay import ReplayPage
from .review import SolutionPage
from .shell import Shell
from .text import GOLD, plain
from .tournament import TournamentPage
from .watch import WaitPage, page_to_watch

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


async def first_page(client: Client, subject: Subject) -> Page:
    match subject:
        case LiveGame():
            return PlayPage(subject)
        case LiveRace():
            return RacePage(subject)
        case LiveTournament():
            return TournamentPage(subject)
        case Record():
            return ReplayPage(subject)
        case Solution(record, link):
            return SolutionPage(record, link)
        case Watching(game):
            return await page_to_watch(client, game) if game else WaitPage()
    return LobbyPage()


class Kibitz(Shell):
    """`sign_in` is called before anything that needs a player, so that looking makes none.

    A visitor who isn't `named` is asked for a name before their first race. `signed_out` is said
    first.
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
        signed_out: str | None = None,
    ) -> None:
        super().__init__(client, variants, sign_in, LobbyPage, TournamentPage, PlayPage, named)
        self._first, self._signed_out = first, signed_out
        self.register_theme(_THEME)
        self.theme = "ansi-dark" if self.no_color else _THEME.name

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return {"felt": GREEN}

    def on_mount(self) -> None:
        self.push_screen(self._first)
        if self._signed_out:
            self.push_screen(Notice("Signed out", plain(self._signed_out)))
        self.set_interval(0.2, self._mind_seats)
        if self._first.race:
            self.seats.add(self._first.race)
        if self._first.tournament:
            self.seats.tournaments.add(self._first.tournament)
        if not isinstance(self._first, LobbyPage):  # It looks them up whenever it is shown.
            self.quietly(self.seats.look_up)

    def _mind_seats(self) -> None:
        if isinstance(self.client._link.failure, Unauthenticated):
            return self.fail(SIGNED_OUT)
        pages = self.pages
        for race in self.seats.new_rounds():
            self.quietly(partial(self.seats.follow, race))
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
