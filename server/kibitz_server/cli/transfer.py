"""Commands that take a whole database somewhere else."""

from pathlib import Path

import click

from .options import read_settings, run, setting_options


@click.command()
@click.argument("from_url")
@click.argument("to_url")
def copy(from_url: str, to_url: str) -> None:
    """Move from SQLite to an empty PostgreSQL database. Stop the server first."""
    from rich.console import Console  # A server starts faster without these.
    from rich.progress import MofNCompleteColumn, Progress

    from ..store import transfer

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    bar = Progress(*columns, console=Console(stderr=True))
    task = bar.add_task("Copying rows")

    def report(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total)
        bar.start()  # Not sooner, so that a refusal is one line.

    try:
        counts = run(transfer.copy(from_url, to_url, report))
    finally:
        if bar.live.is_started:
            bar.stop()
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


COMMANDS = (copy, backup)
