"""A progress bar for a long command."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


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
