"""A game that somebody played, played back."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from ..shared import words
from .playback import PlaybackPage
from .review import open_review


class ReplayPage(PlaybackPage):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("e", "review", "Review")]
    KEYS: ClassVar[dict[str, str]] = PlaybackPage.KEYS | {"e": "Review: where was it lost?"}

    def heading(self) -> str:
        return self.heading_for(self.game.player, self.namesake, f"Replay · {self.variant.name}")

    def enabled_actions(self) -> dict[str, bool]:
        return super().enabled_actions() | {"review": bool(self._record.game.outcome)}

    def on_mount(self) -> None:
        game = self._games[-1]
        result = words.result(game.outcome, game.elapsed_ms).capitalize()
        result = result if game.outcome else "The game isn't over yet"
        self.status(f"{result}. {words.commitment_check(self._record)}")

    def action_review(self) -> None:
        open_review(self)
