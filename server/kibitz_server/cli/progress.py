"""Showing how far a long command has got."""

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from ..store.stages import LINE_EVERY_SECONDS, Display, Stage


@contextmanager
def progress_bar(doing: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to tell what is done, and of how much."""
    from rich.console import Console  # A server starts faster without these.
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    bar = Progress(*columns, console=Console(stderr=True))
    task = bar.add_task(doing)

    def report(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total)
        bar.start()  # Not sooner, so that a refusal is one line.

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()


def stage_lines() -> Display:
    """A line for each stage. A terminal counts its seconds in place, and a file gets more lines."""
    return Display(_in_place, 1) if sys.stderr.isatty() else Display(_line, LINE_EVERY_SECONDS)


def _heading(stage: Stage) -> str:
    return f"Step {stage.number} of {stage.total}: {stage.doing}"


def _line(stage: Stage) -> None:
    if not stage.over:
        so_far = f" ({stage.seconds} s so far)" if stage.seconds else ""
        click.echo(_heading(stage) + so_far, err=True)


def _in_place(stage: Stage) -> None:
    taken = f" ({stage.seconds} s)" if stage.seconds else ""
    room = (
        shutil.get_terminal_size().columns - len(taken) - 1
    )  # A line that wraps can't be redrawn.
    click.echo(f"\r{_heading(stage)[:room]}{taken}", nl=stage.over, err=True)
