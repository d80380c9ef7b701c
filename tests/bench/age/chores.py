"""The queries that a server's chores make, asked directly, since nobody waits for a chore."""

import time
from collections import defaultdict
from functools import partial

from kibitz_server.clock import wall_clock
from kibitz_server.store import (
    deletion,
    fence,
    games,
    locate,
    notices,
    packs,
    periods,
    players,
    playing,
    progress,
    races,
    replays,
    results,
    seeks,
    tournaments,
    wins,
)
from kibitz_server.store.rows import Progress

from ..year import PAGE, VETERAN

LAPS = 25


def _queries(cast, now):
    fresh_win = Progress(cast.duel_games[0], 0, None, VETERAN, pace=1.0)
    return {
        "scheduler: games' deadlines": partial(games.next_deadlines, limit=PAGE),
        "scheduler: races that are due": partial(races.next_due, limit=PAGE),
        "scheduler: moves to tally": progress.waiting,
        "scheduler: idle tournaments": partial(tournaments.due, now=now, limit=PAGE),
        "tally: a player's best pace": partial(wins.best_paces, keys=[(VETERAN, "klondike")]),
        "tally: dailies that a win may confirm": partial(_recheck, win=fresh_win),
        "packer: games to pack": partial(packs.unpacked, after="", limit=PAGE),
        "packer: old packs": partial(packs.with_old_packs, after="", limit=PAGE),
        "ranker: races without ranks": partial(races.without_ranks, limit=PAGE),
        "scorer: the next daily": periods.next_unscored,
        "matchmaker: seeks": partial(seeks.current, seen_since=now),
        "notices: recipients": _recipients,
        "notices: too many": partial(notices.too_old, players=[VETERAN]),
        "lobby: races": partial(races.public, limit=PAGE, attended=[], now=now, gone_before=now),
        "results: the next": lambda link: results.after(link, results.latest(link) - PAGE, PAGE),
        "replays": replays.recent,
        "channels: open games": partial(playing.open_games, ids=[VETERAN]),
        "house bots: the latest game": partial(games.latest, player=VETERAN),
        "deletion: unfinished": deletion.unfinished,
        "withdrawal: unfinished races": partial(races.entered_unfinished, player=VETERAN),
        "accounts: changes": partial(players.changed_since, instant=now),
        "the schema": fence.revision_now,
    }


def _recipients(connection):
    latest = notices.latest(connection)
    return notices.recipients(connection, latest - PAGE, latest)


def _recheck(connection, win):
    progress.recheck(connection, [win])
    connection.rollback()


def _timed(connection, query):
    began = time.perf_counter()
    query(connection)
    return time.perf_counter() - began


async def waits(urls, casts, laps=LAPS):
    """For each database, the seconds of each query."""
    databases, found = list(map(locate, urls)), [defaultdict(list) for _ in urls]
    queries = [_queries(cast, wall_clock()) for cast in casts]
    for name in list(queries[0]) * laps:
        for database, its, taken in zip(databases, queries, found, strict=True):
            taken[name, None].append(await database.write(partial(_timed, query=its[name])))
    for database in databases:
        await database.close()
    return found
