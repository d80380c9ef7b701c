"""Tells apart the entrants or members whose names look alike."""

from bisect import bisect_left, insort
from collections import Counter

from ...lookalikes import look
from ...store.rows import Entry, Member

Seat = Entry | Member


class Namesakes:
    """Somebody who has left keeps their number, so that it never comes to mean another."""

    def __init__(self) -> None:
        self._joined: dict[str, list[tuple[int, str]]] = {}
        self._ranked = Counter[str]()

    def replace(self, old: Seat | None, new: Seat) -> None:
        if old and (old.player, old.joined, old.listed) == (new.player, new.joined, new.listed):
            return  # As after every move.
        if old and _has_joined(old):
            alike = self._joined[name := look(old.player.name)]
            del alike[bisect_left(alike, _place(old))]
            self._ranked[name] -= old.listed
        if _has_joined(new):
            insort(self._joined.setdefault(name := look(new.player.name), []), _place(new))
            self._ranked[name] += new.listed

    def number(self, seat: Seat) -> int | None:
        """From 1, in the order of joining; None for a name that is like no other on the board."""
        name = look(seat.player.name)
        return bisect_left(self._joined[name], _place(seat)) + 1 if self._ranked[name] > 1 else None


def _has_joined(seat: Seat) -> bool:
    """False for somebody who was only invited to the race, or barred from it."""
    return seat.joined > 0 or seat.listed


def _place(seat: Seat) -> tuple[int, str]:
    return seat.joined, seat.player.id
