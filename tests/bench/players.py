"""500 players who each move as soon as they are answered."""

import functools
import select
import time
from itertools import cycle, islice

import orjson

from kibitz_server.ids import new_id
from tests.support.cases import WIN

from . import games, servers
from .report import heading, line, medians, verdict
from .wire import PATIENCE, all_ask, connected, request

PLAYERS, RACE_MOVES = 500, 1000
WARM_UP, SECONDS = 2, 6
_GAME = new_id()


@functools.cache
def _scripts():
    """More games than players, each as its `start` and its moves, so that no two share a cache."""
    return [
        (
            request("start", variant=case["variant"], deal=case["deal"]),
            games.requests(_GAME, case["moves"]),
        )
        for case in games.many_wins()
    ]


def _messages(wire, data, mark):
    """Read on from `data` up to a message that holds `mark`."""
    messages = [body for _, body in wire.frames(data)]
    while not (messages and mark in messages[-1]):
        messages += [body for _, body in wire.frames((yield 0))]
    return messages


def _moves(wire, game, moves):
    """Check each event and `ok`."""
    for seq, move in enumerate(moves, 2):
        wire.send(move.replace(_GAME.encode(), game.encode()))
        data = yield 1
        event, ok = b'{"seq":%d,' % seq, b'{"type":"ok","id":%d,"seq":%d}' % (seq - 1, seq)
        if not (data.startswith(event, 4) and data.endswith(ok)):
            messages = yield from _messages(wire, data, b'"id":')
            assert messages[0].startswith(event) and messages[-1] == ok, messages


def _plays(wire, scripts):
    """Win game after game."""
    for start, moves in scripts:
        wire.send(start)
        messages = yield from _messages(wire, (yield 1), b'"type":"')
        yield from _moves(wire, orjson.loads(messages[-1])["game"]["id"], moves)


def _echoes(wire, scripts):
    """Send the same moves, and check that each comes back."""
    for _, moves in scripts:
        for move in moves:
            wire.send(move)
            assert (yield 1)[2:] == move[6:]


def _drive(server, wires, behaviour):
    """A `behaviour` is sent each read of its wire, and yields how many replies that completed."""
    steps = {}
    with select.epoll() as poll:
        for number, wire in enumerate(wires):
            next(player := behaviour(wire, islice(cycle(_scripts()), number, None)))
            steps[wire.fileno()] = player.send, wire.read
            poll.register(wire, select.EPOLLIN)
        for seconds in (WARM_UP, SECONDS):
            cpu, own, began = server.cpu(), time.process_time(), time.perf_counter()
            replies = 0
            while (spent := time.perf_counter() - began) < seconds:
                ready = poll.poll(PATIENCE)
                assert ready, "the server stopped answering"
                for fd, _ in ready:
                    step, read = steps[fd]
                    replies += step(read())
    return {
        "rate": replies / spent,
        "cpu": (server.cpu() - cpu) / replies,
        "load": (time.process_time() - own) / spent,
    }


def _alone(release):
    with release() as server, connected(server.port, PLAYERS) as wires:
        all_ask(wires, "hello")
        return _drive(server, wires, _plays)


def _racing(release):
    """A win would be over too soon, so they all wander. Only the host watches the standings."""
    moves = games.requests(_GAME, games.wander(RACE_MOVES)[0])
    with release() as server, connected(server.port, PLAYERS + 1) as (host, *wires):
        all_ask([host, *wires], "hello")
        terms = {"variant": WIN["variant"], "deal": WIN["deal"], "countdown_ms": 1000}
        race = host.ask("race.create", **terms)["race"]["id"]
        all_ask(wires, "race.join", race=race)
        host.ask("race.start", race=race)
        dealt = {wire: orjson.loads(wire.until(b'"kind":"dealt"'))["game"] for wire in wires}
        all_ask(wires, "race.unwatch", race=race)
        return _drive(server, wires, lambda wire, _: _moves(wire, dealt[wire], moves))


def _on_echo():
    with servers.peer("echo.py") as server, connected(server.port, PLAYERS) as wires:
        return _drive(server, wires, _echoes)


def players(runs):
    """500 players moving as fast as they are answered, beside an aiohttp echo."""
    releases = {servers.OURS: servers.kibitz}
    if servers.beside:
        releases[servers.THEIRS] = servers.other_release
    ways = {"": _alone, ", in one race": _racing}
    trials = {
        name + way: functools.partial(play, release)
        for way, play in ways.items()
        for name, release in releases.items()
    }
    found = medians(runs, trials | {"aiohttp echo": _on_echo})
    heading(f"{PLAYERS} players, each moving when answered")
    for name, one in found.items():
        line(
            name,
            f"{one['rate']:,.0f} replies/s, {one['cpu'] * 1e6:.1f} µs of CPU each,"
            f" generator {one['load']:.0%} busy",
        )
    ratio = found["Kibitz"]["rate"] / found["aiohttp echo"]["rate"]
    verdict("Replies against the echo", ratio, least=0.3)
    for way in ways if servers.beside else ():
        ours, theirs = (found[name + way]["cpu"] for name in releases)
        line(f"CPU against the other release{way}", f"{ours / theirs:.2f}×")
