"""Watching: a game, the featured games one after another, and a game that is sealed."""

import asyncio
import contextlib
import time
from dataclasses import replace
from functools import cached_property
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from kibitz_protocol import Event, Gallery, Game, Moved, Splits
from kibitz_protocol.errors import Forbidden, GameOver, Sealed, Stale

from ..client import Client
from ..duels import is_duel
from ..gallery import LiveGallery
from ..game import LiveGame
from ..race import LiveRace
from ..shared import commentary, duel_words, words
from ..shared.rival import would_spoil
from .chart import RED
from .gallery import REACTIONS, Calls, reaction_lines
from .hand import Grip
from .live import namesake_in
from .move_input import MoveInputPage
from .page import Page, navigation
from .pair import Pair, next_in_turn
from .replay import ReplayPage
from .text import GOLD, SIDE, Line, figure, meter, plain

LINGER_SECONDS = NEWS_SECONDS = 5
IDLE_SECONDS = 120
POLL_SECONDS = 2
METER_WIDTH = 50
WATCHING_ROWS = 16
"""Rows to follow beside another's game: more than are shown, so that its rank is usually known."""


async def page_to_watch(
    client: Client, game: str, race: LiveRace | None = None, beside: str | None = None
) -> Page:
    """The live board; or the replay, if the game is over; or its progress, if it is sealed.

    `beside` is the game of the `race` to show next to a live board, in place of the leader's.
    """
    namesake = namesake_in(race, game)
    try:
        live = await client.watch(game)
    except Sealed as refusal:
        return SealedPage(await client.splits(game), race, namesake, words.why_sealed(refusal))
    if live.over:
        return ReplayPage(await client.record(game), namesake)
    return WatchPage(live, race, beside=beside)


