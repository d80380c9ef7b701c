"""The command that writes out every public game."""

import sys

import click
import structlog

from ..games.export import Exporter
from ..store import exports
from .admin import database_option, existing
from .options import read_settings, run
from .progress import progress_bar


@click.command()
@database_option
def export(**given: str | None) -> None:
    """Write every public game whose deal is revealed to standard output, as a line of JSON each.

    It is safe while servers run.
    """
    structlog.configure(logger_factory=structlog.PrintLoggerFactory(sys.stderr))
    if damaged := run(_export(read_settings(given).database_url)):
        raise click.ClickException(f"Games left out, for the causes logged: {damaged:,}.")


async def _export(url: str) -> int:
    """Gives the number of games that couldn't be read."""
    output, done, damaged = sys.stdout.buffer, 0, 0
    async with existing(url) as database:
        total = await database.read(exports.count)
        with progress_bar("Exporting games") as report:
            async for piece in Exporter(database, rest=0).pieces(None):
                output.write(piece.lines)
                done, damaged = done + piece.looked_at, damaged + piece.damaged
                report(done, max(done, total))
    output.flush()
    return damaged
