"""The Kibitz wire protocol: notation, message types and the fold. No I/O and no rules.

The names in `__all__` are public. The modules behind them are not.
"""

from .events import Dealt, Ended, Event, Game, Moved, Undone, fold
from .objects import Gathering, Lobby, Player, Race, Standing
from .pages import PlayedRace, Profile, RacePage, Record, Splits, Variant

__all__ = [
    "Dealt",
    "Ended",
    "Event",
    "Game",
    "Gathering",
    "Lobby",
    "Moved",
    "PlayedRace",
    "Player",
    "Profile",
    "Race",
    "RacePage",
    "Record",
    "Splits",
    "Standing",
    "Undone",
    "Variant",
    "fold",
]
