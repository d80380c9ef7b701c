"""Entrants' names in a narrow column, where no two may look alike."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rich.cells import cell_len

from kibitz_protocol import Player

from ..shared import words

_ALIKE = str.maketrans("i1|0", "lllo")


def shortened(player: Player, namesake: int | None, width: int, tag: str = "") -> str:
    """Cut in the middle, since long names often differ at the end. The number is never cut."""
    name, end = words.clean(words.name_of(player)), tag + (f" #{namesake}" if namesake else "")
    room = width - len(end)
    if cell_len(name) <= room:
        return name + end
    head = tail = name
    while tail and cell_len(tail) > room // 3:
        tail = tail[1:]
    while head and cell_len(head) > room - cell_len(tail) - 1:
        head = head[:-1]
    return f"{head}…{tail}{end}"


def distinct_names(entrants: Iterable[tuple[Player, int | None]], width: int) -> list[str]:
    """A label for each player and `namesake`. Any that would look alike get the end of the id."""
    cut = [(player, number, shortened(player, number, width)) for player, number in entrants]
    return [
        shortened(player, number, width, f" ~{player.id[-4:]}")
        if any(other.id != player.id and _confusable(label, theirs) for other, _, theirs in cut)
        else label
        for player, number, label in cut
    ]


def _confusable(one: str, other: str) -> bool:
    """In a shortened name, any letter outside ASCII is taken to look like any inside it."""
    first, second = _appearance(one), _appearance(other)
    if len(first) != len(second) or "…" not in one + other:
        return first == second
    return all(a == b or a.isascii() != b.isascii() for a, b in zip(first, second, strict=True))


@lru_cache(maxsize=1024)
def _appearance(label: str) -> str:
    plain = unicodedata.normalize("NFKD", label).casefold().translate(_ALIKE)
    return "".join(filter(str.isalnum, plain)).replace("rn", "m")
