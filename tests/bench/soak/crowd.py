"""What all visits share. A visit is a coroutine function that takes the crowd."""

import asyncio
import contextlib
import random
import traceback
from collections import Counter, deque
from pathlib import Path

import aiohttp
from websockets.asyncio.client import connect as dial

from kibitz_client import connect
from tests.support.variants import VARIANTS

from ..wire import fresh_address

REGULARS, DIFFERENT_FAULTS = 200, 100
REMEMBERED = {"player": 50, "game": 50, "race": 50, "tournament": 3}
"""Each fills within minutes, or else visits to them would keep more and more in memory."""
LONGEST_VISIT = 900
"""Seconds, after which a visit counts as hung."""
NAMES = ("Ada", "Аda", "Zoë", "Ольга", "美咲", "ليلى", "=Sum", "<b>Bo</b>")


def dial_from_afar(url, **options):
    return dial(url, local_addr=(fresh_address(), 0), **options)


def chance(share):
    return random.random() < share


def rest(least, most):
    return asyncio.sleep(random.uniform(least, most))


def any_variant():
    return random.choice(list(VARIANTS))


def any_name():
    return f"{random.choice(NAMES)} {random.randrange(10_000)}"


async def ask(client, kind):
    """Make a request that only the browser does, so that the library has no method for it."""
    await client._link.ask(kind, bool)


class Browser:
    def __init__(self, session, done):
        self._session, self._done = session, done

    async def fetch(self, path, *refusals, method="GET", **options):
        """The body, or None for one of the statuses in `refusals`."""
        async with self._session.request(method, path, **options) as response:
            body = await response.read()
        self._done["HTTP requests"] += 1
        if response.status in refusals:
            return None
        assert response.status == 200, f"{method} {path} gave {response.status}: {body[:200]}"
        return body


class Crowd:
    """Every connection comes from a loopback address of its own."""

    def __init__(self, server):
        self.server, self.url = server, server.url
        self.done, self.faults = Counter(), Counter()
        self.moderator = None
        """Their token."""
        self._tokens = deque(maxlen=REGULARS)
        self._lately = {kind: deque(maxlen=most) for kind, most in REMEMBERED.items()}

    def remember(self, kind, thing):
        self._lately[kind].append(thing)

    async def recall(self, kind):
        """One of the latest of that kind, as soon as there is any."""
        while not self._lately[kind]:
            await asyncio.sleep(1)
        return random.choice(self._lately[kind])

    @contextlib.asynccontextmanager
    async def stranger(self, **options):
        async with connect(self.url, **options) as client:
            self.done["WebSockets"] += 1
            yield client

    @contextlib.asynccontextmanager
    async def member(self):
        """Usually somebody who has been before."""
        if self._tokens and chance(0.8):
            who = {"token": self._tokens.popleft()}
        else:
            who = {"name": any_name() if chance(0.7) else None, "bot": chance(0.05)}
        async with self.stranger(**who) as client:
            self.remember("player", client.player.id)
            yield client
        self._tokens.append(client.token)

    @contextlib.asynccontextmanager
    async def members(self, count):
        async with contextlib.AsyncExitStack() as stack:
            yield [await stack.enter_async_context(self.member()) for _ in range(count)]

    @contextlib.asynccontextmanager
    async def browser(self, token=None, language="en"):
        headers = {"Accept-Language": language}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        async with aiohttp.ClientSession(
            self.url,
            headers=headers,
            connector=aiohttp.TCPConnector(local_addr=(fresh_address(), 0)),
            cookie_jar=aiohttp.CookieJar(unsafe=True),
        ) as session:
            yield Browser(session, self.done)

    async def keep_coming(self, visit):
        await rest(0, 10)
        while True:
            try:
                async with asyncio.timeout(LONGEST_VISIT):
                    await visit(self)
                self.done[f"{visit.__name__} visits"] += 1
            except Exception as error:
                self.note_fault(visit.__name__, error)
                await rest(5, 10)

    def note_fault(self, what, error):
        """Count it by its kind and our line that met it. Only the first is printed in full."""
        while isinstance(error, ExceptionGroup):
            error = error.exceptions[0]
        frames = traceback.extract_tb(error.__traceback__)
        ours = [one for one in frames if Path(one.filename).parent == Path(__file__).parent][-1]
        fault = f"{what}: {type(error).__name__} at {Path(ours.filename).name}:{ours.lineno}"
        if fault not in self.faults and len(self.faults) >= DIFFERENT_FAULTS:
            fault = "other faults"
        if fault not in self.faults:
            traceback.print_exception(error)
        self.faults[fault] += 1
