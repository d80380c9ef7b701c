"""Whether a move, or starting up, costs more as a game or the database grows."""

import time
from functools import partial
from statistics import median

from sqlalchemy import insert, update

from kibitz_server.games import log
from kibitz_server.store import games as stored
from kibitz_server.store import schema

from . import games, servers
from .report import heading, line, medians, verdict
from .wire import connected, request

SAME = 1.25
"""How far two figures may differ by chance, and still count as the same."""
GAMES, EVENTS_EACH, SAMPLE = 10_000, 100, 100
LAPS, MEASURED = 29, 7
"""A lap plays a sample of moves and undoes them. The middle measured one starts at 5,001."""


def _fill(folder):
    """Store a million events, in finished games."""
    with servers.kibitz(folder):
        pass
    bodies = games.wander(EVENTS_EACH - 1)[1]
    with servers.database(folder) as connection:
        new = [log.new_game(games.row()) for _ in range(GAMES)]
        stored.add(connection, new)
        connection.execute(update(schema.games).values(outcome="resigned", elapsed_ms=1))
        for row, *_ in new:
            rows = [{"game": row.id, "seq": n, "body": body} for n, body in enumerate(bodies, 2)]
            connection.execute(insert(schema.events), rows)


def _cpu_a_move(server, player, game, seq):
    """For the same moves each time, from the deal."""
    frames = games.requests(game, games.wander(SAMPLE)[0], seq)
    began = server.cpu()
    games.play(player, frames)
    return (server.cpu() - began) / SAMPLE


def _undo(player, game, seq, count):
    games.play(player, [request("undo", game=game, seq=seq + n) for n in range(count)])


def _trial(folder):
    """Early moves in new games, by turns with moves in one game that is near event 5,000."""
    began = time.perf_counter()
    with servers.kibitz(folder) as server, connected(server.port, 1) as (player,):
        start = time.perf_counter() - began
        player.ask("hello")
        game, early, late = games.start(player), [], []
        for lap in range(LAPS):
            seq = 1 + lap * 2 * SAMPLE
            late.append(_cpu_a_move(server, player, game, seq))
            _undo(player, game, seq + SAMPLE, SAMPLE)
            if lap >= LAPS - MEASURED:
                early.append(_cpu_a_move(server, player, games.start(player), 1))
    return {"start": start, "early": median(early), "late": median(late[-MEASURED:])}


def growth(runs):
    """A move at event 5,000, and a move and start-up with a million stored events."""
    with servers.scratch() as small, servers.scratch() as big:
        _fill(big)
        with servers.kibitz(small):
            pass
        trials = {"new": partial(_trial, small), "full": partial(_trial, big)}
        new, full = medians(runs, trials).values()
    heading("Growth, with one player")
    early, late, stocked = new["early"], new["late"], full["early"]
    line("CPU for a move at event 50, at 5,000", f"{early * 1e6:.0f} µs, {late * 1e6:.0f} µs")
    verdict("At event 5,000 against 50", late / early, most=SAME)
    line("CPU for a move with a million events stored", f"{stocked * 1e6:.0f} µs")
    verdict("Against a new database", stocked / early, most=SAME)
    line(f"Start-up with no games, with {GAMES:,}", f"{new['start']:.2f} s, {full['start']:.2f} s")
    verdict("Start-up against a new database", full["start"] / new["start"], most=SAME)
