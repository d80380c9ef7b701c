"""The odds through a whole game, as its gallery showed them."""

import asyncio
import time

from kibitz_protocol.pages import Odds

from . import log
from .lines import Owe
from .loaded import LoadedGame


async def read_odds(loaded: LoadedGame, owe: Owe) -> Odds:
    """Other work runs between any two events. `owe` is told what each one took."""
    state, odds = None, []
    async for events in loaded.pages(loaded.seq):
        for event in events:
            began = time.perf_counter()
            state = log.restored(state, [event]) if state else log.opened(loaded.row, event)
            odds.append(log.odds(state))
            owe(time.perf_counter() - began)
            await asyncio.sleep(0)
    return Odds(game=loaded.row.id, odds=odds)
