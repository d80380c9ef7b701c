"""Garbage collection without long pauses.

A full collection visits every connection and game, which takes half a second on a busy server.
Our own objects form no cycles, so they are freed as they go, and only young objects are collected.
"""

import gc
import sys
from collections.abc import Callable

YOUNG_OBJECTS = 20_000
"""More would lengthen the pause. With fewer, a busy commit's moves are visited as they wait."""
NEVER = 2**31 - 1
BASE_LOAD = 1000
"""The server itself weighs about as much as this many connections."""


class Collector:
    def __init__(self, load: Callable[[], int]) -> None:
        """`load` counts the connections and games that should account for the memory in use."""
        self._load = load
        gc.collect()
        gc.freeze()  # Objects made at the start are never freed, so never visit them.
        # Each collection takes both young generations, so an object is visited once and then old.
        gc.set_threshold(YOUNG_OBJECTS, -1, NEVER)
        self._usual = self._blocks_for_each()

    async def tick(self) -> float:
        # Python counts objects made less objects freed, so under steady churn young objects
        # would pile up without starting a collection, and then be visited all at once.
        gc.collect(1)
        # A library may leave cycles among old objects, such as when its connection fails.
        if self._blocks_for_each() > 2 * self._usual:
            gc.collect()
            self._usual = self._blocks_for_each()
        return 1 if self._load() else 10

    def _blocks_for_each(self) -> float:
        return sys.getallocatedblocks() / (BASE_LOAD + self._load())
