"""Leaves a server running under players, spectators, races, duels and churn, to see it level off.

python -m tests.bench.soak [--minutes 30] [--players 30] [--spectators 60]
"""

import argparse
import asyncio
import contextlib
import random
import socket
import sys
import tempfile
import time
from collections import Counter
from statistics import mean
from unittest import mock
from urllib.parse import urlsplit

import psutil
from websockets.asyncio.client import connect as dial

from kibitz_client import connect
from kibitz_protocol.errors import GameOver, Sealed
from tests.operations.tools import HANDSHAKE, metrics
from tests.support.club import Visitors
from tests.support.process import ServerProcess

from .wire import fresh_address

VARIANTS = ("klondike", "klondike-draw1", "lockout")
SAMPLES = 60
ALLOWED_GROWTH = {"memory, MiB": 1.05, "tasks": 1.15, "descriptors": 1.15}
"""From the third quarter to the last. Tasks and descriptors follow the crowd of the moment."""


def _dial_from_afar(url, **options):
    return dial(url, local_addr=(fresh_address(), 0), **options)


class Crowd:
    """Each method is one visit, on a connection and from an address of its own."""

    def __init__(self, url):
        self.url, self.done, self._tokens = url, Counter(), []

    @contextlib.asynccontextmanager
    async def _member(self):
        """Usually somebody who has been before."""
        token = self._tokens.pop(0) if self._tokens and random.random() < 0.8 else None
        async with connect(self.url, token=token) as client:
            yield client
        self._tokens.append(client.token)

    async def _play(self, game, moves, hints=0.02):
        with contextlib.suppress(GameOver):
            for _ in range(moves):
                await asyncio.sleep(random.uniform(0.2, 0.8))
                hint = await game.hint() if random.random() < hints else None
                if game.over or not game.state.legal:
                    break
                await game.play(hint or random.choice(game.state.legal))
                self.done["moves"] += 1

    async def player(self):
        async with self._member() as client:
            if random.random() < 0.1:
                game = await (await client.daily(random.choice(VARIANTS))).game()
            else:
                game = await client.start(random.choice(VARIANTS))
            await self._play(game, random.randint(10, 80))
            if not game.over and random.random() < 0.7:  # The rest are abandoned.
                await game.resign()
            await client.record(game.id)
            await client.profile(client.player.id)
            await asyncio.sleep(1)

    async def spectator(self):
        async with connect(self.url, guest=True) as client:
            if games := (await client.lobby()).games:
                with contextlib.suppress(Sealed):
                    await client.watch(random.choice(games).id, since=random.choice([0, None]))
            await asyncio.sleep(random.uniform(2, 30))

    async def race(self):
        async with contextlib.AsyncExitStack() as stack:
            clients = [await stack.enter_async_context(self._member()) for _ in range(4)]
            hosted = await clients[0].create_race(countdown_ms=1000, time_limit_ms=20_000)
            seats = [await client.race(hosted.id) for client in clients]
            for seat in seats:
                await seat.join()
            await hosted.start()
            await asyncio.gather(*[self._play(await seat.game(), 1000) for seat in seats])
            await clients[0].standings(hosted.id)

    async def duellist(self):
        """Some give up the wait, some race the house bot, and some walk away from their game."""
        async with self._member() as client:
            if notices := await client.unread_notices():
                self.done["notices"] += len(notices)
                await client.read_notices(notices[-1].id)
            variant, seek = (
                random.choice(VARIANTS),
                random.choice([client.duel] * 9 + [client.house_race]),
            )
            try:
                race = await asyncio.wait_for(seek(variant), random.choice([1, 30, 30, 30]))
            except TimeoutError:
                return
            await self._play(game := await race.game(), random.randint(0, 60), hints=0)
            if not game.over and random.random() < 0.9:
                with contextlib.suppress(GameOver):
                    await game.resign()
            await client.ratings(variant)

    async def vanisher(self):
        """Sends nothing, half a request or a handshake, and then goes silent."""
        source = (fresh_address(), 0)
        with socket.create_connection(("127.0.0.1", urlsplit(self.url).port), None, source) as link:
            link.sendall(random.choice([b"", HANDSHAKE[:40], HANDSHAKE]))
            await asyncio.sleep(random.uniform(1, 70))

    async def keep_coming(self, visit):
        await asyncio.sleep(random.uniform(0, 10))
        while True:
            await visit()
            self.done[f"{visit.__name__} visits"] += 1


async def sample(server, process):
    found = await metrics(Visitors(server.url))
    return {
        "memory, MiB": process.memory_info().rss / 2**20,
        "tasks": found["kibitz_tasks"],
        "descriptors": process.num_fds(),
        "sockets": found["kibitz_connections"],
        "games": found["kibitz_games_in_memory"],
        "races": found["kibitz_races_in_memory"],
        "workers, MiB": sum(one.memory_info().rss for one in process.children()) / 2**20,
    }


async def soak(server, options):
    crowd, process, samples = Crowd(server.url), psutil.Process(server.process.pid), []
    visits = [crowd.player] * options.players + [crowd.spectator] * options.spectators
    async with asyncio.TaskGroup() as group:
        tasks = [
            group.create_task(crowd.keep_coming(visit))
            for visit in (*visits, *[crowd.race] * 2, *[crowd.duellist] * 8, *[crowd.vanisher] * 10)
        ]
        for _ in range(SAMPLES):
            await asyncio.sleep(options.minutes * 60 / SAMPLES)
            samples.append(await sample(server, process))
            print(*(f"{name} {value:.0f}" for name, value in samples[-1].items()), sep="; ")
        for task in tasks:
            task.cancel()
    seconds = options.minutes * 60
    print(*(f"{count:,} {what}" for what, count in crowd.done.items()), sep=", ")
    print(
        f"CPU: server {sum(process.cpu_times()[:2]) / seconds:.0%} of a core,"
        f" load generator {time.process_time() / seconds:.0%}"
    )
    return samples


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--players", type=int, default=30)
    parser.add_argument("--spectators", type=int, default=60)
    options = parser.parse_args()
    defaults = dict.fromkeys(
        [
            "KIBITZ_BOTS",
            "KIBITZ_RATE_LIMITS",
            "KIBITZ_RESERVE",
            "KIBITZ_CROWD_RESERVE",
            "KIBITZ_PACK",
        ]
    )
    with tempfile.TemporaryDirectory() as folder, ServerProcess(folder, **defaults) as server:
        with mock.patch("kibitz_client.link.connect", _dial_from_afar):
            samples = asyncio.run(soak(server, options))
        faults = [f"exit status {status}"] if (status := server.stop()) else []
        faults += [line for line in server.log.read_text().splitlines()[1:] if '"info"' not in line]
    print("\nMean of each quarter:")
    size = SAMPLES // 4
    for name in samples[0]:
        means = [mean(one[name] for one in samples[n * size :][:size]) for n in range(4)]
        print(f"{name:14}", *(f"{value:8.1f}" for value in means))
        if name in ALLOWED_GROWTH and means[3] > means[2] * ALLOWED_GROWTH[name]:
            faults.append(f"{name}: still growing")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
