"""Tells apart the entrants whose names look alike."""

import re
import unicodedata
from bisect import bisect_left, insort
from collections import Counter
from functools import lru_cache

from ..store.rows import Entry

_ALIKE = str.maketrans("i1|0", "lllo")


class Namesakes:
    """Somebody who has left keeps their number, so that it never comes to mean another."""

    def __init__(self) -> None:
        self._joined: dict[str, list[tuple[int, str]]] = {}
        self._ranked = Counter[str]()

    def replace(self, old: Entry | None, new: Entry) -> None:
        if old and _has_joined(old):
            alike = self._joined[name := look(old.player.name)]
            del alike[bisect_left(alike, _place(old))]
            self._ranked[name] -= old.status == "in"
        if _has_joined(new):
            insort(self._joined.setdefault(name := look(new.player.name), []), _place(new))
            self._ranked[name] += new.status == "in"

    def number(self, entry: Entry) -> int | None:
        """From 1, in the order of joining; None for a name that is like no other on the board."""
        name = look(entry.player.name)
        return (
            bisect_left(self._joined[name], _place(entry)) + 1 if self._ranked[name] > 1 else None
        )


def _has_joined(entry: Entry) -> bool:
    """One who is only invited to a rematch, or barred from it, hasn't."""
    return entry.joined > 0 or entry.status == "in"


def _place(entry: Entry) -> tuple[int, str]:
    return entry.joined, entry.player.id


@lru_cache(maxsize=4096)
def look(name: str) -> str:
    """What is left of a name without case, accents, spacing and letters that pass for others.

    It ends at `#` or `(`, so that nobody can copy the number, or the bot mark, that a client adds.
    """
    plain = "".join(map(_in_ascii, unicodedata.normalize("NFKD", name))).casefold()
    letters = re.sub(r"[\W_]|[\u115f\u1160]", "", re.split("[#♯⌗⋕(]", plain)[0].translate(_ALIKE))
    return letters.replace("rn", "m")


def _in_ascii(letter: str) -> str:
    if letter.isascii():
        return letter
    from confusable_homoglyphs.confusables import is_confusable  # Its tables take 10 MB.

    twins = (one["c"] for found in is_confusable(letter) or () for one in found["homoglyphs"])
    return next((twin for twin in twins if twin.isascii()), letter)
