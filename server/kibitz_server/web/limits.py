"""Limits on rates, and on what one address may hold."""

import asyncio
import contextlib
import ipaddress
import math
import time
from collections import Counter, OrderedDict
from typing import Literal
from weakref import WeakValueDictionary

from aiohttp import web

from kibitz_protocol.errors import RateLimited

from ..games.cache import GameCache
from ..settings import LOBBY_SHARE, Settings

REMEMBERED_BUCKETS = 100_000
FLOOD_A_SECOND = 2000
GALLERY_REQUESTS_A_SECOND, GALLERY_REQUESTS_AT_ONCE = 2000, 200
"""Calls and reactions that a server reads, from everybody together."""
AT_ONCE = {"store": 8, "adviser": 1, "lines": 1, "exports": 1}
"""How many jobs one address may have in each queue. With only one, addresses take turns."""
LISTING_SECONDS = 600
WRONG_CODES, WRONG_CODE_SECONDS = 10, 6
REPORTS_AN_HOUR = {"own_reports": 10, "reports": 100}
"""From one player, and from one address."""
SWEEP_SECONDS, SWEPT_AT_ONCE = 10, 2000
LOAD_BURST_SECONDS = 60

# What a request costs, where a move or a ping costs 1.
FILE = 0.2
LOOKUP = 2
HINT = 4
WRITE = 5
HANDSHAKE = 5
PAGE = 10
ACCOUNT_CHANGE = 20
PROVEN_DEAL = 25
RECORD = 30
CSV = 50
MOVES_PER_UNIT = 10
"""Moves in a `start` request's line, for each further unit of cost."""
ROWS_PER_UNIT = 20
"""Events replayed, or rows exported, for each further unit of cost."""
PLAYERS_PER_UNIT = 4
"""Players that `following.watch` looks up, for each further unit of cost."""
FREE_SECONDS, SECONDS_PER_UNIT = 0.001, 0.0001
"""CPU time that the rules may take over an action, and for each further unit of cost."""
NEW_GAME_EVENTS = 10
"""What a new game, race or entry counts for against the events that an address may store."""
HOUSE_RACE_EVENTS = 200
"""What a race against the house bot counts for, since the bot's moves are stored too."""

Allowance = Literal[
    "socket",
    "api",
    "visits",
    "flood",
    "names",
    "loads",
    "stored",
    "listings",
    "reviews",
    "codes",
    "reports",
    "own_reports",
]
"""An address has a bucket for each, so downloads never hold up a move from the same address.

The last is a player's, whose id stands in the address's place.
"""
_REFUSALS = {
    "connection": "You are sending too many requests. Slow down.",
    "address": "Your address is sending too many requests.",
    "names": "Too many new players and names have come from your address.",
    "loads": "Your address is opening too many stored games.",
    "reviews": "Your address has asked for too many reviews.",
    "codes": "Too many wrong codes have come from your address.",
    "reports": "Too many reports have come from your address. Try again later.",
    "own_reports": "You have made many reports lately. Try again later.",
    "stored": "Your address has stored all the games and moves that it may in a day.",
}


class Bucket:
    """Fills at `rate` a second, up to `size`."""

    __slots__ = ("_at", "_level", "_rate", "_size")

    def __init__(self, rate: float, size: float) -> None:
        self._rate, self._size, self._level, self._at = rate, size, size, time.monotonic()

    def wait(self, cost: float) -> float:
        """Seconds until there is enough. A full bucket is enough for anything."""
        now = time.monotonic()
        self._level = min(self._size, self._level + (now - self._at) * self._rate)
        self._at = now
        return max(0, min(cost, self._size) - self._level) / self._rate

    def check(self, cost: float, rate: str) -> None:
        if seconds := self.wait(cost):
            raise RateLimited(_REFUSALS[rate], f"{rate}_rate", retry_ms=math.ceil(1000 * seconds))

    def full(self) -> bool:
        return not self.wait(self._size)

    def queue(self) -> float:
        """Take one even if the bucket is empty, and give the seconds to wait for it."""
        pause = self.wait(1)
        self._level -= 1
        return pause

    def take(self, cost: float) -> None:
        self._level -= cost