class WatchPage(MoveInputPage):
    """With `featured`, it moves on when this game ends, or its player leaves or sits idle."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "next", "Next game"),
        Binding("o", "other", "Other board"),
        Binding("tab", "swap", "Swap"),
        Binding("e", "review", "Review"),
        Binding("r", "replay", "Replay"),
        *(Binding(key, f"react({name!r})", show=False) for key, name in REACTIONS.items()),
    ]
    KEYS: ClassVar[dict[str, str]] = {
        "1, 2, 3 …": "Call the next move, with the keys or the mouse that would play it",
        " ".join(REACTIONS): f"React: {', '.join(REACTIONS.values())}",
        "n": "Watch the next live game",
        "o": "In a race, change whose board is on the right, if the window has room for two",
        "Tab": "In a race, swap this board with the other",
        "r": "Replay this game from the deal",
        "e": "Afterwards, the review: where was it lost?",
    }

    def __init__(
        self,
        live: LiveGame,
        race: LiveRace | None = None,
        featured: bool = False,
        beside: str | None = None,
    ):
        super().__init__(live, race)
        self._featured = featured
        self._pair = race and Pair(self, race, live, beside)
        self._gallery: LiveGallery | None = None
        self._news, self._news_at = "", 0.0
        self._moved_at = self._live_at = time.monotonic()
        self._reacting = asyncio.Semaphore(len(REACTIONS))

    @cached_property
    def calls(self) -> Calls:
        return Calls(self.variant.layout, self.kibitz.calls)

    @property
    def position(self) -> Game:
        """The board on show, without `forced`, so that no card is picked up for a spectator."""
        return replace(self.game, forced=[])

    @property
    def on_air(self) -> bool:
        idle = time.monotonic() - self._moved_at > IDLE_SECONDS
        return self.live.present and not (self.game.outcome or (idle and self._featured))

    def grip(self) -> Grip | None:
        return self.hand.held

    def enabled_actions(self) -> dict[str, bool]:
        pair = self._pair
        return {
            "review": bool(self.game.outcome),
            "other": bool(pair and pair.both_shown and pair.race.state.entrants > 2),
            "swap": bool(pair and pair.second),
        }

    def shows(self, game: str) -> bool:
        return super().shows(game) or bool(self._pair and self._pair.shows(game))

    def boards(self) -> ComposeResult:
        if self._pair:
            yield from self._pair.compose(*super().boards())
        else:
            yield from super().boards()

    def on_mount(self) -> None:
        self.run_job(self._follow_gallery)

    async def _follow_gallery(self) -> None:
        with contextlib.suppress(Forbidden):  # It is the spectator's own game, in a race.
            self._gallery = await self.live.gallery()
            odds = self._gallery.state.odds
            async for gallery in self._gallery.updates():
                self.calls.update(gallery)
                self._announce(commentary.of_odds(odds, gallery.odds))
                odds = gallery.odds

    def _announce(self, news: str) -> None:
        if news:
            self._news, self._news_at = news, time.monotonic()

    def advance(self, event: Event) -> None:
        before, self._notice, self.hand.held = self.game, "", None
        super().advance(event)
        self._moved_at = time.monotonic()
        right = self.calls.settle(before, event)
        news = commentary.of_move(before, self.game, self.variant.layout)
        self._announce(("You called it! " * right + news * isinstance(event, Moved)).strip())

    async def make(self, move: str) -> None:
        """If the move arrives before the call does, the call still counts in the local tally."""
        if move in self.game.legal:
            self.calls.own = move
            self.draw()
        seq = self.game.seq
        await self.kibitz.sign_in()
        if self._gallery and self.live.state.seq == seq:
            with contextlib.suppress(Stale, GameOver):
                await self._gallery.call(move)

    def action_react(self, reaction: str) -> None:
        async def react() -> None:
            async with self._reacting:
                await self.kibitz.sign_in()
                if self._gallery:
                    await self._gallery.react(reaction)

        if not self._reacting.locked():  # A key held down must not queue up behind a rate limit.
            self.run_job(react)

    def indicators(self) -> list[Text]:
        return [plain(" LIVE ", f"bold reverse {RED}")] * self.on_air + super().indicators()

    def body(self) -> ComposeResult:
        yield from super().body()
        if self.race:  # Its standings fill the side.
            yield Line(id="gallery")

    def _odds(self, gallery: Gallery, width: int) -> tuple[str, Text]:
        odds = float(self.game.outcome == "won") if self.game.outcome else gallery.odds
        return commentary.percent(odds), meter(round(odds * 100), width, 100)

    def side(self) -> list[Text]:
        if self.race or not self._gallery:
            return super().side()
        odds, bar = self._odds(self._gallery.state, SIDE)
        reactions = reaction_lines(self._gallery.state, with_keys=True)
        return [figure("Odds", odds), bar, *self.calls.lines(self.game), *reactions]

    def _strip(self, gallery: Gallery) -> Text:
        odds, bar = self._odds(gallery, SIDE // 2)
        counts = (f"{key}{gallery.reactions.get(name, 0)}" for key, name in REACTIONS.items())
        parts = [plain(f"Odds {odds:>4} ") + bar, plain(" ".join(counts))]
        return Text("  ").join([*parts, *self.calls.lines(self.game)[:2]])

    def tick(self) -> None:
        super().tick()
        if self._pair:
            self._pair.tick(self.game)
            self.refresh_keys()
        if self.race and self._gallery:
            self.query_one("#gallery", Line).show(self._strip(self._gallery.state))
        self.advise(self._notice or self._advice(), alert=bool(self._notice))
        if self.on_air or not self.is_active:  # Don't cut a replay or the help short.
            self._live_at = time.monotonic()
        elif self._featured and time.monotonic() - self._live_at > LINGER_SECONDS:
            self.kibitz.replace(self, WaitPage())

    def what_follows(self) -> str:
        return " The next game follows." * self._featured

    def _advice(self) -> str:
        game, name = self.game, words.name_of(self.game.player, self.namesake)
        follows = self.what_follows()
        if game.outcome:
            return words.ending(game) + follows
        if not self.on_air:
            return f"{name} {'has stopped playing' if self.live.present else 'has left'}.{follows}"
        if self.hand.held:
            return "To call its move, press the key of the pile that it will go to."
        if self.calls.own:
            return f"Your call: {self.calls.name(self.calls.own, game)}."
        if time.monotonic() - self._news_at < NEWS_SECONDS and self._news:
            return self._news
        if game.stuck:
            return "No moves remain: the player may undo or resign."
        if self._pair and self._pair.second and not self._pair.fits:
            return f"Watching {name} live. Two boards need {self._pair.width_needed} columns."
        return f"Watching {name} live. Call the next move with the piles' keys."

    def action_other(self) -> None:
        if self._pair:
            self.run_job(self._pair.show_another, group="other")

    @navigation
    async def action_swap(self) -> None:
        if self._pair and self._pair.second:
            live = await self.client.watch(self._pair.second)
            self.kibitz.replace(self, WatchPage(live, self.race, beside=self.game.id))

    @navigation
    async def action_next(self) -> None:
        if self.race:
            rows = (await self.client.standings(self.race.id)).race.standings
            games = [row.game for row in rows if row.game and not row.outcome]
        else:
            games = [game.id for game in (await self.client.lobby()).games if game.present]
            await self.client.lobby(top=0)  # This page shows none of them.
        beside = self._pair.second if self._pair and self._pair.both_shown else None
        if not (game := next_in_turn({*games} - {beside}, self.game.id)):
            return self.status("No other game is live.")
        page = await page_to_watch(self.client, game, self.race, beside)
        if isinstance(page, WatchPage):
            page._featured = self._featured
        self.kibitz.replace(self, page)


class MessagePage(Page):
    def body(self) -> ComposeResult:
        yield Line(id="notice")


class WaitPage(MessagePage):
    """Until there is a featured game."""

    def heading(self) -> str:
        return "Featured game"

    def on_mount(self) -> None:
        self.query_one("#notice", Line).show(plain("Waiting for a game to start…"))
        self.run_job(self._wait)

    async def _wait(self) -> None:
        async for lobby in self.client.lobby_updates(top=0):
            if lobby.featured and not (live := await self.client.watch(lobby.featured)).over:
                return self.kibitz.replace(self, WatchPage(live, featured=True))


class SealedPage(MessagePage):
    """The server pushes nothing about a sealed game, so this page polls."""

    def __init__(
        self, splits: Splits, race: LiveRace | None, namesake: int | None, why: str
    ) -> None:
        super().__init__()
        self._splits, self.race, self._namesake, self._why = splits, race, namesake, why

    def heading(self) -> str:
        return self.heading_for(self._splits.player, self._namesake, "Sealed game")

    def link(self) -> str:
        return f"/game/{self._splits.game}"

    def on_mount(self) -> None:
        self.run_job(self._poll)

    async def _poll(self) -> None:
        page: Page = self
        if self.race:
            race = self.race.state
        else:
            race = (await self.client.standings(str(self._splits.race), limit=1)).race
        variant = self.kibitz.variant(race.variant)
        while isinstance(page, SealedPage):
            splits = page._splits
            progress = words.progress(splits, variant, self._namesake)
            bar = meter(words.latest_progress(splits), METER_WIDTH, variant.cards)
            parts = [plain(self._why), plain(progress, GOLD), bar]
            if is_duel(race) and await would_spoil(self.client, splits):
                parts[1:] = [plain(duel_words.HIDDEN, GOLD)]
            self.query_one("#notice", Line).show(Text("\n\n").join(parts))
            await asyncio.sleep(POLL_SECONDS)
            if self.client.connected:
                page = await page_to_watch(self.client, splits.game, self.race)
        self.kibitz.replace(self, page)
