"""Two boards of a race side by side: the one that a page is about, and a rival's."""

import asyncio
import contextlib
from collections.abc import Set
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widget import Widget

from kibitz_protocol import Event, Game, Standing, Variant
from kibitz_protocol.errors import KibitzError, Sealed
from kibitz_protocol.notation import count

from ..game import LiveGame
from ..race import LiveRace
from ..shared import words
from .arrange import MIN_PITCH
from .board import Board
from .names import distinct_names
from .page import Page
from .paint import marks_after
from .shell import Shell
from .standings import caught_up
from .text import DIM, GOLD, SIDE, Line, fitted, meter, plain

POLL_SECONDS = 2
BESIDE_BOARDS = SIDE + 3
"""The columns that the side, its padding and the gap between the boards take."""
NAME_WIDTH, LONGEST_METER = 24, 26


def next_in_turn(games: Set[str | None], after: str) -> str | None:
    """In order of id, which unlike rank stays put, so that every game gets its turn."""
    others = (game for game in games if game and game != after)
    return min(others, key=lambda game: (game < after, game), default=None)


class SecondBoard(Vertical):
    """It is only looked at: a click on it must not call a move on the first board."""

    def on_board_pointed(self, message: Board.Pointed | Board.Lifted | Board.Dropped) -> None:
        message.stop()

    on_board_lifted = on_board_dropped = on_board_pointed


class Pair:
    """The second game is watched only while the window has room for it."""

    def __init__(self, page: Page, race: LiveRace, first: LiveGame, second: str | None) -> None:
        self._page, self.race, self._first, self._chosen = page, race, first, second
        self._wanted: str | None = None
        """The game that is being followed, or asked for."""
        self._live: LiveGame | None = None
        self._sealed_at: object = None
        """How the race stood for this viewer when a second board was refused."""
        self._far_down: dict[str, Standing | None] = {}
        """The standings of the games on show, where the race's pushes don't reach that far."""

    @property
    def _variant(self) -> Variant:
        return self._page.kibitz.variant(self.race.state.variant)

    @property
    def width_needed(self) -> int:
        layout = self._variant.layout
        return 2 * (layout.narrow or layout).columns * MIN_PITCH + BESIDE_BOARDS

    @property
    def fits(self) -> bool:
        return self._page.app.size.width >= self.width_needed

    @property
    def both_shown(self) -> bool:
        return self._live is not None

    @property
    def second(self) -> str | None:
        """The other game: the best placed of those in play, until one has been on show."""
        if self._sealed_at == self._access():
            return None
        rows = sorted(self.race.state.standings, key=lambda row: bool(row.outcome))
        others = (row.game for row in rows if row.game not in (None, self._first.id))
        return self._chosen or next(others, None)

    def _access(self) -> object:
        """What can unseal a board."""
        you = self.race.you
        return self.race.state.state, you and (you.outcome, you.unconfirmed)

    def shows(self, game: str) -> bool:
        return game == self._wanted

    def compose(self, first: Widget) -> ComposeResult:
        self._plates = Line(classes="plate"), Line(classes="plate")
        self._panel = SecondBoard(self._plates[1])
        self._plates[0].display = self._panel.display = False
        yield Vertical(self._plates[0], first, id="first")
        yield self._panel

    def tick(self, first: Game) -> None:
        if self._wanted != (wanted := self.second if self.fits else None):
            self._wanted, self._chosen = wanted, wanted or self._chosen
            self._page.run_job(self._follow, group="second board")
        gap = 1 + (self._page.app.size.width - BESIDE_BOARDS) % 2  # The boards are equally wide.
        if (self._panel.display, self._panel.styles.margin.left) != (self.both_shown, gap):
            self._plates[0].display = self._panel.display = self.both_shown
            self._panel.styles.margin = 0, 0, 0, gap
        if self._live:
            self._show_plates([first, self._live.state])

    async def show_another(self) -> None:
        rows = (await self._page.client.standings(self.race.id)).race.standings
        games = {row.game for row in rows} - {self._first.id}
        self._chosen = next_in_turn(games, self._chosen or "") or self._chosen
        self._page.tick()

    async def _follow(self) -> None:
        """Show the wanted game until another is wanted, or the page closes."""
        if not (game := self._wanted):
            self._live = None
            return self._page.tick()
        kibitz = self._page.kibitz
        while True:
            access = self._access()  # It may change before the answer comes.
            watching = asyncio.create_task(self._page.client.watch(game))
            try:
                await self._show(await asyncio.shield(watching))
            except KibitzError as refusal:
                self._live = None
                if isinstance(refusal, Sealed) and not self.race.state.over:
                    self._sealed_at = access
            finally:  # Even if the server has yet to answer, the game is let go when it does.
                watching.add_done_callback(partial(_release, kibitz))
            await asyncio.sleep(POLL_SECONDS)  # It was closed, lost or set back.

    async def _show(self, live: LiveGame) -> None:
        def draw(latest: Event | None) -> None:
            self._panel.query_one(Board).show(live.state, marks_after(live.state, latest))
            self._page.tick()

        if not self._panel.query(Board):
            await self._panel.mount(Board(self._variant.layout, live.state))
        self._live, seq = live, live.state.seq
        draw(None)
        self._page.run_job(partial(self._look_far_down, live), group="far down")
        async for event in live.events(seq):
            if event.seq == live.state.seq:
                draw(event)
        await live._link.until(lambda: not live.over)

    async def _look_far_down(self, second: LiveGame) -> None:
        standings = partial(self._page.client.standings, self.race.id, limit=0)
        while self._live is second:
            with contextlib.suppress(KibitzError):  # The next turn tries again.
                self._far_down = {
                    live.id: (await standings(player=live.state.player.id)).theirs
                    for live in (self._first, second)
                    if not self._pushed(live.id)
                }
            await asyncio.sleep(POLL_SECONDS)

    def _pushed(self, game: str) -> Standing | None:
        rows = [*self.race.state.standings, self.race.you]
        return next((row for row in rows if row and row.game == game), None)

    def _show_plates(self, games: list[Game]) -> None:
        rows = [self._pushed(game.id) or self._far_down.get(game.id) for game in games]
        width = (self._page.app.size.width - BESIDE_BOARDS) // 2 - 2
        numbers = (row.namesake if row else None for row in rows)
        named = zip((game.player for game in games), numbers, strict=True)
        names = distinct_names(named, min(NAME_WIDTH, width // 2 - 3))
        for plate, game, row, name in zip(self._plates, games, rows, names, strict=True):
            plate.show(_plate(name, game, row, self._variant, width))


def _release(kibitz: Shell, watching: asyncio.Task[LiveGame]) -> None:
    if not (watching.cancelled() or watching.exception()):
        kibitz.release(watching.result())


def _plate(name: str, game: Game, row: Standing | None, variant: Variant, width: int) -> Text:
    """Rank and name, and then the figure that ranks, with its meter and moves as room allows."""
    who = plain(f"{words.rank(row) if row else ''} {name}".strip(), f"bold {GOLD}")
    if row is None:
        return who
    progress = caught_up(row, game.home).progress
    figure = plain(f"{variant.progress.label} ", DIM) + plain(f"{progress:<3} ", "bold")
    room = width - width // 2 - figure.cell_len
    moves = fitted(f" {count(game.moves, 'move'):>10}", 11, DIM) if room > 20 else Text()
    bar = meter(progress, max(0, min(room - moves.cell_len, LONGEST_METER)), variant.cards)
    standing = figure + bar + moves
    who.truncate(width - standing.cell_len, pad=True)
    return Text.assemble(who, standing)
