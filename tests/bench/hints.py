"""What a hint costs in a long game, and what a bot's hints there cost everybody else."""

import asyncio
import time
from functools import partial
from statistics import median

from . import probes, stores
from .report import line, medians, ms, section, tally, verdict
from .swarm import many, run
from .wire import fresh_address

EARLY, LATE, SAMPLES = 500, 5000, 27
"""Nine draws go once through the stock, so both samples are of the same positions."""
BOTS_EVENTS, BOTS_CONNECTIONS, SETTLE, SECONDS = 9000, (1, 50), 1, 8
BURST = 250
"""Moves that a new connection may make at once."""


class _LongGame:
    """It moves from connection to connection, so as never to wait for a rate limit."""

    async def start(self, swarm, port):
        link = await swarm.visitor(port)
        self.connect = partial(swarm.player, port, token=(await link.get("hello"))["token"])
        self.seat = await link.start()
        return self

    async def draw_until(self, seq):
        while self.seat.seq < seq:
            self.seat.link.close()
            self.seat.link = await self.connect()
            for _ in range(min(BURST, seq - self.seat.seq)):
                await self.seat.move()

    async def hint_time(self, seq):
        waits = []
        for number in range(SAMPLES):
            await self.draw_until(seq + number)
            began = time.perf_counter()
            await self.seat.link.insist("hint", game=self.seat.game)
            waits.append(time.perf_counter() - began)
        return median(waits)


async def _early_and_late(swarm, port):
    game = await _LongGame().start(swarm, port)
    return {seq: await game.hint_time(seq) for seq in (EARLY, LATE)}


async def _with_a_bot(swarm, port):
    game, address = await _LongGame().start(swarm, port), fresh_address()
    await game.draw_until(BOTS_EVENTS)
    bots, answered, spans, figures = 0, [], {}, {}

    async def pester(link):
        while True:
            await link.insist("hint", game=game.seat.game)
            answered.append(time.monotonic())

    async with probes.probing(swarm.troubles, one=partial(probes.learner, port=port)) as found:
        for count in (0, *BOTS_CONNECTIONS):
            for link in await many(count - bots, partial(game.connect, address)):
                swarm.spawn(pester, link)
            await asyncio.sleep(SETTLE)
            bots, began = count, time.monotonic()
            await asyncio.sleep(SECONDS)
            spans[count] = began, time.monotonic()
            figures[count, "rate"] = sum(at > began for at in answered) / SECONDS
    for count, span in spans.items():
        figures |= {(count, rank): found["one"].percentile(rank, *span) for rank in (50, 100)}
    return figures | {"troubles": swarm.troubles}


def _trial(load):
    with stores.sqlite() as store, store.server() as server:
        return run(180, load, server.port)


def in_a_long_game(runs):
    with section("A hint in a long game"):
        one = medians(runs, {"hints": partial(_trial, _early_and_late)})["hints"]
        line(f"At event {EARLY}, at {LATE:,}", ms(one[EARLY], one[LATE]))
        verdict(f"At event {LATE:,} against {EARLY}", one[LATE] / one[EARLY], most=2)


def beside_a_bot(runs):
    with section(f"An ordinary hint, while a bot asks for them at event {BOTS_EVENTS:,}"):
        one = medians(runs, {"hints": partial(_trial, _with_a_bot)})["hints"]
        line("Alone: median, slowest", ms(one[0, 50], one[0, 100]))
        for count in BOTS_CONNECTIONS:
            who = f"A bot on {count} connection{'s' * (count > 1)}"
            waits = ms(one[count, 50], one[count, 100])
            line(f"{who}: median, slowest", f"{waits}; it got {one[count, 'rate']:.1f} hints/s")
            verdict(f"{who}: against alone", one[count, 50] / one[0, 50], most=2)
        line("Refusals and lost links", tally(one["troubles"]))
