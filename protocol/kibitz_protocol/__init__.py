"""The Kibitz wire protocol: notation, message types and the fold. No I/O and no rules.

The names in `__all__` are public. The modules behind them are not.
"""

from .events import Dealt, Ended, Event, Game, Moved, Undone, fold
from .moderation import Action, Cases, PlayerFile
from .objects import (
    Device,
    Gallery,
    Gathering,
    Lobby,
    Notice,
    Player,
    Playing,
    Preferences,
    Race,
    Standing,
)
from .pages import (
    Challenge,
    ExportedGame,
    PlayedRace,
    Profile,
    RacePage,
    Record,
    Review,
    Site,
    Splits,
    Timing,
)
from .periods import PeriodPage
from .ratings import RatedDuel, Rating, RatingPage
from .tournaments import (
    OpenTournament,
    PlayedTournament,
    Tournament,
    TournamentPage,
    TournamentStanding,
)
from .variants import Variant

__all__ = [
    "Action",
    "Cases",
    "Challenge",
    "Dealt",
    "Device",
    "Ended",
    "Event",
    "ExportedGame",
    "Gallery",
    "Game",
    "Gathering",
    "Lobby",
    "Moved",
    "Notice",
    "OpenTournament",
    "PeriodPage",
    "PlayedRace",
    "PlayedTournament",
    "Player",
    "PlayerFile",
    "Playing",
    "Preferences",
    "Profile",
    "Race",
    "RacePage",
    "RatedDuel",
    "Rating",
    "RatingPage",
    "Record",
    "Review",
    "Site",
    "Splits",
    "Standing",
    "Timing",
    "Tournament",
    "TournamentPage",
    "TournamentStanding",
    "Undone",
    "Variant",
    "fold",
]
