"""A race's rematch, as its page and its result tell of it."""

from ..client import Client
from ..race import LiveRace
from ..shared import words
from ..shared.lookup import latest_rematch


class Rematch:
    def __init__(self, client: Client, live: LiveRace) -> None:
        self._client, self._live = client, live
        self.next_race: LiveRace | None = None
        """The rematch. It is followed, since the first race doesn't say when it is cancelled."""

    @property
    def offered(self) -> bool:
        race = self._live.state
        may_ask = self._client.player and not self._live.barred
        return race.over and not (race.date or race.tournament) and bool(may_ask or race.rematch)

    def news(self) -> str:
        race = self._live.state
        if not self.next_race or self.next_race.id != race.rematch:
            return "There is a rematch: press m." * bool(race.rematch)
        state = self.next_race.state
        if state.state == "cancelled":
            return "The rematch was cancelled: m asks for another."
        if self.next_race.you and not state.over:
            return "You are in the rematch: m goes there."
        if self._joins(self.next_race) and state.host:
            return f"{words.name_of(state.host)} asks for a rematch: m joins."
        return "There is a rematch: m shows it."

    async def accept(self) -> LiveRace:
        """Ask for it if need be, and join it if the player raced."""
        next_race = self.next_race
        if not next_race and self._live.state.rematch:
            next_race = await self._client.race(self._live.state.rematch, top=0)
        if not next_race or next_race.state.state == "cancelled":
            next_race = await self._live.rematch()
        next_race = await latest_rematch(self._client, next_race)
        if self._joins(next_race):
            await next_race.join()
        return next_race

    def _joins(self, next_race: LiveRace) -> bool:
        return bool(self._live.you) and not (next_race.barred or next_race.state.over)
