"""The house bot that anybody may race, so that an empty server has an opponent too."""

import contextlib
import time

from kibitz_games.catalogue import rules_for
from kibitz_protocol import Player, requests
from kibitz_protocol.errors import GameOver, LimitReached, NotFound, Stale

from ..clock import Clock
from ..contests.cache.race import LoadedRace
from ..contests.caches import Races
from ..contests.hosting import Hosting
from ..contests.kinds import house
from ..games.cache import GameCache
from ..games.hints import Hints
from ..games.log import Command
from ..store import Database
from ..tasks import LONG_REST, Alarm
from .bots import follow_hint, house_player

TICK_SECONDS, REFRESH_SECONDS = 0.1, 1


class HouseRival:
    """A server plays the bot's side of each such race that has been watched on it.

    It paces itself by the game's latest event, so two servers together are no faster than one, and
    a restart loses nothing. It asks for one hint at a time, so a player's waits for one at most.
    """

    def __init__(
        self,
        database: Database,
        game_cache: GameCache,
        hints: Hints,
        races: Races,
        hosting: Hosting,
        clock: Clock,
        most: int,
    ) -> None:
        self.alarm = Alarm()
        self._database, self._game_cache, self._races = database, game_cache, races
        self._hints, self._hosting, self._clock, self._most = hints, hosting, clock, most
        self._playing: dict[str, LoadedRace] = {}
        races.on_watch = self._follow

    async def race(self, host: Player, request: requests.RaceHouseBot) -> LoadedRace:
        rules_for(request.variant)
        if race := await self._hosting.house_race_in_play(host):
            return race
        if len(self._playing) >= self._most:
            raise LimitReached(
                "The house bot plays {most:#race} at once on this server, and has no room for"
                " another. Seek a duel instead.",
                "house_bot_busy",
                most=self._most,
            )
        bot = await house_player(self._database, "rival", "House Bot", self._clock())
        return await self._hosting.create_house_race(host, bot, request)

    def _follow(self, race: LoadedRace) -> None:
        # Twice the limit leaves room for the races that come back after a restart, or move here.
        if race.row.pace and not race.over and len(self._playing) < 2 * self._most:
            self._playing[race.id] = race
            self.alarm.within(0)

    async def tick(self) -> float:
        for race in list(self._playing.values()):
            try:
                goes_on = await self._play(race)
            except NotFound:  # Its game is damaged, and the log has said so.
                goes_on = False
            if not goes_on:
                self._playing.pop(race.id, None)
        return TICK_SECONDS if self._playing else LONG_REST

    async def _play(self, race: LoadedRace) -> bool:
        """Make the bot's move if it is due. False once it has no more to make."""
        # Only a race that is watched keeps itself up to date.
        if not race.watchers and time.monotonic() - race.used >= REFRESH_SECONDS:
            await self._races.get(race.id)
        row, host = race.row, race.entry(race.row.host)
        bot = next((one for one in race.standings.entries.values() if one is not host), None)
        if row.gathering:
            return True
        if row.over or not (host and bot and bot.game) or bot.outcome:
            return False
        if house.is_decided(row, host, bot):
            await self._races.change(race, house.stop)
            return False
        loaded = await self._game_cache.get(bot.game)
        if loaded.idle_ms >= house.MOVE_EVERY_MS[str(row.pace)]:
            if loaded.state.last.finishable:
                with contextlib.suppress(Stale, GameOver):
                    await loaded.act(Command.FINISH, loaded.seq)
            else:
                await follow_hint(self._hints, loaded)
        return True
