"""Thousands of visitors in one process, who read all that they are sent and parse almost none."""

import asyncio
import gc
import random
import time
from collections import Counter, deque

import orjson
import uvloop

from tests.support.cases import WIN

from .report import Failed
from .wire import CLOSE, PING, PONG, UPGRADE, frame, fresh_address, request, split

TERMS = {"variant": WIN["variant"], "deal": WIN["deal"]}
"""A game in which `draw` is legal for ever."""


class Refused(Exception):
    def __init__(self, body):
        error = orjson.loads(body)
        super().__init__(f"{error['code']}: {error['message']}")
        self.code, self.retry_ms = error["code"], error.get("retry_ms")


class Link(asyncio.Protocol):
    """A WebSocket that answers pings at once, counts its bytes, and gives pushes to `hear`."""

    def __init__(self, troubles):
        self.received, self.hear, self.lost = 0, None, None
        self._troubles, self._rest, self._open = troubles, b"", False
        self._replies = deque()

    def connection_made(self, transport):
        self._transport = transport

    def data_received(self, data):
        self.received += len(data)
        data = self._rest + data
        if not self._open:
            head, self._open, rest = data.partition(b"\r\n\r\n")
            if not self._open:
                self._rest = data
                return
            if not head.startswith(b"HTTP/1.1 101"):
                self._end(f"the handshake got {head[9:12].decode()}")
                return
            data = rest
            self._answer(b"")
        frames, self._rest = split(data)
        for whole, body in frames:
            if whole[0] == PING:
                self._transport.write(frame(body, PONG))
            elif whole[0] == CLOSE:
                self._end(f"closed with {int.from_bytes(body[:2])}")
                return
            elif body.startswith((b'{"type":"ok"', b'{"type":"error"')):
                self._answer(body)
            elif self.hear:
                self.hear(body)

    def connection_lost(self, _):
        self._end("the link was cut")

    def close(self):
        self._end(None)

    def _end(self, trouble):
        if not self.lost:
            self.lost = trouble or "closed"
            self._troubles.update([trouble] if trouble else [])
            self._transport.abort()
            while self._replies:
                self._answer(None)

    def _answer(self, body):
        if not (reply := self._replies.popleft()).done():
            reply.set_result(body)

    async def exchange(self, data):
        """Send the handshake or a request, and give its reply."""
        if not self.lost:
            self._transport.write(data)
            self._replies.append(reply := asyncio.get_running_loop().create_future())
            if (body := await reply) is not None:
                return body
        raise ConnectionError(self.lost)

    async def ask(self, kind, **fields):
        """The bytes of the `ok`. Raises Refused or ConnectionError."""
        body = await self.exchange(request(kind, **fields))
        if body.startswith(b'{"type":"error"'):
            raise Refused(body)
        return body

    async def insist(self, kind, **fields):
        """As `ask`, but trying again when told to, as the client library does."""
        while True:
            try:
                return await self.ask(kind, **fields)
            except Refused as refusal:
                if refusal.retry_ms is None:
                    raise
                self._troubles[refusal.code] += 1
                await asyncio.sleep(refusal.retry_ms / 1000 * random.uniform(1, 1.25))

    async def get(self, kind, **fields):
        """As `insist`, but parsed."""
        return orjson.loads(await self.insist(kind, **fields))

    async def start(self):
        return Seat(self, (await self.get("start", **TERMS))["game"])

    async def join_daily(self, **fields):
        race = (await self.get("daily", variant=WIN["variant"], **fields))["race"]["id"]
        return Seat(self, (await self.get("race.join", race=race, **fields))["game"])


class Seat:
    """A game that is being played over `link`."""

    def __init__(self, link, game):
        self.link, self.game, self.seq, self.race = link, game["id"], game["seq"], game["race"]

    async def move(self, move="draw"):
        await self.link.insist("move", game=self.game, seq=self.seq, move=move)
        self.seq += 1

    async def advance(self):
        """Follow the known win for a while, and then only draw, so that the game never ends."""
        await self.move(WIN["moves"][self.seq - 1] if self.seq <= 20 else "draw")

    async def keep_playing(self, gap):
        await asyncio.sleep(random.uniform(0, gap))
        while True:
            began = time.monotonic()
            await self.advance()
            await sleep_until(began + gap * random.uniform(0.5, 1.5))


class Swarm:
    """`troubles` counts lost links, refusals that were waited out, and those that ended a task."""

    def __init__(self):
        self.troubles, self._links, self._tasks = Counter(), [], []

    async def visitor(self, port, address=None):
        _, link = await asyncio.get_running_loop().create_connection(
            lambda: Link(self.troubles),
            "127.0.0.1",
            port,
            local_addr=(address or fresh_address(), 0),
        )
        self._links.append(link)
        await link.exchange(UPGRADE.format("/ws").encode())
        return link

    async def player(self, port, address=None, **hello):
        link = await self.visitor(port, address)
        await link.insist("hello", **hello)
        return link

    def spawn(self, work, *arguments):
        async def guarded():
            try:
                await work(*arguments)
            except (Refused, OSError) as error:
                if type(error) is not ConnectionError:  # The link has counted that.
                    self.troubles[str(error)] += 1

        self._tasks.append(task := asyncio.create_task(guarded()))
        return task

    async def close(self):
        for task in self._tasks:
            task.cancel()
        for link in self._links:
            link.close()
        if self._tasks:
            await asyncio.wait(self._tasks)


async def sleep_until(instant):
    await asyncio.sleep(max(0, instant - time.monotonic()))


async def wait_for(condition, seconds):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        await asyncio.sleep(0.05)


async def many(count, work, at_once=50):
    """The results of `count` calls of `work`, a few at a time, as no rush is meant."""
    turns, results = iter(range(count)), []

    async def take_turns():
        for _ in turns:
            results.append(await work())

    await asyncio.gather(*(take_turns() for _ in range(at_once)))
    return results


def run(seconds, work, *arguments):
    """The result of `work(swarm, *arguments)`. Raises Failed if that fails or takes longer."""

    async def main():
        swarm = Swarm()
        try:
            async with asyncio.timeout(seconds):
                return await work(swarm, *arguments)
        except (Refused, OSError) as error:
            raise Failed(str(error) or f"it took over {seconds} s") from None
        finally:
            await swarm.close()

    gc.disable()  # A pause here would be blamed on the server.
    try:
        return uvloop.run(main())
    finally:
        gc.enable()
