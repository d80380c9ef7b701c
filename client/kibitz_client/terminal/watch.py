"""Watching: a game, the featured games one after another, and a game that is sealed."""

import asyncio
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from kibitz_protocol import Splits
from kibitz_protocol.errors import Sealed

from ..client import Client
from ..game import LiveGame
from ..race import LiveRace
from . import words
from .live import LivePage, namesake_in
from .page import Page
from .replay import ReplayPage
from .text import GOLD, Line, meter, plain

LINGER_SECONDS = 5
POLL_SECONDS = 2
METER_WIDTH = 50


async def page_to_watch(client: Client, game: str, race: LiveRace | None = None) -> Page:
    """The live board; or the replay, if the game is over; or its progress, if it is sealed."""
    namesake = namesake_in(race, game)
    try:
        live = await client.watch(game)
    except Sealed:
        return SealedPage(await client.splits(game), race, namesake)
    return ReplayPage(await client.record(game), namesake) if live.over else WatchPage(live, race)


class WatchPage(LivePage):
    """With `featured`, it moves on to the next featured game when this one ends."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "next", "Next game"),
        Binding("r", "replay", "Replay"),
    ]
    KEYS: ClassVar[dict[str, str]] = {
        "n": "Watch the next live game",
        "r": "Replay this game from the deal",
    }

    def __init__(self, live: LiveGame, race: LiveRace | None = None, featured: bool = False):
        super().__init__(live, race)
        self._featured = featured

    def draw(self) -> None:
        super().draw()
        if self.game.outcome:
            self.status(words.ending(self.game) + " The next game follows." * self._featured)
        elif self.game.stuck:
            self.status("No moves remain: the player may undo or resign.")
        else:
            self.status(f"Watching {words.who(self.game.player, self.namesake)} live.")

    def ended(self) -> None:
        if self._featured:
            self.set_interval(LINGER_SECONDS, self._move_on)

    def _move_on(self) -> None:
        if self.is_active:  # Don't cut a replay or the help short.
            self.kibitz.replace(self, WaitPage())

    def action_next(self) -> None:
        async def move_on() -> None:
            if self.race:
                rows = (await self.client.standings(self.race.id)).race.standings
                games = [row.game for row in rows if row.game and not row.outcome]
            else:
                games = [game.id for game in (await self.client.lobby()).games]
                await self.client.lobby(top=0)  # This page shows none of them.
            # In order of id, which unlike rank stays put, so that every game gets its turn.
            others = sorted({*games} - {self.game.id}, key=lambda id_: (id_ < self.game.id, id_))
            if not others:
                return self.status("No other game is live.")
            page = await page_to_watch(self.client, others[0], self.race)
            if isinstance(page, WatchPage):
                page._featured = self._featured
            self.kibitz.replace(self, page)

        self.go(move_on)


class NoticePage(Page):
    def body(self) -> ComposeResult:
        yield Line(id="notice")


class WaitPage(NoticePage):
    """Until there is a featured game."""

    def heading(self) -> str:
        return "Featured game"

    def on_mount(self) -> None:
        self.query_one("#notice", Line).show(plain("Waiting for a game to start…"))
        self.attempt(self._wait)

    async def _wait(self) -> None:
        async for lobby in self.client.lobby_updates(top=0):
            if lobby.featured and not (live := await self.client.watch(lobby.featured)).over:
                return self.kibitz.replace(self, WatchPage(live, featured=True))


class SealedPage(NoticePage):
    """No push tells of a sealed game, so this asks."""

    def __init__(self, splits: Splits, race: LiveRace | None, namesake: int | None) -> None:
        super().__init__()
        self._splits, self.race, self._namesake = splits, race, namesake

    def heading(self) -> str:
        return self.heading_for(self._splits.player, self._namesake, "Sealed game")

    def link(self) -> str:
        return f"/game/{self._splits.game}"

    def on_mount(self) -> None:
        self.attempt(self._poll)

    async def _poll(self) -> None:
        page: Page = self
        race = self.race.state if self.race else None
        if not race and self._splits.race:
            race = (await self.client.standings(self._splits.race, limit=1)).race
        while isinstance(page, SealedPage):
            splits = page._splits
            home = splits.splits[-1].home if splits.splits else 0
            progress = words.progress(splits, self._namesake)
            parts = [plain(words.SEALED), plain(progress, GOLD)]
            if race:
                parts.append(meter(home, METER_WIDTH, self.kibitz.variant(race.variant).cards))
            self.query_one("#notice", Line).show(Text("\n\n").join(parts))
            await asyncio.sleep(POLL_SECONDS)
            if self.client.connected:
                page = await page_to_watch(self.client, splits.game, self.race)
        self.kibitz.replace(self, page)
