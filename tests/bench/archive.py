"""One visitor who reads a year of finished dailies."""

import time

import orjson

from tests.support.cases import WINS
from tests.support.process import ServerProcess

from . import servers
from .report import heading, line, medians, ms, verdict
from .wire import connected

DAYS, ENTRANTS, NAMES = 365, 10_000, 210
"""The server has that many names for players who choose none, so each has many namesakes."""
MOST_MB = 50
_NUMBERS = "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers LIMIT {})"
_FILL = (
    f"""{_NUMBERS.format(ENTRANTS)} INSERT INTO players (id, name, bot, banned, created_at)
    SELECT printf('p%05d', n), 'Entrant ' || (n % {NAMES}), 0, 0, 0 FROM numbers""",
    f"""{_NUMBERS.format(DAYS)} INSERT INTO races (id, kind, variant, state, rev, date, audience,
        custom, undo, boards, time_limit_ms, created_at, closes_at, entrants, playing, deal, salt,
        ranks_stored, scored)
    SELECT printf('r%03d', n), 'daily', 'klondike', 'finished', {ENTRANTS},
        date('2020-01-01', n || ' days'), 'public', 0, 1, 'sealed', 1800000, 0, 1, {ENTRANTS}, 0,
        '', '', 1, 1
    FROM numbers""",
    f"""{_NUMBERS.format(ENTRANTS)} INSERT INTO entries (race, player, status, joined, rev, game,
        undos, home, moves, outcome, elapsed_ms, rank, board, look, settled)
    SELECT races.id, printf('p%05d', n), 'in', n, n, printf('%024d', n), 0, 52, 120, 'won',
        60000 + n, n, 0, 'entrant' || (n % {NAMES}), 1
    FROM races CROSS JOIN numbers WHERE state = 'finished'""",
)
"""The dailies count as scored, or the server would be working on them while they are read."""


def _trial(folder):
    """With the default limits on rates, which the visitor keeps within."""
    with ServerProcess(folder, [*WINS.values()], KIBITZ_RATE_LIMITS=None) as process:
        server = servers.Server(process.process.pid, process.port)
        server.get("/api/daily/klondike")
        before, began = server.memory(), server.cpu()
        for day in range(1, DAYS + 1):
            page = orjson.loads(server.get(f"/api/races/r{day:03}?offset={day * 27}"))
            assert page["race"]["standings"][0]["rank"] == day * 27 + 1
        figures = {"pages": server.memory() - before, "cpu": (server.cpu() - began) / DAYS}
        with connected(server.port, 1) as (visitor,):
            for day in range(1, DAYS + 1):
                assert visitor.ask("race.watch", race=f"r{day:03}")["race"]["ranked"] == ENTRANTS
                visitor.ask("race.unwatch", race=f"r{day:03}")
                time.sleep(0.06)
        return figures | {"sockets": server.memory() - before}


def archive(runs):
    """The memory that reading 365 finished dailies of 10,000 entrants adds to a server."""
    with servers.scratch() as folder:
        with servers.kibitz(folder):
            pass
        with servers.database(folder) as connection:
            for statement in _FILL:
                connection.exec_driver_sql(statement)
        (found,) = medians(runs, {"": lambda: _trial(folder)}).values()
    heading(f"Reading {DAYS} finished dailies of {ENTRANTS:,} entrants")
    line("CPU for a page of 100", ms(found["cpu"]))
    verdict("Memory added by a page of each", found["pages"] / 1e6, " MB", most=MOST_MB)
    verdict("And then by watching each in turn", found["sockets"] / 1e6, " MB", most=MOST_MB)
