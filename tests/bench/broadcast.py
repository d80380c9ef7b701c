"""One game and its crowd, on Kibitz and on each peer."""

import contextlib
import re
from functools import partial

import orjson

from kibitz_server.games import log

from . import games, servers
from .crowd import Crowd, perform
from .report import heading, line, medians, verdict
from .wire import Wire, all_ask, connected, frame

WARM_UP = 10
"""Moves before any is measured, which is ten thousand sends for a JIT compiler to learn from."""
STEADY, BURST = 25, 200
_SEQ = re.compile(rb'"seq":(\d+)')
_STATE_ID = re.compile(rb'"_stateID":(\d+)')


def _event_number(body):
    return int(_SEQ.search(body)[1]) - 2 if b'"type":"event"' in body else None


@contextlib.contextmanager
def _stage(server, player, wires, number, answer):
    with contextlib.closing(player), contextlib.closing(Crowd(wires, number)) as crowd:
        crowd.listen(0.3 + len(wires) / 1000)  # The count of watchers is still being pushed.
        yield partial(perform, server, player, crowd, answer=answer)


@contextlib.contextmanager
def _on_kibitz(size, count, release=servers.kibitz):
    with release() as server:
        player = Wire(server.port).accepted()
        player.ask("hello")
        game = games.start(player)
        with connected(server.port, size) as wires:
            all_ask(wires, "watch", game=game)
            with _stage(server, player, wires, _event_number, b'"type":"ok"') as show:
                yield show, games.requests(game, games.wander(count)[0])


@contextlib.contextmanager
def _on_relay(script, size, count):
    """The player sends the very events that Kibitz would make."""
    with servers.peer(script) as server:
        player = Wire(server.port).accepted()
        with (
            connected(server.port, size) as wires,
            _stage(server, player, wires, _event_number, b'"type":"event"') as show,
        ):
            yield show, [frame(event) for event in games.wander(count)[1]]


@contextlib.contextmanager
def _on_boardgame(size, count):
    path, update = "/socket.io/?EIO=4&transport=websocket", b'42/klondike,["update"'

    def emit(*arguments):
        return frame(b"42/klondike," + orjson.dumps(arguments))

    def sync(wire, seat):
        wire.until(b'0{"sid"')
        wire.send(frame(b"40/klondike,"))
        wire.until(b"40/klondike")
        wire.send(emit("sync", "match", seat, None, 1))
        wire.until(b'["sync"')

    def number(body):
        return int(_STATE_ID.findall(body)[0]) - 1 if body.startswith(update) else None

    def action(move):
        return {"type": "MAKE_MOVE", "payload": {"type": "play", "args": [move], "playerID": "0"}}

    piles = log.dealt(games.row()).play.position.piles
    dealt = orjson.dumps({name: pile._asdict() for name, pile in piles.items()})
    with servers.peer("boardgame.cjs", dealt) as server:
        player = Wire(server.port, path).accepted()
        sync(player, "0")
        with connected(server.port, size, path) as wires:
            for wire in wires:
                sync(wire, None)
            with _stage(server, player, wires, number, update) as show:
                moves = enumerate(games.wander(count)[0])
                yield show, [emit("update", action(move), n, "match", "0") for n, move in moves]


RELAYS = {"websockets": partial(_on_relay, "relay.py"), "Node ws": partial(_on_relay, "relay.cjs")}


def _steady_then_burst(server_under_test, size):
    with server_under_test(size, WARM_UP + STEADY + BURST) as (show, moves):
        show(moves[:WARM_UP], 0, 20)
        steady = show(moves[: WARM_UP + STEADY], WARM_UP, 5)
        burst = show(moves, WARM_UP + STEADY, 200)
    return {(5, name): steady[name] for name in steady} | {(200, n): burst[n] for n in burst}


def crowds(runs, sizes=(1000, 5000)):
    """One game at 5 moves a second and in a burst, beside bare relays; the player's own delay."""
    for size in sizes:
        contenders = {"Kibitz": _on_kibitz, **RELAYS}
        if servers.beside:
            contenders[servers.THEIRS] = partial(_on_kibitz, release=servers.other_release)
        trials = {name: partial(_steady_then_burst, one, size) for name, one in contenders.items()}
        if size == sizes[-1]:
            trials["alone"] = partial(_steady_then_burst, _on_kibitz, 0)
        found = medians(runs, trials)
        ours = found["Kibitz"]
        for rate in (5, 200):
            heading(f"{size:,} spectators, {rate} moves/s")
            for name in contenders:
                one = found[name]
                line(
                    name,
                    f"{one[rate, 'cpu'] / size * 1e6:.2f} µs a delivery,"
                    f" p99 {one[rate, 'p99'] * 1e3:.0f} ms, {one[rate, 'bytes']:.0f} bytes,"
                    f" generator {one[rate, 'load']:.0%} busy",
                )
            for name, steady in zip(RELAYS, (0.75, 1.1), strict=True):
                cpu, p99 = (ours[rate, n] / found[name][rate, n] for n in ("cpu", "p99"))
                verdict(f"CPU against {name}", cpu, most=steady if rate == 5 else 0.3)
                if rate == 200:
                    verdict(f"p99 delay against {name}", p99, most=0.2)
    for rate in (5, 200):
        heading(f"The player's median wait for `ok`, {rate} moves/s")
        alone = found["alone"][rate, "answer"] * 1e3
        line("With nobody watching", f"{alone:.2f} ms")
        verdict(f"With {size:,} watching", ours[rate, "answer"] * 1e3, " ms", most=2 * alone + 2)


def _twenty_a_second(server_under_test):
    with server_under_test(100, 200) as (show, moves):
        show(moves[:140], 0, 100)
        return show(moves, 140, 20)


def boardgame(runs):
    """One game with 100 spectators at 20 moves a second, beside boardgame.io."""
    contenders = {"Kibitz": _on_kibitz, "boardgame.io": _on_boardgame}
    found = medians(
        runs, {name: partial(_twenty_a_second, one) for name, one in contenders.items()}
    )
    heading("100 spectators, 20 moves/s")
    for name, one in found.items():
        line(name, f"{one['cpu'] * 1e3:.2f} ms of CPU a move, {one['bytes']:.0f} bytes")
    ratio = found["Kibitz"]["cpu"] / found["boardgame.io"]["cpu"]
    verdict("CPU against boardgame.io", ratio, most=0.5)
