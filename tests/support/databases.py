"""Migrating is most of what a server's start costs, so tests copy a database that is migrated."""

import asyncio
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from kibitz_server.store import open_database


def migrated(url):
    async def migrate():
        await (await open_database(url)).close()

    with ThreadPoolExecutor(1) as thread:  # The test that asks first may have a loop running.
        thread.submit(asyncio.run, migrate()).result()
    return url


@cache
def _empty_sqlite():
    with tempfile.TemporaryDirectory() as folder:
        migrated(f"sqlite:///{folder}/kibitz.db")
        return Path(folder, "kibitz.db").read_bytes()


def with_tables(url):
    """If the URL names a SQLite file that isn't there yet, make it as a first start would."""
    file = Path(url.removeprefix("sqlite:///"))
    if url.startswith("sqlite:///") and not file.exists():
        file.touch(0o600)
        file.write_bytes(_empty_sqlite())
    return url
