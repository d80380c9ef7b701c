"""A game's review, and a winning line played back."""

from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from kibitz_protocol import Record

from ..shared.commentary import percent
from ..shared.review import ExplainedReview, fetch_review
from .chart import RED, odds_chart
from .page import navigation
from .paint import Marks
from .playback import PlaybackPage, moves_kept
from .table import TablePage
from .text import DIM, GOLD, figure, plain, wrapped


@navigation
async def open_review(page: TablePage) -> None:
    page.status("Reviewing…")
    explained = await fetch_review(page.client, page.game, page.variant.layout)
    record = await page.client.record(page.game.id)
    page.status(f"{explained.title}.")
    page.app.push_screen(ReviewPage(record, explained, page.namesake))


class ReviewPage(PlaybackPage):
    """It leaves out undone moves, and opens at the last position that could be won."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("w", "win", "The win")]
    KEYS: ClassVar[dict[str, str]] = PlaybackPage.KEYS | {
        "w": "Watch the winning line",
        "The chart": "The odds from the cards seen. ▲ is this position, and ✗ the losing move",
    }

    def __init__(
        self, record: Record, explained: ExplainedReview, namesake: int | None = None
    ) -> None:
        moves = [replace(e, seq=n + 1, moves=n) for n, e in enumerate(moves_kept(record.events), 1)]
        review = explained.review
        start = review.winnable_after if review.line else 0
        line = replace(record, events=[record.events[0], *moves])
        super().__init__(line, namesake, start or 0, playing=False)
        self._explained, self._review = explained, review
        self._lost = review.lost_after if review.verdict == "lost_by_move" else None

    def heading(self) -> str:
        return self.heading_for(self.game.player, self.namesake, f"Review · {self.variant.name}")

    def enabled_actions(self) -> dict[str, bool]:
        return super().enabled_actions() | {"win": self._explained.solution is not None}

    def on_mount(self) -> None:
        self.status(self._explained.conclusion)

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
            *wrapped(self._explained.title, f"bold {RED if self._lost else GOLD}"),
        ]
        for label, move in self._explained.moves:
            lines += [Text(), plain(f"{label}:", DIM), *wrapped(move)]
        return lines

    def action_win(self) -> None:
        if self.is_active and self._explained.solution:
            start = self._review.winnable_after or 0
            self.app.push_screen(SolutionPage(self._explained.solution, self.link(), start))


class SolutionPage(PlaybackPage):
    """Nobody played it, so it has no player, clock or result, and `link` is what it solves."""

    def __init__(self, record: Record, link: str, start: int = 0) -> None:
        super().__init__(replace(record, events=record.events[:-1]), start=start)
        self._link = link

    def heading(self) -> str:
        return f"Solution · {self.variant.name}"

    def link(self) -> str:
        return self._link

    def indicators(self) -> list[Text]:
        return []

    def terms(self) -> str:
        return ""

    def on_mount(self) -> None:
        self.status("One way to win, found with every card known. ↑ and ↓ change the speed.")
