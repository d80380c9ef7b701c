"""Which seekers to pair with each other. Pure."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from math import inf

from ..store.seeks import Seeker

FIRST_RANGE, WIDEST_RANGE = 100, 500
"""The gap in rating that a seeker accepts at first, and just before their wait is up."""

Pair = tuple[Seeker, Seeker]


def accepted_gap(seeker: Seeker, now: int) -> float:
    if now >= seeker.due_at:
        return inf
    waited = max(0, now - seeker.since) / max(1, seeker.due_at - seeker.since)
    return FIRST_RANGE + (WIDEST_RANGE - FIRST_RANGE) * waited


def pair_up(seekers: Iterable[Seeker], now: int) -> tuple[list[Pair], list[Seeker]]:
    """The live pairs, and those who are left. The nearest ratings are paired first.

    Two are a pair if either accepts the gap between them. So a seeker whose wait is up is left only
    if nobody else in their pool is.
    """
    pools = defaultdict[str, list[Seeker]](list)
    for one in sorted(seekers, key=lambda one: (one.rating, one.since, one.player.id)):
        pools[one.pool].append(one)
    pairs, left = list[Pair](), list[Seeker]()
    for pool in pools.values():
        while more := _pair_neighbours(pool, now):
            pairs += more
            paired = {one.player.id for pair in more for one in pair}
            pool = [one for one in pool if one.player.id not in paired]
        left += pool
    return pairs, left


def _pair_neighbours(by_rating: list[Seeker], now: int) -> list[Pair]:
    pairs, paired = list[Pair](), set[str]()
    for one, other in sorted(pairwise(by_rating), key=_gap):
        both = {one.player.id, other.player.id}
        widest = max(accepted_gap(one, now), accepted_gap(other, now))
        if _gap((one, other)) <= widest and paired.isdisjoint(both):
            pairs.append((one, other))
            paired |= both
    return pairs


def _gap(pair: Pair) -> int:
    return pair[1].rating - pair[0].rating
