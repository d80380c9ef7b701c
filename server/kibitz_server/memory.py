"""A budget for what is kept in memory, and each address's share of it."""

from collections import Counter

from kibitz_protocol.errors import LimitReached, Unavailable


class Memory:
    """An address may hold no more than is still free.

    So one alone gets half, and as the server fills, those who hold the most are refused first.
    A game of ordinary length may always go on, unless its address holds most of the budget.
    """

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self.used = 0
        self._held = Counter[str]()
        self._counted: dict[str, tuple[str, int]] = {}

    def count(self, thing: str, address: str, size: int) -> None:
        """Count a game's or a contest's bytes against an address, in place of any before."""
        self.forget(thing)
        self._counted[thing] = address, size
        self._held[address] += size
        self.used += size

    def resize(self, thing: str, size: int) -> None:
        if counted := self._counted.get(thing):
            address, before = counted
            self._counted[thing] = address, size
            self._held[address] += size - before
            self.used += size - before

    def forget(self, thing: str) -> None:
        if counted := self._counted.pop(thing, None):
            address, size = counted
            self.used -= size
            self._held[address] -= size
            if not self._held[address]:
                del self._held[address]

    @property
    def tight(self) -> bool:
        """Whether anybody could be refused."""
        return self.used >= self._budget // 2

    def holder(self, thing: str) -> str:
        return self._counted.get(thing, ("", 0))[0]

    def held(self, address: str) -> int:
        return self._held[address]

    def has_room(self, address: str, *, under_way: bool = False) -> bool:
        """Whether the address may add more. `under_way` is for an ordinary game that it began."""
        held = self._held[address]
        return held < self._budget - self.used or (under_way and held < self._budget * 3 // 4)

    def refusal(self, address: str) -> LimitReached | Unavailable:
        if self._held[address] < self._budget // 16:
            return Unavailable(
                "The server's memory is full. Try again.", "memory_full", retry_ms=5000
            )
        return LimitReached(
            "Your address holds its share of the server's memory. Resign some games, or stop"
            " watching some games and races.",
            "memory_share_used",
        )
