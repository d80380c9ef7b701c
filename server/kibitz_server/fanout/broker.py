"""Redis pub/sub between servers. It only hurries: any message may be lost."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any

import structlog
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from ..ids import new_id

Listener = Callable[[bytes | None], None]
"""Gets each message from another server, and None each time that its subscription starts."""

MAX_UNSENT = 10_000
PATIENCE = 5
log = structlog.get_logger()


class Broker:
    """`run` owns the connections. The other methods never wait and never fail."""

    def __init__(self, url: str, verify: bool) -> None:
        """Raises ValueError for a URL that isn't Redis's."""
        options: dict[str, Any] = {"socket_connect_timeout": PATIENCE}
        if url.startswith("rediss://") and not verify:
            options |= {"ssl_cert_reqs": "none", "ssl_check_hostname": False}
        self._redis = Redis.from_url(url, retry=Retry(NoBackoff(), 0), **options)
        # Channels ignore the database number, so it is in their names, to keep services apart.
        self._prefix = f"kibitz:{self._redis.connection_pool.connection_kwargs.get('db', 0)}:"
        self.server = new_id()
        self.connected = False
        self._mark = self.server.encode()
        self._listeners: dict[str, Listener] = {}
        self._changed: set[str] = set()
        self._unsent: deque[tuple[str, bytes]] = deque(maxlen=MAX_UNSENT)
        self._work = asyncio.Event()

    def publish(self, topic: str, message: bytes) -> None:
        if self.connected:
            self._unsent.append((self._prefix + topic, self._mark + message))
            self._work.set()

    def subscribe(self, topic: str, listener: Listener) -> None:
        self._listeners[self._prefix + topic] = listener
        self._changed.add(self._prefix + topic)
        self._work.set()

    def unsubscribe(self, topic: str) -> None:
        if self._listeners.pop(self._prefix + topic, None):
            self._changed.add(self._prefix + topic)
            self._work.set()

    async def run(self) -> None:
        complain = True
        try:
            while True:
                try:
                    await self._converse()
                except* (RedisError, OSError) as errors:
                    if complain or self.connected:
                        cause = str(errors.exceptions[0]) or "no answer"
                        log.warning("redis lost; reading the database instead", cause=cause)
                complain = self.connected = False
                self._unsent.clear()
                self._changed.clear()
                await self._redis.connection_pool.disconnect()
                await asyncio.sleep(0.5)
        finally:
            await self._redis.aclose()

    async def _converse(self) -> None:
        async with self._redis.pubsub() as pubsub, asyncio.TaskGroup() as group:
            async with asyncio.timeout(PATIENCE):
                await pubsub.subscribe(self._prefix + self.server)
            self._changed = set(self._listeners)
            self.connected = True
            log.info("redis connected")
            group.create_task(self._speak(pubsub))
            group.create_task(self._keep_alive())
            while True:
                async with asyncio.timeout(PATIENCE):
                    message = await pubsub.get_message(timeout=None)
                if message:
                    self._hear(message)

    def _hear(self, message: dict[str, Any]) -> None:
        if listener := self._listeners.get(message["channel"].decode()):
            if message["type"] == "subscribe":
                listener(None)
            elif message["type"] == "message" and not message["data"].startswith(self._mark):
                listener(message["data"][len(self._mark) :])

    async def _keep_alive(self) -> None:
        """Talk to ourselves, so that silence means a dead link, in either direction."""
        while True:
            self.publish(self.server, b"")
            await asyncio.sleep(PATIENCE / 3)

    async def _speak(self, pubsub: Any) -> None:
        while True:
            self._work.clear()
            changed, self._changed = self._changed, set()
            async with asyncio.timeout(PATIENCE), self._redis.pipeline(False) as pipeline:
                if wanted := changed & self._listeners.keys():
                    await pubsub.subscribe(*wanted)
                if unwanted := changed - wanted:
                    await pubsub.unsubscribe(*unwanted)
                while self._unsent:
                    pipeline.publish(*self._unsent.popleft())
                await pipeline.execute()
            await self._work.wait()
