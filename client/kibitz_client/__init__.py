"""Play and watch Kibitz from Python. The names in `__all__` are public; the modules are not."""

from kibitz_protocol.errors import (
    BadRequest,
    Forbidden,
    GameOver,
    IllegalMove,
    KibitzError,
    LimitReached,
    NotFound,
    Sealed,
    Stale,
    Unauthenticated,
    Unavailable,
    WrongState,
)

from .client import Client, connect
from .gallery import LiveGallery
from .game import LiveGame
from .link import Disconnected
from .moderator import Moderator
from .race import LiveRace
from .tournament import LiveTournament

__all__ = [
    "BadRequest",
    "Client",
    "Disconnected",
    "Forbidden",
    "GameOver",
    "IllegalMove",
    "KibitzError",
    "LimitReached",
    "LiveGallery",
    "LiveGame",
    "LiveRace",
    "LiveTournament",
    "Moderator",
    "NotFound",
    "Sealed",
    "Stale",
    "Unauthenticated",
    "Unavailable",
    "WrongState",
    "connect",
]
