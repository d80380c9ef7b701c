"""What can be done after a duel, on its own page or at its table."""

from textual.binding import Binding, BindingType

from kibitz_protocol import Standing

from ..race import LiveRace
from ..shared.subjects import Seeking
from .page import Page
from .replay import ReplayPage
from .seek import SeekPage, choose_pace

BINDINGS: list[BindingType] = [
    Binding("m", "race_again", "Race again"),
    Binding("b", "house_bot", "House bot"),
    Binding("v", "rival_replay", "Rival's replay"),
]
KEYS = {
    "m": "After your game, race again",
    "b": "If you had no rival, race the house bot, unrated",
    "v": "Once the duel is over, see your rival's replay",
}


class AfterDuel:
    """Each action takes the page that asks for it. `duel_page` is replaced by the next duel."""

    def __init__(self, duel_page: Page, live: LiveRace) -> None:
        self._duel_page, self._live = duel_page, live

    def enabled(self, game_over: bool) -> dict[str, bool]:
        race, rival = self._live.state, self._live.rival
        return {
            "race_again": game_over,
            "house_bot": game_over and race.entrants == 1,
            "rival_replay": bool(race.state == "finished" and rival and rival.game),
        }

    def race_again(self, asking: Page) -> None:
        if asking.is_active:
            self._seek(self._live.state.pace)

    async def house_bot(self, asking: Page) -> None:
        if pace := await choose_pace(asking):
            self._seek(pace)

    async def replay(self, asking: Page, row: Standing | None) -> None:
        if row and row.game:
            record = await asking.client.record(row.game)
            asking.app.push_screen(ReplayPage(record, row.namesake))

    def _seek(self, pace: str | None) -> None:
        kibitz = self._duel_page.kibitz
        seeking = Seeking(self._live.state.variant, kibitz.wait_ms, pace)
        kibitz.replace(self._duel_page, SeekPage(seeking))
