"""A tournament of 100 members and 5 rounds, and one of 1,000 and 50."""

import time
from functools import partial

import orjson

from tests.support.cases import WIN

from . import servers
from .report import heading, line, medians, ms, verdict
from .wire import all_ask, connected, request

SIZES, SAMPLE, PLAYING = ((100, 5), (1000, 50)), 200, 20


def _fill(folder, members, rounds):
    """Everyone is dealt every round, and a few of them move before the host ends it."""
    with servers.kibitz(folder) as server, connected(server.port, 1 + members) as wires:
        (host, *people), terms = wires, {"variant": "klondike", "deal": WIN["deal"]}
        all_ask(wires, "hello")
        cup = host.ask("tournament.create", title="League")["tournament"]["id"]
        host.ask("tournament.unwatch", tournament=cup)
        all_ask(people, "tournament.join", tournament=cup, top=0)
        all_ask(people, "tournament.unwatch", tournament=cup)
        for number in range(rounds):
            race = host.ask("tournament.round", tournament=cup, countdown_ms=1000, **terms)["race"]
            playing = (people * 2)[number * 7 % members :][:PLAYING]
            all_ask(playing, "race.watch", race=race["id"], top=0)
            host.ask("race.start", race=race["id"])
            for wire in playing:
                game = orjson.loads(wire.until(b'"kind":"dealt"'))["game"]
                wire.ask("move", game=game, seq=1, move=WIN["moves"][0])
            host.ask("race.end", race=race["id"])
            for wire in people:  # Reading is what answers the server's pings.
                wire.send(request("ping"))
                wire.ok()
    return cup


def _trial(folder, cup, members, rounds):
    with servers.kibitz(folder) as server:
        began = time.perf_counter()
        server.get(f"/api/tournaments/{cup}")
        first, began = time.perf_counter() - began, server.cpu()
        for number in range(SAMPLE):
            body = server.get(f"/api/tournaments/{cup}?offset={(members - 100) * number // SAMPLE}")
        cost = (server.cpu() - began) / SAMPLE
    lines = orjson.loads(body)["tournament"]["standings"]
    assert len(lines) == 100
    assert all(len(one["rounds"]) == rounds and None not in one["rounds"] for one in lines)
    return {"first": first, "page": cost, "bytes": len(body)}


def tournament(runs):
    """A page of the table, with 100 members and 5 rounds, and with 1,000 and 50."""
    with servers.scratch() as one, servers.scratch() as other:
        trials = {
            size: partial(_trial, folder, _fill(folder, *size), *size)
            for folder, size in zip((one, other), SIZES, strict=True)
        }
        small, big = medians(runs, trials).values()
    heading("A tournament of 100 members and 5 rounds, and of 1,000 and 50")
    line("The first page after a restart", ms(small["first"], big["first"]))
    line(
        "A page of 100 lines: size", f"{small['bytes'] / 1000:.0f} KB, {big['bytes'] / 1000:.0f} KB"
    )
    line("A page of 100 lines: CPU", ms(small["page"], big["page"]))
    verdict("The big against the small", big["page"] / small["page"], most=3)
