"""What idle spectators cost in memory, and what an idle server costs in CPU time."""

import time

from tests.support.cases import WINS
from tests.support.process import ServerProcess

from . import games, servers
from .report import heading, line, medians, verdict
from .wire import Wire, all_ask, connected

CROWD, ROUNDS, RESTING = 10_000, 10, 30


def _rounds():
    with servers.kibitz() as server:
        player = Wire(server.port).accepted()
        player.ask("hello")
        game = games.start(player)
        player.close()
        empty, full = server.memory(), []
        for _ in range(ROUNDS):
            with connected(server.port, CROWD) as wires:
                all_ask(wires, "watch", game=game)
                full.append(server.memory())
            while server.metric("connections"):
                time.sleep(0.05)
    return {"empty": empty, "first": full[0], "third": full[2], "last": full[-1], "most": max(full)}


def _at_rest():
    """With the default settings, once its dailies are open and its reserve is full."""
    deals = [*WINS.values()] * 302
    with servers.scratch() as folder, ServerProcess(folder, deals, **servers.DEFAULTS) as one:
        server = servers.Server(one.process.pid, one.port)

        def cpu_a_second():
            time.sleep(3)
            began = server.cpu()
            time.sleep(RESTING)
            return (server.cpu() - began) / RESTING

        empty = cpu_a_second()
        with connected(one.port, 1) as (player,):
            player.ask("hello")
            games.start(player)
            return {"empty": empty, "player": cpu_a_second()}


def resting(runs):
    """The CPU time of a server with nothing to do."""
    found = medians(runs, {"Kibitz": _at_rest})["Kibitz"]
    heading("An idle server's CPU time each second")
    verdict("With nobody there", found["empty"] * 1000, " ms", most=2)
    line("With a player who doesn't move", f"{found['player'] * 1000:.2f} ms")


def idle(runs):
    """10,000 idle spectators, connecting and leaving ten times."""
    found = medians(runs, {"Kibitz": _rounds})["Kibitz"]
    heading(f"{CROWD:,} idle spectators, {ROUNDS} rounds")
    megabytes = (f"{found[name] / 1e6:.0f} MB" for name in ("empty", "first", "third", "last"))
    line("Resident with none, and in rounds 1, 3 and 10", ", ".join(megabytes))
    each = (found["most"] - found["empty"]) / CROWD / 1000
    verdict("Each, in the worst round", each, " KB", most=20)
    verdict("Round 10 against round 3", found["last"] / found["third"], most=1.05)
