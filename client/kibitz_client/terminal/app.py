"""The full-screen client: a stack of pages over one connection."""

from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widgets import Static

from kibitz_protocol import Record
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
from .race_game import RaceGamePage
from .replay import ReplayPage
from .review import SolutionPage
from .shell import Shell
from .text import plain
from .tournament import TournamentPage
from .watch import WaitPage, page_to_watch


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
    TITLE = "Kibitz"
    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", show=False, priority=True),
        Binding("f2,ctrl+r", "to_race", show=False, priority=True),
    ]

    lobby_page = staticmethod(LobbyPage)
    tournament_page = staticmethod(TournamentPage)
    play_page = staticmethod(PlayPage)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return {"felt": GREEN}

    def on_mount(self) -> None:
        self.push_screen(self._first)
        if self._signed_out:
            self.push_screen(Notice(Static(plain(self._signed_out)), title="Signed out"))
        self.set_interval(0.2, self._check_contests)
        if self._first.race:
            self.contests.add(self._first.race)
        if self._first.tournament:
            self.contests.tournaments.add(self._first.tournament)
        if not isinstance(self._first, LobbyPage):  # It looks them up whenever it is shown.
            self.run_quietly(self.contests.look_up)

    def _check_contests(self) -> None:
        if isinstance(self.client._link.failure, Unauthenticated):
            return self.fail(SIGNED_OUT)
        pages = self.pages
        for race in self.contests.new_rounds():
            self.run_quietly(partial(self.contests.follow, race))
        for live in list(self.contests.followed):
            if (news := self.contests.fresh_news(live)) and pages and pages[-1].race is not live:
                self.notify(words.clean(f"{words.race_title(live.state)}: {news}"), markup=False)
                self.bell()
            if not self.contests.needs_player(live):
                self.release(live)

    def action_to_race(self) -> None:
        if not (live := next(iter(self.contests.in_progress()), None)):
            return
        self.clear_notifications()
        own = [p for p in self.pages if p.race is live and isinstance(p, RacePage | RaceGamePage)]
        self.return_to(own[-1] if own else self.pages[-1])
        if not own:
            self.push_screen(RacePage(live))
        elif isinstance(own[-1], RacePage) and own[-1].enabled_actions()["play"]:
            own[-1].action_play()
