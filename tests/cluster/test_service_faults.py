"""PostgreSQL or Redis fails under running servers."""

import asyncio
import contextlib
import signal

from tests.cluster.traffic import Traffic
from tests.support.cases import WIN
from tests.support.club import Visitors
from tests.support.forks import ForkedServer
from tests.support.process import until
from tests.support.services import Wire


async def test_redis_stopped_and_restarted(service):
    async with Traffic(service) as traffic:
        async with traffic.amid(30):
            service.redis.stop()
        await traffic.heard(31)

        service.redis.start()
        for player in traffic.players:
            await service.joined(player.game)
        async with traffic.amid():
            service.redis.stop()  # So no message brings the last event.
        await traffic.audit()
        assert not any(player.unavailable for player in traffic.players)


async def test_the_last_event_arrives_though_redis_hangs_without_closing(service):
    async with Traffic(service) as traffic:
        async with traffic.amid():
            service.redis.process.send_signal(signal.SIGSTOP)
        await traffic.audit()


async def test_postgres_stopped_and_restarted(service, east, west):
    async def health_is(status):
        return [(await one.get("/healthz")).status for one in (east, west)] == [status] * 2

    processes = [server.process for server in service.servers]
    async with Traffic(service) as traffic:
        for mode, upto in (("fast", 35), ("immediate", 70)):
            before = [player.unavailable for player in traffic.players]
            async with traffic.amid(upto):
                service.postgres.stop(mode)
                try:
                    for player, count in zip(traffic.players, before, strict=True):
                        await until(lambda player=player, count=count: player.unavailable > count)
                    assert await health_is(503)
                finally:
                    await asyncio.to_thread(service.postgres.start)
            await until(lambda: health_is(200))
        await traffic.audit()
        assert all(len(one.peers) == 1 for one in (*traffic.players, *traffic.spectators))
    assert all(process.poll() is None for process in processes)


async def test_a_commit_whose_answer_was_lost_is_applied_once(service, west):
    async def twice(player, last_words, kind, **fields):
        wire.lose_answer_to = last_words
        await player.refused("unavailable", kind, **fields)
        return await player.ok(kind, **fields)

    async with contextlib.AsyncExitStack() as stack:
        wire = await stack.enter_async_context(Wire(service.database_url))
        server = ForkedServer(service.folder, **service.variables | {"DATABASE_URL": wire.url})
        stack.callback(server.kill)
        await asyncio.to_thread(server.start)
        ada = await (await stack.enter_async_context(Visitors(server.url))).player()

        terms = {"variant": WIN["variant"], "deal": WIN["deal"], "key": "once"}
        wire.only_after = WIN["deal"].encode()
        game = (await twice(ada, b"COMMIT", "start", **terms))["game"]["id"]
        assert (await ada.ok("hello", token=ada.token))["games"] == [game]
        bo = await west.visitor()
        await bo.ok("watch", game=game, since=0)
        await ada.play(game, WIN["moves"][:1])

        wire.lose_answer_to = b'"moved"'
        move = {"game": game, "seq": 2, "move": WIN["moves"][1]}
        await ada.refused("unavailable", "move", **move)
        await until(lambda: bo.events(game)[2:])  # It was stored, though nobody announced it.
        assert (await ada.ok("move", **move))["seq"] == 3
        assert (await twice(ada, b'"ended"', "resign", game=game))["seq"] == 4

        log = await service.stored(game)
        assert [event["kind"] for event in log] == ["dealt", "moved", "moved", "ended"]
        await until(lambda: bo.events(game) == log)
        assert ada.events(game) == log[1:]
