"""The list of rounds on a tournament's page."""

from functools import partial

from rich.text import Text

from kibitz_protocol.objects import ListedRace

from .. import rounds
from ..shared import words
from .menu import Menu
from .page import Page
from .race import open_race
from .text import DIM, GOLD, fitted, plain


class RoundList(Menu):
    _scrolled_to: str | None = None

    def show_rounds(self, page: Page, listed: list[ListedRace]) -> None:
        for race in listed:
            timing = words.round_status(race).removeprefix("is ").removeprefix("was ")
            if not race.over and rounds.closed(race, page.client.now()):
                timing = "closed, with games still in play"
            name = fitted(race.title or page.kibitz.variant(race.variant).name, 18)
            style = DIM if race.over else "" if race.state == "open" else GOLD
            label = Text(" ").join([plain(f"{race.round:2}"), name, plain(timing, style)])
            self.entry(race.id, label, partial(open_race, page, race.id))
        if not listed:
            self.note("None yet.")
        self.show()
        # The list scrolls to the round that matters, but only when that changes.
        pressing = [race for race in listed if not race.over and race.state != "open"]
        current = [*pressing, *(race for race in listed if not race.over), *listed[::-1]][:1]
        if current and current[0].id != self._scrolled_to:
            self._scrolled_to, self.highlighted = current[0].id, listed.index(current[0])
            self.call_after_refresh(self.scroll_to_highlight, top=True)
