"""Commits of moves are spaced out only while many games are being played."""

import asyncio

import pytest

from kibitz_server.store import open_database
from kibitz_server.store.batches import Batches
from kibitz_server.store.spacing import BUSY_GAMES, GAP, WINDOW, Spacing
from tests.support.process import until

CROWD = [f"g{number}" for number in range(BUSY_GAMES)]


def test_a_few_fast_programs_make_nobody_wait():
    commits = Spacing()
    for millisecond in range(2000):
        commits.began(millisecond / 1000, CROWD[1:])
        assert commits.wait(millisecond / 1000) == 0


def test_many_games_that_move_seldom_make_nobody_wait():
    commits = Spacing()
    for number, game in enumerate(CROWD * 3):
        commits.began(now := number * WINDOW / 10, [game])
        assert commits.wait(now) == 0


def test_the_gap_runs_from_the_start_of_a_commit_and_ends_with_the_crowd():
    commits = Spacing()
    commits.began(5, CROWD)
    assert commits.wait(5.003) == pytest.approx(GAP - 0.003)
    assert commits.wait(5 + 2 * GAP) == 0
    commits.began(5 + 3 * WINDOW, CROWD[:1])
    assert commits.wait(5 + 3 * WINDOW) == 0


async def test_a_full_batch_does_not_wait():
    async def work(items):
        return items

    batches = Batches(work, most=3, wait=lambda: 3600)
    assert await asyncio.gather(*map(batches, range(6))) == list(range(6))


async def test_moves_in_the_gap_share_a_commit_and_closing_waits_for_it(sqlite_url, monkeypatch):
    database, sizes = await open_database(sqlite_url), []
    await asyncio.gather(*(database.append([(game, 1, b"")], None) for game in CROWD))
    await until(lambda: not database._actions.running)
    monkeypatch.setattr(database._spacing, "wait", lambda now: GAP)
    monkeypatch.setattr(database._spacing, "began", lambda now, games: sizes.append(len([*games])))
    gap_over = asyncio.Event()
    monkeypatch.setattr("kibitz_server.store.batches.asyncio.sleep", lambda _: gap_over.wait())
    moves = []
    for game in CROWD[:3]:
        moves.append(database.append([(game, 2, b"")], None))
        await asyncio.to_thread(int)  # The loop turns, and a commit could begin.
    closing = asyncio.create_task(database.close())
    gap_over.set()
    await closing
    assert (sizes, [move.result() for move in moves]) == ([3], [None] * 3)
