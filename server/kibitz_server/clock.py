"""The server's time, which a step in the machine's clock can't upset."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, Protocol

import structlog

DAY_MS = 24 * 3600 * 1000
SAME_MS, LASTS_MS, TICK_SECONDS = 100, 30_000, 3
"""A difference from the machine's clock is followed if it exceeds SAME_MS for LASTS_MS."""
STEPS_KEPT = 20
log = structlog.get_logger()

# Unlike `time.monotonic` on Linux and macOS, these count the time that the machine sleeps.
_steady_ns: Callable[[], int] = (
    partial(time.clock_gettime_ns, getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))
    if hasattr(time, "clock_gettime_ns")
    else time.monotonic_ns
)


def _steady() -> int:
    return _steady_ns() // 1_000_000


class Step(NamedTuple):
    """The clock went `ms` forward, or back, at some time after `at`, though no time had passed.

    A step back makes the clock repeat some instants. A game that began at one of them counts as
    begun after the step, so that it isn't timed out when the clock is put right.
    """

    at: int
    ms: int


class Clock:
    """Calling a clock gives milliseconds since the Unix epoch. This base reads the machine's."""

    steps: Sequence[Step] = ()

    def __call__(self) -> int:
        return time.time_ns() // 1_000_000

    def skipped_since(self, instant: int) -> int:
        """How much of the time since `instant` never passed, because the clock stepped over it."""
        return max(0, sum(step.ms for step in self.steps if instant <= step.at))


wall_clock = Clock()


class Listener(Protocol):
    async def before_step_back(self) -> None: ...

    def clock_stepped(self, step: int) -> None:
        """The clock has just gone so many milliseconds forward."""


class SteadyClock(Clock):
    """The wall clock as it was at the start, and a steady count from there."""

    def __init__(
        self, wall: Callable[[], int] = wall_clock, steady: Callable[[], int] = _steady
    ) -> None:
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
            at = self() if step > 0 else self() + step - 1
            self.steps = [*self.steps, Step(at, step)][-STEPS_KEPT:]
            self._offset, self._step = self._offset + step, 0
            log.warning("following the machine's clock", step_seconds=step / 1000)
            if self.listener:
                self.listener.clock_stepped(step)
        return TICK_SECONDS
