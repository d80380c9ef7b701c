"""A server dies, freezes or is replaced, and the other carries on."""

import asyncio
import signal

import pytest

from tests.cluster.traffic import Traffic
from tests.store.test_transfer import command
from tests.support.cases import WIN
from tests.support.process import until


@pytest.mark.parametrize("victim", [0, 1])
async def test_kill_9_mid_game_and_mid_race(service, victim):
    async with Traffic(service, host=victim) as traffic:
        async with traffic.amid(40):
            service.servers[victim].kill()
        assert len(traffic.soloists[victim].peers) > 1
        await traffic.audit(service.urls[1 - victim])
        await service.restart(service.servers[victim])
        await traffic.audit()


async def test_a_race_is_dealt_and_timed_out_after_its_server_has_gone(service, east, west):
    host, guest = await east.player(), await west.player()
    terms = {"variant": "klondike", "deal": WIN["deal"], "time_limit_ms": 1000}
    race = (await host.ok("race.create", **terms, countdown_ms=1000))["race"]["id"]
    for player in (host, guest):
        await player.ok("race.join", race=race)
    await host.ok("race.start", race=race)
    service.servers[0].kill()

    result = (await guest.push("race", lambda push: push["race"]["state"] == "finished"))["race"]
    assert [standing["outcome"] for standing in result["standings"]] == ["timeout"] * 2
    await guest.push("event", lambda event: event["kind"] == "ended")
    assert guest.pushes("event") == await service.stored(guest.pushes("event")[0]["game"])


async def test_a_frozen_server_wakes_after_its_players_have_moved_on(service):
    frozen = service.servers[0].process
    async with Traffic(service) as traffic:
        await traffic.play(10)
        frozen.send_signal(signal.SIGSTOP)
        left_behind = []
        for player in (traffic.soloists[0], traffic.racers[0]):
            # These wait in the frozen server's socket: one will be made elsewhere, one never.
            for move in (WIN["moves"][10], "draw" if WIN["moves"][10] != "draw" else "waste-t1"):
                request = player.peer.ask("move", game=player.game, seq=11, move=move)
                left_behind.append(asyncio.create_task(request))
            player.peer = None
        await traffic.play(50)

        frozen.send_signal(signal.SIGCONT)
        replies = await asyncio.gather(*left_behind)
        assert [reply.get("code") or reply["seq"] for reply in replies] == [12, "stale"] * 2
        await traffic.audit()


async def test_a_server_frozen_inside_a_commit_loses_its_locks(service):
    frozen = service.servers[0].process
    async with Traffic(service) as traffic, service.sql() as holder, service.sql() as observer:
        await traffic.play(10)
        racer = traffic.racers[0]
        # Hold the race's row until the server waits for it, so that it gets the row while frozen.
        async with holder.transaction():
            await holder.execute("SELECT FROM races WHERE id = $1 FOR UPDATE", traffic.race)
            await racer.peer.ok("move", game=racer.game, seq=11, move=WIN["moves"][10])
            left_behind = asyncio.create_task(racer.peer.ask("race.watch", race=traffic.race))
            await until(lambda: observer.fetchval("SELECT 1 FROM pg_locks WHERE NOT granted"))
            frozen.send_signal(signal.SIGSTOP)
        racer.peer = traffic.soloists[0].peer = None
        await traffic.play(20)
        async with holder.transaction():
            await holder.execute("SELECT FROM races WHERE id = $1 FOR UPDATE", traffic.race)

        frozen.send_signal(signal.SIGCONT)
        await left_behind
        await traffic.audit()


async def test_a_rolling_restart(service):
    async with Traffic(service) as traffic:
        for server, upto in zip(service.servers, (30, 60), strict=True):
            async with traffic.amid(upto):
                assert await asyncio.to_thread(server.stop) == 0
            await service.restart(server)
        for spectator in traffic.spectators:
            assert await spectator.peers[0].closed() == 1012
        await traffic.audit()


async def test_a_frozen_server_that_wakes_cant_add_to_a_game_that_was_packed(service, east, west):
    behind = await west.player()
    game = await behind.start(WIN)
    service.servers[1].process.send_signal(signal.SIGSTOP)
    resigning = asyncio.create_task(behind.refused("game_over", "resign", game=game))
    await (await east.player(token=behind.token)).play(game, WIN["moves"])
    record = await east.json(f"/api/games/{game}")
    assert (await command("compact", "--database-url", service.database_url)).exit_code == 0
    service.redis_says("CLIENT", "KILL", "TYPE", "pubsub")
    service.servers[1].process.send_signal(signal.SIGCONT)
    await resigning
    assert await service.stored(game) == []
    await behind.push("event", lambda event: event["kind"] == "ended")
    assert behind.events(game) == record["events"][1:]
    assert await west.json(f"/api/games/{game}") == record
