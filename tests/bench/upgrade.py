"""`kibitz-server migrate` on the second release's database of a million games."""

import asyncio
import contextlib
import os
import subprocess
import threading
import time
from itertools import pairwise
from pathlib import Path

from kibitz_server.store.stages import LINE_EVERY_SECONDS
from tests.support.process import BIN, clean_environment
from tests.support.services import Postgres

from . import servers, year
from .report import Failed, line, section, verdict

SHOWN_FROM_SECONDS = 1


def upgrade(_runs):
    """The upgrade of a million games from schema 0008, once on each database. It needs 6 GB."""
    with section("Upgrading a million games on SQLite"), servers.scratch() as folder:
        asyncio.run(year.fill(url := f"sqlite:///{folder}/kibitz.db", year.YEAR, format_2=True))
        measure(url, folder)
    with section("Upgrading a million games on PostgreSQL"), Postgres(fsync="on") as service:
        asyncio.run(year.fill(url := service.new_database(), year.YEAR, format_2=True))
        measure(url, service.folder / "data" / "base")


def _room(folder):
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with contextlib.suppress(FileNotFoundError):
                total += Path(parent, name).stat().st_size
    return total


def measure(url, folder):
    """`folder` holds the database's files."""
    command = [BIN / "kibitz-server", "migrate", "--database-url", url]
    rooms, memory, done, began = [_room(folder)], [0], threading.Event(), time.monotonic()
    piped = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}

    def watch(process):
        while not done.wait(0.5):
            rooms.append(_room(folder))
            memory.append(process.peak_memory())

    with subprocess.Popen(command, env=clean_environment(), **piped) as process:
        (watching := threading.Thread(target=watch, args=[servers.Server(process.pid, 0)])).start()
        said = [(time.monotonic(), text.strip()) for text in process.stdout]
        done.set()
        watching.join()
    if process.returncode:
        raise Failed(said[-1][1])
    steps = [one for one in said if not one[1].endswith("so far)")]
    for (start, step), (end, _) in pairwise(steps):
        if end - start >= SHOWN_FROM_SECONDS:
            line(f"{end - start:.0f} s", step)
    line("In all", f"{said[-1][0] - began:.0f} s")
    sizes = (f"{size / 1e9:.1f} GB" for size in (rooms[0], max(rooms), _room(folder)))
    line("Disk before, at the most, after", ", ".join(sizes))
    line("The command's memory", f"{max(memory) / 1e6:,.0f} MB")
    silence = max(after - before for before, after in pairwise([began, *(at for at, _ in said)]))
    verdict("The longest silence", silence, " s", most=1.5 * LINE_EVERY_SECONDS)
