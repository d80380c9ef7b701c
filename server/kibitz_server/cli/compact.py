"""The command that packs what is stored already."""

import sqlite3
from contextlib import closing

import click

from ..clock import wall_clock
from ..games.packer import Packer, call_here
from ..store import Unusable, packs
from ..store.sqlite import Sqlite
from .admin import database_option, existing
from .options import read_settings, run
from .progress import progress_bar


@click.command()
@database_option
def compact(**given: str | None) -> None:
    """Pack every finished game now, and give a SQLite file's spare room back to the disk.

    It also rewrites the packs of an earlier release. It is safe while servers run, and may be
    stopped at any point.
    """
    run(_compact(read_settings(given).database_url))


async def _compact(url: str) -> None:
    async with existing(url) as database:
        packer, done = Packer(database, call_here, wall_clock, ended_ms=0), 0
        total = await database.maintain(packs.count_waiting)
        with progress_bar("Packing games") as report:
            while looked_at := await packer.pack_some():
                done += looked_at
                report(done, max(done, total))
        click.echo(f"Games packed: {packer.packed:,}.")
        if packer.rewritten:
            click.echo(f"Packs of an earlier release rewritten: {packer.rewritten:,}.")
        if packer.refused:
            click.echo(f"Games left as they are, for the causes logged: {len(packer.refused):,}.")
        if isinstance(database, Sqlite):
            click.echo(_shrink(database))


def _shrink(database: Sqlite) -> str:
    try:
        database.claim("")
    except Unusable:
        return (
            "A server is using the file, and will use its spare room. Stop it to shrink the file."
        )
    before = database.path.stat().st_size
    try:
        with closing(sqlite3.connect(database.path, isolation_level=None)) as file:
            file.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
    except sqlite3.Error as error:
        raise Unusable(f"Can't shrink {database.path}, which is unharmed: {error}.") from None
    return f"The file went from {before:,} bytes to {database.path.stat().st_size:,}."
