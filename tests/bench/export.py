"""A million games are exported, by the command and by the route, while somebody plays on."""

import asyncio
import subprocess
import time
from functools import partial
from itertools import cycle, islice
from random import Random

import aiohttp

from kibitz_protocol import Player
from kibitz_server.games import log, pack_format, packing
from kibitz_server.store import games, schema
from tests.support.cases import ALL_WINS
from tests.support.process import BIN, clean_environment

from . import probes, servers, stores
from .report import line, ms, section, verdict
from .storage import won_game
from .swarm import run

GAMES, AT_ONCE, ROUTE_SECONDS = 1_000_000, 20_000, 60


def fill(store):
    """Packed wins of every variant, all by one player, whose id it gives."""
    (player,) = (Player(id=one, name="Patient Lapwing", bot=False) for one in store.add_players(1))
    models = []
    for new in (won_game(case, player, Random(1)) for case in ALL_WINS[::10]):
        store.transact(partial(games.add, new=[new]))
        (stored,) = store.transact(partial(games.load, ids=[new.row.id]))
        game = log.for_packing(stored)
        body = packing.pack(game, list(new.events))
        row = vars(new.row) | {"player": player.id, "key": None, "solution": None}
        row |= dict(zip(("home", "moves", "outcome", "elapsed_ms"), stored.result, strict=True))
        models.append((game, body[:-4], row | {"packed": len(new.events)}))

    def copy(number, game, body, row):
        terms = game.terms | {"started_at": number}
        owner = game._replace(id=f"g{number:023}", terms=terms)
        pack = body + pack_format._checksum(body, owner.owner)
        return row | {"id": owner.id, "started_at": number, "pack": pack}

    copies = (copy(number, *one) for number, one in zip(range(GAMES), cycle(models), strict=False))
    while some := list(islice(copies, AT_ONCE)):
        store.insert(schema.games, some)
    return player.id


async def _command(url):
    """Its lines, and its memory after a tenth of them and at its peak."""
    command = [BIN / "kibitz-server", "export", "--database-url", url]
    process = await asyncio.create_subprocess_exec(
        *command, env=clean_environment(), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    measured, count, early, peak = servers.Server(process.pid, None), 0, 0, 0
    while data := await process.stdout.read(2**20):
        count += data.count(b"\n")
        if count < GAMES:
            peak = measured.peak_memory()
            early = peak if count <= GAMES / 10 else early
    await process.wait()
    return count, early, peak


async def _route(server, player):
    """The same for the server, over the first minute of the download."""
    url, count = f"http://127.0.0.1:{server.port}/api/players/{player}/games.jsonl", 0
    early, began = 0, time.monotonic()
    async with aiohttp.request("GET", url) as response:
        while (taken := time.monotonic() - began) < ROUTE_SECONDS:
            count += (await response.content.readany()).count(b"\n")
            early = server.peak_memory() if taken <= ROUTE_SECONDS / 10 else early
    return count, early, server.peak_memory()


async def _moves_during(swarm, server, work):
    """What `work` gives, and the waits for moves in its first minute."""
    mover = partial(probes.mover, port=server.port)
    async with probes.probing(swarm.troubles, mover=mover) as waits:
        began, task = time.monotonic(), asyncio.ensure_future(work)
        await asyncio.wait([task], timeout=ROUTE_SECONDS)
    return await task, time.monotonic() - began, waits["mover"]


async def _measure(swarm, store, server, player):
    works = {
        "Nothing": partial(asyncio.sleep, ROUTE_SECONDS),
        "The route": partial(_route, server, player),
        "The command": partial(_command, store.url),
    }
    for name, work in works.items():
        found, seconds, waits = await _moves_during(swarm, server, work())
        line(f"{name}: a move's median and p99", ms(waits.percentile(50), waits.percentile(99)))
        if found:
            count, early, peak = found
            line(f"{name}: games", f"{count:,} in {seconds:.0f} s")
            what = f"{name}: {peak / 1e6:.0f} MB, against a tenth of the way"
            verdict(what, peak / early, most=1.1)


def export(_runs):
    """A million games as `games.jsonl`, once, on SQLite. It needs 2 GB of disk."""
    with section(f"Exporting {GAMES:,} packed games"), stores.sqlite() as store:
        player = fill(store)
        with store.server() as server:
            run(3600, _measure, store, server, player)
