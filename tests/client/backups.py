"""A backup and a restore, as the manual has them, of a `LocalClub` on SQLite."""

import asyncio
import shutil
from pathlib import Path

from click.testing import CliRunner

from kibitz_server.cli import main


async def back_up(club):
    """Gives the function that restores it, with the clients still there."""
    url = club.settings["database_url"]
    database = Path(url.removeprefix("sqlite:///"))
    backup = database.with_name("backup.db")
    arguments = ["backup", str(backup), "--database-url", url]
    done = await asyncio.to_thread(CliRunner().invoke, main, arguments)
    assert done.exit_code == 0, done.output

    async def restore():
        await club.stop()
        for ending in ("-wal", "-shm"):
            Path(f"{database}{ending}").unlink(missing_ok=True)
        shutil.copy(backup, database)
        await club.start()

    return restore
