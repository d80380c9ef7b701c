"""Reviews, solutions, the gallery and devices, through the library."""

import asyncio

import pytest

from kibitz_client import IllegalMove, NotFound, Sealed, Unauthenticated
from kibitz_server.games import reviews
from tests.client.positions import LOST
from tests.support.cases import DEAD, WIN
from tests.support.process import until


async def test_a_review_is_waited_for_and_its_solution_is_nobodys_game(club, monkeypatch):
    monkeypatch.setattr(reviews, "WAIT_SECONDS", 0)
    ada = await club.client()
    game = await ada.start(deal=LOST["deal"], moves=" ".join(LOST["moves"]))
    with pytest.raises(Sealed):
        await ada.review(game.id)
    await game.resign()
    review = await ada.review(game.id)
    assert (review.verdict, review.lost_after) == ("lost_by_move", LOST["losing_move"])
    assert (await ada.solution(game.id)).game.outcome == "won"
    assert [one.id for one in await ada.games_of(ada.player.id)] == [game.id]


async def test_a_players_games_come_in_pages(club):
    ada, games = await club.client(), []
    for _ in range(3):
        club.clock.now += 1000
        games.insert(0, await ada.start(deal=DEAD["deal"], moves="draw"))
    await games[0].resign()
    ids, me = [game.id for game in games], ada.player.id
    assert [one.id for one in await ada.games_of(me, offset=1, limit=1)] == ids[1:2]
    assert [one.id for one in await ada.games_of(me, unfinished=True)] == ids[1:]
    with pytest.raises(NotFound):
        await ada.solution(games[0].id)


async def test_a_gallery_outlives_a_restart_and_ends_with_its_game(club):
    ada, bo = await club.client(), await club.client()
    game = await ada.start(deal=WIN["deal"])
    own, gallery = await game.gallery(), await (await bo.watch(game.id)).gallery()

    async def follow():
        return [state async for state in own.updates()]

    following = asyncio.create_task(follow())
    await club.restart()
    await gallery.react("gasp")
    await gallery.call("draw")
    with pytest.raises(IllegalMove):
        await gallery.call("t1-t1")
    await until(lambda: own.state.calls == gallery.state.calls == {"draw": 1})
    await game.resign()
    assert (await following)[-1].reactions["gasp"] == 1


async def test_a_device_is_paired_listed_and_signed_out(club):
    ada, phone, thief = await club.client(), *[await club.client(guest=True) for _ in range(2)]
    code, expires_at = await ada.pair()
    assert expires_at == club.clock.now + 600_000
    assert await phone.sign_in(code=code.lower(), device="Phone") == ada.player
    with pytest.raises(Unauthenticated):
        await thief.sign_in(code=code)
    await club.restart()
    (here,) = [one for one in await phone.devices() if one.current]
    assert (here.label, phone.token == ada.token) == ("Phone", False)
    game = await phone.start()
    await ada.remove_device(here.id)
    with pytest.raises(Unauthenticated):
        await anext(game.events())
