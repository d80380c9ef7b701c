"""Which names look alike."""

import re
import unicodedata
from functools import lru_cache

_ALIKE = str.maketrans("i1|0", "lllo")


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
