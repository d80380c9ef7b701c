"""A finished race is read from its stored ranks, and contests keep to a budget of memory."""

import gc
import random
import tracemalloc

import pytest
from sqlalchemy import insert, update

from kibitz_server.contests.cache import contest, standings
from kibitz_server.contests.cache.standings import LiveStandings, StoredStandings
from kibitz_server.store import schema
from tests.races.conftest import Races
from tests.races.test_hosting import operator
from tests.support.cases import WIN
from tests.support.club import LocalClub
from tests.support.process import until

NAMES = "Ada", "ADA", "Bo", "Cy", "Di", "=Ed"


async def crowded_daily(club, count, seed=1):
    """Yesterday's race, which Ada won, with so many more entrants of every sort."""
    ada, dice = await club.player(name="Ada"), random.Random(seed)
    race, game = await Races(club).enter_daily(ada)
    club.clock.now += 100_000
    await ada.play(game, WIN["moves"])
    rev = (await Races(club).get(race))["rev"]
    people, entries = [], []
    for joined in range(rev + 1, rev + 1 + count):
        name = dice.choice([*NAMES, f"Only {joined}"])
        people.append({"id": f"{seed}p{joined}", "name": name, "bot": dice.random() < 0.2})
        won = {"outcome": "won", "elapsed_ms": dice.choice([50_000, 100_000]), "home": 52}
        lost = {"outcome": "resigned", "elapsed_ms": 9, "home": dice.randrange(2)}
        status = dice.choice(["in"] * 8 + ["left", "disqualified"])
        seat = {"race": race, "player": people[-1]["id"], "joined": joined, "rev": joined}
        result = dice.choice([won, lost]) | {"moves": dice.randrange(2), "undos": 0}
        entries.append(seat | result | {"status": status})

    def fill(connection):
        connection.execute(insert(schema.players).values(banned=False, created_at=0), people)
        connection.execute(insert(schema.entries), entries)
        connection.execute(
            update(schema.races).where(schema.races.c.id == race).values(rev=rev + count)
        )

    await club.inside.database.write(fill)
    return ada, race, game


async def everything(club, race, token):
    paths = [
        f"/api/races/{race}{page}bots={bots}"
        for page in ("?limit=1000&", "?offset=7&limit=5&", "?offset=999&", "/standings.csv?")
        for bots in (0, 1)
    ]
    watched = await (await club.player(token=token)).ok("race.watch", race=race, top=9)
    return [(await club.get(path, token)).body for path in paths], watched


async def test_stored_standings_are_those_that_memory_gave(any_club, monkeypatch):
    club = any_club
    monkeypatch.setattr(standings, "ROWS_AT_ONCE", 7)
    monkeypatch.setattr(club.inside.ranker, "_rank", None)  # Its own chore mustn't come first.
    ada, race, _ = await crowded_daily(club, 120)
    await club.set_time("2030-06-02T01:00Z")
    before = await everything(club, race, ada.token)
    loaded = club.inside.races.loaded[race]
    assert isinstance(loaded.standings, LiveStandings) and before[1]["you"]["namesake"] == 1
    monkeypatch.delattr(club.inside.ranker, "_rank")
    await club.inside.ranker.tick()
    await until(lambda: isinstance(loaded.standings, StoredStandings))
    assert await everything(club, race, ada.token) == before
    await club.restart()
    assert await everything(club, race, ada.token) == before
    assert list(club.inside.races.loaded[race].standings.entries) == [ada.player["id"]]


async def test_a_watcher_of_stored_standings_hears_of_a_new_name_and_a_disqualification(club):
    ada, race, game = await crowded_daily(club, 30)
    await club.set_time("2030-06-02T01:00Z")
    await club.inside.ranker.tick()
    await club.restart()
    ada = await club.player(token=ada.token)
    assert (await ada.ok("race.join", race=race))["game"]["id"] == game
    await operator(club, "rename", ada.player["id"], "Unique")
    renamed = await ada.push("race", lambda push: push["you"]["player"]["name"] == "Unique")
    assert renamed["you"]["namesake"] is None
    await operator(club, "disqualify", game)
    out = await ada.push("race", lambda push: push["you"] is None)
    assert "disqualified" in out["barred"]
    assert out["race"]["ranked"] == renamed["race"]["ranked"] - 1


async def test_a_removal_that_finished_the_race_can_be_retried_once_ranks_are_stored(club, races):
    host, pest = await club.player(), await club.player()
    race, games = await races.running(host, pest)
    await host.ok("resign", game=games[0])
    await host.ok("race.remove", race=race, player=pest.player["id"])
    await club.inside.ranker.tick()
    await club.restart()
    host = await club.player(token=host.token)
    again = await host.ok("race.remove", race=race, player=pest.player["id"])
    assert again["race"]["state"] == "finished"
    await host.refused("wrong_state", "race.remove", race=race, player="nobody")


async def test_a_page_of_a_finished_race_loads_none_of_its_entries(club):
    _, race, _ = await crowded_daily(club, 300)
    await club.set_time("2030-06-02T01:00Z")
    await club.inside.ranker.tick()
    await club.restart()
    assert len((await club.json(f"/api/races/{race}"))["race"]["standings"]) == 100
    assert club.inside.contests.budget.memory.used == contest.CONTEST_BYTES


@pytest.mark.parametrize("finished", [False, True])
async def test_a_race_counts_for_more_than_it_takes(club, finished):
    _, race, _ = await crowded_daily(club, 2000)
    if finished:
        await club.set_time("2030-06-02T01:00Z")
        await club.inside.ranker.tick()
    await club.restart()
    races = club.inside.races
    (await races.get_for(None, race)).shown(None, 100)  # Whatever is compiled once is so now.
    club.inside.contests.budget._kept.clear()
    assert race not in races.loaded
    tracemalloc.start()
    loaded = await races.get_for(None, race)
    for top in range(101):
        loaded.shown(None, top)
    # What is freed with the race is its own. Anything else that grew is a chore's, or garbage.
    gc.collect()
    size, before = loaded.size, tracemalloc.get_traced_memory()[0]
    club.inside.contests.budget._kept.clear()
    del loaded
    gc.collect()
    used = before - tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert used < size < 4 * used


async def test_unwatched_races_make_way_and_one_address_cant_hold_the_budget(sqlite_url):
    async with LocalClub(sqlite_url, max_contest_memory_mb=1, max_races=999, proxies=1) as club:
        host, hog, ada = [await club.player_at(number) for number in (1, 2, 3)]
        daily, _ = await Races(club).enter_daily(ada)
        await ada.ok("race.unwatch", race=daily)
        made, contests = [], club.inside.contests
        for _ in range(100):
            made.append(await Races(club).open(host))
            await host.ok("race.unwatch", race=made[-1])
            await contests.sweep()
        assert contests.budget.memory.used <= 10**6 // 8
        assert made[0] not in contests.races.loaded and daily in contests.races.loaded
        answers = [await hog.ask("race.watch", race=race) for race in made]
        assert (answers[0]["type"], answers[-1]["reason"]) == ("ok", "memory_share_used")
        assert contests.budget.memory.used < 10**6
        for race in (made[0], daily):
            await hog.ok("race.watch", race=race)
        assert (await ada.ok("race.join", race=made[-1]))["you"]
        for race in made:
            await ada.ask("race.watch", race=race)
            await hog.ok("race.unwatch", race=race)
        await contests.sweep()
        assert contests.budget.memory.held("192.0.2.2") == contest.CONTEST_BYTES, "only the daily"
