"""What a second server costs: python -m tests.bench.cluster"""

import contextlib
import functools
import itertools
import resource
import select
import time
from statistics import median, quantiles

import orjson
import psutil

from tests.cluster.service import Service
from tests.support.cases import WIN, WINS
from tests.support.process import ServerProcess
from tests.support.services import Postgres

from .report import heading, line, medians
from .servers import Server, scratch
from .wire import PATIENCE, all_ask, connected, request

RUNS, PLAYERS, HELD, CROWD, SAMPLES = 3, 200, 2000, 3000, 100
TERMS = {"variant": WIN["variant"], "deal": WIN["deal"]}


class Rig:
    def __init__(self, service):
        self.service = service
        self.servers = [Server(one.process.pid, one.port) for one in service.servers]

    def sql(self, query):
        return self.service.postgres.sql(query, self.service.database_url)

    def _postgres_cpu(self):
        pid = int((self.service.postgres.folder / "data/postmaster.pid").read_text().split()[0])
        spent = {}
        for process in psutil.Process(pid).children():
            with contextlib.suppress(OSError):
                spent[process.pid] = Server(process.pid, None).cpu()
        return spent

    def _counters(self):
        redis = self.service.redis_says("INFO", "stats")
        return {
            "servers": sum(server.cpu() for server in self.servers),
            "commits": sum(server.metric("commit_seconds_count") for server in self.servers),
            "committing": sum(server.metric("commit_seconds_sum") for server in self.servers),
            "wal": int(self.sql("SELECT pg_current_wal_lsn() - '0/0'")),
            "disk": int(self.sql("SELECT pg_total_relation_size('events')")),
            "redis": Server(self.service.redis.process.pid, None).cpu(),
            "commands": redis["total_commands_processed"],
            "bytes": redis["total_net_input_bytes"] + redis["total_net_output_bytes"],
        }

    def cost(self, work, units):
        """All that everything spent during `work`, background chores included, for each unit."""
        before, postgres, began = self._counters(), self._postgres_cpu(), time.perf_counter()
        work()
        spent = {"seconds": time.perf_counter() - began}
        spent["postgres"] = sum(t - postgres.get(pid, 0) for pid, t in self._postgres_cpu().items())
        spent |= {name: value - before[name] for name, value in self._counters().items()}
        return {name: value / units for name, value in spent.items()}


def _delay(rig, watched_on):
    """Seconds from sending a move to a spectator's reading its event, on a quiet service."""
    taken = []
    with (
        connected(rig.servers[0].port, 1) as (player,),
        connected(rig.servers[watched_on].port, 1) as (spectator,),
    ):
        player.ask("hello")
        game = player.ask("start", **TERMS)["game"]["id"]
        spectator.ask("watch", game=game)
        for seq in range(1, SAMPLES + 1):
            time.sleep(0.025)  # Longer than the window in which events are joined.
            kind, fields = ("move", {"move": "draw"}) if seq % 2 else ("undo", {})
            began = time.perf_counter()
            player.send(request(kind, game=game, seq=seq, **fields))
            spectator.until(b'"type":"event"')
            taken.append(time.perf_counter() - began)
            player.ok()
        player.ask("resign", game=game)
    return {"median": median(taken), "p95": quantiles(taken, n=20)[-1]}


def _deal(players, race):
    all_ask(players, "hello")
    if not race:
        return [reply["game"]["id"] for reply in all_ask(players, "start", **TERMS)]
    race = players[0].ask("race.create", **TERMS, countdown_ms=1000, boards="open")["race"]["id"]
    all_ask(players, "race.join", race=race)
    players[0].ask("race.start", race=race)
    games = [orjson.loads(player.until(b'"kind":"dealt"'))["game"] for player in players]
    # Standings for a crowd are a cost of watching a race, and not of a move in it.
    all_ask(players[1:], "race.unwatch", race=race)
    return games


