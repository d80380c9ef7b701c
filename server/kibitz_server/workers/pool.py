"""Several processes for one kind of job, so that a crowd can use the cores that there are."""

import asyncio
import os
import time
from typing import Any

from ..tasks import LONG_REST, in_background
from . import Worker

SPARE_SECONDS = 120
"""How long a process is kept after it was last needed, unless it is the only one."""


def cores() -> int:
    """How many this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool:
    """Jobs are begun in the order of their arrival. One process is added when a job must wait.

    A process takes a third of a second to start, so the job goes to whichever is free first.
    """

    def __init__(self, name: str, most: int, niceness: int) -> None:
        self._name, self._most, self._niceness = name, most, niceness
        self.workers = [Worker(name, niceness)]
        self._free = [(self.workers[0], time.monotonic())]
        """Each with when it was freed. The latest is used first, so that the others are let go."""
        self._turn = asyncio.Semaphore()
        self._adding: asyncio.Task[None] | None = None

    async def run(self, method: str, variant: str, *arguments: object, about: object) -> Any:
        """As `Worker.run`."""
        if self._turn.locked() and len(self.workers) < self._most and not self._adding:
            self.workers.append(Worker(self._name, self._niceness))
            self._adding = in_background(self._start(self.workers[-1]))
        await self._turn.acquire()
        worker, _ = self._free.pop()
        try:
            return await worker.run(method, variant, *arguments, about=about)
        finally:
            self._set_free(worker)

    async def _start(self, worker: Worker) -> None:
        try:
            await worker.call(int, about="starting")
        finally:
            self._adding = None
            self._set_free(worker)

    def _set_free(self, worker: Worker) -> None:
        self._free.append((worker, time.monotonic()))
        self._turn.release()

    async def shrink(self) -> float:
        """Stop the process that has been free for longest, if it is to spare."""
        if len(self._free) < 2 or time.monotonic() - self._free[0][1] < SPARE_SECONDS:
            return LONG_REST
        await self._turn.acquire()
        worker, _ = self._free.pop(0)
        await worker.stop()
        self.workers.remove(worker)
        return 0

    async def stop(self) -> None:
        if self._adding:
            self._adding.cancel()
            await asyncio.wait([self._adding])
        for worker in self.workers:
            await worker.stop()
