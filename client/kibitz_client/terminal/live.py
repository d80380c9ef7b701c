"""A game that is going on, with its watchers and its rivals."""

import contextlib
from functools import partial

from rich.text import Text

from kibitz_protocol import Splits
from kibitz_protocol.errors import KibitzError

from ..duels import is_duel
from ..game import LiveGame
from ..race import LiveRace
from ..rounds import own_clocks
from ..shared import words
from .page import navigation
from .replay import ReplayPage
from .review import open_review
from .standings import caught_up, side_lines
from .table import TablePage
from .text import DIM, SIDE, figure, meter, plain

RIVALS = 5


def namesake_in(race: LiveRace | None, game: str) -> int | None:
    rows = [*race.state.standings, race.you] if race else []
    return next((row.namesake for row in rows if row and row.game == game), None)


class LivePage(TablePage):
    """The page that opened it keeps `race` followed."""

    def __init__(self, live: LiveGame, race: LiveRace | None = None) -> None:
        super().__init__(live.state, namesake_in(race, live.id))
        self.live, self.race = live, race
        self._ghost: Splits | None = None

    def on_mount(self) -> None:
        self.draw()
        self.run_job(self._follow)
        if self.race and own_clocks(self.race.state) and not is_duel(self.race.state):
            self.run_job(partial(self._follow_leader, self.race))

    def shows(self, game: str) -> bool:
        return game == self.live.id

    def on_unmount(self) -> None:
        self.kibitz.release(self.live)

    async def _follow(self) -> None:
        while True:
            async for event in self.live.events(self.game.seq):
                self.advance(event)
                if event.seq == self.live.state.seq:
                    self.draw()
            if self.latest and self.game.outcome == "won":
                self.board.celebrate()
            if not self.live.over:
                return
            await self.live._link.until(lambda: not self.live.over)  # It may be set back.

    async def _follow_leader(self, race: LiveRace) -> None:
        """Fetch the splits of each new leader with a clean, confirmed win, for their ghost."""
        async for state in race.updates():
            wins = (row for row in state.standings if row.outcome == "won")
            clean = (row for row in wins if not (row.assisted or row.unconfirmed))
            if not (leader := next((row.game for row in clean), None)):
                self._ghost = None
            elif leader not in (self.game.id, self._ghost and self._ghost.game):
                with contextlib.suppress(KibitzError):
                    self._ghost = await self.client.splits(leader)

    def indicators(self) -> list[Text]:
        return [plain(f"{self.live.watchers} watching"), *super().indicators()]

    def side(self) -> list[Text]:
        game, lines = self.game, []
        if game.deadline and not game.outcome:
            lines.append(figure("Time left", words.clock(game.deadline - self.client.now())))
        if self._ghost and not game.outcome:
            past = (
                split.home for split in self._ghost.splits if split.elapsed_ms <= self.elapsed()
            )
            pace = max(past, default=0)
            lines += [figure("Leader's ghost", pace), meter(pace, SIDE, self.variant.cards)]
        return lines + self.rivals()

    def rivals(self) -> list[Text]:
        if not self.race:
            return []
        game, rows = self.game, self.race.state.standings
        own = [row for row in [*rows, self.race.you] if row and row.game == game.id][:1]
        rows = rows[:RIVALS] + [row for row in own if row not in rows[:RIVALS]]
        rows = [caught_up(row, game.home) if row in own else row for row in rows]
        lines = side_lines(self.race, rows, game.id, SIDE, self.variant.cards)
        # With a row of its own below the leaders, only a figure that isn't Home is worth a line.
        named = len(rows) <= RIVALS or any(row.progress > row.home for row in rows)
        return [plain(self.variant.progress.label.rjust(SIDE), DIM)] * named + lines

    @navigation
    async def action_replay(self) -> None:
        self.app.push_screen(ReplayPage(await self.client.record(self.game.id), self.namesake))

    def action_review(self) -> None:
        open_review(self)
