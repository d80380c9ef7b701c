"""The lobby: what you can play, and what is being played."""

import textwrap
from collections.abc import Awaitable, Callable
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import OptionList

from kibitz_protocol import Lobby, PlayedRace, PlayedTournament, Profile, Variant
from kibitz_protocol.pages import GameSummary
from kibitz_protocol.requests import LISTED

from ..rounds import own_clock
from ..shared import words
from . import forms
from .dialogs import Ask, Choose
from .menu import Menu
from .page import Page
from .play import PlayPage
from .preview import Preview
from .race import RacePage
from .text import DIM, GOLD, fitted, meter, plain
from .tournament import TournamentPage
from .watch import WaitPage, WatchPage, page_to_watch

UNFINISHED_SHOWN = 3
RACES_SHOWN = 10
QUARTER_HOUR_MS = 900_000
"""Midnight falls on one of these in every time zone."""
_STATES = {"open": "open", "countdown": "starting", "running": "racing", "cancelled": "cancelled"}
_AUDIENCE_NOTES = {"link": "Watched only by link", "nobody": "Private: nobody watches"}


class LobbyPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,right", "app.focus_next", "Side", key_display="← →", priority=True),
        Binding("w", "winnable", "Winnable deals"),
        Binding("a", "audience", "Who may watch"),
        Binding("n", "rename", "Name"),
    ]
    KEYS: ClassVar[dict[str, str]] = {
        "Arrows, Enter": "Choose; or click",
        "w": "Deal only games that are proven winnable, or any",
        "a": "Choose who may watch your new games, on all your devices",
        "n": "Change your name",
    }

    def __init__(self) -> None:
        super().__init__()
        self._winnable = False
        self._audience = "public"
        """Only to show. The server decides each game's, as another device may have changed it."""
        self._profile: Profile | None = None
        self._games: list[GameSummary] = []
        self._games_wanted = UNFINISHED_SHOWN
        self._races: list[PlayedRace] = []
        self._races_wanted = RACES_SHOWN
        self._tournaments: list[PlayedTournament] = []
        self._looked_up: object = None

    def body(self) -> ComposeResult:
        with Horizontal(id="lobby"):
            yield Menu("Play", id="play")
            with Vertical():
                yield Menu("Live now", id="live")
                yield Preview()

    def heading(self) -> str:
        return words.who(self.client.player) if self.client.player else "Solitaire, live"

    def offers(self) -> dict[str, bool]:
        return {"back": False}

    def on_mount(self) -> None:
        self._fill_play()

    def on_screen_resume(self) -> None:
        self.status(f"Also in a browser, at {self.client.server}")
        self.attempt(self._follow, group="lobby")
        self._looked_up = None
        self.tick()
        follow = partial(self.query_one(Preview).follow, self.client.server, self.kibitz.variants)
        self.attempt(follow, group="preview")

    def on_screen_suspend(self) -> None:
        self.workers.cancel_group(self, "preview")
        self.attempt(partial(self.client.lobby, top=0), group="lobby")

    def on_board_pointed(self) -> None:
        self.go(self._featured)

    def tick(self) -> None:
        """No push tells of a streak that lapses at midnight, or of a list that has changed."""
        super().tick()
        seats = self.kibitz.seats
        stages = {live.id: live.state.state for live in seats.followed if seats.matters(live)}
        changes = {
            live.id: (live.member, live.state.state, [race.state for race in live.state.rounds])
            for live in seats.tournaments
        }
        moment = self.client.now() // QUARTER_HOUR_MS, stages, changes
        if not self.client.connected:
            self._looked_up = None
        elif self.is_active and self._looked_up != moment:
            self._looked_up = moment
            self.attempt(self._look_up_player, group="profile")

    async def _look_up_player(self) -> None:
        if player := self.client.player:
            await self.kibitz.seats.look_up()
            self._audience = (await self.client.preferences()).audience
            self._profile = await self.client.profile(player.id)
            wanted = self._games_wanted + 1
            self._games = await self.client.games_of(player.id, limit=wanted, unfinished=True)
            self._races = await self.client.races_of(player.id, limit=self._races_wanted + 1)
            self._tournaments = await self.client.tournaments_of(player.id, limit=RACES_SHOWN)
            self._fill_play()

    async def _more_games(self) -> None:
        self._games_wanted += RACES_SHOWN
        await self._look_up_player()

    async def _more_races(self) -> None:
        self._races_wanted += RACES_SHOWN
        await self._look_up_player()

    async def _follow(self) -> None:
        async for lobby in self.client.lobby_updates(top=LISTED):
            self._fill_live(lobby)

    def _fill_play(self) -> None:
        menu, profile, variants = self.query_one("#play", Menu), self._profile, self.kibitz.variants
        self._list_tournaments("Your tournaments", over=False)
        menu.heading("New game, proven winnable" if self._winnable else "New game")
        if note := _AUDIENCE_NOTES.get(self._audience):
            menu.note(note)
        families = forms.families(variants)
        for family, levels in families.items():
            job = partial(self._choose_level, levels, self._start)
            menu.entry(f"new {family}", self._with_record(_entry(family, levels), levels), job)
        for one in variants:
            if one.numbered:
                label = plain(f"{one.name} by number…")
                menu.entry(f"number {one.id}", label, partial(self._ask_number, one.id))
        streak = f" · streak {profile.streak}" if profile and profile.streak else ""
        menu.heading(f"Daily race{streak}")
        for family, levels in families.items():
            job = partial(self._choose_level, levels, self._daily)
            menu.entry(f"daily {family}", plain(_entry(family, levels)), job)
        menu.heading("With friends")
        menu.entry("organise", plain("Host a tournament…"), self._organise)
        menu.entry("host", plain("Host a race…"), self._host)
        games = [game for game in self._games[: self._games_wanted] if not game.race]
        more = len(self._games) > self._games_wanted
        timed = [live for live in self.kibitz.seats.calling() if own_clock(live.state)]
        if games or more or timed:
            menu.heading("Unfinished")
        for game in games:
            name = self.kibitz.variant(game.variant).name
            label = Text.assemble(fitted(name, 20), (f"{game.home} home", DIM))
            menu.entry(f"resume {game.id}", label, partial(self._open_game, game.id))
        if more:
            menu.entry("more games", plain("Earlier games…"), self._more_games)
        for live in timed:
            name = self.kibitz.variant(live.state.variant).name
            mark = f"round {live.state.round}" if live.state.round else "daily"
            label = Text.assemble(fitted(name, 20), (mark, DIM))
            menu.entry(f"race {live.id}", label, partial(self._open_race, live.id))
        if self._races:
            menu.heading("Your races")
        for played in self._races[: self._races_wanted]:
            race = played.race
            label = Text(" ").join([fitted(words.race_title(race), 17), plain(_mark(played), DIM)])
            menu.entry(f"race {race.id}", label, partial(self._open_race, race.id))
        if len(self._races) > self._races_wanted:
            menu.entry("more", plain("Earlier races…"), self._more_races)
        self._list_tournaments("Past tournaments", over=True)
        menu.show()

    def _list_tournaments(self, heading: str, *, over: bool) -> None:
        menu = self.query_one("#play", Menu)
        if found := [one for one in self._tournaments if one.tournament.over == over]:
            menu.heading(heading)
        for played in found:
            listed = played.tournament
            mark = "host" if played.rank is None else f"no. {played.rank}"
            label = Text(" ").join([fitted(listed.title, 18), plain(mark, DIM)])
            menu.entry(f"tournament {listed.id}", label, partial(self._open_tournament, listed.id))
            if race := played.waiting:
                for line in textwrap.wrap(f"Round {race.round} {words.timing(race)}", 26):
                    menu.note(f" {line}")

    def _with_record(self, name: str, variants: list[Variant]) -> Text:
        known = self._profile.stats if self._profile else {}
        stats = [known[variant.id] for variant in variants if variant.id in known]
        won, played = sum(one.won for one in stats), sum(one.played for one in stats)
        return Text.assemble(fitted(name, 20), (f"{won}/{played}" * bool(played), DIM))

    def _fill_live(self, lobby: Lobby) -> None:
        menu = self.query_one("#live", Menu)
        menu.entry("featured", plain("★ Featured games, one after another"), self._featured)
        for race in lobby.races:
            if race.host:
                name = fitted(race.title or words.who(race.host), 17)
                variant, admits = fitted(race.variant, 14, DIM), race.state == "open" or race.late
                state = "racing" if not admits else "locked" if race.locked else "race: join"
                state = f"round {race.round}" if race.round else state
                label = Text(" ").join([name, variant, plain(state, GOLD)])
                menu.entry(f"race {race.id}", label, partial(self._open_race, race.id))
        for game in lobby.games:
            name, variant = (
                fitted(words.who(game.player), 17, "" if game.present else DIM),
                fitted(game.variant, 14, DIM),
            )
            bar = meter(game.home, 6, self.kibitz.variant(game.variant).cards)
            label = Text(" ").join([name, variant, bar, plain(f"{game.home:3}")])
            menu.entry(f"game {game.id}", label, partial(self._open_game, game.id))
        if not lobby.games:
            menu.note("Nobody is playing yet.")
        menu.show()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if isinstance(menu := event.option_list, Menu) and (job := menu.jobs.get(event.option_id)):
            self.go(job)

    async def _choose_level(
        self, levels: list[Variant], then: Callable[[str], Awaitable[None]]
    ) -> None:
        place: int | None = 0
        if len(levels) > 1:
            lines = [self._with_record(one.level or one.name, [one]) for one in levels]
            place = await self.app.push_screen_wait(Choose(levels[0].family, lines))
        if place is not None:
            await then(levels[place].id)

    async def _ask_number(self, variant: str) -> None:
        if answers := await self.app.push_screen_wait(forms.number_form()):
            await self._start(variant, answers["number"])

    async def _start(self, variant: str, number: int | None = None) -> None:
        async def deal() -> None:
            self.status("Dealing…")
            await self.kibitz.sign_in()
            winnable = self._winnable and not number
            live = await self.client.start(variant, number=number, winnable=winnable)
            self.app.push_screen(PlayPage(live))

        self.start_game(deal)

    async def _daily(self, variant: str) -> None:
        self.status("Fetching today's race…")
        self.app.push_screen(RacePage(await self.client.daily(variant, top=0)))

    async def _host(self) -> None:
        form = forms.RaceForm(self.kibitz.variants, self.kibitz.name_field())
        if terms := await self.app.push_screen_wait(form):
            self.status("Dealing…")
            await self.kibitz.sign_in_as(terms.pop("name", None))
            live = await self.client.create_race(**terms)
            await live.join()
            self.app.push_screen(RacePage(live))

    async def _organise(self) -> None:
        form = forms.tournament_form(self.kibitz.name_field())
        if answers := await self.app.push_screen_wait(form):
            await self.kibitz.sign_in_as(answers.pop("name", None))
            self.app.push_screen(TournamentPage(await self.client.create_tournament(**answers)))

    async def _open_tournament(self, tournament: str) -> None:
        self.app.push_screen(TournamentPage(await self.client.tournament(tournament)))

    async def _featured(self) -> None:
        self.app.push_screen(WaitPage())

    async def _open_race(self, race: str) -> None:
        self.app.push_screen(RacePage(await self.client.race(race, top=0)))

    async def _open_game(self, game: str) -> None:
        page = await page_to_watch(self.client, game)
        if isinstance(page, WatchPage) and self.kibitz.is_me(page.game.player):
            if page.game.race:
                return await self._open_race(page.game.race)
            page = PlayPage(page.live)
        self.app.push_screen(page)

    def action_winnable(self) -> None:
        self._winnable = not self._winnable
        self._fill_play()

    def action_audience(self) -> None:
        async def choose() -> None:
            lines = [
                plain(who.capitalize() + " (as now)" * (audience == self._audience))
                for audience, who in words.AUDIENCES.items()
            ]
            place = await self.app.push_screen_wait(Choose("Who may watch your new games?", lines))
            if place is None:
                return
            await self.kibitz.sign_in()
            chosen = await self.client.preferences(audience=list(words.AUDIENCES)[place])
            self._audience = chosen.audience
            self.status(f"Who may watch your new games: {words.AUDIENCES[chosen.audience]}.")
            self._fill_play()

        self.go(choose)

    def action_rename(self) -> None:
        async def rename() -> None:
            if name := await self.app.push_screen_wait(Ask("What should others call you?")):
                await self.kibitz.sign_in_as(name)

        self.go(rename)


def _entry(family: str, levels: list[Variant]) -> str:
    return family + "…" * (len(levels) > 1)


def _mark(played: PlayedRace) -> str:
    """In a word, where a race stands or how the player did in it."""
    if played.outcome == "won":
        return "assisted" if played.assisted else f"won {words.clock(played.elapsed_ms or 0)}"
    return played.outcome or _STATES.get(played.race.state, "hosted")
