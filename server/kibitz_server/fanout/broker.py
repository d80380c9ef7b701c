"""Redis pub/sub between servers. It only makes news come sooner: any message may be lost."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import structlog

from .. import metrics
from ..ids import new_id

if TYPE_CHECKING:
    from redis.asyncio import ConnectionPool

Listener = Callable[[bytes | None], None]
"""Gets each message from another server, and None each time that its subscription starts."""

MAX_UNSENT = 10_000
PATIENCE = 5
"""Seconds of silence after which Redis counts as lost."""
RETRY_SECONDS = 0.5
log = structlog.get_logger()


class Broker:
    """`run` owns the connections. The other methods never wait and never fail.

    It uses two bare connections, one to listen and one to speak. The library's `PubSub` would
    reconnect unseen, and a listener must know when it may have missed something.
    """

    def __init__(self, url: str, verify: bool) -> None:
        """Raises ValueError for a URL that isn't Redis's."""
        self._pool = _pool(url, verify)
        # Channels ignore the database number, so it is in their names, to keep services apart.
        self._prefix = f"kibitz:{self._pool.connection_kwargs.get('db', 0)}:"
        self.server = new_id()
        self.connected = False
        self._mark = self.server.encode()
        self._echo = self._channel(f"server:{self.server}")
        self._unanswered = 0
        self._listeners: dict[bytes, Listener] = {}
        self._changed: set[bytes] = set()
        self._unsent: deque[tuple[str, bytes, bytes]] = deque(maxlen=MAX_UNSENT)
        self._work = asyncio.Event()

    def publish(self, topic: str, message: bytes) -> None:
        if self.connected:
            self._send(self._channel(topic), message)

    def subscribe(self, topic: str, listener: Listener) -> None:
        self._listeners[self._channel(topic)] = listener
        self._change(topic)

    def unsubscribe(self, topic: str) -> None:
        if self._listeners.pop(self._channel(topic), None):
            self._change(topic)

    async def run(self) -> None:
        first = True
        while True:
            try:
                await self._run_connected()
            except* Exception as errors:  # uvloop adds RuntimeError to the library's own.
                if first or self.connected:
                    log.warning("no redis; reading the database", cause=self._cause(errors))
            first = self.connected = False
            metrics.redis.set(0)
            self._unsent.clear()
            self._changed.clear()
            await asyncio.sleep(RETRY_SECONDS)

    def _channel(self, topic: str) -> bytes:
        return (self._prefix + topic).encode()

    def _send(self, channel: bytes, message: bytes) -> None:
        self._unsent.append(("PUBLISH", channel, self._mark + message))
        self._work.set()

    def _change(self, topic: str) -> None:
        self._changed.add(self._channel(topic))
        self._work.set()

    def _cause(self, errors: ExceptionGroup[Exception]) -> str:
        cause = str(errors.exceptions[0]) or "no answer"
        if password := self._pool.connection_kwargs.get("password"):
            cause = cause.replace(password, "***")  # Redis quotes a command that it doesn't know.
        if "CERTIFICATE_VERIFY_FAILED" in cause:
            cause += " For a self-signed certificate, set KIBITZ_REDIS_VERIFY=off."
        return cause

    async def _run_connected(self) -> None:
        subscriber, publisher = _connection(self._pool), _connection(self._pool)
        try:
            async with asyncio.timeout(PATIENCE):
                await subscriber.send_command("SUBSCRIBE", self._echo)
                await subscriber.read_response()
                await publisher.send_command("PUBLISH", self._echo, b"")
                await publisher.read_response()
            self._changed, self._unanswered = set(self._listeners), 0
            self.connected = True
            metrics.redis.set(1)
            log.info("redis connected")
            async with asyncio.TaskGroup() as group:
                group.create_task(self._listen(subscriber))
                group.create_task(self._send_queued(subscriber, publisher))
                group.create_task(self._keep_alive())
        finally:
            await subscriber.disconnect(nowait=True)
            await publisher.disconnect(nowait=True)

    async def _listen(self, subscriber: Any) -> None:
        while True:
            kind, channel, message = await subscriber.read_response()
            if channel == self._echo:
                self._unanswered = 0
            elif listener := self._listeners.get(channel):
                try:
                    if kind == b"subscribe":
                        listener(None)
                    elif kind == b"message" and not message.startswith(self._mark):
                        listener(message[len(self._mark) :])
                except Exception as error:  # Perhaps from another release. It counts as lost.
                    log.warning("unreadable redis message", cause=type(error).__name__)

    async def _send_queued(self, subscriber: Any, publisher: Any) -> None:
        """What gathers during one round trip goes out in the next."""
        while True:
            self._work.clear()
            changed, self._changed = self._changed, set()
            if wanted := {channel for channel in changed if channel in self._listeners}:
                await subscriber.send_command("SUBSCRIBE", *wanted)
            if unwanted := changed - wanted:
                await subscriber.send_command("UNSUBSCRIBE", *unwanted)
            if commands := list(self._unsent):
                self._unsent.clear()
                await publisher.send_packed_command(publisher.pack_commands(commands))
                for _ in commands:
                    await publisher.read_response()
            await self._work.wait()

    async def _keep_alive(self) -> None:
        """Publish to our own channel, so that silence means a dead link, in either direction."""
        while self._unanswered < PATIENCE:
            self._unanswered += 1
            self._send(self._echo, b"")
            await asyncio.sleep(1)
        raise TimeoutError


def _pool(url: str, verify: bool) -> "ConnectionPool":
    # The library is slow to import, and a server that is alone never needs it.
    from redis.asyncio.connection import ConnectionPool, parse_url
    from redis.exceptions import RedisError

    parts = urlsplit(url)
    if "@" in parts.path + parts.fragment or "@" in parts.query.partition("=")[0]:
        raise ValueError("a password that isn't escaped would be taken for the host, and logged")
    options: dict[str, Any] = {}
    if parts.scheme == "rediss":
        options |= {"ssl_cert_reqs": "required" if verify else "none", "ssl_check_hostname": verify}
    # A URL that is shared with other programs may ask for what the broker can't use.
    needed: dict[str, Any] = {"protocol": 2, "decode_responses": False, "socket_timeout": None}
    pool = ConnectionPool(**{**options, **parse_url(url), **needed})
    try:
        _connection(pool)
    except (TypeError, RedisError):
        raise ValueError("an unknown option") from None
    return pool


def _connection(pool: "ConnectionPool") -> Any:
    return pool.connection_class(**pool.connection_kwargs)
