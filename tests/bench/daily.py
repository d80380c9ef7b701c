"""A daily race with 1,000 entrants, and with 100,000."""

import random
import time
from functools import partial

import orjson
from sqlalchemy import insert

from kibitz_server.ids import new_id
from kibitz_server.store import schema
from tests.support.cases import WIN

from . import games, servers
from .report import heading, line, medians, verdict
from .wire import connected

SIZES, SAMPLE = (1000, 100_000), 80


def _fill(folder, count):
    """Seat entrants who have ended their games, a third of them by winning."""
    with servers.kibitz(folder) as server:
        race = orjson.loads(server.get("/api/daily/klondike"))["race"]["id"]
    dice, ids = random.Random(1), [new_id() for _ in range(count)]

    def entry(number, player):
        won = number % 3 == 0
        return {
            "race": race,
            "player": player,
            "game": player,
            "status": "in",
            "joined": number,
            "rev": number,
            "undos": 0,
            "home": 52 if won else dice.randrange(52),
            "moves": dice.randrange(100, 300),
            "outcome": "won" if won else "resigned",
            "elapsed_ms": dice.randrange(60_000, 1_800_000),
        }

    entries = [entry(number, player) for number, player in enumerate(ids, 1)]
    person = {"name": "Entrant", "bot": False, "banned": False, "created_at": 0}
    terms = vars(games.row(race=race, custom=False, sealed=True))
    result = ("player", "home", "moves", "outcome", "elapsed_ms")
    with servers.database(folder) as connection:
        people = [{**person, "id": one} for one in ids]
        connection.execute(insert(schema.players), people)
        connection.execute(insert(schema.entries), entries)
        played = [{**terms, "id": e["game"], **{name: e[name] for name in result}} for e in entries]
        connection.execute(insert(schema.games), played)
        counted = "UPDATE races SET rev = ?, entrants = ? WHERE id = ?"
        connection.exec_driver_sql(counted, (count, count, race))
    return race


def _trial(folder, race, count):
    with servers.kibitz(folder) as server, connected(server.port, 1) as (player,):

        def cpu_each(work):
            began = server.cpu()
            for number in range(SAMPLE):
                work(number)
            return (server.cpu() - began) / SAMPLE

        def page(number):
            offset = (count - 100) * number // SAMPLE
            found = orjson.loads(server.get(f"/api/races/{race}?offset={offset}&limit=100"))
            ranks = [one["rank"] for one in found["race"]["standings"]]
            assert (len(ranks), ranks) == (100, sorted(ranks)) and ranks[-1] > offset

        def rank(_):
            assert player.ask("race.watch", race=race)["you"]["rank"] > count // 3

        def move(number):
            games.play(player, moves[number : number + 1])
            time.sleep(0.01)  # The standings follow five times a second, and that counts too.

        player.ask("hello")
        began = time.perf_counter()
        game = player.ask("race.join", race=race)["game"]["id"]
        first = time.perf_counter() - began
        moves = games.requests(game, WIN["moves"])
        costs = {"A move": move, "A page of standings": page, "Your own rank": rank}
        return {"first": first} | {name: cpu_each(work) for name, work in costs.items()}


def daily(runs):
    """A move, a page of standings and one's own rank, among 1,000 and 100,000 entrants."""
    with servers.scratch() as one, servers.scratch() as other:
        trials = {
            count: partial(_trial, folder, _fill(folder, count), count)
            for folder, count in zip((one, other), SIZES, strict=True)
        }
        few, many = medians(runs, trials).values()
    heading("A daily race of 1,000 entrants, and of 100,000")
    line("The first join after a restart", f"{few.pop('first'):.2f} s, {many['first']:.2f} s")
    for name in few:
        line(f"{name}: CPU", f"{few[name] * 1e6:.0f} µs, {many[name] * 1e6:.0f} µs")
        verdict(f"{name}: 100,000 against 1,000", many[name] / few[name], most=3)
