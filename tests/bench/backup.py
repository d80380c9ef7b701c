"""What a backup of a large SQLite database costs the people who are playing."""

import asyncio
import time
from functools import partial
from pathlib import Path

from tests.support.process import BIN, clean_environment

from . import export, paced, servers, stores
from .report import Failed, line, medians, ms, section, verdict
from .swarm import run

PLAYERS, QUIET_SECONDS, AFTER_SECONDS = 100, 20, 3
"""The seconds after a backup count too, since the log that it held back is then written out."""
RANKS = 50, 99, 100


async def _back_up(swarm, store, port):
    waits = await paced.gather_players(swarm, port, PLAYERS)
    await asyncio.sleep(paced.WARM_UP)
    marks = [time.monotonic()]
    await asyncio.sleep(QUIET_SECONDS)
    marks.append(time.monotonic())
    file = Path(store.folder, "backup.db")
    command = [BIN / "kibitz-server", "backup", "--database-url", store.url, file]
    process = await asyncio.create_subprocess_exec(
        *command, env=clean_environment(), stdout=asyncio.subprocess.DEVNULL
    )
    if await process.wait():
        raise Failed("the backup failed")
    figures = {"seconds": time.monotonic() - marks[1], "bytes": file.stat().st_size}
    await asyncio.sleep(AFTER_SECONDS)
    marks.append(time.monotonic())
    await swarm.close()
    file.unlink()
    for name, *span in zip(("Before", "During"), marks, marks[1:], strict=False):
        figures |= {(name, rank): waits.percentile(rank, *span) for rank in RANKS}
    return figures


def trial(store):
    paced.scripts()  # They take a while to work out, which must be over before any timing.
    with store.server(**servers.DEFAULTS) as server:
        return run(1800, _back_up, store, server.port)


def backup(runs):
    """100 people play while a million games are backed up. It needs 4 GB of disk."""
    with section(f"A backup of {export.GAMES:,} games"), stores.sqlite() as store:
        export.fill(store)
        one = medians(runs, {"backup": partial(trial, store)})["backup"]
        line("The backup", f"{one['bytes'] / 1e9:.1f} GB in {one['seconds']:.0f} s")
        for name in ("Before", "During"):
            line(f"{name}: a move's median, p99, longest", ms(*(one[name, n] for n in RANKS)))
        verdict("The p99 during the backup", one["During", 99] * 1000, " ms", most=30)
