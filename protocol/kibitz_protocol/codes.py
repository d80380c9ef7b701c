"""Pairing codes and recovery keys: the secrets that people read, copy and type."""

import unicodedata
from textwrap import wrap

LETTERS = "0123456789abcdefghjkmnpqrstvwxyz"
"""Each carries five bits. The letters that pass for digits are left out."""
CODE_LENGTH, KEY_LENGTH = 10, 30
_LOOK_ALIKES = str.maketrans("oil", "011")


def grouped(letters: str) -> str:
    """A code or a key as it is shown: in capitals, and in groups of five."""
    return "-".join(wrap(letters.upper(), 5))


def letters_of(typed: str) -> str:
    """The letters of a code or a key, without whatever typing or pasting has added to them.

    A code has CODE_LENGTH of them, a key has KEY_LENGTH, and a token has more.
    """
    plain = unicodedata.normalize("NFKC", typed).lower().translate(_LOOK_ALIKES)
    return "".join(one for one in plain if one.isascii() and one.isalnum())
