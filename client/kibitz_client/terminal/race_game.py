"""Playing your own game in a race."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding, BindingType

from ..game import LiveGame
from ..race import LiveRace
from ..shared import words
from ..shared.lookup import may_end_for_host, par_of
from . import race_text
from .confirming_game import start_confirming
from .page import Page
from .paint import Marks
from .play import PlayPage
from .rematch import Rematch

END_QUESTION = "End the race now? Every game in play stops where it stands."


class RaceGamePage(PlayPage):
    """`open_rematch` goes to the rematch, as the race's own page does."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("m", "rematch", "Rematch"),
        Binding("n", "confirm_win", "Confirm"),
        Binding("e", "end", "End"),
        Binding("e", "review", "Review"),
    ]
    race: LiveRace

    def __init__(
        self, live: LiveGame, race: LiveRace, rematch: Rematch, open_rematch: Callable[[Page], None]
    ) -> None:
        super().__init__(live, race)
        self._rematch, self._open_rematch = rematch, open_rematch
        self._par_ms: int | None = None
        self._result = ""

    def on_mount(self) -> None:
        self.run_job(self._look_up_par)

    async def _look_up_par(self) -> None:
        self._par_ms = await par_of(self.client, self.race.state)

    def key_meanings(self) -> dict[str, str]:
        unused = ("n", "i") if self.race.state.hints else ("n", "i", "h")
        keys = {key: text for key, text in super().key_meanings().items() if key not in unused}
        if self.race.state.tournament:
            return keys
        if self.race.state.date:
            return keys | {"n": race_text.KEYS["n"]}
        return keys | {"m": "After a live race, ask for a rematch or join it"}

    def enabled_actions(self) -> dict[str, bool]:
        hint = self.race.state.hints and not self.game.outcome
        end = may_end_for_host(self.client, self.race)
        own = {"hint": hint, "end": end, "rematch": self._rematch.offered}
        return super().enabled_actions() | own | {"confirm_win": bool(self.race.confirm_ms)}

    def marks(self) -> Marks:
        marks, you = super().marks(), self.race.you
        if self.game.outcome == "won" and you:
            marks.banner += ", assisted" * you.assisted + ", unconfirmed" * you.unconfirmed
        return marks

    def tick(self) -> None:
        super().tick()
        if self.race.state.state in ("open", "countdown") and self.live._failure and self.is_active:
            return self.kibitz.back(self)  # The race was set back to before the deal.
        if self.game.outcome and self._result != (result := self._advice()):
            self._result = result
            self.draw()
        self.refresh_keys()

    def _advice(self) -> str:
        if not self.game.outcome:
            return super()._advice()
        race, you, ending = self.race.state, self.race.you, words.ending(self.game)
        if you and self.race.confirm_ms:
            return race_text.invitation(self.race, you)
        if you and you.outcome:
            ending = words.sentences(
                f"{ending[:-1]}{words.caveats(you, race)}. You are {words.race_rank(race, you)}.",
                words.yardstick(race, you, self._par_ms),
            )
        news = self.race.barred or self._rematch.news() or words.why_ended(race)
        if self.enabled_actions()["end"]:
            return f"{ending} {words.ABANDONED} Press e."
        return words.sentences(ending, news, self.next_steps(), "Esc shows the standings.")

    def hint_cost(self) -> str:
        return "" if self.race.you and self.race.you.hints else words.HINT_COST

    def action_confirm_win(self) -> None:
        start_confirming(self, self.race)

    def action_end(self) -> None:
        self.confirm(END_QUESTION, self.race.end)

    def action_rematch(self) -> None:
        self._open_rematch(self)
