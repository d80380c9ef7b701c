"""Stores steps on tournaments."""

import asyncio
import contextlib
from collections.abc import Iterable
from functools import partial

from kibitz_protocol import Player
from kibitz_protocol.errors import WrongState

from ..races.draft import Draft
from ..races.ledger import Ledger
from ..races.roster import Roster
from ..races.writer import Writer
from ..store import tournaments
from . import steps

RETIRE_SECONDS, RETIRED_AT_ONCE = 30, 200


class TournamentWriter(Writer[Roster]):
    kind = "tournament"
    at_once = 20  # A step may write an entry for each round, or for each member.

    @staticmethod
    def _open(ledger: Ledger, ids: set[str], pairs: set[tuple[str, str]]) -> dict[str, Roster]:
        ledger.open_tournaments(ids, pairs)
        return ledger.rosters

    @staticmethod
    def _races_of(draft: Roster) -> Iterable[Draft]:
        return draft.rounds

    async def retire_idle(self) -> float:
        due = await self._database.read(tournaments.due, self._clock(), RETIRED_AT_ONCE)
        await asyncio.gather(*(self.change(one, steps.retire) for one in due))
        return RETIRE_SECONDS

    async def withdraw(self, player: Player) -> None:
        """A banned player leaves, or each new round would wait for them."""
        for one in await self._database.read(tournaments.involving, player.id):
            with contextlib.suppress(WrongState):
                await self.change(one, partial(steps.leave, player=player), player.id)
