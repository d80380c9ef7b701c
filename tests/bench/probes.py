"""Bystanders who time the server from a process of their own, clear of the load's backlog."""

import asyncio
import contextlib
import math
import multiprocessing
import random
import time
from collections import Counter

from .report import Failed, percentile
from .swarm import Refused, run, sleep_until, wait_for

LONGEST_LIFE, PATIENCE = 600, 60


class Waits:
    """A wait that is never answered counts for as long as it had lasted."""

    def __init__(self):
        self.begun, self.fault, self.notes, self._taken = False, None, Counter(), []

    @contextlib.asynccontextmanager
    async def timing(self, gap):
        """Time the block, and then rest until `gap` seconds after its start."""
        self.begun, began = True, time.monotonic()
        try:
            yield
        finally:
            self._taken.append((began, time.monotonic()))
        await sleep_until(began + gap)

    def during(self, since=0, until=math.inf):
        """The seconds of each wait that overlapped that span of the monotonic clock."""
        return [end - began for began, end in self._taken if end >= since and began < until]

    def percentile(self, rank, *span):
        """Infinite if the probe was stopped, since its earlier waits would flatter the server."""
        return math.inf if self.fault else percentile(self.during(*span), rank)


async def mover(swarm, waits, port):
    """About 20 moves a second in a plain game, each after the last is answered."""
    seat = await (await swarm.player(port)).start()
    while True:
        async with waits.timing(0.05):
            await seat.move()


async def thinker(swarm, waits, port, daily, **fields):
    """Moves at irregular times, in a plain game or in the daily race, joined with `fields`."""
    link, dice = await swarm.player(port), random.Random(1)
    seat = await (link.join_daily(**fields) if daily else link.start())
    if fields:
        await link.ask("race.watch", race=seat.race, **fields)
    while True:
        async with waits.timing(0):
            await seat.advance()
        await asyncio.sleep(dice.uniform(0.5, 1))


async def pinger(swarm, waits, port):
    link = await swarm.visitor(port)
    while True:
        async with waits.timing(0.025):
            await link.insist("ping")


async def learner(swarm, waits, port):
    """Asks for a hint before each of a game's first ten moves, game after game."""
    link = await swarm.player(port)
    while True:
        seat = await link.start()
        for _ in range(10):
            async with waits.timing(0.2):
                await link.insist("hint", game=seat.game)
            await seat.advance()
        await link.insist("resign", game=seat.game)


async def doctor(_, waits, port):
    """Notes the status of `/healthz` once a second."""
    while True:
        async with waits.timing(1):
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            with contextlib.closing(writer):
                writer.write(b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
                waits.notes[(await reader.read(4096))[9:12].decode() or "no answer"] += 1


async def _serve(swarm, pipe, probes):
    found = {name: Waits() for name in probes}

    async def attend(probe, waits):
        try:
            await probe(swarm, waits)
        except (Refused, OSError) as error:
            waits.fault = str(error)

    for name, probe in probes.items():
        swarm.spawn(attend, probe, found[name])
    await wait_for(lambda: all(one.begun or one.fault for one in found.values()), PATIENCE / 2)
    pipe.send(None)
    await wait_for(pipe.poll, LONGEST_LIFE)
    await swarm.close()
    pipe.send((found, swarm.troubles))


def _main(pipe, probes):
    run(LONGEST_LIFE + PATIENCE, _serve, pipe, probes)


@contextlib.asynccontextmanager
async def probing(troubles, **probes):
    """Run each `probe(swarm, waits)` during the block, which begins once they have.

    Gives a dict that holds each one's Waits afterwards, and adds what they met to `troubles`.
    """
    context, found = multiprocessing.get_context("spawn"), {}
    pipe, theirs = context.Pipe()
    process = context.Process(target=_main, args=(theirs, probes))
    process.start()

    async def receive():
        await wait_for(pipe.poll, PATIENCE)
        if not pipe.poll():
            raise Failed("the probes didn't answer")
        return pipe.recv()

    try:
        await receive()
        yield found
        pipe.send(None)
        waits, met = await receive()
        found |= waits
        troubles += met
        troubles.update(f"a probe ended by {one.fault}" for one in waits.values() if one.fault)
    finally:
        process.kill()
        process.join()
