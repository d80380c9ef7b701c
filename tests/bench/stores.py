"""A new database, filled with plain rows, and servers on it that have the default limits."""

import asyncio
import contextlib
import hashlib
import secrets
import subprocess
import time
from statistics import median

import asyncpg
from sqlalchemy import NullPool, insert
from sqlalchemy.ext.asyncio import create_async_engine

from kibitz_server.store import schema
from tests.support.cases import WINS
from tests.support.process import BIN, ServerProcess, clean_environment
from tests.support.services import Postgres

from . import servers
from .distance import relay
from .report import Failed

EACH_WAY = 0.0015
SPARE_DEALS = 4
OUR_SCHEMA = {"kibitz.schema": schema.REVISION}


class Store:
    """`url` is what servers are given. For PostgreSQL, `direct` goes round the relay."""

    def __init__(self, folder, url, direct=None):
        self.folder, self.url, self._direct = folder, url, direct
        command = [BIN / "kibitz-server", "migrate", "--database-url", direct or url]
        subprocess.run(command, env=clean_environment(), check=True, stdout=subprocess.DEVNULL)

    def transact(self, work):
        if self._direct:
            return asyncio.run(self._transact_on_postgres(work))
        with servers.database(self.folder) as connection:
            return work(connection)

    def execute(self, statement):
        """On PostgreSQL, outside any transaction."""

        async def run():
            connection = await asyncpg.connect(self._direct, server_settings=OUR_SCHEMA)
            await connection.execute(statement)
            await connection.close()

        asyncio.run(run())

    async def _transact_on_postgres(self, work):
        engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=lambda: asyncpg.connect(self._direct, server_settings=OUR_SCHEMA),
            poolclass=NullPool,
        )
        async with engine.begin() as connection:
            return await connection.run_sync(work)

    def insert(self, table, rows):
        def work(connection):
            connection.execute(insert(table), rows)
            if self._direct:  # As autovacuum would have by now.
                connection.exec_driver_sql(f"ANALYZE {table.name}")

        self.transact(work)

    def add_players(self, count):
        """Each new player's token, by their id."""
        tokens = {secrets.token_hex(12): secrets.token_hex(32) for _ in range(count)}
        person = {"name": "Patient Lapwing", "bot": False, "banned": False, "created_at": 0}
        device = {"id": "only", "label": None, "added_at": 0, "used_at": int(time.time() * 1000)}
        token = {"kind": "token", "device": "only", "at": 0}
        hashes = {hashlib.sha256(one.encode()).hexdigest(): who for who, one in tokens.items()}
        self.insert(schema.players, [{**person, "id": one} for one in tokens])
        self.insert(schema.devices, [{**device, "player": one} for one in tokens])
        self.insert(
            schema.credentials, [{**token, "hash": h, "player": who} for h, who in hashes.items()]
        )
        return tokens

    def round_trip(self):
        """Median seconds for `SELECT 1` by the servers' way, or None on SQLite."""

        async def measure():
            connection, taken = await asyncpg.connect(self.url), []
            for _ in range(50):
                began = time.perf_counter()
                await connection.execute("SELECT 1")
                taken.append(time.perf_counter() - began)
            await connection.close()
            return median(taken)

        return asyncio.run(measure()) if self._direct else None

    @contextlib.contextmanager
    def server(self, *, under=(), deals=(), **variables):
        """A server by way of `launcher.py`, with no house bots or prover. It ends by a kill."""
        defaults = {"DATABASE_URL": self.url, "KIBITZ_RATE_LIMITS": None}
        reserve = deals or [*WINS.values()] * SPARE_DEALS
        one = ServerProcess(self.folder, reserve, **defaults | variables)
        one.command = [*under, *one.command]
        try:
            one.start()
        except AssertionError as error:
            raise Failed(f"the server didn't start ({str(error).splitlines()[-1]})") from None
        try:
            yield servers.Server(one.process.pid, one.port)
        finally:
            one.kill()


@contextlib.contextmanager
def sqlite():
    with servers.scratch() as folder:
        yield Store(folder, f"sqlite:///{folder}/kibitz.db")


@contextlib.contextmanager
def postgres():
    with servers.scratch() as folder, Postgres(fsync="on") as service:
        yield Store(folder, url := service.new_database(), url)


@contextlib.contextmanager
def distant_postgres():
    with (
        servers.scratch() as folder,
        Postgres(fsync="on") as service,
        relay(service.port, delay=EACH_WAY) as port,
    ):
        direct = service.new_database()
        yield Store(folder, direct.replace(f":{service.port}/", f":{port}/"), direct)
