"""Two real servers that share a throwaway PostgreSQL database and Redis."""

import asyncio
import contextlib
import json
import signal
from concurrent.futures import ThreadPoolExecutor

import asyncpg
from redis import Redis as RedisClient

from kibitz_server.store.fence import DECLARE
from tests.support.forks import ForkedServer
from tests.support.process import ServerProcess, until
from tests.support.services import Redis


class Service:
    """Use as `with Service(folder, postgres) as service`.

    Each server has all the `deals` in its reserve, and offers a different one first. The
    database begins as a copy of `template`. `kind` is the class of the servers.
    """

    def __init__(self, folder, postgres, deals=(), template="template1", kind=ForkedServer):
        self.folder, self.postgres, self.redis = folder, postgres, Redis()
        self.database_url = postgres.new_database(f"TEMPLATE {template}")
        self.variables = {"DATABASE_URL": self.database_url, "REDIS_URL": self.redis.url}
        self.servers = [kind(folder, deals[::way], **self.variables) for way in (1, -1)]
        self.urls = [server.url for server in self.servers]

    def __enter__(self):
        with contextlib.ExitStack() as stack:
            stack.enter_context(self.redis)
            for server in self.servers:
                stack.callback(server.kill)
            self.mend()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def mend(self):
        """Start whatever is down, all at once, and wake whatever is frozen."""
        if self.redis.process.poll() is not None:
            self.redis.start()
        self.redis.process.send_signal(signal.SIGCONT)
        down = [one for one in self.servers if not one.process or one.process.poll() is not None]
        with ThreadPoolExecutor() as threads:
            list(threads.map(ServerProcess.start, down))
        for server in self.servers:
            server.process.send_signal(signal.SIGCONT)

    def redis_says(self, *command):
        with RedisClient(host="127.0.0.1", port=self.redis.port) as client:
            return client.execute_command(*command)

    def subscribers(self, topic):
        return self.redis_says("PUBSUB", "NUMSUB", f"kibitz:0:{topic}")[1]

    async def joined(self, topic="lobby"):
        """Wait for both servers to hear of `topic` through Redis."""
        await until(lambda: self.subscribers(topic) == 2)

    @contextlib.asynccontextmanager
    async def sql(self):
        connection = await asyncpg.connect(self.database_url)
        try:
            await connection.execute(DECLARE)
            yield connection
        finally:
            await connection.close()

    async def stored(self, game):
        """A game's events, straight from the database. A name is stored only with its player."""
        async with self.sql() as sql:
            rows = await sql.fetch("SELECT seq, body FROM events WHERE game = $1 ORDER BY 1", game)
            events = [json.loads(row["body"]) for row in rows]
            for player in (one["player"] for one in events[:1]):
                assert player["name"] == ""
                query = "SELECT name FROM players WHERE id = $1"
                player["name"] = await sql.fetchval(query, player["id"])
        assert [row["seq"] for row in rows] == list(range(1, len(rows) + 1))
        assert [event["seq"] for event in events] == list(range(1, len(rows) + 1))
        return events

    async def restart(self, server):
        await asyncio.to_thread(server.start)
        await self.joined()
