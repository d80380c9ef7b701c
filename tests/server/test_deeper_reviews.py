"""Undecided reviews go on being searched in the background."""

import os
from functools import partial

import pytest

from kibitz_games.shared.review import DEEPEST
from kibitz_server.games.verify import verify
from kibitz_server.workers import Worker
from tests.server.test_reviews import LOST, resigned, reviewed
from tests.support.club import LocalClub
from tests.support.process import until
from tests.support.rows import add_review


@pytest.fixture
async def deep_club(any_database_url):
    """Its larger searches have the usual priority, so that a busy machine still runs them."""
    async with LocalClub(any_database_url, deep_reviews=True, max_queued_reviews=4) as club:
        club.inside.reviews.deeper.worker = Worker("deep reviewer")
        yield club


async def undecided(club, player):
    """A lost game, whose stored review has proved nothing."""
    await player.play(game := await player.start(LOST), LOST["moves"])
    await player.ok("resign", game=game)
    await club.inside.database.write(partial(add_review, game=game))
    return game


async def test_the_stored_answer_comes_at_once_and_is_then_decided(deep_club):
    async def settled():
        return not (review := await reviewed(club, game))["searching"] and review

    club, ada = deep_club, await deep_club.player()
    game, worker = await undecided(club, ada), club.inside.reviews.deeper.worker
    async with worker._turn:
        first = await club.json(f"/api/games/{game}/review")
        assert (first["verdict"], first["searching"]) == ("unknown", True)
        quick = await reviewed(club, await resigned(ada))
        assert (quick["verdict"], quick["searching"]) == ("never_winnable", False)
    review = await until(settled, 60)
    assert (review["verdict"], review["lost_after"]) == ("lost_by_move", LOST["losing_move"])
    assert verify((await club.get(f"/api/games/{game}/solution")).body).outcome == "won"
    await until(lambda: worker._process is None)
    await club.restart()
    assert await reviewed(club, game) == review


async def test_each_depth_is_tried_once_the_shallowest_first_and_the_queue_is_shared(deep_club):
    async def fail(method, variant, deal, actions, review, depth, about):
        async with worker._turn:
            tried.append((games.index(about["game"]), depth))

    async def all_done():
        return not any([(await reviewed(club, game))["searching"] for game in games[:2]])

    club, ada, tried = deep_club, await deep_club.player(), []
    games, worker = (
        [await undecided(club, ada) for _ in range(3)],
        club.inside.reviews.deeper.worker,
    )
    worker.run = fail
    async with worker._turn:
        assert [(await reviewed(club, one))["searching"] for one in games] == [True, True, False]
    await until(all_done)
    assert tried == [(game, depth) for depth in range(1, DEEPEST + 1) for game in (0, 1)]


async def test_an_operator_can_turn_it_off(club):
    assert not (await reviewed(club, await undecided(club, await club.player())))["searching"]


async def test_its_process_has_the_lowest_priority(club):
    assert await club.inside.reviews.deeper.worker.call(os.nice, 0, about="a test") == 19
