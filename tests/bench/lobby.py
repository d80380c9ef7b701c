"""The lobby and `hello` among many races and games, and the lobby under one address's flood."""

import asyncio
import secrets
import time
from functools import partial
from statistics import median

from kibitz_server.store import schema

from . import stores
from .report import line, medians, ms, section, tally, verdict
from .swarm import TERMS, many, run
from .wire import fresh_address

RACES, GAMES = (3000, 30_000), (200, 2000)
HOSTED, PLACES, FLOODERS = 10, 50, 4
SAMPLES, SAMPLING_SECONDS = 200, 6
DAY_MS = 86_400_000


def _open_races(store, count):
    """Gives the token of one of their hosts."""
    tokens, now = store.add_players(count // HOSTED), time.time_ns() // 1_000_000
    terms = {**TERMS, "kind": "live", "state": "open", "audience": "public", "boards": "open"}
    terms |= {"custom": True, "undo": True, "time_limit_ms": 900_000, "countdown_ms": 10_000}
    terms |= {"rev": 1, "entrants": 0, "playing": 0, "salt": secrets.token_hex(16)}
    rows = [
        {
            **terms,
            "id": secrets.token_hex(12),
            "host": host,
            "created_at": at,
            "due_at": at + DAY_MS,
        }
        for at, host in enumerate([*tokens] * HOSTED, now - count)
    ]
    store.insert(schema.races, rows)
    return tokens.popitem()[1]


async def _cost(swarm, server, kind, **fields):
    """Of a request that visitors make one after another, each leaving the lobby again."""
    links, waits = await many(SAMPLES + 1, partial(swarm.visitor, server.port)), []

    async def visit(link):
        began = time.perf_counter()
        await link.ask(kind, **fields)
        wait = time.perf_counter() - began
        if kind == "lobby.watch":
            await link.ask("lobby.unwatch")
        return wait

    await visit(links.pop())
    await asyncio.sleep(1)
    cpu = server.cpu()
    while links and sum(waits) < SAMPLING_SECONDS:
        waits.append(await visit(links.pop()))
    cpu = (server.cpu() - cpu) / len(waits)
    return {(kind, "cpu"): cpu, (kind, "median"): median(waits), (kind, "slowest"): max(waits)}


def _with_races(database, count):
    async def load(swarm):
        hello = await _cost(swarm, server, "hello", token=token)
        return hello | await _cost(swarm, server, "lobby.watch")

    with database() as store:
        token = _open_races(store, count)
        with store.server() as server:
            return run(90, load)


async def _play(link):
    await (await link.start()).move()


def _with_games(count):
    async def load(swarm):
        async def play():
            await _play(await swarm.player(server.port))

        await many(count, play)
        return await _cost(swarm, server, "lobby.watch")

    with stores.sqlite() as store, store.server() as server:
        return run(90, load)


def _compare(kind, usual, tenfold, judged):
    names = {"cpu": "server CPU", "median": "median wait", "slowest": "slowest wait"}
    for figure, name in names.items():
        line(f"{kind}: {name}", ms(usual[kind, figure], tenfold[kind, figure]))
    ratio = tenfold[kind, judged] / usual[kind, judged]
    verdict(f"{kind}: {names[judged]}, at ten times", ratio, most=2)


def among_races(runs):
    settings = {
        "SQLite": (stores.sqlite, "cpu"),
        "a distant PostgreSQL": (stores.distant_postgres, "median"),
    }
    for name, (database, judged) in settings.items():
        with section(f"{RACES[0]:,} open races, and {RACES[1]:,}, on {name}"):
            found = medians(runs, {count: partial(_with_races, database, count) for count in RACES})
            for kind in ("lobby.watch", "hello"):
                _compare(kind, *found.values(), judged)


def among_games(runs):
    with section(f"{GAMES[0]:,} games in memory, and {GAMES[1]:,}"):
        found = medians(runs, {count: partial(_with_games, count) for count in GAMES})
        _compare("lobby.watch", *found.values(), "cpu")


async def _flood(swarm, port):
    async def host_and_play(link):
        await link.insist("race.create", **TERMS)
        await _play(link)

    async def flood():
        link = await swarm.visitor(port, address)
        flooders.add((await link.get("hello"))["player"]["id"])
        for _ in range(PLACES):
            await host_and_play(link)

    for _ in range(PLACES):
        await host_and_play(await swarm.player(port))
    address, flooders = fresh_address(), set()
    await asyncio.wait([swarm.spawn(flood) for _ in range(FLOODERS)], timeout=20)
    await asyncio.sleep(1)
    lobby = await (await swarm.visitor(port)).get("lobby.watch")
    figures = {"troubles": swarm.troubles}
    for kind, owner in {"races": "host", "games": "player"}.items():
        figures[kind] = len(lobby[kind])
        figures[kind, "held"] = sum(
            one[owner]["id"] in flooders for one in lobby[kind] if one[owner]
        )
    return figures


def _flooded():
    with stores.sqlite() as store, store.server() as server:
        return run(90, _flood, server.port)


def flooded(runs):
    with section(f"{FLOODERS} players at one address flood a lobby that {PLACES} others are in"):
        one = medians(runs, {"flood": _flooded})["flood"]
        for kind in ("races", "games"):
            line(f"Listed {kind} that are theirs", f"{one[kind, 'held']:.0f} of {one[kind]:.0f}")
        line("Refusals and lost links", tally(one["troubles"]))
