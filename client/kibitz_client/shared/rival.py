"""A duel's rival, as far as the player's own clock has got."""

import asyncio
import contextlib
from typing import NamedTuple

from kibitz_protocol import Splits
from kibitz_protocol.errors import KibitzError

from ..client import Client
from ..duels import decided, hides_rival
from ..race import LiveRace

REFRESH_SECONDS = 1
SETTLE_SECONDS = 3
"""A win is decided a moment after it is made, once the rival can't have a quicker one in flight."""


class SoFar(NamedTuple):
    """`outcome` and `elapsed_ms` are None until the rival's game has ended."""

    progress: int
    outcome: str | None = None
    elapsed_ms: int | None = None


class RivalPace:
    """The standings have a run's result from the start, so its taker is shown its splits."""

    def __init__(self, client: Client, live: LiveRace) -> None:
        self._client, self._live = client, live
        self._splits: Splits | None = None
        self._fetched_for: object = None

    def at(self, elapsed_ms: int) -> SoFar | None:
        """None while there is no rival."""
        if (rival := self._live.rival) is None:
            return None
        if not hides_rival(self._live.state, self._live.you):
            return SoFar(rival.progress, rival.outcome, rival.elapsed_ms if rival.outcome else None)
        if (splits := self._splits) is None:
            return SoFar(0)
        reached = [0, *(one.progress for one in splits.progress if one.elapsed_ms <= elapsed_ms)]
        if splits.outcome and (splits.elapsed_ms or 0) <= elapsed_ms:
            return SoFar(reached[-1], splits.outcome, splits.elapsed_ms)
        return SoFar(reached[-1])

    async def follow(self) -> None:
        """Fetch the splits, and again as they grow: a run that is taken may still be in play."""
        live = self._live
        while hides_rival(live.state, live.you) and (rival := live.rival) and rival.game:
            if self._fetched_for != (stage := (rival.progress, rival.outcome)):
                with contextlib.suppress(KibitzError):  # The next turn tries again.
                    self._splits = await self._client.splits(rival.game)
                    self._fetched_for = stage
            await asyncio.sleep(REFRESH_SECONDS)


async def catch_up_with_result(live: LiveRace) -> None:
    """After the player's own game: get the standings, and any result that is a moment away."""
    you, rival = await live.standing(), live.rival
    if you and rival and not decided(live.state) and (you.outcome == "won" or live.state.pace):
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(live.result(), SETTLE_SECONDS)


async def would_spoil(client: Client, splits: Splits) -> bool:
    """Whether these are the splits of a run that the player has taken, and is still playing."""
    if not (splits.race and client.player) or splits.player.id == client.player.id:
        return False
    page = await client.standings(splits.race, limit=1)
    return hides_rival(page.race, page.you)
