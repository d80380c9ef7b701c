"""Opening the database for an operator's command, and migrating it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import click

from ..store import Database, open_as_it_is, open_database
from .options import read_settings, run, setting_options
from .progress import stage_lines

database_option = setting_options("database_url")


@asynccontextmanager
async def existing(url: str) -> AsyncIterator[Database]:
    """A database of this release. A command never makes one, or migrates it under its servers."""
    database = await open_as_it_is(url)
    try:
        yield database
    finally:
        await database.close()


@click.command()
@database_option
def migrate(**given: str | None) -> None:
    """Create the database, or bring it up to this release. A server does this too as it starts.

    A SQLite file is first copied to one beside it. Servers of an earlier release can't write to
    the database afterwards.
    """

    async def work(url: str) -> None:
        database = await open_database(url, display=stage_lines())
        await database.close()
        click.echo(f"The {database.name} is up to date.")

    run(work(read_settings(given).database_url))
