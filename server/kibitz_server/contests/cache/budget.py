"""Which contests stay in memory."""

import time
from collections import OrderedDict
from typing import Any

from ...memory import Memory
from .contest import CONTEST_BYTES, LoadedContest

IDLE_SECONDS = 120
NOBODY = ""
UNWATCHED_PART = 8


class Budget:
    """A watched contest counts against the address of whoever has watched it longest.

    Those that nobody watches share an eighth of the budget, and the one unused for longest leaves
    first. Leaving is always safe: a request that still has a contest keeps it in the cache.
    """

    def __init__(self, size: int) -> None:
        self.memory = Memory(size)
        self._most_unwatched = size // UNWATCHED_PART
        self._kept: OrderedDict[str, LoadedContest[Any]] = OrderedDict()

    def check_room(self, address: str) -> None:
        """Raises unless the address may watch another contest."""
        if not self.memory.has_room(address):
            raise self.memory.refusal(address)

    def keep(self, contest: LoadedContest[Any]) -> None:
        """Count a contest that has just been used, or has gained a watcher."""
        contest.used = time.monotonic()
        self._kept[contest.id] = contest
        self._kept.move_to_end(contest.id)
        self._count(contest)
        if self.memory.held(NOBODY) > self._most_unwatched:
            # Free half of it at once, so that few requests have to scan the cache.
            self._let_go(down_to=self._most_unwatched // 2)

    def sweep(self) -> None:
        for contest in self._kept.values():
            self._count(contest)
        self._let_go(down_to=self._most_unwatched)

    def _count(self, contest: LoadedContest[Any]) -> None:
        address = next((one.watcher.address for one in contest.watchers.values()), NOBODY)
        size = CONTEST_BYTES if contest.always_needed else contest.size
        self.memory.count(contest.id, address, size)

    def _let_go(self, down_to: int) -> None:
        idle_since = time.monotonic() - IDLE_SECONDS
        for contest in list(self._kept.values()):
            crowded = self.memory.held(NOBODY) > down_to and not contest.always_needed
            if not contest.watchers and (crowded or contest.used < idle_since):
                del self._kept[contest.id]
                self.memory.forget(contest.id)
