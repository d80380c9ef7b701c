"""A game's review, and a winning line played back."""

from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from kibitz_protocol import Record

from ..shared.commentary import percent
from ..shared.review import Findings, look_into
from .chart import RED, odds_chart
from .paint import Marks
from .playback import PlaybackPage, standing
from .table import TablePage
from .text import DIM, GOLD, figure, plain, wrapped


def open_review(page: TablePage) -> None:
    async def review() -> None:
        page.status("Reviewing…")
        found = await look_into(page.client, page.game, page.variant.layout)
        record = await page.client.record(page.game.id)
        page.status(f"{found.title}.")
        page.app.push_screen(ReviewPage(record, found, page.namesake))

    page.go(review)


class ReviewPage(PlaybackPage):
    """It has only the moves that stand, and opens where a win was last there."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("w", "win", "The win")]
    KEYS: ClassVar[dict[str, str]] = PlaybackPage.KEYS | {
        "w": "Watch the winning line",
        "The chart": "The odds from the cards seen. ▲ is this position, and ✗ the losing move",
    }

    def __init__(self, record: Record, found: Findings, namesake: int | None = None) -> None:
        moves = [replace(e, seq=n + 1, moves=n) for n, e in enumerate(standing(record.events), 1)]
        review = found.review
        start = review.winnable_after if review.line else 0
        line = replace(record, events=[record.events[0], *moves])
        super().__init__(line, namesake, start or 0, playing=False)
        self._found, self._review = found, review
        self._lost = review.lost_after if review.verdict == "lost_by_move" else None

    def heading(self) -> str:
        return self.heading_for(self.game.player, self.namesake, f"Review · {self.variant.name}")

    def offers(self) -> dict[str, bool]:
        return super().offers() | {"win": self._found.solution is not None}

    def on_mount(self) -> None:
        self.status(self._found.moral)

    def marks(self) -> Marks:
        marks, review = super().marks(), self._review
        if review.line and self._place == review.winnable_after:
            marks.point_out(review.line.split()[0], self.variant.layout)
        return marks

    def scrubber(self, width: int) -> Text:
        return odds_chart(self._review.odds, width, self._place, self._lost)

    def panel(self) -> list[Text]:
        lines = [
            figure("Move", f"{self._place}/{len(self._games) - 1}"),
            figure("Odds", percent(self._review.odds[self._place])),
            Text(),
            *wrapped(self._found.title, f"bold {RED if self._lost else GOLD}"),
        ]
        for label, move in self._found.moves:
            lines += [Text(), plain(f"{label}:", DIM), *wrapped(move)]
        return lines

    def action_win(self) -> None:
        if self.is_active and self._found.solution:
            start = self._review.winnable_after or 0
            self.app.push_screen(SolutionPage(self._found.solution, self.link(), start))


class SolutionPage(PlaybackPage):
    """Nobody played it, so it has no player, clock or result, and `link` is what it solves."""

    def __init__(self, record: Record, link: str, start: int = 0) -> None:
        super().__init__(replace(record, events=record.events[:-1]), start=start)
        self._link = link

    def heading(self) -> str:
        return f"Solution · {self.variant.name}"

    def link(self) -> str:
        return self._link

    def gauges(self) -> list[Text]:
        return []

    def terms(self) -> str:
        return ""

    def on_mount(self) -> None:
        self.status("One way to win, found with every card known. ↑ and ↓ change the speed.")
