"""The library mends a lost link without its caller's help."""

import asyncio

import pytest

import kibitz_client
from kibitz_client import Disconnected, Unauthenticated, Unavailable
from tests.support.cases import DEAD, WIN
from tests.support.process import free_port, until
from tests.support.relay import Relay
from tests.support.variants import VARIANTS


@pytest.fixture
async def relay(club):
    async with Relay(club.url) as running:
        yield running


@pytest.mark.parametrize("lost", ["request", "reply"])
async def test_each_request_takes_effect_once_wherever_the_link_is_cut(club, relay, lost):
    ada = await club.client(relay.url)
    relay.fault = lost
    game = await ada.start(deal=DEAD["deal"])
    for seq, act in enumerate((lambda: game.play("draw"), game.undo, game.resign), 2):
        relay.fault = lost
        assert (await act()).seq == seq
    assert relay.connections == 5
    assert [event.kind async for event in game.events()] == ["moved", "undone", "ended"]
    assert (await ada.record(game.id)).game == game.state
    assert [one.id for one in (await ada.profile(ada.player.id)).games] == [game.id]


@pytest.mark.parametrize("lost", ["request", "reply"])
async def test_a_link_cut_while_the_token_is_replaced_locks_nobody_out(club, relay, lost):
    ada = await club.client(relay.url)
    old, relay.fault = ada.token, lost
    new = await ada.replace_token()
    assert (await club.client(token=new)).player == ada.player
    with pytest.raises(Unauthenticated):
        await club.client(token=old)


async def test_a_returning_spectator_catches_up(club, relay):
    ada, bo = await club.client(), await club.client(relay.url, guest=True)
    game = await ada.start(deal=WIN["deal"])
    view = await bo.watch(game.id, since=0)
    for number, move in enumerate(WIN["moves"]):
        if number % 25 == 10:
            relay.cut()
        await game.play(move)
    assert [event async for event in view.events()] == (await bo.record(game.id)).events
    assert view.state == game.state


async def test_a_silent_link_is_noticed(club, relay):
    ada = await club.client(relay.url, heartbeat=0.2)
    game = await ada.start(deal=DEAD["deal"])
    relay.fault = "silence"
    assert (await game.play("draw")).seq == 2
    assert relay.connections >= 2


async def test_a_link_that_brings_events_is_not_silent_even_with_no_pong(club, relay):
    ada, bo = await club.client(), await club.client(relay.url, guest=True, heartbeat=0.5)
    game = await ada.start(deal=DEAD["deal"])
    view = await bo.watch(game.id)
    relay.fault = "mute"
    while relay.swallowed < 2 and relay.connections == 1:
        await game.play("draw")
        await anext(view.events(game.state.seq - 1))
    assert relay.connections == 1


async def test_a_race_started_and_dealt_while_the_link_was_down_still_gives_the_game(club, relay):
    ada = await club.client(relay.url)
    race = await ada.create_race(deal=WIN["deal"])
    await race.join()
    await until(lambda: not club.inside.races.loaded[race.id]._running)
    relay.open.clear()
    relay.fault = "reply"
    starting = asyncio.create_task(race.start())
    await until(lambda: not ada.connected)
    await club.set_time(club.clock.now + 10_000)
    relay.open.set()
    await starting
    assert (await (await race.game()).play(WIN["moves"][0])).race == race.id


async def test_an_http_call_waits_for_a_restart(club, relay):
    ada = await club.client(relay.url)
    await club.stop()
    asking = asyncio.create_task(ada.variants())
    await until(lambda: relay.connections > 3)
    await club.start()
    assert [variant.id for variant in await asking] == list(VARIANTS)


async def test_with_no_server_it_says_how_to_start_one():
    with pytest.raises(Disconnected, match="Start one with: kibitz-server"):
        async with kibitz_client.connect(f"127.0.0.1:{free_port()}"):
            pass


async def test_patience_runs_out_but_the_client_still_recovers(club):
    ada = await club.client()
    game = await ada.start(deal=DEAD["deal"])
    await club.stop()
    ada._link.patience = 0.1
    with pytest.raises(Disconnected):
        await game.play("draw")
    ada._link.patience = None
    await club.start()
    assert (await game.play("draw")).moves == 1


async def test_a_refusal_that_outlasts_patience_keeps_its_reason(club):
    ada = await club.client(patience=2)
    with pytest.raises(Unavailable) as refusal:
        await ada.start(winnable=True)
    assert refusal.value.reason == "proving_deal"


async def test_a_client_that_is_signed_out_says_so(club):
    ada = await club.client()
    game = await ada.start(deal=DEAD["deal"])
    await (await club.client(token=ada.token)).replace_token()
    with pytest.raises(Unauthenticated):
        await anext(game.events())