class Limiter:
    """Remembers a bounded number of buckets, forgetting the one unused for longest."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._on = settings, settings.rate_limits
        self._buckets: OrderedDict[tuple[str, Allowance], Bucket] = OrderedDict()
        self._gallery_requests = Bucket(GALLERY_REQUESTS_A_SECOND, GALLERY_REQUESTS_AT_ONCE)
        self._connections: Counter[str] = Counter()
        self._turns = WeakValueDictionary[tuple[str, str], asyncio.Semaphore]()

    def address(self, request: web.BaseRequest) -> str:
        """The client's address. Only the last hops, one from each of our proxies, are trusted."""
        address = request.remote or ""
        if proxies := self._settings.proxies:
            hops = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
            if len(hops) >= proxies:
                return network(hops[-proxies].strip()) or network(address)
        return network(address)

    def bucket(self) -> Bucket | None:
        """A new connection's own bucket, or None if limits are off."""
        rate = self._settings.connection_rate
        return Bucket(rate, rate * self._settings.burst_seconds) if self._on else None

    def spend(self, address: str, kind: Allowance, cost: float, own: Bucket | None = None) -> None:
        """Raises RateLimited, and then charges nothing."""
        if self._on:
            if own:
                own.check(cost, "connection")
            shared = self._of(address, kind)
            shared.check(cost, kind if kind in _REFUSALS else "address")
            shared.take(cost)
            if own:
                own.take(cost)

    def owe(self, address: str, kind: Allowance, cost: float, own: Bucket | None = None) -> None:
        """Charge for work whose size wasn't known when it was allowed."""
        if self._on:
            self._of(address, kind).take(cost)
            if own:
                own.take(cost)

    def may_list(self, address: str) -> bool:
        """Count a new public race, and say whether it is within the address's share."""
        try:
            self.spend(address, "listings", 1)
        except RateLimited:
            return False
        return True

    def flood_pause(self, address: str) -> float:
        """Count a ping or a refused request, and give the seconds to stop reading for."""
        return self._of(address, "flood").queue() if self._on else 0

    def gallery_pause(self) -> float:
        """Count a call or a reaction, and give the seconds to wait. It holds with limits off."""
        return self._gallery_requests.queue()

    def turn(self, address: str, queue: str) -> contextlib.AbstractAsyncContextManager[None]:
        """For slow work that queues, so that one address can't fill the queue ahead of others."""
        if not self._on:
            return contextlib.nullcontext()
        return self._turns.setdefault((address, queue), asyncio.Semaphore(AT_ONCE[queue]))

    async def load(
        self, address: str, game_cache: GameCache, game: str, under_way: bool = False
    ) -> None:
        """Bring a game into memory at the address's expense. Raises if it may not, or NotFound."""
        if game in game_cache.games:
            return
        # A load is charged by its size afterwards, so an address may run only a few at once.
        async with self.turn(address, "store"):
            if game not in game_cache.games:
                self.spend(address, "loads", 1)
                loaded = await game_cache.bring(game, address, under_way=under_way)
                self.owe(address, "loads", loaded.seq)

    def connect(self, address: str) -> bool:
        """Count a socket in, if the address has room for it and isn't opening them too fast."""
        if self._on:
            visits = self._of(address, "visits")
            if self._connections[address] >= self._settings.max_address_connections:
                return False
            if visits.wait(HANDSHAKE):
                return False
            visits.take(HANDSHAKE)
        self._connections[address] += 1
        return True

    def disconnect(self, address: str) -> None:
        self._connections[address] -= 1
        if not self._connections[address]:
            del self._connections[address]

    async def sweep(self) -> float:
        """Forget the buckets that have filled up again, which are as good as new."""
        for count, (key, bucket) in enumerate(list(self._buckets.items()), 1):
            if bucket.full() and self._buckets.get(key) is bucket:
                del self._buckets[key]
            if count % SWEPT_AT_ONCE == 0:
                await asyncio.sleep(0)
        return SWEEP_SECONDS

    def _of(self, address: str, kind: Allowance) -> Bucket:
        key, settings = (address, kind), self._settings
        if bucket := self._buckets.get(key):
            self._buckets.move_to_end(key)
            return bucket
        if kind == "names":
            bucket = Bucket(settings.new_players / 3600, settings.new_players)
        elif kind == "reviews":
            bucket = Bucket(settings.new_reviews / 3600, settings.new_reviews)
        elif kind == "codes":
            bucket = Bucket(1 / WRONG_CODE_SECONDS, WRONG_CODES)
        elif kind in REPORTS_AN_HOUR:
            bucket = Bucket(REPORTS_AN_HOUR[kind] / 3600, REPORTS_AN_HOUR[kind])
        elif kind == "flood":
            bucket = Bucket(FLOOD_A_SECOND, FLOOD_A_SECOND)
        elif kind == "stored":
            bucket = Bucket(settings.daily_events / 86_400, settings.daily_events)
        elif kind == "listings":
            bucket = Bucket(1 / LISTING_SECONDS, LOBBY_SHARE)
        elif kind == "loads":
            bucket = Bucket(settings.load_rate, settings.load_rate * LOAD_BURST_SECONDS)
        else:
            bucket = Bucket(settings.address_rate, settings.address_rate * settings.burst_seconds)
        self._buckets[key] = bucket
        if len(self._buckets) > REMEMBERED_BUCKETS:
            self._buckets.popitem(last=False)
        return bucket


def network(hop: str) -> str:
    """An address without its port, or "" for what is none. One IPv6 user has a whole /64."""
    if hop.startswith("["):
        hop = hop[1:].partition("]")[0]
    elif hop.count(":") == 1:
        hop = hop.partition(":")[0]
    try:
        address = ipaddress.ip_address(hop)
    except ValueError:
        return ""
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.IPv6Address(int(address) >> 64 << 64))
    return str(address)
