"""The link to Redis, and the lobby's reports over it."""

import asyncio

from kibitz_server.fanout import broker
from kibitz_server.lobby import feed
from tests.support.cases import WIN
from tests.support.club import LocalClub
from tests.support.process import until
from tests.support.services import Redis, Wire


async def test_a_link_that_falls_silent_is_replaced_and_listeners_are_told(monkeypatch):
    monkeypatch.setattr(broker, "PATIENCE", 1)
    with Redis() as redis:
        async with Wire(redis.url) as wire:
            here, there, heard = broker.Broker(wire.url, True), broker.Broker(redis.url, True), []
            here.subscribe("game", heard.append)
            running = [asyncio.create_task(one.run()) for one in (here, there)]
            await until(lambda: heard)
            wire.silent = True
            await until(lambda: not here.connected)
            heard.clear()
            wire.silent = False
            await until(lambda: heard and there.connected)
            here.publish("game", b"ours")
            there.publish("game", b"theirs")
            await until(lambda: any(heard))
            assert (heard[0], list(filter(None, heard))) == (None, [b"theirs"])
            for task in running:
                task.cancel()
            await asyncio.wait(running)


async def test_a_big_server_and_a_small_one_slow_their_reports_alike(postgres, monkeypatch):
    monkeypatch.setattr(feed, "HEARD_BYTES_A_SECOND", 2000)
    url = postgres.new_database()
    with Redis() as redis:
        async with (
            LocalClub(url, redis_url=redis.url) as big,
            LocalClub(url, redis_url=redis.url) as small,
        ):
            ada, visitor = await big.player(), await small.visitor()
            await visitor.ok("lobby.watch")
            await asyncio.gather(*(ada.start(WIN) for _ in range(10)))
            await visitor.push("lobby", lambda push: len(push["games"]) == 10)
            await until(lambda: big.inside.lobby.pace() == small.inside.lobby.pace())
            assert small.inside.lobby.pace() > feed.TICK_SECONDS
