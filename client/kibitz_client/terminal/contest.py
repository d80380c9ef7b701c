"""What a race's page and a tournament's have in common: joining, and the host's keys."""

from functools import partial
from typing import Any

from ..race import LiveRace
from ..shared import words
from ..shared.lookup import hosts
from ..tournament import LiveTournament
from .page import Page
from .standings import StandingsGrid


class ContestPage(Page):
    live: LiveRace | LiveTournament
    _drawn: object = None
    """What the standings were last drawn from."""

    @property
    def standings(self) -> StandingsGrid[Any]:
        raise NotImplementedError

    @property
    def hosting(self) -> bool:
        return hosts(self.client, self.live.state)

    @property
    def in_charge(self) -> bool:
        return self.hosting and not self.live.state.over

    def enabled_actions(self) -> dict[str, bool]:
        locked, chosen = self.live.state.locked, self.standings.chosen
        host = self.live.state.host
        spared = not chosen or self.kibitz.is_me(chosen.player) or chosen.player == host
        return {
            "lock": self.in_charge and not locked,
            "unlock": self.in_charge and locked,
            "remove": self.in_charge and not spared,
        }

    def action_join(self) -> None:
        self.with_name(self.live.join)

    def action_lock(self) -> None:
        self.run_job(self.live.lock)

    def action_unlock(self) -> None:
        self.run_job(partial(self.live.lock, False))

    def action_remove(self) -> None:
        if row := self.standings.chosen:
            question = f"Remove {words.name_of(row.player, row.namesake)}? They can't come back."
            self.confirm(question, partial(self.live.remove, row.player.id))
