"""A server in the test's own process, on a real socket, with a clock that the test controls."""

import contextlib
import json
from datetime import datetime
from typing import NamedTuple

import aiohttp

import kibitz_client
from kibitz_server.clock import Clock
from kibitz_server.settings import Settings
from kibitz_server.store import games
from kibitz_server.web.server import serve

from .cases import WIN
from .databases import with_tables
from .peer import Peer


def instant(text):
    return round(datetime.fromisoformat(text).timestamp() * 1000)


class FakeClock(Clock):
    def __init__(self, start="2030-06-01T12:00Z"):
        self.now = instant(start)

    def __call__(self):
        return self.now


class Response(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Visitors:
    """Ways into the server at `url`. Use as `async with`, which closes them all."""

    def __init__(self, url=None):
        self.url = url
        self._visits = contextlib.AsyncExitStack()

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self._visits.aclose()

    async def visitor(self, **options):
        """A bare connection that hasn't said hello."""
        peer = await Peer.open(self.url, **options)
        self._visits.callback(peer.drop)
        return peer

    async def player(self, **hello):
        return await (await self.visitor()).hello(**hello)

    async def player_at(self, number, **hello):
        """A player at the address with this number, for a server with `proxies=1`."""
        headers = {"X-Forwarded-For": f"192.0.2.{number}"}
        return await (await self.visitor(additional_headers=headers)).hello(**hello)

    async def client(self, url=None, **options):
        """A connection by the client library."""
        connection = kibitz_client.connect(url or self.url, **options)
        return await self._visits.enter_async_context(connection)

    async def get(self, path, token=None, method="GET", headers=()):
        headers = dict(headers) | ({"Authorization": f"Bearer {token}"} if token else {})
        async with aiohttp.request(method, self.url + path, headers=headers) as response:
            return Response(response.status, response.headers, await response.read())

    async def json(self, path, token=None, status=200):
        response = await self.get(path, token)
        assert response.status == status, response.body
        return response.json


class LocalClub(Visitors):
    """Keywords are settings. `inside` is the server's own `Club`."""

    def __init__(self, database_url, clock=None, **settings):
        super().__init__()
        self.clock = clock or FakeClock()
        quiet = {
            "port": 0,
            "bots": 0,
            "reserve": 0,
            "crowd_reserve": 0,
            "pack": False,
            "deep_reviews": False,
            "rate_limits": False,
        }
        self.settings = quiet | settings | {"database_url": database_url}
        self._serving = contextlib.AsyncExitStack()

    async def __aenter__(self):
        with_tables(self.settings["database_url"])
        await self.start()
        return self

    async def __aexit__(self, *_):
        await super().__aexit__()
        await self.stop()

    async def start(self):
        """Start, or start again on the same port and database."""
        server = serve(Settings(**self.settings), self.clock)
        self.inside, _, self.url = await self._serving.enter_async_context(server)
        self.settings["port"] = int(self.url.rpartition(":")[2])

    async def stop(self):
        await self._serving.aclose()

    async def restart(self):
        await self.stop()
        await self.start()

    async def set_time(self, when):
        """Move the clock to an instant, or an ISO time, and let what is due happen."""
        self.clock.now = instant(when) if isinstance(when, str) else when
        for _deal_then_time_out in range(2):
            await self.inside.scheduler.tick()

    async def stock(self, case=WIN, count=1):
        """Put a known deal in the reserve, for a daily race or a `winnable` game."""
        for _ in range(count):
            self.inside.reserve.add(case["variant"], case["deal"], " ".join(case["moves"]))


async def stored_events(database, game):
    """A game's events, as the store holds them."""
    return (await database.read(games.read_events, [games.Span(game, 0, 10**6)]))[0].events
