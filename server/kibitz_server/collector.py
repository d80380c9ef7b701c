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
WANTED_PAUSE = 0.01
SHORTEST_REST, LONGEST_REST, IDLE_REST = 0.05, 2, 10
"""Seconds between collections of young objects."""
NEVER = 2**31 - 1
BASE_LOAD = 1000
"""The server itself weighs about as much as this many connections."""
LIGHT_BLOCKS, LIGHT_SECONDS = 750_000, 600
"""With fewer blocks made since the start, a full collection is short enough to do this often."""


class Collector:
    def __init__(self, load: Callable[[], int]) -> None:
        """`load` counts the connections and games that should account for the memory in use."""
        self._load, self._rest = load, float(LONGEST_REST)
        gc.collect()
        gc.freeze()  # Objects made at the start are never freed, so never visit them.
        # Each collection takes both young generations, so an object is visited once and then old.
        gc.set_threshold(YOUNG_OBJECTS, -1, NEVER)
        self._frozen_blocks = sys.getallocatedblocks()
        self._usual, self._collected_at = self._blocks_for_each(), time.monotonic()

    async def tick(self) -> float:
        # Python counts objects made less objects freed, so under steady churn young objects
        # would pile up without starting a collection, and then be visited all at once.
        began = time.perf_counter()
        gc.collect(1)
        self._rest = next_rest(self._rest, time.perf_counter() - began)
        # A library may leave cycles among old objects. SQLAlchemy does for a subquery that was
        # running at a tick, and a driver does when its connection fails.
        if self._blocks_for_each() > 2 * self._usual or self._due_and_short():
            gc.collect()
            self._usual, self._collected_at = self._blocks_for_each(), time.monotonic()
        return self._rest if self._load() else IDLE_REST

    def _due_and_short(self) -> bool:
        due = time.monotonic() - self._collected_at > LIGHT_SECONDS
        return due and sys.getallocatedblocks() - self._frozen_blocks < LIGHT_BLOCKS

    def _blocks_for_each(self) -> float:
        return sys.getallocatedblocks() / (BASE_LOAD + self._load())


def next_rest(rest: float, pause: float) -> float:
    """How long to rest, now that a collection after `rest` seconds has taken `pause`.

    Each game that has moved since the last collection has some forty young objects, so a server
    with a thousand players must collect more often to keep the pause short. The rest at most
    doubles each time, so one quiet moment doesn't bring the long pauses back.
    """
    in_proportion = rest * WANTED_PAUSE / max(pause, WANTED_PAUSE / 2)
    return min(max(in_proportion, SHORTEST_REST), LONGEST_REST)
