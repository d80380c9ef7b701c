"""Tells apart the entrants whose names look alike."""

import re
import unicodedata
from bisect import bisect_left, insort
from functools import lru_cache

from ..store.rows import Entry

_ALIKE = str.maketrans("i1|0", "lllo")


class Namesakes:
    def __init__(self) -> None:
        self._joined: dict[str, list[tuple[int, str]]] = {}

    def add(self, entry: Entry) -> None:
        insort(self._joined.setdefault(look(entry.player.name), []), _place(entry))

    def remove(self, entry: Entry) -> None:
        alike = self._joined[name := look(entry.player.name)]
        del alike[bisect_left(alike, _place(entry))]
        if not alike:
            del self._joined[name]

    def number(self, entry: Entry) -> int | None:
        """From 1, in the order of joining; None for a name that is like no other."""
        alike = self._joined[look(entry.player.name)]
        return bisect_left(alike, _place(entry)) + 1 if len(alike) > 1 else None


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
