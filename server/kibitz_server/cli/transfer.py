"""Commands that take a whole database somewhere else, or bring one back."""

from pathlib import Path

import click

from .options import read_settings, run, setting_options
from .progress import progress_bar


@click.command()
@click.argument("from_url")
@click.argument("to_url")
def copy(from_url: str, to_url: str) -> None:
    """Move from SQLite to an empty PostgreSQL database. Stop the server first."""
    from ..store import transfer

    with progress_bar("Copying rows") as report:
        counts = run(transfer.copy(from_url, to_url, report))
    listed = (f"{table} {counts[table]:,}" for table in ("players", "games", "events", "races"))
    click.echo(f"Copied: {', '.join(listed)}. Now point DATABASE_URL at PostgreSQL.")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@setting_options("database_url")
def backup(file: Path, **given: str | None) -> None:
    """Write a consistent copy of the SQLite database to a new FILE, even while it is in use."""
    from ..store import transfer

    async def work(url: str) -> None:
        transfer.back_up(url, file)

    run(work(read_settings(given).database_url))
    click.echo(f"Backed up to {file} ({file.stat().st_size:,} bytes).")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@setting_options("database_url")
def restore(file: Path, **given: str | None) -> None:
    """Put the backup FILE in place of the SQLite database. Stop the server first.

    The database that it replaces is kept beside it.
    """
    from ..store import transfer

    kept = run(transfer.restore(read_settings(given).database_url, file))
    click.echo(f"Restored {file}." + (f" The database that it replaced is {kept}." if kept else ""))


COMMANDS = (copy, backup, restore)
