"""What idle spectators cost in memory, and whether it comes back."""

import time

from . import games, servers
from .report import heading, line, medians, verdict
from .wire import Wire, all_ask, connected

CROWD, ROUNDS = 10_000, 10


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


def idle(runs):
    """10,000 idle spectators, connecting and leaving ten times."""
    found = medians(runs, {"Kibitz": _rounds})["Kibitz"]
    heading(f"{CROWD:,} idle spectators, {ROUNDS} rounds")
    megabytes = (f"{found[name] / 1e6:.0f} MB" for name in ("empty", "first", "third", "last"))
    line("Resident with none, and in rounds 1, 3 and 10", ", ".join(megabytes))
    each = (found["most"] - found["empty"]) / CROWD / 1000
    verdict("Each, in the worst round", each, " KB", most=20)
    verdict("Round 10 against round 3", found["last"] / found["third"], most=1.05)
