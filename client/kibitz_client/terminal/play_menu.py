"""The lobby's left column: what you can start, and your own games, races and tournaments."""

import textwrap
from collections.abc import Awaitable, Callable
from functools import partial

from rich.text import Text

from kibitz_protocol import PlayedRace, PlayedTournament, Profile, Variant
from kibitz_protocol.notation import count
from kibitz_protocol.pages import GameSummary

from ..rounds import own_clocks
from ..shared import words
from . import forms
from .dialogs import Choose
from .menu import Menu
from .page import Page
from .play import PlayPage
from .race import RacePage, open_race
from .seek import choose_pace, start_seeking
from .text import DIM, fitted, plain
from .tournament import TournamentPage
from .watch import WatchPage, page_to_watch

UNFINISHED_SHOWN = 3
RACES_SHOWN = 10
_STATES = {"open": "open", "countdown": "starting", "running": "racing", "cancelled": "cancelled"}
_AUDIENCE_NOTES = {"link": "Watched only by link", "nobody": "Private: nobody watches"}


class PlayMenu(Menu):
    def __init__(self, page: Page) -> None:
        super().__init__("Play", id="play")
        self._page, self.kibitz, self.client = page, page.kibitz, page.client
        self.winnable = False
        self.audience = "public"
        """It is only shown. The server applies the preference, which another device may change."""
        self._featured: str | None = None
        self._profile: Profile | None = None
        self._games: list[GameSummary] = []
        self._games_wanted = UNFINISHED_SHOWN
        self._races: list[PlayedRace] = []
        self._races_wanted = RACES_SHOWN
        self._tournaments: list[PlayedTournament] = []

    async def look_up_featured(self) -> None:
        self._featured = await self.client.featured_daily()
        self.fill()

    async def look_up_player(self) -> None:
        if player := self.client.player:
            await self.kibitz.contests.look_up()
            await self.client.unread_notices()  # Another device may have read some.
            self.audience = (await self.client.preferences()).audience
            self._profile = await self.client.profile(player.id)
            wanted = self._games_wanted + 1
            self._games = await self.client.games_of(player.id, limit=wanted, unfinished=True)
            self._races = await self.client.races_of(player.id, limit=self._races_wanted + 1)
            self._tournaments = await self.client.tournaments_of(player.id, limit=RACES_SHOWN)
            self.fill()

    async def _more_games(self) -> None:
        self._games_wanted += RACES_SHOWN
        await self.look_up_player()

    async def _more_races(self) -> None:
        self._races_wanted += RACES_SHOWN
        await self.look_up_player()

    def fill(self) -> None:
        profile, variants = self._profile, self.kibitz.variants
        self._list_tournaments("Your tournaments", over=False)
        self.heading("New game, proven winnable" if self.winnable else "New game")
        if note := _AUDIENCE_NOTES.get(self.audience):
            self.note(note)
        for family, levels in forms.families(variants).items():
            job = partial(self._choose_level, levels, self._start)
            self.entry(f"new {family}", self._with_record(_entry(family, levels), levels), job)
        for one in variants:
            if one.numbered:
                label = plain(f"{one.name} by number…")
                self.entry(f"number {one.id}", label, partial(self._ask_number, one.id))
        streak = f" · streak {profile.streak}" if profile and profile.streak else ""
        self.heading(f"Daily race{streak}")
        featured_first = sorted(variants, key=lambda one: one.id != self._featured)
        for family, levels in forms.families(featured_first).items():
            job = partial(self._choose_level, levels, self._daily)
            self.entry(f"daily {family}", plain(_entry(family, levels)), job)
        self.note("")  # With a heading too, no game of the player's own would show at 80×24.
        runs = len(self.kibitz.contests.runs)
        waiting = f"{count(runs, 'run')} waiting" * bool(runs)
        self.entry(
            "duel", Text.assemble(fitted("Race now…", 11, "bold"), (waiting, DIM)), self.find_rival
        )
        self.entry("host tournament", plain("Host a tournament…"), self._host_tournament)
        self.entry("host", plain("Host a race…"), self._host_race)
        games = [game for game in self._games[: self._games_wanted] if not game.race]
        more = len(self._games) > self._games_wanted
        in_progress = self.kibitz.contests.in_progress()
        timed = [
            live for live in in_progress if own_clocks(live.state) or live.state.kind == "duel"
        ]
        if games or more or timed:
            self.heading("Unfinished")
        for game in games:
            name = self.kibitz.variant(game.variant).name
            label = Text.assemble(fitted(name, 20), (f"{game.home} home", DIM))
            self.entry(f"resume {game.id}", label, partial(open_game, self._page, game.id))
        if more:
            self.entry("more games", plain("Earlier games…"), self._more_games)
        for live in timed:
            name = self.kibitz.variant(live.state.variant).name
            mark = f"round {live.state.round}" if live.state.round else live.state.kind
            label = Text.assemble(fitted(name, 20), (mark, DIM))
            self.entry(f"race {live.id}", label, partial(open_race, self._page, live.id))
        self._list_runs()
        if self._races:
            self.heading("Your races")
        for played in self._races[: self._races_wanted]:
            race = played.race
            label = Text(" ").join([fitted(words.race_title(race), 17), plain(_mark(played), DIM)])
            self.entry(f"race {race.id}", label, partial(open_race, self._page, race.id))
        if len(self._races) > self._races_wanted:
            self.entry("more", plain("Earlier races…"), self._more_races)
        self._list_tournaments("Past tournaments", over=True)
        self.show()

    def _list_runs(self) -> None:
        if runs := self.kibitz.contests.runs:
            self.heading("Waiting for a rival")
        for run in runs:
            own = next(iter(run.standings), None)
            won = own and own.outcome == "won" and f"won {words.clock(own.elapsed_ms or 0)}"
            variant = self.kibitz.variant(run.variant)
            mark = won or words.reached(own.progress if own else 0, variant)
            label = Text(" ").join(
                [fitted(variant.name, min(17, 27 - len(mark))), plain(mark, DIM)]
            )
            self.entry(f"run {run.id}", label, partial(open_race, self._page, run.id))

    def _list_tournaments(self, heading: str, *, over: bool) -> None:
        if found := [one for one in self._tournaments if one.tournament.over == over]:
            self.heading(heading)
        for played in found:
            listed = played.tournament
            mark = "host" if played.rank is None else f"no. {played.rank}"
            label = Text(" ").join([fitted(listed.title, 18), plain(mark, DIM)])
            self.entry(f"tournament {listed.id}", label, partial(self._open_tournament, listed.id))
            if race := played.waiting:
                for line in textwrap.wrap(words.round_news(race), 26):
                    self.note(f" {line}")

    def _with_record(self, name: str, variants: list[Variant]) -> Text:
        known = self._profile.stats if self._profile else {}
        stats = [known[variant.id] for variant in variants if variant.id in known]
        won, played = sum(one.won for one in stats), sum(one.played for one in stats)
        return Text.assemble(fitted(name, 20), (f"{won}/{played}" * bool(played), DIM))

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
            self._page.status("Dealing…")
            await self.kibitz.sign_in()
            winnable = self.winnable and not number
            live = await self.client.start(variant, number=number, winnable=winnable)
            self.app.push_screen(PlayPage(live))

        self._page.start_game(deal)

    async def find_rival(self) -> None:
        """Each variant is listed with the player's rating, if they have one."""
        ratings, variants = self._profile.ratings if self._profile else {}, self.kibitz.variants
        marks = {name: f"{one.rating}{'?' * one.provisional}" for name, one in ratings.items()}
        lines = [fitted(one.name, 30) + plain(marks.get(one.id, ""), DIM) for one in variants]
        lines.append(plain("Or the house bot, unrated…"))
        place = await self.app.push_screen_wait(Choose("Race a rival now, for a rating", lines))
        if place == len(variants):
            await self._race_house_bot()
        elif place is not None:
            start_seeking(self._page, variants[place].id)

    async def _race_house_bot(self) -> None:
        variants = self.kibitz.variants
        lines = [plain(one.name) for one in variants]
        place = await self.app.push_screen_wait(Choose("Race the house bot, unrated", lines))
        if place is not None and (pace := await choose_pace(self._page)):
            start_seeking(self._page, variants[place].id, pace)

    async def _daily(self, variant: str) -> None:
        self._page.status("Fetching today's race…")
        self.app.push_screen(RacePage(await self.client.daily(variant, top=0)))

    async def _host_race(self) -> None:
        form = forms.race_form(self.kibitz.variants, self.kibitz.name_field())
        if terms := await self.app.push_screen_wait(form):
            self._page.status("Dealing…")
            await self.kibitz.sign_in_as(terms.pop("name", None))
            live = await self.client.create_race(**terms)
            await live.join()
            self.app.push_screen(RacePage(live))

    async def _host_tournament(self) -> None:
        form = forms.tournament_form(self.kibitz.name_field())
        if answers := await self.app.push_screen_wait(form):
            await self.kibitz.sign_in_as(answers.pop("name", None))
            self.app.push_screen(TournamentPage(await self.client.create_tournament(**answers)))

    async def _open_tournament(self, tournament: str) -> None:
        self.app.push_screen(TournamentPage(await self.client.tournament(tournament)))


async def open_game(lobby: Page, game: str) -> None:
    page = await page_to_watch(lobby.client, game)
    if isinstance(page, WatchPage) and lobby.kibitz.is_me(page.game.player):
        if page.game.race:
            return await open_race(lobby, page.game.race)
        page = PlayPage(page.live)
    lobby.app.push_screen(page)


def _entry(family: str, levels: list[Variant]) -> str:
    return family + "…" * (len(levels) > 1)


def _mark(played: PlayedRace) -> str:
    """In a word, where a race stands or how the player did in it."""
    if played.outcome == "won":
        return "assisted" if played.assisted else f"won {words.clock(played.elapsed_ms or 0)}"
    return played.outcome or _STATES.get(played.race.state, "hosted")
