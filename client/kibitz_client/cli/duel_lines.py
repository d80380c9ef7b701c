"""A duel in line mode: who it is against, how the rival is doing, and the result."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from kibitz_protocol import Race, Standing, Variant

from ..duels import decided, hides_rival
from ..game import LiveGame
from ..race import LiveRace
from ..shared import duel_words, words
from ..shared.rival import RivalPace, SoFar
from . import lines
from .output import NewLines, say
from .session import Session

CHECK_SECONDS = 0.25


def _standings_and_result(race: Race, you: Standing | None, variant: Variant) -> list[str]:
    """As much of them as the player may know yet."""
    if hides_rival(race, you):
        return [duel_words.HIDDEN]
    own = you and you.player.id
    rows = [
        words.standing(row, race, variant) + " (you)" * (row.player.id == own)
        for row in race.standings
    ]
    return [*rows, duel_words.verdict(race, you, variant)]


def introduce_duel(race: Race, you: Standing | None, link: str) -> None:
    lines.introduce_race(race, link)
    say(duel_words.pairing(race, you))


async def show_duel(session: Session, live: LiveRace) -> None:
    variant = await session.variant(live.state.variant)
    say(*_standings_and_result(race := live.state, live.you, variant))
    for row in race.standings if race.state == "finished" else ():
        if row.game:
            name = words.name_of(row.player, row.namesake)
            say(f"Replay of {name}: kibitz replay {session.link('game', row.game)}")


async def follow_duel(live: LiveRace, variant: Variant) -> None:
    """Say each line of its standings and result that is new, until it is over."""
    report = NewLines()
    async for race in live.updates():
        report.say(_standings_and_result(race, live.you, variant), everything=race.over)


class RivalReport:
    """Tells of the rival during the player's game."""

    def __init__(self, session: Session, live: LiveRace, game: LiveGame, variant: Variant) -> None:
        self._client, self._live, self._game = session.client, live, game
        self._pace = RivalPace(session.client, live)
        self._variant, self._said = variant, SoFar(0)

    def show_progress(self) -> None:
        """It is said only at a prompt, so that it never interrupts a screen reader."""
        elapsed_ms = self._elapsed_ms()
        so_far, rival = self._pace.at(elapsed_ms), self._live.rival
        if not (so_far and rival) or so_far == self._said or self._game.over:
            return
        self._said, name = so_far, words.name_of(rival.player, rival.namesake)
        reached = words.reached(so_far.progress, self._variant)
        if so_far.outcome:
            ending = words.result(so_far.outcome, so_far.elapsed_ms)
            say(f"{name}: {ending}, with {reached}.")
        else:
            say(f"{name}: {reached} at {words.clock(elapsed_ms)}.")

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        tasks = asyncio.create_task(self._pace.follow()), asyncio.create_task(self._interrupt())
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()

    def _elapsed_ms(self) -> int:
        return self._client.now() - self._game.state.started_at

    async def _interrupt(self) -> None:
        """Say at once that a rival has come, has ended, or has won. The clock alone may show it."""
        live = self._live
        had_rival, was_decided = bool(live.rival), False
        while not self._game.over:
            if live.rival and not had_rival:
                had_rival = True
                say(duel_words.pairing(live.state, live.you))
            if (so_far := self._pace.at(self._elapsed_ms())) and so_far.outcome:
                self.show_progress()
            if decided(live.state) and not (was_decided or (live.you and live.you.outcome)):
                was_decided = True
                say(f"{duel_words.verdict(live.state, live.you, self._variant)} You may play on.")
            await asyncio.sleep(CHECK_SECONDS)
