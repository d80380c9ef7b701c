"""A bare WebSocket client, for tests that must see or shape each frame."""

import asyncio
import contextlib
import itertools
import json
from collections import deque

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

PATIENCE = 30


class Peer:
    """`frames` is all that it has received, in order."""

    def __init__(self, socket):
        self.socket, self.frames = socket, []
        self.player = self.token = None
        self._ids, self._replies = itertools.count(1), deque()
        self._news = asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, url, **options):
        options = {"proxy": None, "ping_interval": None, "max_size": None, **options}
        return cls(await connect(f"ws{url.removeprefix('http')}/ws", **options))

    async def _read(self):
        with contextlib.suppress(ConnectionClosed):
            async for text in self.socket:
                self.frames.append(frame := json.loads(text))
                if frame["type"] in ("ok", "error") and self._replies:
                    self._replies.popleft().put_nowait(frame)
                self._news.set()
        for reply in self._replies:
            reply.put_nowait(None)

    async def exchange(self, frame):
        """Send a raw frame and give its reply. Raises ConnectionError if the link ends first."""
        self._replies.append(slot := asyncio.Queue())
        with contextlib.suppress(ConnectionClosed):
            async with asyncio.timeout(PATIENCE):
                await self.socket.send(frame)
                if reply := await slot.get():
                    return reply
        raise ConnectionError(f"closed with {self.socket.close_code}")

    async def ask(self, kind, **fields):
        request = {"type": kind, "id": next(self._ids), **fields}
        reply = await self.exchange(json.dumps(request))
        assert reply["id"] == request["id"]
        return reply

    async def ok(self, kind, **fields):
        reply = await self.ask(kind, **fields)
        assert reply["type"] == "ok", reply
        return reply

    async def refused(self, code, kind, /, **fields):
        reply = await self.ask(kind, **fields)
        assert reply.get("code") == code, reply
        return reply

    async def hello(self, **fields):
        reply = await self.ok("hello", **fields)
        self.player, self.token = reply["player"], reply["token"]
        return self

    async def start(self, case, **fields):
        """Deal a case, and give the game's id."""
        reply = await self.ok("start", variant=case["variant"], deal=case["deal"], **fields)
        return reply["game"]["id"]

    async def play(self, game, moves, seq=1):
        """Send all the moves ahead, from event `seq`, and give the last one's `seq`."""
        sent = [self.ok("move", game=game, seq=n, move=move) for n, move in enumerate(moves, seq)]
        return (await asyncio.gather(*sent))[-1]["seq"]

    def pushes(self, kind):
        return [frame for frame in self.frames if frame["type"] == kind]

    def events(self, game):
        return [event for event in self.pushes("event") if event["game"] == game]

    async def push(self, kind, test=lambda push: True):
        """The first push of this type that passes `test`, past or future."""
        async with asyncio.timeout(PATIENCE):
            while not (found := next(filter(test, self.pushes(kind)), None)):
                self._news.clear()
                await self._news.wait()
        return found

    async def closed(self):
        """Wait for the link to end, and give its close code."""
        async with asyncio.timeout(PATIENCE):
            await asyncio.shield(self._reader)
        return self.socket.close_code

    def drop(self):
        """Lose the link, with no closing handshake."""
        if not self.socket.transport.is_closing():
            self.socket.transport.abort()
