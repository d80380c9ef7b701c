"""What a command can ask the full screen to open with."""

from typing import NamedTuple

from kibitz_protocol import Record

from ..game import LiveGame
from ..race import LiveRace
from ..tournament import LiveTournament


class Watching(NamedTuple):
    """Somebody else's game, by its id, or with None the featured games."""

    game: str | None


class Solution(NamedTuple):
    """A winning line, and the link of the game or race that it solves."""

    record: Record
    link: str


Subject = LiveGame | LiveRace | LiveTournament | Record | Solution | Watching | None
"""A `LiveGame` is played, a `Record` is replayed, and None stands for the lobby."""
