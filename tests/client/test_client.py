import asyncio

import pytest

import kibitz_client as kc
from kibitz_client.address import origin
from tests.support.cases import DEAD, WIN


@pytest.mark.parametrize(
    ("typed", "server"),
    [
        ("localhost:8000", "http://localhost:8000"),
        (" ws://Example.com:80/ws", "http://example.com"),
        ("https://example.com/game/abc?x=1", "https://example.com"),
        ("wss://[::1]:8443", "https://[::1]:8443"),
    ],
)
def test_an_address_is_read_as_people_write_it(typed, server):
    assert origin(typed) == server


@pytest.mark.parametrize("typed", ["", "ftp://x", "x:port", "a b", "http://[", "a..b"])
def test_other_text_is_no_address(typed):
    with pytest.raises(kc.BadRequest, match="isn't an address"):
        origin(typed)


async def test_refusals_are_typed_and_leave_the_client_usable(club):
    ada, guest = await club.client(), await club.client(guest=True)
    game = await ada.start(deal=DEAD["deal"])
    for error, attempt in [
        (kc.IllegalMove, game.play("t1-t2")),
        (kc.BadRequest, game.play("sideways")),
        (kc.BadRequest, ada.start(deal="AS " * 9000)),
        (kc.BadRequest, ada.sign_in(name="\ud800")),
        (kc.NotFound, ada.watch("nothing")),
        (kc.NotFound, ada.record("../variants")),
        (kc.Unauthenticated, guest.start()),
    ]:
        with pytest.raises(error):
            await attempt
    await game.resign()
    with pytest.raises(kc.GameOver):
        await game.play("draw")


async def test_actions_started_together_happen_in_order(club):
    game = await (await club.client()).start(deal=WIN["deal"])
    await asyncio.gather(*map(game.play, WIN["moves"]))
    assert game.state.outcome == "won"


async def test_closing_a_game_ends_its_events_and_watching_again_catches_up(club):
    ada, bo = await club.client(), await club.client(guest=True)
    game = await ada.start(deal=DEAD["deal"])
    view = await bo.watch(game.id)
    await view.close()
    assert [event async for event in view.events()] == []
    await game.play("draw")
    view = await bo.watch(game.id)
    await game.resign()
    assert [event.seq async for event in view.events()] == [3]
    for since, seqs in [(0, [1, 2, 3]), (2, [3])]:
        assert [
            event.seq async for event in (await bo.watch(game.id, since=since)).events()
        ] == seqs
    assert [event.seq async for event in view.events(since=1)] == [2, 3]


async def test_actions_on_a_closed_game_each_take_effect(club):
    game = await (await club.client()).start(deal=DEAD["deal"])
    for moves in (1, 2, 3):
        await game.close()
        assert (await game.play("draw")).moves == moves


async def test_a_guest_who_signs_in_as_a_rival_is_told_that_the_game_is_sealed(club):
    ada, bo, guest = await club.client(), await club.client(), await club.client(guest=True)
    race = await ada.create_race(deal=WIN["deal"], boards="open")
    await race.join()
    await (await bo.race(race.id)).join()
    await race.start()
    await club.set_time(race.state.starts_at)
    view = await guest.watch((await race.game()).id)
    await guest.sign_in(token=bo.token)
    with pytest.raises(kc.Sealed):
        await anext(view.events())


async def test_two_clients_race(club):
    ada, bo = await club.client(name="Ada"), await club.client(name="Bo")
    race = await ada.create_race(deal=WIN["deal"])
    seats = [race, await bo.race(race.id)]
    for seat in seats:
        await seat.join()
    assert await bo.unfinished() == ([], [race.id])
    await race.start()
    await club.set_time(race.state.starts_at)
    hers, his = [await seat.game() for seat in seats]
    await asyncio.gather(hers.resign(), *map(his.play, WIN["moves"]))
    final = [state async for state in race.updates()][-1]
    assert [one.player.name for one in final.standings] == ["Bo", "Ada"]
    assert (await race.standing()).rank == 2
    assert (await ada.splits(his.id)).splits[-1].home == 52
    assert (await ada.standings(race.id, offset=1)).race.standings == final.standings[1:]


@pytest.mark.parametrize("end", ["cancel", "leave", "close"])
async def test_waiting_for_a_deal_that_will_not_come_raises(club, end):
    race = await (await club.client()).create_race(deal=WIN["deal"])
    await race.join()
    waiting = asyncio.create_task(race.game())
    await race.standing()
    await getattr(race, end)()
    with pytest.raises(kc.WrongState):
        await waiting
