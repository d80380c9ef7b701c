"""A channel for each player who is watched, which says what they are playing in public.

The store is the only source, so every server says the same. A public game on this server only
hurries a look at it. No other game is ever read or heard of, so none can show in the timing.
"""

import asyncio
import time
from collections import Counter, deque
from collections.abc import AsyncIterator, Collection, Sequence
from itertools import islice
from typing import NamedTuple

from kibitz_protocol import Playing, codec
from kibitz_protocol.errors import LimitReached
from kibitz_protocol.replies import PlayingPush

from ..clock import Clock
from ..fanout.outbox import Outbox
from ..fanout.topics import Summary
from ..games.loaded import LoadedGame
from ..store import Database, playing
from ..store.playing import OpenGames
from ..tasks import LONG_REST, Alarm, chunks
from .candidates import LIVE_MS, LIVELY_MS

MOST_CHANNELS = 100_000
READ_AT_ONCE = 100
ROUND_SECONDS = 1
"""The rest after every channel has been looked at."""
REST = 20
"""A round rests for this many times as long as it works, so more channels only make it longer."""
HURRIED_SECONDS = 0.05
TOLD_AT_ONCE, BETWEEN_SLICES_SECONDS = 16, 0.001


def current(theirs: OpenGames, now: int) -> Playing:
    """Their newest game, among those in which they moved at about the time of their latest move.

    So somebody who goes back to an older game is followed there, and somebody who plays several
    at once isn't followed to and fro.
    """
    latest = max((game.moved_at for game in theirs.games), default=0)
    since = max(latest - LIVELY_MS, now - LIVE_MS)
    game = next((game for game in theirs.games if game.moved_at > since), None)
    if game is None:
        return Playing(player=theirs.player, game=None, race=None)
    return Playing(player=theirs.player, game=game.id, race=game.race)


class Channel(Summary):
    __slots__ = ("_push", "playing", "watchers")

    def __init__(self, playing: Playing) -> None:
        self.watchers = Counter[Outbox]()
        """A connection may watch somebody twice: by their id, and as one that it follows."""
        super().__init__(self.watchers)
        self.playing, self._push = playing, b""

    def update(self, playing: Playing) -> None:
        if playing != self.playing:
            self.playing, self._push = playing, b""
            self.changed()

    async def _slices(self, crowd: Collection[Outbox]) -> AsyncIterator[list[Outbox]]:
        """A crowd is told just as its player begins to move, so it leaves the loop mostly idle."""
        for some in chunks(list(crowd), TOLD_AT_ONCE):
            yield list(some)
            await asyncio.sleep(BETWEEN_SLICES_SECONDS)

    def _render(self, outbox: Outbox) -> tuple[bytes, int]:
        self._push = self._push or codec.encode(PlayingPush(playing=self.playing))
        return self._push, 0


class Channels:
    def __init__(self, database: Database, clock: Clock) -> None:
        self.alarm = Alarm()
        self._clock = clock
        self._open_games = database.reads(playing.open_games, READ_AT_ONCE)
        self._channels: dict[str, Channel] = {}
        self._hurried: dict[str, None] = {}
        self._round = deque[str]()
        self._round_goes_on_at = 0.0

    async def read(self, players: Sequence[str]) -> list[Playing]:
        """What these are playing, leaving out any who don't exist. `admit` may follow at once."""
        asked = [self._open_games(player) for player in players]
        found = filter(None, await asyncio.gather(*asked))
        return [current(theirs, self._clock()) for theirs in found]

    def admit(self, outbox: Outbox, latest: Collection[Playing]) -> "ChannelFeed":
        """Push each change from what `read` has just given. Raises LimitReached."""
        new = sum(one.player.id not in self._channels for one in latest)
        if len(self._channels) + new > MOST_CHANNELS:
            raise LimitReached(
                "This server is watching as many players as it can.", "too_many_channels"
            )
        for one in latest:
            channel = self._channels.setdefault(one.player.id, Channel(one))
            if channel.playing != one or not channel.watchers:
                self._hurry(one.player.id)  # It may have changed again since it was read.
            channel.update(one)
            channel.watchers[outbox] += 1
        return ChannelFeed(self, [one.player.id for one in latest])

    def dismiss(self, outbox: Outbox, players: Collection[str]) -> None:
        for player in players:
            watchers = self._channels[player].watchers
            watchers[outbox] -= 1
            if not watchers[outbox]:
                del watchers[outbox]
            if not watchers:
                del self._channels[player]

    def public_game_changed(self, loaded: LoadedGame) -> None:
        if channel := self._channels.get(loaded.row.player.id):
            shown = channel.playing.game
            ended = loaded.state.ended and shown == loaded.row.id
            if ended or shown is None or loaded.seq == 1:
                self._hurry(loaded.row.player.id)

    def _hurry(self, player: str) -> None:
        self._hurried[player] = None
        self.alarm.within(HURRIED_SECONDS)

    async def check(self) -> float:
        """Look at the channels that were hurried, and at the next few of the round."""
        due = list(islice(self._hurried, READ_AT_ONCE))
        for player in due:
            del self._hurried[player]
        await self._look_at(due)
        if (began := time.monotonic()) >= self._round_goes_on_at:
            self._round = self._round or deque(self._channels)
            size = min(READ_AT_ONCE, len(self._round))
            await self._look_at([self._round.popleft() for _ in range(size)])
            rest = max(REST * (time.monotonic() - began), 0 if self._round else ROUND_SECONDS)
            self._round_goes_on_at = time.monotonic() + min(rest, ROUND_SECONDS)
        if self._hurried:
            return HURRIED_SECONDS
        return max(0, self._round_goes_on_at - time.monotonic()) if self._channels else LONG_REST

    async def _look_at(self, players: Sequence[str]) -> None:
        for one in await self.read([player for player in players if player in self._channels]):
            if channel := self._channels.get(one.player.id):
                channel.update(one)


class ChannelFeed(NamedTuple):
    """The channels that one request has subscribed a connection to."""

    channels: Channels
    players: list[str]

    @property
    def over(self) -> bool:
        return False

    def dismiss(self, outbox: Outbox) -> None:
        self.channels.dismiss(outbox, self.players)
