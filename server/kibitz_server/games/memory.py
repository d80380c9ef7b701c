"""The budget for games in memory, and each address's share of it."""

from collections import Counter

from kibitz_protocol.errors import LimitReached, Unavailable

GAME_BYTES, EVENT_BYTES = 18_000, 120
"""What a game counts for, and each of its events. A test holds them above the truth."""
UNPACKED_WEIGHT = 7
"""An event from a pack is kept whole, and counts for this many more."""
LONG_GAME = 500


class Memory:
    """An address may hold no more than is still free.

    So one alone gets half, and as the server fills, those who hold the most are refused first.
    A game of ordinary length may always go on, unless its address holds most of the budget.
    """

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self.used = 0
        self._held = Counter[str]()
        self._games: dict[str, tuple[str, int]] = {}

    def count(self, game: str, address: str, seq: int) -> None:
        self.forget(game)
        size = GAME_BYTES + EVENT_BYTES * seq
        self._games[game] = address, size
        self._held[address] += size
        self.used += size

    def grow(self, game: str, seq: int) -> None:
        if counted := self._games.get(game):
            (address, before), size = counted, GAME_BYTES + EVENT_BYTES * seq
            self._games[game] = address, size
            self._held[address] += size - before
            self.used += size - before

    def forget(self, game: str) -> None:
        if counted := self._games.pop(game, None):
            address, size = counted
            self.used -= size
            self._held[address] -= size
            if not self._held[address]:
                del self._held[address]

    @property
    def tight(self) -> bool:
        """Whether anybody could be refused."""
        return self.used >= self._budget // 2

    def holder(self, game: str) -> str:
        return self._games.get(game, ("", 0))[0]

    def has_room(self, address: str, *, under_way: bool = False) -> bool:
        """For a new game, or for an ordinary one that the address has begun."""
        held = self._held[address]
        return held < self._budget - self.used or (under_way and held < self._budget * 3 // 4)

    def refusal(self, address: str) -> LimitReached | Unavailable:
        if self._held[address] < self._budget // 16:
            return Unavailable(
                "The server's memory for games is full. Try again.", "memory_full", retry_ms=5000
            )
        return LimitReached(
            "Your address holds its share of the server's memory for games. Resign some of them,"
            " or stop watching them.",
            "memory_share_used",
        )
