"""A daily race with 1,000 entrants, and with 100,000."""

import random
import time
from datetime import date, timedelta
from functools import partial

import orjson
from sqlalchemy import insert, select

from kibitz_server.ids import new_id
from kibitz_server.store import schema
from tests.support.cases import WIN

from . import games, servers
from .report import heading, line, medians, ms, verdict
from .wire import all_ask, connected

SIZES, SAMPLE = (1000, 100_000), 80
CONFIRMED, FAST_WIN_SECONDS = 40, 12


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


def _confirming(folder, race):
    """The CPU for a win's last move on a fresh deal, and for seeing the daily's win confirmed."""
    deals = [WIN] * (CONFIRMED + 1)
    with servers.kibitz(folder, deals) as server, connected(server.port, CONFIRMED) as players:

        def unconfirmed(player):
            return player.ask("race.watch", race=race, top=0)["you"]["unconfirmed"]

        all_ask(players, "hello")
        today = all_ask(players, "race.join", race=race, top=0)
        fresh = all_ask(players, "start", variant="klondike", winnable=True)
        today, fresh = (
            [games.requests(one["game"]["id"], WIN["moves"]) for one in replies]
            for replies in (today, fresh)
        )
        for player, other in zip(players, fresh, strict=True):
            games.play(player, other[:-1])
        time.sleep(FAST_WIN_SECONDS)
        for player, own in zip(players, today, strict=True):
            games.play(player, own)
            assert unconfirmed(player)
        began = server.cpu()
        for player, other in zip(players, fresh, strict=True):
            games.play(player, other[-1:])
            assert not unconfirmed(player)
        return {"A confirming win": (server.cpu() - began) / CONFIRMED}


def _fill_weeks(folder, weeks):
    """The tables of so many weeks, each of 1,000 players. The latest is the one that is read."""
    dice, monday = random.Random(1), date(2030, 6, 3)
    with servers.database(folder) as connection:
        ids = list(connection.scalars(select(schema.players.c.id).limit(1000)))
        for week in range(weeks):
            period = {"period": f"klondike week {monday - timedelta(weeks=week)}", "bot": False}
            lines = [{"player": one, "points": dice.randint(1, 500), "days": "[]"} for one in ids]
            connection.execute(insert(schema.period_scores), [period | one for one in lines])


def _week(folder):
    with servers.kibitz(folder) as server:
        began = server.cpu()
        for number in range(SAMPLE):
            page = server.get(f"/api/daily/klondike/week?date=2030-06-03&offset={number * 10}")
            assert len(orjson.loads(page)["standings"]) == 100
        return {"page": (server.cpu() - began) / SAMPLE}


def _both(folder, race, count):
    return _trial(folder, race, count) | _confirming(folder, race)


def daily(runs):
    """A move, a page, one's rank and a confirming win, among 1,000 and 100,000; a week's table."""
    with servers.scratch() as one, servers.scratch() as other:
        trials = {
            count: partial(_both, folder, _fill(folder, count), count)
            for folder, count in zip((one, other), SIZES, strict=True)
        }
        few, many = medians(runs, trials).values()
        _fill_weeks(one, 1)
        _fill_weeks(other, 500)
        young, old = medians(runs, {n: partial(_week, n) for n in (one, other)}).values()
    heading("A daily race of 1,000 entrants, and of 100,000")
    line("The first join after a restart", f"{few.pop('first'):.2f} s, {many['first']:.2f} s")
    for name in few:
        line(f"{name}: CPU", f"{few[name] * 1e6:.0f} µs, {many[name] * 1e6:.0f} µs")
        verdict(f"{name}: 100,000 against 1,000", many[name] / few[name], most=3)
    heading("A page of a week's table, with one week stored, and with 500")
    line("CPU", ms(young["page"], old["page"]))
    verdict("The old against the young", old["page"] / young["page"], most=2)
