"""Ids, tokens, salts and shuffles, from the operating system's randomness."""

import hashlib
import re
import secrets
import time

from kibitz_protocol.codes import LETTERS

_ID = re.compile("[0-9a-z]{1,40}")


def new_id() -> str:
    """90 random bits after the minute, which keeps live games together in the store's indexes."""
    number = int(time.time() // 60) << 90 | secrets.randbits(90)
    return "".join(LETTERS[number >> shift & 31] for shift in range(115, -1, -5))


def is_id(text: str) -> bool:
    """Whether `text` is worth looking up. It also keeps NUL, which PostgreSQL refuses, away."""
    return _ID.fullmatch(text) is not None


def new_token() -> str:
    return secrets.token_hex(32)


def new_letters(count: int) -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(count))


def new_salt() -> str:
    return secrets.token_hex(16)


def shuffled(deck: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(secrets.SystemRandom().sample(deck, len(deck)))


def digest(text: str) -> str:
    """How tokens and keys are stored. A token is too random to need a slow hash."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
