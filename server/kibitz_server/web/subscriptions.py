"""What one connection watches, whatever its kind."""

import time
from collections.abc import Iterator
from typing import Literal, NamedTuple, Protocol

from kibitz_protocol.errors import LimitReached

from ..fanout.outbox import Outbox
from ..games.cache import GameCache

_Counted = Literal["game", "gallery", "race", "tournament", "player"]
_Single = Literal["lobby", "seek", "notices", "results", "following", "account"]
Subject = tuple[_Counted | _Single, str]
"""What a request names: a kind, and an id."""
LOBBY: Subject = "lobby", ""
SEEK: Subject = "seek", ""
NOTICES: Subject = "notices", ""
RESULTS: Subject = "results", ""
FOLLOWING: Subject = "following", ""
ACCOUNT: Subject = "account", ""
_UNCOUNTED = LOBBY, SEEK, NOTICES, RESULTS, FOLLOWING, ACCOUNT
"""A connection has at most one of each, so they don't count against its limit."""


class Feed(Protocol):
    """Whatever pushes to a connection. Each kind has its own way to `admit` one."""

    @property
    def over(self) -> bool:
        """Whether it may make way for another, since nothing more is expected of it."""

    def dismiss(self, outbox: Outbox) -> None: ...


class GameFeed(NamedTuple):
    """It holds only the id, so that a game which has ended can leave memory while it is watched."""

    game_cache: GameCache
    game: str

    @property
    def over(self) -> bool:
        loaded = self.game_cache.games.get(self.game)
        return loaded is None or loaded.state.ended is not None

    def dismiss(self, outbox: Outbox) -> None:
        if loaded := self.game_cache.games.get(self.game):
            loaded.used = time.monotonic()
            if loaded.state.ended:
                loaded.stream.catch_up(outbox)
            loaded.crowd.dismiss(outbox)


class GalleryFeed(GameFeed):
    __slots__ = ()

    def dismiss(self, outbox: Outbox) -> None:
        if (loaded := self.game_cache.games.get(self.game)) and loaded.gallery:
            loaded.used = time.monotonic()
            loaded.gallery.watchers.discard(outbox)


class Subscriptions:
    __slots__ = ("_feeds", "_most", "_outbox")

    def __init__(self, outbox: Outbox, most: int) -> None:
        self._outbox, self._most = outbox, most
        self._feeds: dict[Subject, Feed] = {}

    def __contains__(self, key: Subject) -> bool:
        return key in self._feeds

    def __iter__(self) -> Iterator[tuple[Subject, Feed]]:
        return iter(list(self._feeds.items()))

    def make_room(self, *wanted: Subject | None) -> None:
        """Raises LimitReached unless it may watch these too. None is something not yet made."""
        feeds = self._feeds
        new = sum(key not in feeds for key in wanted)
        most = self._most + sum(key in feeds for key in _UNCOUNTED)
        while new and len(feeds) + new > most:
            over = (key for key, feed in feeds.items() if feed.over and key not in wanted)
            if (spare := next(over, None)) is None:
                raise LimitReached(
                    "A connection watches at most {most:#thing}. Unwatch some first.",
                    "too_many_subscriptions",
                    most=self._most,
                )
            self.drop(spare)

    def add(self, key: Subject, feed: Feed) -> None:
        """Remember a feed that has admitted the connection."""
        self._feeds[key] = feed

    def drop(self, key: Subject) -> None:
        if (feed := self._feeds.pop(key, None)) is not None:
            feed.dismiss(self._outbox)

    def clear(self) -> None:
        for key in list(self._feeds):
            self.drop(key)
