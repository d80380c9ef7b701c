"""Limits on rates, and on what one address may hold."""

import ipaddress
import math
import time
from collections import Counter, OrderedDict

from aiohttp import web

from kibitz_protocol.errors import RateLimited

from ..settings import Settings

REMEMBERED_ADDRESSES = 50_000

# What a request costs, where a move or a ping costs 1.
LOOKUP = 2
HINT = 4
WRITE = 5
PAGE = 10
ACCOUNT_CHANGE = 20
PROVEN_DEAL = 25
RECORD = 30
CSV = 200
ROWS_PER_UNIT = 20
"""Events replayed, or rows exported, for each further unit of cost."""


class Bucket:
    """Fills at `rate` a second, up to `size`."""

    __slots__ = ("_at", "_level", "_rate", "_size")

    def __init__(self, rate: float, size: float) -> None:
        self._rate, self._size, self._level, self._at = rate, size, size, time.monotonic()

    def check(self, cost: float, refusal: str) -> None:
        """Raises RateLimited unless there is enough. A full bucket is enough for anything."""
        now = time.monotonic()
        self._level = min(self._size, self._level + (now - self._at) * self._rate)
        self._at = now
        if (lack := min(cost, self._size) - self._level) > 0:
            raise RateLimited(refusal, retry_ms=math.ceil(1000 * lack / self._rate))

    def take(self, cost: float) -> None:
        self._level -= cost


class Limiter:
    """Remembers a bounded number of addresses, forgetting the one unheard of for longest."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._on = settings, settings.rate_limits
        self._addresses: OrderedDict[str, tuple[Bucket, Bucket]] = OrderedDict()
        self._connections: Counter[str] = Counter()

    def address(self, request: web.BaseRequest) -> str:
        """Who is asking. Each trusted proxy added one hop on the right; the rest is hearsay."""
        address = request.remote or ""
        if proxies := self._settings.proxies:
            hops = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
            if len(hops) >= proxies:
                return _network(hops[-proxies].strip()) or _network(address)
        return _network(address)

    def bucket(self) -> Bucket | None:
        """For a new connection."""
        rate = self._settings.connection_rate
        return Bucket(rate, rate * self._settings.burst_seconds) if self._on else None

    def spend(self, address: str, cost: float, own: Bucket | None = None) -> None:
        """Raises RateLimited, and then charges nothing."""
        if self._on:
            if own:
                own.check(cost, "You are sending too many requests. Slow down.")
            self._of(address)[0].check(cost, "Your address is sending too many requests.")
            self.owe(address, cost, own)

    def owe(self, address: str, cost: float, own: Bucket | None = None) -> None:
        """Charge for work whose size wasn't known when it was allowed."""
        if self._on:
            self._of(address)[0].take(cost)
            if own:
                own.take(cost)

    def sign_up(self, address: str) -> None:
        if self._on:
            bucket = self._of(address)[1]
            bucket.check(1, "Too many new players have come from your address.")
            bucket.take(1)

    def connect(self, address: str) -> bool:
        """Count a socket in, if the address has room for it."""
        if self._on and self._connections[address] >= self._settings.max_address_connections:
            return False
        self._connections[address] += 1
        return True

    def disconnect(self, address: str) -> None:
        self._connections[address] -= 1
        if not self._connections[address]:
            del self._connections[address]

    def _of(self, address: str) -> tuple[Bucket, Bucket]:
        """The address's buckets of requests and of new players."""
        if buckets := self._addresses.get(address):
            self._addresses.move_to_end(address)
            return buckets
        rate, players = self._settings.address_rate, self._settings.new_players
        buckets = Bucket(rate, rate * self._settings.burst_seconds), Bucket(players / 3600, players)
        self._addresses[address] = buckets
        if len(self._addresses) > REMEMBERED_ADDRESSES:
            self._addresses.popitem(last=False)
        return buckets


def _network(hop: str) -> str:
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
