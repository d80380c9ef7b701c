"""What each request does.

A handler subscribes last, with no wait between that and its reply, so that every push that
follows the reply follows on from it.
"""

from . import contests, gallery, games, players
from .registry import HANDLERS, cost

__all__ = ["HANDLERS", "contests", "cost", "gallery", "games", "players"]
