"""Hints that are worked out on this machine, for a bot with no strategy in a duel.

The server gives no hints in a duel. Bots meet only bots there, and any strategy may call
`Solitaire.hint`, which sees no more than its player has.
"""

import asyncio
from collections.abc import Callable

from kibitz_games import Solitaire
from kibitz_protocol import Event, Game


class OwnHints:
    wants_history = True

    async def ask(self, game: Game, history: Callable[[], list[Event]]) -> str | None:
        events = history()
        # In a thread, so that a long search doesn't keep the link from answering.
        return await asyncio.to_thread(lambda: Solitaire.sample(events, seed=0).hint())
