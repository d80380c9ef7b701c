"""Telling the operator how far an upgrade has got."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import structlog

LINE_EVERY_SECONDS = 10


class Stage(NamedTuple):
    """`seconds` is how long it has lasted, and `over` that it has ended, well or not."""

    number: int
    total: int
    doing: str
    seconds: int = 0
    over: bool = False


class Display(NamedTuple):
    """`show` is called as a stage begins, `every` so many seconds, and as it ends."""

    show: Callable[[Stage], None]
    every: float


def _log(stage: Stage) -> None:
    if not stage.over:
        facts = {"step": stage.number, "of": stage.total, "doing": stage.doing}
        structlog.get_logger().info("upgrading the database", **facts, seconds=stage.seconds)


LOGGED = Display(_log, LINE_EVERY_SECONDS)


@contextmanager
def shown(doings: Sequence[str], display: Display) -> Iterator[Callable[[str], None]]:
    """Begins the first stage, and gives a function, for any thread, that begins a later one.

    A thread of its own gives the signs of life, since a stage may hold up the loop.
    """
    stage, began = Stage(1, len(doings), doings[0]), time.monotonic()
    changed = threading.Condition()

    def show(*, over: bool = False) -> None:
        display.show(stage._replace(seconds=round(time.monotonic() - began), over=over))

    def begin(doing: str) -> None:
        nonlocal stage, began
        with changed:
            if not stage.over and doing in doings:
                show(over=True)
                stage, began = Stage(doings.index(doing) + 1, len(doings), doing), time.monotonic()
                display.show(stage)
                changed.notify()

    def beat() -> None:
        with changed:
            while not stage.over:
                if not changed.wait(display.every) and not stage.over:
                    show()

    display.show(stage)
    (beating := threading.Thread(target=beat, daemon=True)).start()
    try:
        yield begin
    finally:
        with changed:
            show(over=True)
            stage = stage._replace(over=True)
            changed.notify()
        beating.join()
