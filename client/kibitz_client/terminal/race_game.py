"""Playing your own game in a race."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding, BindingType

from ..game import LiveGame
from ..race import LiveRace
from ..shared import words
from ..shared.lookup import may_end_for_host
from .dialogs import Confirm
from .page import Page
from .paint import Marks
from .play import PlayPage
from .rematch import Rematch

END_QUESTION = "End the race now? Every game in play stops where it stands."


class RaceGamePage(PlayPage):
    """`open_rematch` goes to the rematch, as the race's own page does."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("m", "rematch", "Rematch"),
        Binding("e", "end", "End"),
        Binding("e", "review", "Review"),
    ]
    race: LiveRace

    def __init__(
        self, live: LiveGame, race: LiveRace, rematch: Rematch, open_rematch: Callable[[Page], None]
    ) -> None:
        super().__init__(live, race)
        self._rematch, self._open_rematch = rematch, open_rematch
        self._hints_agreed = False
        self._result = ""

    def key_meanings(self) -> dict[str, str]:
        unused = ("n", "i") if self.race.state.hints else ("n", "i", "h")
        keys = {key: text for key, text in super().key_meanings().items() if key not in unused}
        if self.race.state.tournament:
            return keys
        return keys | {"m": "After a live race, ask for a rematch or join it"}

    def enabled_actions(self) -> dict[str, bool]:
        hint = self.race.state.hints and not self.game.outcome
        end = may_end_for_host(self.client, self.race)
        own = {"hint": hint, "end": end, "rematch": self._rematch.offered}
        return super().enabled_actions() | own

    def marks(self) -> Marks:
        marks, you = super().marks(), self.race.you
        if self.game.outcome == "won" and you and you.assisted:
            marks.banner += ", assisted"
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
        if you and you.outcome:
            rank = words.race_rank(race, you)
            ending = f"{ending[:-1]}{words.assistance(you, race)}. You are {rank}."
        news = self.race.barred or self._rematch.news() or words.why_ended(race)
        if self.enabled_actions()["end"]:
            return f"{ending} {words.ABANDONED} Press e."
        return " ".join(filter(None, [ending, news, self.next_steps(), "Esc shows the standings."]))

    def action_hint(self) -> None:
        def agreed(_: bool) -> None:
            self._hints_agreed = True
            self.action_hint()

        you = self.race.you
        if self._hints_agreed or (you and you.hints) or not self.enabled_actions()["hint"]:
            super().action_hint()
        else:
            self.ask(Confirm(f"{words.HINT_COST} Take the hint?"), agreed)

    def action_end(self) -> None:
        self.confirm(END_QUESTION, self.race.end)

    def action_rematch(self) -> None:
        self._open_rematch(self)
