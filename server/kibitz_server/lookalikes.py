"""Which names look alike."""

import re
import unicodedata
from functools import lru_cache

SHORTEST_PART = 4
"""Fewer letters than this turn up inside innocent words."""
_ALIKE = str.maketrans("i1|0", "lllo")


@lru_cache(maxsize=1024)  # The same pages of standings are sent again and again.
def look(name: str) -> str:
    """What is left of a name without case, accents, spacing and letters that pass for others.

    It ends at `#` or `(`, so that nobody can copy the number, or the bot mark, that a client adds.
    """
    return _letters(re.split("[#♯⌗⋕(]", _plain(name))[0])


def repeats(text: str, earlier: str) -> bool:
    """Whether a text is an earlier one in a thin disguise, or has that in it."""
    new, old = (_letters(_plain(one)) or one for one in (text, earlier))
    return new == old or (len(old) >= SHORTEST_PART and old in new)


def _plain(text: str) -> str:
    return "".join(map(_in_ascii, unicodedata.normalize("NFKD", text))).casefold()


def _letters(plain: str) -> str:
    return re.sub(r"[\W_]|[\u115f\u1160]", "", plain.translate(_ALIKE)).replace("rn", "m")


def _in_ascii(letter: str) -> str:
    if letter.isascii():
        return letter
    from confusable_homoglyphs.confusables import is_confusable  # Its tables take 10 MB.

    twins = (one["c"] for found in is_confusable(letter) or () for one in found["homoglyphs"])
    return next((twin for twin in twins if twin.isascii()), letter)
