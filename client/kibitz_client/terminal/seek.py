"""Waiting for a duel to be found."""

import time
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from kibitz_protocol.errors import KibitzError

from ..duels import is_duel
from ..shared import duel_words, words
from ..shared.subjects import Seeking
from .dialogs import Choose
from .page import Page
from .text import GOLD, Line, meter, plain

METER_WIDTH = 40
OVERDUE_MS = 1500
"""A duel that comes later than this after the wait is held up by its deal."""


class SeekPage(Page):
    """Closing it ends the seek."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back", "Cancel")]

    def __init__(self, seeking: Seeking) -> None:
        super().__init__()
        self._seeking = seeking
        self._began = time.monotonic()
        self._refusal = ""

    def body(self) -> ComposeResult:
        yield Line(id="notice")

    def heading(self) -> str:
        return f"{self.kibitz.variant(self._seeking.variant).name} · Race now"

    def rules(self) -> str:
        return self.kibitz.variant(self._seeking.variant).rules

    def on_mount(self) -> None:
        self.run_job(self._find)

    def on_unmount(self) -> None:
        kibitz, seek = self.kibitz, self.client._following.seek

        async def follow_missed_duel() -> None:
            if missed := await seek.missed():
                kibitz.contests.add(missed)
                kibitz.notify(f"{duel_words.MADE_ANYWAY} Press F2.", markup=False, timeout=20)

        kibitz.run_quietly(follow_missed_duel)

    async def _find(self) -> None:
        try:
            live = await self._seeking.find(self.client)
        except KibitzError as refusal:
            self._refusal = refusal.message
            raise
        self.kibitz.wait_ms = self._seeking.wait_ms
        if live.state.variant != self._seeking.variant:
            self.notify(duel_words.still_in_play(live.state), markup=False)
        self.app.bell()
        self.kibitz.replace(self, self.kibitz.race_page(live))

    def tick(self) -> None:
        super().tick()
        seeking, waited_ms = self._seeking, round((time.monotonic() - self._began) * 1000)
        wait_ms = 0 if seeking.pace else seeking.wait_ms
        first, *rest = duel_words.plan(seeking, self.kibitz.variant(seeking.variant).name)
        parts = [plain(first, f"bold {GOLD}"), plain(" ".join(rest))]
        if self._refusal:
            parts = [plain("No duel was made. Esc goes back.")]
        elif not self.client.connected:
            parts.append(plain("Reconnecting. The search goes on when the server is back."))
        elif waited_ms > wait_ms + OVERDUE_MS:
            parts.append(plain(words.PROVING))
        elif wait_ms:
            parts.append(meter(waited_ms, METER_WIDTH, wait_ms))
        self.query_one("#notice", Line).show(Text("\n\n").join(parts))


def start_seeking(page: Page, variant: str, pace: str | None = None) -> None:
    """From the lobby. A player whose duel is in play is taken back to it."""
    kibitz = page.kibitz

    async def open_page() -> None:
        if page.is_active:
            kibitz.push_screen(SeekPage(Seeking(variant, kibitz.wait_ms, pace)))

    async def sign_in_first() -> None:
        page.with_name(open_page, "Race")

    if duel := next((live for live in kibitz.contests.in_progress() if is_duel(live.state)), None):
        kibitz.notify(duel_words.still_in_play(duel.state), markup=False)
        kibitz.push_screen(kibitz.race_page(duel))
    else:
        page.start_game(sign_in_first)


async def choose_pace(page: Page) -> str | None:
    lines = [plain(pace.capitalize()) for pace in duel_words.PACES]
    place = await page.app.push_screen_wait(Choose("The house bot's pace (unrated)", lines))
    return None if place is None else duel_words.PACES[place]
