"""Ending race games from outside, in their race's transaction and without loading them."""

from collections.abc import Mapping

from sqlalchemy import Connection

from kibitz_protocol import Ended

from ..store import games, progress
from ..store.rows import Progress
from . import log


def stop(connection: Connection, races_by_game: Mapping[str, str], now: int) -> None:
    """End each game as `stopped`, unless it has ended or its player's move takes the number first.

    Trying those again here could deadlock with the moves, so that is left to a new transaction.
    """
    rows, results = [], []
    for player, started_at, deadline, body in games.last_events(connection, races_by_game):
        if isinstance(last := log.read(body), Ended):
            continue
        at = max(now, last.at)
        outcome, at = ("stopped", at) if at <= deadline else ("timeout", deadline)
        event = log.ending(last, started_at, outcome, at)
        rows.append((event.game, event.seq, log.encoded(event)))
        undos = last.seq - 1 - last.moves
        where = event.game, event.seq, races_by_game[event.game], player
        results.append(Progress(*where, last.home, last.moves, undos, outcome, event.elapsed_ms))
    stopped = games.try_to_append(connection, rows)
    progress.record(connection, [one for one in results if one.game in stopped])
