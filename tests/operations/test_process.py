"""A real server process: signals, workers, a full disk, its log and its metrics."""

import asyncio
import contextlib
import json
import os
import re
import signal
import sqlite3

import psutil
import pytest

from tests.operations.tools import Wire, metrics
from tests.support.cases import DEAD, WIN
from tests.support.club import LocalClub, Visitors
from tests.support.process import ServerProcess, until

linux_only = pytest.mark.skipif(not psutil.LINUX, reason="sets another process's limits")


def workers(server):
    return psutil.Process(server.process.pid).children()


def gone(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.parametrize("times", [1, 2])
async def test_sigterm_finishes_commits_and_closes_with_1012(tmp_path, sqlite_url, times):
    async def play_on(player, game):
        with contextlib.suppress(ConnectionError):
            for seq in range(1, 5000):
                await player.ok("move", game=game, seq=seq, move="draw")
        return seq

    with ServerProcess(tmp_path) as server:
        async with Visitors(server.url) as visitors:
            players = [await visitors.player() for _ in range(5)]
            games = [await player.start(DEAD) for player in players]
            spectator = await visitors.visitor()
            await spectator.ok("watch", game=games[0])
            await players[0].ok("hint", game=games[0])
            (adviser,) = workers(server)
            playing = asyncio.gather(*map(play_on, players, games))
            await spectator.push("event", lambda event: event["seq"] == 10)
            with Wire(server.url, b"GET / HT"):
                server.process.terminate()
                if times == 2:
                    await spectator.closed()
                    server.process.terminate()
                acknowledged = await playing
                assert {await one.closed() for one in (*players, spectator)} == {1012}
                assert await asyncio.to_thread(server.process.wait, 20) == 0
            assert gone(adviser)
        assert json.loads(server.log.read_text().splitlines()[-1])["event"] == "stopping"
    async with LocalClub(sqlite_url) as club:
        stored = [(await club.json(f"/api/games/{game}"))["game"]["seq"] for game in games]
        assert stored == acknowledged


async def test_sigterm_waits_for_a_slow_commit_but_takes_no_new_connection(tmp_path):
    def refuses():
        try:
            Wire(server.url).socket.close()
        except ConnectionError:
            return True

    with ServerProcess(tmp_path) as server:
        async with Visitors(server.url) as visitors:
            ada, bo = await visitors.player(), await visitors.visitor()
            game = await ada.start(DEAD)
            with contextlib.closing(sqlite3.connect(tmp_path / "kibitz.db")) as rival:
                rival.execute("BEGIN IMMEDIATE")
                move = asyncio.create_task(ada.play(game, ["draw"]))
                for _by_now_the_move_has_arrived in range(3):
                    await bo.ok("ping")
                server.process.terminate()
                assert await bo.closed() == 1012
                assert refuses()
                server.process.send_signal(signal.SIGINT)
            assert (await move, await ada.closed()) == (2, 1012)
            assert await asyncio.to_thread(server.process.wait, 20) == 0


async def test_a_worker_that_dies_is_replaced_and_none_outlives_the_server(tmp_path):
    with ServerProcess(tmp_path, KIBITZ_RESERVE=10_000) as server:
        async with Visitors(server.url) as visitors:
            ada = await visitors.player()
            game = await ada.start(WIN)
            hint = (await ada.ok("hint", game=game))["move"]
            await until(lambda: len(workers(server)) == 2)
            for worker in (first := workers(server)):
                worker.kill()
            await until(lambda: all(map(gone, first)))
            assert (await ada.ok("hint", game=game))["move"] == hint
            await until(lambda: len(set(workers(server)) - set(first)) == 2)
            second = workers(server)
            os.kill(server.process.pid, signal.SIGKILL)
            await until(lambda: all(map(gone, second)))
        assert "Traceback" not in server.log.read_text()


@linux_only
async def test_a_full_disk_gives_unavailable_and_then_recovers(tmp_path):
    """No file may grow, which is all that the server can know of a full disk."""
    with ServerProcess(tmp_path) as server:
        async with Visitors(server.url) as visitors:
            ada, bo = await visitors.player(), await visitors.visitor()
            game = await ada.start(DEAD)
            await bo.ok("watch", game=game)
            process, size = psutil.Process(server.process.pid), psutil.RLIMIT_FSIZE
            roomy = process.rlimit(size)
            process.rlimit(size, ((tmp_path / "kibitz.db-wal").stat().st_size, roomy[1]))

            refusal = await ada.refused("unavailable", "move", game=game, seq=1, move="draw")
            assert refusal["retry_ms"] > 0
            await ada.refused("unavailable", "start", variant="lockout")
            await bo.refused("unavailable", "hello")
            assert (await visitors.get("/healthz")).status == 503
            assert (await visitors.json(f"/api/games/{game}"))["game"]["seq"] == 1
            assert not bo.events(game)

            process.rlimit(size, roomy)
            assert (await visitors.get("/healthz")).status == 200
            assert await ada.play(game, ["draw"]) == 2
            assert (await bo.push("event"))["seq"] == 2
        said = re.findall('"event": "(.*?)"', server.log.read_text())
        assert said == ["serving", "database failing", "database recovered"]


async def test_the_log_is_json_with_no_secrets_and_the_metrics_count(tmp_path):
    with ServerProcess(tmp_path, KIBITZ_LOG_LEVEL="debug", KIBITZ_MAX_CONNECTIONS=2) as server:
        async with Visitors(server.url) as visitors:
            ada, bo = await visitors.player(), await visitors.visitor()
            assert await (await visitors.visitor()).closed() == 1013
            game = await ada.start(WIN)
            await bo.ok("watch", game=game)
            await ada.play(game, WIN["moves"][:3])
            await bo.refused("unauthenticated", "resign", game=game)
            await visitors.json(f"/api/games/{game}?token={ada.token}", ada.token)

            async def with_a_pulse():
                found = await metrics(visitors)
                return found["kibitz_loop_lag_seconds_count"] and found

            found = await until(with_a_pulse)
            assert found["kibitz_connections"] == 2
            assert found["kibitz_moves_total"] == 3
            assert found["kibitz_drops_total:full"] == 1
            assert found["kibitz_refusals_total:unauthenticated"] == 1
            assert found["kibitz_commit_seconds_count"] >= 3
            assert found["kibitz_broadcast_seconds_count"] >= 1

            # The worst case for secrets: a failure of the statement that stores a deal.
            with contextlib.closing(sqlite3.connect(tmp_path / "kibitz.db")) as vandal:
                vandal.execute("ALTER TABLE games RENAME COLUMN salt TO pepper")
            await ada.refused("unavailable", "start", variant="klondike", deal=WIN["deal"])
        assert server.stop() == 0
        text = server.log.read_text()
    greeting, *lines = text.splitlines()
    assert greeting.startswith(f"Kibitz is at {server.url}, with the SQLite file")
    assert all({"event", "level", "timestamp"} <= json.loads(line).keys() for line in lines)
    assert "error" in [json.loads(line)["level"] for line in lines]
    assert ada.token not in text
    assert not re.search(r"\b[A2-9TJQK][CDHS]\b", text)
