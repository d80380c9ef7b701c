"""Who is paired with whom."""

from hypothesis import given
from hypothesis import strategies as st

from kibitz_protocol import Player
from kibitz_server.contests.pairing import accepted_gap, pair_up
from kibitz_server.store.seeks import Seeker


def seeker(name, rating, due_at=5000, bot=False):
    return Seeker(Player(id=name, name=name, bot=bot), "klondike", 0, due_at, 0, "", rating, True)


def names(seekers, now):
    return [one.player.id + other.player.id for one, other in pair_up(seekers, now)[0]]


def test_the_range_widens_until_the_wait_is_up():
    for gap, first_at in ((100, 0), (300, 2500), (2000, 5000)):
        both = [seeker("a", 1500), seeker("b", 1500 + gap, due_at=60_000)]
        assert names(both, first_at) == ["ab"]
        assert not first_at or names(both, first_at - 1) == []


def test_the_nearest_ratings_are_paired_first():
    four = [seeker("a", 1000), seeker("b", 1490), seeker("c", 1500), seeker("d", 1590)]
    assert names(four, 0) == ["bc"]
    assert names(four, 5000) == ["bc", "ad"]


@given(st.lists(st.tuples(st.integers(800, 2400), st.integers(0, 9000), st.booleans())))
def test_everybody_is_in_one_fair_pair_or_has_nobody_left_to_meet(terms):
    seekers, now = [seeker(str(number), *one) for number, one in enumerate(terms)], 3000
    pairs, left = pair_up(seekers, now)
    placed = [*left, *(one for pair in pairs for one in pair)]
    assert sorted(one.player.id for one in placed) == sorted(one.player.id for one in seekers)
    for one, other in pairs:
        assert one.pool == other.pool
        assert abs(one.rating - other.rating) <= max(accepted_gap(x, now) for x in (one, other))
    for one in left:
        near = (other for other in left if other is not one and other.pool == one.pool)
        assert all(abs(one.rating - other.rating) > accepted_gap(one, now) for other in near)
