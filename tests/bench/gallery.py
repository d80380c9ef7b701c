"""5,000 spectators who all call and react, and the player whom they watch."""

import multiprocessing
import select
import time
from functools import partial

import orjson

from tests.support.cases import DEAD

from . import servers
from .report import heading, line, medians, ms, percentile
from .wire import all_ask, connected, request

SPECTATORS, SECONDS, MOVE_EVERY = 5000, 20, 0.25
HABITS = {"They only watch": None, "Each calls and reacts every 5 s": 5, "Each does so flat out": 0}


def _spectate(port, game, every, pipe):
    """`every` is the seconds between one spectator's pairs of requests. With 0 it never rests."""
    with connected(port, SPECTATORS) as wires, select.epoll() as poll:
        all_ask(wires, "hello")
        all_ask(wires, "watch", game=game)
        all_ask(wires, "gallery.watch", game=game)
        by_number = {wire.fileno(): wire for wire in wires}
        for number in by_number:
            poll.register(number, select.EPOLLIN)
        owed, seq, turn = dict.fromkeys(wires, 0), 1, 0
        react = request("gallery.react", game=game, reaction="gasp")
        counts = {"answered": 0, "pushes": 0, "bytes": 0}

        def call_and_react(wire):
            if not owed[wire]:
                owed[wire] = 2
                wire.send(request("gallery.call", game=game, seq=seq, move="draw") + react)

        pipe.send("ready")
        began = time.monotonic()
        while (spent := time.monotonic() - began) < SECONDS:
            due = 0 if every is None else SPECTATORS * (spent / every if every else 1)
            while turn < due:
                call_and_react(wires[turn % SPECTATORS])
                turn += 1
            for number, _ in poll.poll(0.002):
                wire = by_number[number]
                for _, body in wire.frames(wire.read()):
                    if b'"type":"gallery"' in body:
                        counts["pushes"] += 1
                        counts["bytes"] += len(body)
                    elif b'"type":"event"' in body:
                        seq = max(seq, orjson.loads(body)["seq"]) if wire is wires[0] else seq
                    elif b'"type":"crowd"' not in body:
                        owed[wire] -= 1
                        counts["answered"] += 1
                        if every == 0:
                            call_and_react(wire)
        pipe.send(counts)


def _trial(every):
    with servers.kibitz() as server, connected(server.port, 1) as (player,):
        player.ask("hello")
        game = player.ask("start", variant="klondike", deal=DEAD["deal"])["game"]["id"]
        ours, theirs = multiprocessing.Pipe()
        crowd = multiprocessing.Process(target=_spectate, args=(server.port, game, every, theirs))
        crowd.start()
        while not ours.poll(1) and crowd.is_alive():
            player.ask("ping")
        ours.recv()
        waits, cpu = [], server.cpu()
        for seq in range(1, int(SECONDS / MOVE_EVERY) - 4):
            time.sleep(max(0, MOVE_EVERY - sum(waits[-1:])))
            began = time.perf_counter()
            player.ask("move", game=game, seq=seq, move="draw")
            waits.append(time.perf_counter() - began)
        counts = ours.recv()
        cpu = server.cpu() - cpu
        crowd.join()
    return counts | {"cpu": cpu} | {rank: percentile(waits, rank) for rank in (50, 95, 100)}


def gallery(runs):
    """A player's wait, while 5,000 spectators call and react."""
    found = medians(runs, {name: partial(_trial, every) for name, every in HABITS.items()})
    for name, one in found.items():
        heading(f"A gallery of {SPECTATORS:,}. {name}")
        line("The player's wait: median, p95, longest", ms(one[50], one[95], one[100]))
        line("Requests answered a second", f"{one['answered'] / SECONDS:,.0f}")
        each = one["pushes"] / SECONDS / SPECTATORS, one["bytes"] / one["pushes"]
        line("Gallery pushes to each spectator", "{:.2f} a second, of {:.0f} B".format(*each))
        line("The server's CPU", f"{one['cpu'] / SECONDS:.0%}")
