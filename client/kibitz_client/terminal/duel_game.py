"""Playing your own game in a duel, with the rival's progress beside it."""

from functools import cached_property
from typing import ClassVar

from rich.text import Text
from textual.binding import BindingType

from ..duels import decided
from ..game import LiveGame
from ..race import LiveRace
from ..shared import duel_words, words
from ..shared.rival import RivalPace
from . import duel_actions
from .duel_actions import AfterDuel
from .names import shortened
from .page import navigation
from .play import PlayPage
from .text import DIM, GOLD, SIDE, figure, meter, plain, wrapped


class DuelGamePage(PlayPage):
    BINDINGS: ClassVar[list[BindingType]] = duel_actions.BINDINGS
    race: LiveRace

    def __init__(self, live: LiveGame, race: LiveRace, after: AfterDuel) -> None:
        super().__init__(live, race)
        self._after = after
        self._result = ""

    @cached_property
    def pace(self) -> RivalPace:
        return RivalPace(self.client, self.race)

    def on_mount(self) -> None:
        self.run_job(self.pace.follow)

    def key_meanings(self) -> dict[str, str]:
        unused = "n", "i", "h", "o"
        keys = {key: text for key, text in super().key_meanings().items() if key not in unused}
        return keys | duel_actions.KEYS

    def enabled_actions(self) -> dict[str, bool]:
        after = self._after.enabled(bool(self.game.outcome))
        return super().enabled_actions() | after | {"hint": False, "again": False}

    def rivals(self) -> list[Text]:
        race, you, rival = self.race.state, self.race.you, self.race.rival
        if not (you and rival and (so_far := self.pace.at(self.elapsed()))):
            return [Text(), *wrapped(duel_words.pairing(race, you), GOLD)]
        rating = duel_words.rating(rival)
        name = shortened(rival.player, rival.namesake, SIDE - len(rating) - bool(rating))
        lines = [
            Text(),
            plain(name, "bold") + plain(f" {rating}", DIM),
            *wrapped(duel_words.pairing_label(race, you).capitalize(), GOLD),
            figure("Rival", words.reached(so_far.progress, self.variant)),
            meter(so_far.progress, SIDE, self.variant.cards),
        ]
        if so_far.outcome:
            lines += wrapped(words.result(so_far.outcome, so_far.elapsed_ms).capitalize(), GOLD)
        if you.progress > max(you.home, self.game.home):  # In this game it counts more than home.
            lines.append(figure("You", words.reached(you.progress, self.variant)))
        return lines

    def tick(self) -> None:
        super().tick()
        if self.race.state.state == "countdown" and self.live._failure and self.is_active:
            return self.kibitz.back(self)  # The duel was set back to before the deal.
        if self._result != (result := self._verdict()):
            self._result = result
            self.draw()
        self.refresh_keys()

    def _verdict(self) -> str:
        """Nothing while the result is open, or the standings have yet to show this game's end."""
        race, you = self.race.state, self.race.you
        if self.race.barred or you is None:
            return self.race.barred or ""
        if you.outcome or (decided(race) and not self.game.outcome):
            return duel_words.verdict(race, you, self.variant)
        return ""

    def _advice(self) -> str:
        verdict = self._verdict()
        if self.game.outcome:
            return verdict or words.ending(self.game)
        return super()._advice()

    def general_advice(self) -> str:
        verdict = self._verdict()
        return f"{verdict} You may play on." if verdict else super().general_advice()

    def action_race_again(self) -> None:
        self._after.race_again(self)

    @navigation
    async def action_house_bot(self) -> None:
        await self._after.house_bot(self)

    @navigation
    async def action_rival_replay(self) -> None:
        await self._after.replay(self, self.race.rival)
