"""The room that a finished game takes, as rows and packed, and the time to read it back."""

import contextlib
import shutil
import subprocess
import time
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median

from sqlalchemy import text

from kibitz_protocol import Player
from kibitz_server.games import log
from kibitz_server.ids import new_id
from kibitz_server.store import games as stored
from kibitz_server.store.rows import NewGame
from tests.support.cases import ALL_WINS
from tests.support.process import BIN, clean_environment

from . import games, servers, stores
from .report import heading, line, medians, number, verdict
from .wire import connected

GAMES, READ, PLAYERS = 500, 40, 100
KINDS = "klondike", "lockout", "freecell", "spider"
_SIZE = {
    "sqlite": "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
    "postgresql": "SELECT pg_total_relation_size('games') + pg_total_relation_size('events')",
}


def won_game(case, player, dice):
    """As the browser starts one, with a key and a proven deal, and at a person's uneven pace."""
    row = games.row(case, player=player, custom=False, key=new_id())
    row.started_at -= 10**7
    # Nobody plays the solver's own line, and a pack holds two equal lines for the price of one.
    row.solution = " ".join(reversed(case["moves"]))
    state = log.dealt(row)
    events = [state.last]
    for move in case["moves"]:
        state, more = log.move(state, move, state.last.at + int(dice.lognormvariate(7.3, 0.9)))
        events += more
    return NewGame(row, state.last.home, list(map(log.encoded, events)), log.progress(state, 2))


def fill(store, variant, count=GAMES):
    players = [
        Player(id=one, name="Patient Lapwing", bot=False) for one in store.add_players(PLAYERS)
    ]
    cases, dice = [case for case in ALL_WINS if case["variant"] == variant], Random(1)
    made = [won_game(case, dice.choice(players), dice) for case in islice(cycle(cases), count)]
    empty = _size(store)
    store.transact(partial(stored.add, new=made))
    return empty, [one.row.id for one in made]


def _size(store):
    return store.transact(lambda link: link.scalar(text(_SIZE[link.dialect.name])))


def _compact(store):
    command = [BIN / "kibitz-server", "compact", "--database-url", store.url]
    subprocess.run(command, env=clean_environment(), check=True, capture_output=True)
    if store.url.startswith("postgres"):
        store.execute("VACUUM FULL")


def _reading(folder, ids):
    """Each game is read once, and so from the disk."""
    with servers.kibitz(folder) as server, connected(server.port, 1) as (wire,):
        ways = {
            "record": lambda game: server.get(f"/api/games/{game}"),
            "splits": lambda game: server.get(f"/api/games/{game}/splits"),
            "resumed `watch`": lambda game: wire.ask("watch", game=game, since=1),
        }
        taken = {way: [] for way in ways}
        for game, (way, read) in zip(ids[: READ * len(ways)], cycle(ways.items())):
            began = time.perf_counter()
            read(game)
            taken[way].append(time.perf_counter() - began)
        return {way: median(times) for way, times in taken.items()}


def storage(runs):
    """Won games as rows and packed: their room on both databases, and the time to read one."""
    for variant in KINDS:
        heading(f"{GAMES} won games of {variant}, with their rows and indexes")
        with contextlib.ExitStack() as stack:
            sqlite, postgres = map(stack.enter_context, (stores.sqlite(), stores.postgres()))
            before = stack.enter_context(servers.scratch())
            for name, store in ("PostgreSQL", postgres), ("SQLite", sqlite):
                empty, ids = fill(store, variant)
                line(f"As rows, on {name}", f"{number((_size(store) - empty) / GAMES)} B each")
                if store is sqlite:
                    shutil.copy(Path(store.folder, "kibitz.db"), before)
                _compact(store)
                verdict(f"Packed, on {name}", (_size(store) - empty) / GAMES, " B", most=2000)
            trials = {one: partial(_reading, one, ids) for one in (before, sqlite.folder)}
            rows, packed = medians(runs, trials).values()
        for way, was in rows.items():
            what = f"The {way}: {packed[way] * 1e3:.1f} ms, against {was * 1e3:.1f}"
            verdict(what, packed[way] / was, most=2)
