"""The lobby: what you can play, and what is being played."""

from functools import partial
from typing import Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from kibitz_protocol import Lobby, Profile, Race
from kibitz_protocol.requests import LISTED

from . import words
from .dialogs import Ask, Form
from .page import Job, Page
from .play import PlayPage
from .preview import Preview
from .race import RacePage
from .text import DIM, GOLD, fitted, meter, plain
from .watch import WaitPage, WatchPage, page_to_watch

UNFINISHED_SHOWN = 3
_RACE_FIELDS: dict[str, tuple[str, dict[str, Any]]] = {
    "time_limit_ms": ("Time limit", {f"{n} minutes": n * 60_000 for n in (15, 3, 5, 10, 30, 60)}),
    "undo": ("Undo", {"On": True, "Off": False}),
    "boards": ("Boards", {"Open to spectators": "open", "Sealed until the end": "sealed"}),
    "audience": ("Who may join", {"Anyone": "public", "Those with the link": "link"}),
}


class Menu(OptionList):
    """A list that keeps its place when it is filled again."""

    def __init__(self, title: str, id: str) -> None:
        super().__init__(id=id, markup=False)
        self.border_title = title
        self.jobs: dict[str | None, Job] = {}
        self._entries: list[Option] = []

    def heading(self, text: str) -> None:
        if self._entries:
            self.note("")
        self._entries.append(Option(plain(text, f"bold {GOLD}"), disabled=True))

    def note(self, text: str) -> None:
        self._entries.append(Option(plain(text, DIM), disabled=True))

    def entry(self, key: str, label: Text, job: Job) -> None:
        self._entries.append(Option(label, id=key))
        self.jobs[key] = job

    def show(self) -> None:
        """Replace the list with the lines given since the last time."""
        chosen = self.highlighted_option and self.highlighted_option.id
        entries, self._entries = self._entries, []
        keys = [option.id for option in entries]
        self.jobs = {key: job for key, job in self.jobs.items() if key in keys}
        scroll = self.scroll_y
        self.set_options(entries)
        self.scroll_y = scroll
        first = next((place for place, key in enumerate(keys) if key), None)
        self.highlighted = keys.index(chosen) if chosen in self.jobs else first


class LobbyPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,right", "app.focus_next", "Side", key_display="← →", priority=True),
        Binding("w", "winnable", "Winnable deals"),
        Binding("n", "rename", "Name"),
    ]
    KEYS: ClassVar[dict[str, str]] = {
        "Arrows, Enter": "Choose; or click",
        "w": "Deal only games that are proven winnable, or any",
        "n": "Change your name",
    }

    def __init__(self) -> None:
        super().__init__()
        self._winnable = False
        self._profile: Profile | None = None
        self._races: list[Race] = []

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
        self.attempt(self._look_up_player, group="profile")
        follow = partial(self.query_one(Preview).follow, self.client.server, self.kibitz.variants)
        self.attempt(follow, group="preview")

    def on_screen_suspend(self) -> None:
        self.workers.cancel_group(self, "preview")
        self.attempt(partial(self.client.lobby, top=0), group="lobby")

    def on_board_pointed(self) -> None:
        self.go(self._featured)

    async def _look_up_player(self) -> None:
        if player := self.client.player:
            self._profile = await self.client.profile(player.id)
            _, races = await self.client.unfinished()
            pages = [await self.client.standings(one, limit=1) for one in races[:UNFINISHED_SHOWN]]
            self._races = [page.race for page in pages if page.you is None or not page.you.outcome]
            self._fill_play()

    async def _follow(self) -> None:
        async for lobby in self.client.lobby_updates(top=LISTED):
            self._fill_live(lobby)

    def _fill_play(self) -> None:
        menu, profile, variants = self.query_one("#play", Menu), self._profile, self.kibitz.variants
        menu.heading("New game, proven winnable" if self._winnable else "New game")
        for variant in variants:
            stats = profile and profile.stats.get(variant.id)
            record = f"{stats.won}/{stats.played}" if stats and stats.played else ""
            label = Text.assemble(fitted(variant.name, 20), (record, DIM))
            menu.entry(f"new {variant.id}", label, partial(self._start, variant.id))
        streak = f" · streak {profile.streak}" if profile and profile.streak else ""
        menu.heading(f"Daily race{streak}")
        for variant in variants:
            menu.entry(f"daily {variant.id}", plain(variant.name), partial(self._daily, variant.id))
        menu.heading("With friends")
        menu.entry("host", plain("Host a race…"), self._host)
        games = [game for game in profile.games if not game.outcome] if profile else []
        games = [game for game in games if not game.race][:UNFINISHED_SHOWN]
        if games or self._races:
            menu.heading("Unfinished")
        for game in games:
            name = self.kibitz.variant(game.variant).name
            label = Text.assemble(fitted(name, 20), (f"{game.home} home", DIM))
            menu.entry(f"resume {game.id}", label, partial(self._open_game, game.id))
        for race in self._races:
            name = self.kibitz.variant(race.variant).name
            label = Text.assemble(fitted(name, 20), ("race" if race.host else "daily", DIM))
            menu.entry(f"race {race.id}", label, partial(self._open_race, race.id))
        menu.show()

    def _fill_live(self, lobby: Lobby) -> None:
        menu = self.query_one("#live", Menu)
        menu.entry("featured", plain("★ Featured games, one after another"), self._featured)
        for race in lobby.races:
            if race.host:
                name, variant = fitted(words.who(race.host), 17), fitted(race.variant, 14, DIM)
                state = "race: join" if race.state == "open" else "racing"
                label = Text(" ").join([name, variant, plain(state, GOLD)])
                menu.entry(f"race {race.id}", label, partial(self._open_race, race.id))
        for game in lobby.games:
            name, variant = fitted(words.who(game.player), 17), fitted(game.variant, 14, DIM)
            label = Text(" ").join([name, variant, meter(game.home, 7), plain(f"{game.home:2}")])
            menu.entry(f"game {game.id}", label, partial(self._open_game, game.id))
        if not lobby.games:
            menu.note("Nobody is playing yet.")
        menu.show()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if isinstance(menu := event.option_list, Menu) and (job := menu.jobs.get(event.option_id)):
            self.go(job)

    async def _start(self, variant: str) -> None:
        self.status("Dealing…")
        await self.kibitz.sign_in()
        live = await self.client.start(variant, winnable=self._winnable)
        self.app.push_screen(PlayPage(live, winnable=self._winnable))

    async def _daily(self, variant: str) -> None:
        self.status("Fetching today's race…")
        self.app.push_screen(RacePage(await self.client.daily(variant, top=0)))

    async def _host(self) -> None:
        variants = {variant.name: variant.id for variant in self.kibitz.variants}
        form = Form("Create the race", {"variant": ("Game", variants), **_RACE_FIELDS})
        if terms := await self.app.push_screen_wait(form):
            self.status("Dealing…")
            await self.kibitz.sign_in()
            live = await self.client.create_race(**terms)
            await live.join()
            self.app.push_screen(RacePage(live))

    async def _featured(self) -> None:
        self.app.push_screen(WaitPage())

    async def _open_race(self, race: str) -> None:
        self.app.push_screen(RacePage(await self.client.race(race, top=0)))

    async def _open_game(self, game: str) -> None:
        page = await page_to_watch(self.client, game)
        if isinstance(page, WatchPage) and self.kibitz.is_me(page.game.player):
            if page.game.race:
                return await self._open_race(page.game.race)
            page = PlayPage(page.live, winnable=self._winnable)
        self.app.push_screen(page)

    def action_winnable(self) -> None:
        self._winnable = not self._winnable
        self._fill_play()

    def action_rename(self) -> None:
        async def rename() -> None:
            if name := await self.app.push_screen_wait(Ask("What should others call you?")):
                await self.kibitz.sign_in()
                await self.client.sign_in(name=name)

        self.go(rename)
