"""A connection's budget for summaries, on a simulated link."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kibitz_server.fanout.pacing import LONGEST_REST, PONG_PATIENCE, Pacer

SECONDS = 600


def pushes(size, rows, link=10**9, urgent=False):
    """How many are sent, of a summary that is always changing, over a link of this many B/s."""
    pacer, now, count = Pacer(), 1000.0, 0
    while (now := now + pacer.wait(now, urgent=urgent)) < 1000 + SECONDS:
        count += 1
        if pacer.spend(now, size, rows):
            pacer.confirm(now := now + size / link)
    return count


@given(st.integers(500, 40_000), st.integers(0, 100))
def test_no_connection_gets_over_8_kb_a_second_and_a_small_page_gets_far_less(size, rows):
    assert (pushes(size, rows) - 1) * size / SECONDS <= (1200 if rows <= 16 else 7500)


@given(st.integers(2000, 22_000), st.integers(32_000, 500_000))
def test_on_a_slow_link_few_replies_wait_over_100_ms(size, link):
    in_the_way = max(0, size / link - 0.1)
    assert (pushes(size, 100, link) - 1) * in_the_way / SECONDS <= 0.025


def test_a_fast_link_gets_a_full_board_every_few_seconds():
    assert SECONDS / pushes(19_000, 100) == pytest.approx(2.5, abs=0.1)


def test_urgent_news_borrows_only_so_much():
    assert pushes(7500, 100, urgent=True) == SECONDS + LONGEST_REST


def test_a_peer_that_never_pongs_is_still_told():
    pacer = Pacer()
    assert pacer.spend(1000, 2000, 100)
    assert pacer.wait(1000, urgent=True) == PONG_PATIENCE
