"""Garbage collection without long pauses.

A full collection visits every connection and game, which takes half a second on a busy server.
Our own objects form no cycles, so they are freed as they go, and only young objects are collected.
"""

import gc
import sys
import time
from collections.abc import Callable

YOUNG_OBJECTS = 20_000
"""More would lengthen the pause. With fewer, a busy commit's moves are visited as they wait."""
NEVER = 2**31 - 1
BASE_LOAD = 1000
"""The server itself weighs about as much as this many connections."""
LIGHT_BLOCKS, LIGHT_SECONDS = 750_000, 600
"""With fewer blocks made since the start, a full collection is short enough to do this often."""


class Collector:
    def __init__(self, load: Callable[[], int]) -> None:
        """`load` counts the connections and games that should account for the memory in use."""
        self._load = load
        gc.collect()
        gc.freeze()  # Objects made at the start are never freed, so never visit them.
        # Each collection takes both young generations, so an object is visited once and then old.
        gc.set_threshold(YOUNG_OBJECTS, -1, NEVER)
        self._frozen_blocks = sys.getallocatedblocks()
        self._usual, self._collected_at = self._blocks_for_each(), time.monotonic()

    async def tick(self) -> float:
        # Python counts objects made less objects freed, so under steady churn young objects
        # would pile up without starting a collection, and then be visited all at once.
        gc.collect(1)
        # A library may leave cycles among old objects. SQLAlchemy does for a subquery that was
        # running at a tick, and a driver does when its connection fails.
        if self._blocks_for_each() > 2 * self._usual or self._due_and_short():
            gc.collect()
            self._usual, self._collected_at = self._blocks_for_each(), time.monotonic()
        return 2 if self._load() else 10

    def _due_and_short(self) -> bool:
        due = time.monotonic() - self._collected_at > LIGHT_SECONDS
        return due and sys.getallocatedblocks() - self._frozen_blocks < LIGHT_BLOCKS

    def _blocks_for_each(self) -> float:
        return sys.getallocatedblocks() / (BASE_LOAD + self._load())
