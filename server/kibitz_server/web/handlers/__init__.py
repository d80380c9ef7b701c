"""What each request does.

A handler subscribes last, with no wait between that and its reply, so that every push that
follows the reply follows on from it.
"""

from . import community, duels, following, gallery, games, players, races, tournaments
from .registry import HANDLERS, cost

__all__ = [
    "HANDLERS",
    "community",
    "cost",
    "duels",
    "following",
    "gallery",
    "games",
    "players",
    "races",
    "tournaments",
]
