"""A race's rematch, as its page and its result tell of it."""

from ..client import Client
from ..race import LiveRace
from ..shared import words


class Rematch:
    def __init__(self, client: Client, live: LiveRace) -> None:
        self._client, self._live = client, live
        self.sequel: LiveRace | None = None
        """Followed, since the race itself doesn't say when its rematch is cancelled."""

    @property
    def offered(self) -> bool:
        race = self._live.state
        may_ask = self._client.player and not self._live.barred
        return race.over and not (race.date or race.tournament) and bool(may_ask or race.rematch)

    def news(self) -> str:
        race = self._live.state
        if not self.sequel or self.sequel.id != race.rematch:
            return "There is a rematch: press m." * bool(race.rematch)
        state = self.sequel.state
        if state.state == "cancelled":
            return "The rematch was cancelled: m asks for another."
        if self.sequel.you and not state.over:
            return "You are in the rematch: m goes there."
        if self._joins(self.sequel) and state.host:
            return f"{words.who(state.host)} asks for a rematch: m joins."
        return "There is a rematch: m shows it."

    async def take_up(self) -> LiveRace:
        """Ask for it if need be, and join it if the player raced."""
        sequel = self.sequel
        if not sequel and self._live.state.rematch:
            sequel = await self._client.race(self._live.state.rematch, top=0)
        if not sequel or sequel.state.state == "cancelled":
            sequel = await self._live.rematch()
        if self._joins(sequel):
            await sequel.join()
        return sequel

    def _joins(self, sequel: LiveRace) -> bool:
        return bool(self._live.you) and not (sequel.barred or sequel.state.over)
