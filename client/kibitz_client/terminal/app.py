"""The full-screen client: a stack of pages over one connection."""

from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widgets import Static

from kibitz_protocol import Notice, Player, Record
from kibitz_protocol.errors import Unauthenticated

from ..client import Client
from ..duels import is_duel
from ..game import LiveGame
from ..race import LiveRace
from ..shared import words
from ..shared.subjects import RaceShow, Seeking, Solution, Subject, Watching
from ..tournament import LiveTournament
from .channel import ChannelPage
from .dialogs import Popup
from .duel import DuelPage
from .duel_game import DuelGamePage
from .lobby import LobbyPage
from .own_notices import NoticeList
from .page import Page
from .paint import GREEN
from .play import PlayPage
from .race import RacePage, open_race
from .race_game import RaceGamePage
from .replay import ReplayPage
from .review import SolutionPage
from .seek import SeekPage
from .shell import Shell
from .text import plain
from .tournament import TournamentPage
from .watch import WaitPage, page_to_watch

_OWN_RACE_PAGES = RacePage, RaceGamePage, DuelPage, DuelGamePage
"""A race's own page and the player's game in it, as opposed to somebody else's game there."""


def race_page(live: LiveRace, *, boards: bool = False) -> Page:
    return DuelPage(live) if is_duel(live.state) else RacePage(live, boards=boards)


async def first_page(client: Client, subject: Subject) -> Page:
    match subject:
        case LiveGame():
            return PlayPage(subject)
        case LiveRace():
            return race_page(subject)
        case RaceShow(live):
            return race_page(live, boards=True)
        case Player():
            return ChannelPage(subject)
        case Seeking():
            return SeekPage(subject)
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
        Binding("f3,ctrl+n", "notices", show=False, priority=True),
    ]

    lobby_page = staticmethod(LobbyPage)
    tournament_page = staticmethod(TournamentPage)
    play_page = staticmethod(PlayPage)
    race_page = staticmethod(race_page)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return {"felt": GREEN}

    def on_mount(self) -> None:
        self.push_screen(self._first)
        if self._signed_out:
            self.push_screen(Popup(Static(plain(self._signed_out)), title="Signed out"))
        self.set_interval(0.2, self._check_contests)
        self.set_interval(0.2, self._check_notices)
        if self._first.race:
            self.contests.add(self._first.race)
        if self._first.tournament:
            self.contests.tournaments.add(self._first.tournament)
        if not isinstance(self._first, LobbyPage):  # It looks them up whenever it is shown.
            self.run_quietly(self.contests.look_up)

    def _check_contests(self) -> None:
        if isinstance(self.client._link.failure, Unauthenticated):
            return self.fail(words.LOST_PLAYER)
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
        own = [p for p in self.pages if p.race is live and isinstance(p, _OWN_RACE_PAGES)]
        self.return_to(own[-1] if own else self.pages[-1])
        if not own:
            self.push_screen(race_page(live))
        elif isinstance(own[-1], RacePage | DuelPage) and own[-1].enabled_actions()["play"]:
            own[-1].action_play()

    def _check_notices(self) -> None:
        if self.notices.due_to_watch():
            self.run_quietly(self.client.unread_notices)
        # A duel may be decided, and its result shown, long before it finishes and makes a notice.
        if isinstance(page := self.screen, DuelPage | DuelGamePage) and page.race.state.rated:
            self.contests.note_ending(page.race)
        if until := self.notices.set_aside(self._already_told):
            self.run_quietly(partial(self.client.read_notices, until))

    def _already_told(self, notice: Notice) -> bool:
        """Whether the same news has been announced, or the page in view shows it."""
        ending = notice.kind in ("race_finished", "race_cancelled", "removed")
        if ending and notice.race in self.contests.told_of_ending:
            return True
        return isinstance(self.screen, Page) and _shows_news(self.screen, notice)

    def action_notices(self) -> None:
        if isinstance(self.screen, NoticeList):
            self.screen.dismiss()
        elif isinstance(page := self.screen, Page):
            listing = self.notices.take_list()

            def chosen(place: int | None) -> None:
                if place is not None and listing.listed:
                    page.navigate(partial(self._open_notice, page, listing.listed[place]))

            self.push_screen(listing, chosen)

    async def _open_notice(self, page: Page, notice: Notice) -> None:
        if _is_about(page, notice):
            return
        if notice.race:
            await open_race(page, notice.race)
        elif notice.tournament:
            self.push_screen(TournamentPage(await self.client.tournament(notice.tournament)))


def _is_about(page: Page, notice: Notice) -> bool:
    """Whether `page` is the one that the notice leads to, or the player's game there."""
    if notice.race:
        return isinstance(page, _OWN_RACE_PAGES) and bool(page.race and page.race.id == notice.race)
    return bool(page.tournament and page.tournament.id == notice.tournament)


def _shows_news(page: Page, notice: Notice) -> bool:
    """A race's page also tells of its rematch, and a tournament's of its rounds."""
    if notice.kind in ("cohost", "retitled"):
        return False  # Its keys or its title change, with nothing to say why.
    if isinstance(page, RacePage | RaceGamePage) and notice.kind in ("rematch", "race_cancelled"):
        return _is_about(page, notice) or bool(page.race and page.race.state.rematch == notice.race)
    if page.tournament and notice.kind in ("race_finished", "race_cancelled"):
        return page.tournament.id == notice.tournament
    return _is_about(page, notice)
