"""What a command can ask the full screen to open with."""

from typing import NamedTuple

from kibitz_protocol import Player, Race, Record

from ..client import Client
from ..game import LiveGame
from ..race import LiveRace
from ..seek import DEFAULT_WAIT_MS
from ..tournament import LiveTournament


class Watching(NamedTuple):
    """Somebody else's game, by its id, or with None the featured games."""

    game: str | None


class RaceShow(NamedTuple):
    """A race, whose leaders' boards are shown as soon as they can be."""

    race: LiveRace


class Solution(NamedTuple):
    """A winning line, and the link of the game or race that it solves."""

    record: Record
    link: str


class Seeking(NamedTuple):
    """A duel that is yet to be found. With a `pace`, it is against the house bot."""

    variant: str
    wait_ms: int = DEFAULT_WAIT_MS
    pace: str | None = None

    async def find(self, client: Client) -> LiveRace:
        if self.pace:
            return await client.house_race(self.variant, pace=self.pace)
        return await client.duel(self.variant, wait_ms=self.wait_ms)

    def like(self, race: Race) -> "Seeking":
        """Another duel such as this one, with the same wait."""
        return self._replace(variant=race.variant, pace=race.pace)


Subject = (
    LiveGame
    | LiveRace
    | LiveTournament
    | Player
    | RaceShow
    | Record
    | Seeking
    | Solution
    | Watching
    | None
)
"""A `LiveGame` is played, a `Record` is replayed, a `Player` stands for their channel, and None
for the lobby."""
