"""`kibitz bot --duels`: one duel after another, for a ladder of bots."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import Awaitable, Callable

from kibitz_protocol.errors import KibitzError

from ..duels import decided
from ..game import LiveGame
from ..race import LiveRace
from ..shared import duel_words
from ..shared.rival import catch_up_with_result
from ..shared.subjects import Seeking
from .notice_lines import show_notice
from .output import say
from .race_entry import play_out, seek_duel
from .session import Session

LAST_WAIT_SECONDS = 15
"""How long the command stays after its last game, for rivals who are still playing."""


class BotDuels:
    """A result that isn't known when the bot's own game ends is printed when its notice comes."""

    def __init__(self, session: Session, play: Callable[[LiveGame], Awaitable[None]]) -> None:
        self._session, self._client, self._play = session, session.client, play
        self._results: dict[str, str | None] = {}
        """For each duel of this command: `won`, `lost`, `drawn`, `unrivalled`, or None if open."""
        self._rival_playing: set[str] = set()
        self._noticed = asyncio.Event()

    async def play(self, seeking: Seeking, duels: int) -> None:
        reader = asyncio.create_task(self._read_notices())
        try:
            for number in range(1, duels + 1):
                live = await seek_duel(self._session, seeking, explain=number == 1)
                say(f"Duel {number} of {duels}: {self._session.link('race', live.id)}")
                await self._duel(live)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._rivals_done(), LAST_WAIT_SECONDS)
        finally:
            reader.cancel()
        await self._sum_up(seeking.variant)

    async def _duel(self, live: LiveRace) -> None:
        self._results[live.id] = None
        variant = await self._session.variant(live.state.variant)
        say(duel_words.pairing(live.state, live.you))
        await play_out(self._session, live, self._play)
        await catch_up_with_result(live)
        if self._results[live.id] is None:  # Otherwise its notice has come, and been printed.
            say(duel_words.verdict(live.state, live.you, variant))
            if decided(live.state) and live.you:
                self._results[live.id] = await live.result() or "unrivalled"
            elif live.rival:
                self._rival_playing.add(live.id)
        await live.close()

    async def _read_notices(self) -> None:
        """These include the results of the runs that an earlier command left."""
        with contextlib.suppress(KibitzError):  # If the link has failed, the duel will say so.
            async for notice in self._client.notices():
                race = notice.race or ""
                finished = (notice.kind, notice.race_kind) == ("race_finished", "duel")
                if not (finished and self._results.get(race)):
                    show_notice(self._session, notice)
                if finished and race in self._results:
                    self._results[race] = notice.result or "unrivalled"
                    self._rival_playing.discard(race)
                await self._client.read_notices(notice.id)
                self._noticed.set()

    async def _rivals_done(self) -> None:
        while self._rival_playing:
            self._noticed.clear()
            await self._noticed.wait()

    async def _sum_up(self, variant: str) -> None:
        tally = Counter(self._results.values())
        rest = {"had no rival": tally["unrivalled"], "still open": tally[None]}
        others = "".join(f", {number} {what}" for what, number in rest.items() if number)
        say(f"Won {tally['won']}, lost {tally['lost']}, drew {tally['drawn']}{others}.")
        if rating := (await self._client.ratings(variant, limit=1, bots=True)).your_rating:
            say(f"Rating at {variant}: {duel_words.rating_summary(rating)}.")
