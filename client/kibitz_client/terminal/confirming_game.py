"""Playing a fresh deal to confirm a very fast daily win."""

from ..game import LiveGame
from ..race import LiveRace
from ..shared import confirming, words
from .page import Page
from .play import PlayPage


class ConfirmingPage(PlayPage):
    """The daily's own page lies beneath it, and keeps `daily` followed."""

    def __init__(self, live: LiveGame, daily: LiveRace) -> None:
        super().__init__(live)
        self._daily = daily
        self._asked = False
        self._why_not: str | None = None
        """What the game lacked, if anything. It is None until the server has judged the game."""
        self._shown_advice = ""

    def tick(self) -> None:
        super().tick()
        if self._asked != bool(self.game.outcome):  # A game that has ended may be set back.
            self._asked, self._why_not = bool(self.game.outcome), None
            if self._asked:
                self.run_job(self._ask_for_verdict, group="verdict")
        if self._shown_advice != (advice := self._advice()):
            self._shown_advice = advice
            self.draw()

    async def _ask_for_verdict(self) -> None:
        self._why_not = await confirming.why_not_confirmed(self.client, self._daily, self.game)

    def _advice(self) -> str:
        if not self.game.outcome:
            return super()._advice()
        if self._why_not is None:
            return words.ending(self.game)
        result = words.result(self.game.outcome, self.game.elapsed_ms).capitalize()
        again = " Press n for another deal." * bool(self._daily.confirm_ms)
        verdict = confirming.verdict(self._daily, self._why_not)
        return f"{result}. {verdict}{again} Esc shows the standings."

    def general_advice(self) -> str:
        return confirming.goal(self._daily) or super().general_advice()

    def hint_cost(self) -> str:
        return confirming.HINT_COST * bool(self._daily.confirm_ms)

    def page_for(self, live: LiveGame) -> PlayPage:
        if self._daily.confirm_ms and not live.state.custom:
            return ConfirmingPage(live, self._daily)
        return super().page_for(live)


def start_confirming(page: Page, daily: LiveRace) -> None:
    """From the daily's page, or in place of the player's game there, so Esc shows the standings."""

    async def deal() -> None:
        page.status("Dealing…")
        dealt = ConfirmingPage(await confirming.deal(page.client, daily), daily)
        if isinstance(page, PlayPage):
            page.kibitz.replace(page, dealt)
        else:
            page.app.push_screen(dealt)

    page.start_game(deal)
