"""The server's time, which a step in the machine's clock can't upset."""

import time
from collections.abc import Callable
from functools import partial
from typing import Protocol

import structlog

from .tasks import Clock, wall_clock

SAME_MS, LASTS_MS, TICK_SECONDS = 100, 30_000, 3
"""A difference up to the first is none, and a bigger one is followed once it has lasted."""
log = structlog.get_logger()

# Unlike `time.monotonic` on Linux and macOS, these count the time that the machine sleeps.
_steady_ns: Callable[[], int] = (
    partial(time.clock_gettime_ns, getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))
    if hasattr(time, "clock_gettime_ns")
    else time.monotonic_ns
)


def _steady() -> int:
    return _steady_ns() // 1_000_000


class Listener(Protocol):
    async def before_step_back(self) -> None: ...

    def clock_stepped(self, step: int) -> None:
        """The clock has just gone so many milliseconds forward."""


class SteadyClock:
    """The wall clock as it was at the start, and a steady count from there."""

    def __init__(self, wall: Clock = wall_clock, steady: Clock = _steady) -> None:
        self.listener: Listener | None = None
        self._wall, self._steady = wall, steady
        self._offset = wall() - steady()
        self._step, self._seen_at = 0, 0

    def __call__(self) -> int:
        return self._steady() + self._offset

    async def tick(self) -> float:
        step = self._wall() - self()
        if abs(step - self._step) > SAME_MS:
            self._step, self._seen_at = step * (abs(step) > SAME_MS), self._steady()
            log.warning("the machine's clock stepped", ahead_seconds=self._step / 1000)
        elif self._step and self._steady() - self._seen_at >= LASTS_MS:
            if self.listener and step < 0:
                await self.listener.before_step_back()
            self._offset, self._step = self._offset + step, 0
            log.warning("following the machine's clock", step_seconds=step / 1000)
            if self.listener:
                self.listener.clock_stepped(step)
        return TICK_SECONDS
