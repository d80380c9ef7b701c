"""Ranks for one page of a table that is ordered by a single figure. Pure."""

from collections.abc import Iterator, Sequence


def shared_ranks(figures: Sequence[int], first: int, offset: int) -> Iterator[int]:
    """Equal figures share a rank. `first` is the first line's, which earlier pages may share."""
    rank = first
    for number, figure in enumerate(figures):
        if number and figure != figures[number - 1]:
            rank = offset + number + 1
        yield rank
