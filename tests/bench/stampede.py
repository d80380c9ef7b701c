"""Crowds that all want the same thing at once."""

import select
import time
from functools import partial

import orjson

from tests.support.cases import WIN

from . import games, servers
from .report import heading, line, medians, verdict
from .wire import Wire, all_ask, connected

CROWD, RACING_SECONDS = 5000, 4


def _reconnect():
    with servers.scratch() as folder:
        with servers.kibitz(folder) as server, connected(server.port, 1) as (player,):
            player.ask("hello")
            game = games.start(player)
            games.play(player, games.requests(game, games.wander(100)[0]))
        with servers.kibitz(folder) as server:
            began = time.perf_counter()
            with connected(server.port, CROWD) as wires:
                replies = all_ask(wires, "watch", game=game, since=95)
                seconds = time.perf_counter() - began
            assert {reply["game"]["seq"] for reply in replies} == {101}
            return {"seconds": seconds, "loads": server.metric("game_loads_total")}


def _race(entrants):
    """Every entrant watches the race, and then moves once a second."""
    with servers.kibitz() as server, connected(server.port, entrants) as wires:
        host = Wire(server.port).accepted()
        all_ask([host, *wires], "hello")
        terms = {"variant": WIN["variant"], "deal": WIN["deal"], "countdown_ms": 1000}
        race = host.ask("race.create", **terms)["race"]["id"]
        all_ask(wires, "race.join", race=race)
        starts_at = host.ask("race.start", race=race)["race"]["starts_at"]
        host.close()
        commits = server.metric("commit_seconds_count")
        dealt = [orjson.loads(wire.until(b'"kind":"dealt"'))["game"] for wire in wires]
        late = time.time() - starts_at / 1000
        commits = server.metric("commit_seconds_count") - commits
        moves = [games.requests(game, WIN["moves"][:RACING_SECONDS]) for game in dealt]
        return {"commits": commits, "late": late, "traffic": _standings_traffic(wires, moves)}


def _standings_traffic(wires, moves):
    """Bytes of `race` pushes each second for each watcher."""
    by_fd, total, began = {wire.fileno(): wire for wire in wires}, 0, time.perf_counter()
    with select.epoll() as poll:
        for fd in by_fd:
            poll.register(fd, select.EPOLLIN)
        for turn in range(RACING_SECONDS * len(wires)):
            second, seat = divmod(turn, len(wires))
            wires[seat].send(moves[seat][second])
            while (wait := began + (turn + 1) / len(wires) - time.perf_counter()) > 0:
                for fd, _ in poll.poll(wait):
                    for whole, body in by_fd[fd].frames(by_fd[fd].read()):
                        assert not body.startswith(b'{"type":"error"'), body
                        total += len(whole) * body.startswith(b'{"type":"race"')
    return total / (time.perf_counter() - began) / len(wires)


def stampedes(runs):
    """5,000 spectators reconnecting after a restart, and a race of 1,000."""
    trials = {"back": _reconnect, 100: partial(_race, 100), 1000: partial(_race, 1000)}
    back, small, big = medians(runs, trials).values()
    heading(f"{CROWD:,} spectators resume at once on a restarted server")
    line("All are level after", f"{back['seconds']:.2f} s")
    verdict("Loads of the game", back["loads"], "", most=1)
    heading("A live race of 1,000")
    line("The last entrant has their cards after", f"{big['late']:.2f} s")
    verdict("Commits to deal it", big["commits"], "", most=3)
    traffic = f"{small['traffic'] / 1000:.1f} KB/s, {big['traffic'] / 1000:.1f} KB/s"
    line("Standings for each of 100 watchers, of 1,000", traffic)
    verdict("For each of 1,000 against each of 100", big["traffic"] / small["traffic"], most=1)