def _moves(rig, race, rate, count):
    """Half the players on each server, each with a spectator on the other."""
    with contextlib.ExitStack() as stack:
        east, west, east_crowd, west_crowd = (
            stack.enter_context(connected(server.port, PLAYERS // 2)) for server in rig.servers * 2
        )
        players, crowd = east + west, west_crowd + east_crowd
        games = _deal(players, race)
        for spectator, game in zip(crowd, games, strict=True):
            spectator.ask("watch", game=game)
        seats = sorted(zip(games, players, strict=True))
        sends = [
            (player.send, request("move", game=game, seq=seq, move=move))
            for (seq, move), (game, player) in itertools.product(
                enumerate(WIN["moves"][:count], 1), seats
            )
        ]
        found = rig.cost(functools.partial(_drive, players + crowd, sends, rate), len(sends))
        for game, player in seats:
            player.send(request("resign", game=game))
        for player in players:
            player.ok()
        return found


def _drive(wires, sends, rate):
    """Send at `rate` a second, or all ahead, until player and spectator have read each event."""
    by_number, unread, sent = {wire.fileno(): wire for wire in wires}, 2 * len(sends), 0
    with select.epoll() as poll:
        for wire in wires:
            poll.register(wire, select.EPOLLIN)
        began = time.perf_counter()
        while unread:
            spent = time.perf_counter() - began
            assert spent < PATIENCE, "events are missing"
            due = min(len(sends), int(spent * rate)) if rate else len(sends)
            for send, frame in sends[sent:due]:
                send(frame)
            sent = due
            for number, _ in poll.poll(0.001 if sent < len(sends) else 1):
                wire = by_number[number]
                for _, body in wire.frames(wire.read()):
                    assert b'"type":"error"' not in body, body
                    unread -= b'"kind":"moved"' in body


def _crowd(rig):
    """Signed-in spectators of one game, all on the server that its player isn't on."""
    east, west = rig.servers
    with connected(east.port, 1) as (player,), contextlib.ExitStack() as stack:
        player.ask("hello")
        game, crowd, before = player.ask("start", **TERMS)["game"]["id"], [], west.memory()

        def arrive():
            crowd.extend(stack.enter_context(connected(west.port, CROWD)))
            all_ask(crowd, "hello")
            all_ask(crowd, "watch", game=game)

        def play():
            for seq, move in enumerate(WIN["moves"][:20], 1):
                player.ask("move", game=game, seq=seq, move=move)
                for spectator in crowd:
                    spectator.until(b'"kind":"moved"')

        arrival = rig.cost(arrive, CROWD)
        memory = (west.memory() - before) / CROWD
        delivery = rig.cost(play, 20 * CROWD)
        player.ask("resign", game=game)
    heading(f"For each of {CROWD:,} spectators of one game, on the other server")
    line("Memory", f"{memory / 1e3:.1f} kB")
    for name, one in {"Connect, hello and watch": arrival, "An event": delivery}.items():
        line(
            name, f"servers {one['servers'] * 1e6:.1f} µs, postgres {one['postgres'] * 1e6:.1f} µs"
        )


def _idle(rig):
    """A median, since autovacuum or a checkpoint may fall within one of the waits."""
    return medians(RUNS, {"idle": lambda: rig.cost(lambda: time.sleep(6), 6)})["idle"]


def _hold_games(rig):
    with connected(rig.servers[0].port, 100) as players:
        all_ask(players, "hello")
        for _ in range(HELD // len(players)):
            all_ask(players, "start", **TERMS)


def _wait_for_dailies(rig):
    while rig.sql("SELECT count(*) FROM races") != str(len(WINS)):
        time.sleep(0.1)


def _measure(rig):
    _wait_for_dailies(rig)
    empty = _idle(rig)
    _crowd(rig)
    heading("From a move to its spectator")
    places = {"On the player's server": 0, "On the other server": 1}
    found = medians(RUNS, {name: functools.partial(_delay, rig, at) for name, at in places.items()})
    for name, one in found.items():
        line(name, f"median {one['median'] * 1e3:.2f} ms, p95 {one['p95'] * 1e3:.2f} ms")

    heading(f"For each move, with {PLAYERS} players and a spectator of each on the other server")
    loads = {
        "Solo games, paced": (False, 1000, 20),
        "Solo games, flat out": (False, None, 80),
        "One race, paced": (True, 1000, 20),
        "One race, flat out": (True, None, 80),
    }
    trials = {name: functools.partial(_moves, rig, *load) for name, load in loads.items()}
    for name, one in medians(RUNS, trials).items():
        line(name, f"{1 / one['seconds']:,.0f} moves/s, both servers {one['servers'] * 1e6:.0f} µs")
        line(
            "  PostgreSQL",
            f"{one['postgres'] * 1e6:.0f} µs, {one['commits']:.3f} commits"
            f" of {one['committing'] / one['commits'] * 1e3:.1f} ms,"
            f" {one['wal']:,.0f} B of WAL, {one['disk']:,.0f} B kept",
        )
        line(
            "  Redis",
            f"{one['redis'] * 1e6:.1f} µs, {one['commands']:.2f} commands, {one['bytes']:,.0f} B",
        )

    _hold_games(rig)
    heading("CPU in each second with no moves")
    for name, one in {"No games": empty, f"{HELD:,} games in memory": _idle(rig)}.items():
        parts = (f"{part} {one[part] * 1e3:.1f} ms" for part in ("servers", "postgres", "redis"))
        line(name, ", ".join(parts))


if __name__ == "__main__":
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with (
        scratch() as folder,
        Postgres(fsync="on") as postgres,
        Service(folder, postgres, [*WINS.values()], kind=ServerProcess) as service,
    ):
        _measure(Rig(service))
