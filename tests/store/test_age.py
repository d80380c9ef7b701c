"""What is kept so that a long history costs nothing, and the benchmark that measures it."""

import asyncio
from collections import defaultdict
from functools import partial
from operator import methodcaller
from random import Random

import pytest
from sqlalchemy import select, text, update

from kibitz_protocol.pages import Stats
from kibitz_server.lookalikes import look
from kibitz_server.store import (
    games,
    involvement,
    locate,
    looks,
    players,
    profiles,
    progress,
    races,
    reports,
    schema,
    totals,
)
from kibitz_server.store.rows import Progress
from tests.bench import age, stores, year
from tests.bench.age import chores, laps
from tests.bench.year import NEWCOMER, VETERAN
from tests.support.club import FakeClock, LocalClub
from tests.support.days import Days
from tests.support.process import until

LONG_HISTORY = year.NEW._replace(
    games=2500, featured=5, own_games=1800, own_duels=300, live=300, own_live=300, tournaments=4,
    own_tournaments=4,
)  # fmt: skip


@pytest.fixture
async def aged(any_ready_url):
    await year.fill(any_ready_url, LONG_HISTORY, now=FakeClock().now)
    database = locate(any_ready_url)
    yield database
    await database.close()


def history(connection, player):
    """The player's games, entries and races, each by its id, from which all else follows."""
    tables = schema.games, schema.entries, schema.races
    theirs = (connection.execute(select(one).where(one.c.player == player)) for one in tables[:2])
    found = *theirs, connection.execute(select(schema.races))
    return [{row[0]: row for row in rows} for rows in found]


def recounted(played, entries, own):
    counted, clean = defaultdict(list), defaultdict(list)
    for game in played.values():
        entry = entries.get(game.race)
        hidden = not own and game.audience != "public"
        struck = entry and entry.status == "disqualified"
        if game.outcome and game.moves and not (game.custom or hidden or struck):
            counted[game.variant].append(won := game.outcome == "won")
            if won and not (game.hints or game.hasty or (entry and entry.unconfirmed)):
                clean[game.variant].append(game)
    return {
        variant: Stats(
            played=len(wins),
            won=sum(wins),
            best_time_ms=min((one.elapsed_ms for one in clean[variant]), default=None),
            fewest_moves=min((one.moves for one in clean[variant]), default=None),
        )
        for variant, wins in counted.items()
    }


def check_against_a_recount(connection, player):
    played, entries, every_race = history(connection, player)
    seats = {race for race, entry in entries.items() if entry.status != "left"}
    newest = sorted(every_race.values(), key=lambda race: (-race.created_at, race.id))
    newest.sort(key=lambda race: race.state in ("finished", "cancelled"))
    for own in (True, False):
        found = totals.stats(connection, player, own=own)
        assert {v: its for v, its in found.items() if its.played} == recounted(played, entries, own)
        hosted = [
            race.id
            for race in newest
            if race.host and not race.tournament and (own or race.audience == "public")
            if race.id in seats or player in (race.host, *race.cohosts.split())
        ]
        for offset in (0, 35):
            page = profiles.live_races(connection, player, offset, 9, own=own)
            assert [row.id for row, _ in page] == hosted[offset : offset + 9]
    won = defaultdict(list)
    for race in sorted(newest, key=lambda race: race.variant):
        entry = entries.get(race.id)
        if race.date and entry and entry.status == "in" and played[entry.game].outcome == "won":
            won[race.date].append(race.variant)
    assert totals.dailies(connection, player).won == won
    # Races that were made at one instant may come in any order.
    quickly, slowly = (
        [every_race[race].created_at for race in find(connection, player, 30)]
        for find in (involvement.latest_races, races.involving)
    )
    assert quickly == slowly


def work(connection, query):
    """SQLite's steps, or the rows and index entries that PostgreSQL reads."""
    if connection.dialect.name == "postgresql":
        read = text("""SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class
            WHERE relnamespace = 'public'::regnamespace""")
        # On tables this small it would rightly read them whole, where an index could serve.
        for method in ("seqscan", "bitmapscan", "hashjoin", "mergejoin"):
            connection.exec_driver_sql(f"SET LOCAL enable_{method} = off")
        query(connection)  # Planning reads a little too.
        before = connection.scalar(read)
        query(connection)
        return connection.scalar(read) - before
    steps, file = [], connection.connection.driver_connection
    query(connection)
    file.set_progress_handler(lambda: steps.append(1), 10)
    query(connection)
    file.set_progress_handler(None, 0)
    return len(steps)


async def test_a_veterans_history_is_not_read_and_gives_the_answers_of_a_recount(aged):
    played, entries, _ = await aged.read(history, VETERAN)
    duel = next(one for one in played.values() if one.fresh and one.race)
    queries = {
        "hello": lambda link: players.unfinished(link, [VETERAN]),
        "a ban": lambda link: races.entered_unfinished(link, VETERAN),
        "a hint": lambda link: games.race_deals_in_play(link, VETERAN, "klondike"),
        "a win": lambda link: progress.recheck(link, [Progress(duel.id, 0, None, VETERAN, pace=1)]),
        "a new name": lambda link: involvement.latest_races(link, VETERAN, 3),
        "a moderator": lambda link: reports.latest_games(link, VETERAN, 3),
        "statistics": lambda link: totals.stats(link, VETERAN, own=False),
        "dailies": lambda link: totals.dailies(link, VETERAN),
        "games": lambda link: profiles.recent(link, VETERAN, 0, 3, own=True),
        "public games": lambda link: profiles.recent(link, VETERAN, 0, 3, own=False),
        "games in play": lambda link: profiles.recent(
            link, VETERAN, 0, 3, own=False, unfinished=True
        ),
        "races": lambda link: profiles.live_races(link, VETERAN, 0, 3, own=False),
    }
    spent = {name: await aged.write(partial(work, query=one)) for name, one in queries.items()}
    assert len(entries) > 600 and {name: n for name, n in spent.items() if n > 200} == {}

    dice = Random(1)
    for _ in range(3):
        played, entries, _ = await aged.read(history, VETERAN)
        solo = sorted(game for game, row in played.items() if not row.race)
        # Some of these have ended already, as has a game that its race once failed to read.
        endings = [
            Progress(game, 1000, None, VETERAN, 52, dice.choice([0, 30, 60]), 0, outcome, ms)
            for game in dice.sample(solo, 150)
            for outcome, ms in [(dice.choice(["won", "lost"]), dice.randrange(10**5, 10**6))]
        ]
        await asyncio.gather(
            *(end(aged, one._replace(hasty=dice.random() < 0.2)) for one in endings)
        )
        await aged.write(partial(games.forget, ids=dice.sample(solo, 150)))
        for change in ({"status": "disqualified"}, {"status": "in"}, {"unconfirmed": True}):
            dealt = sorted(race for race, entry in entries.items() if entry.game)
            some = schema.entries.c.race.in_(dice.sample(dealt, 200))
            statement = update(schema.entries).where(some, schema.entries.c.game.is_not(None))
            await aged.write(methodcaller("execute", statement.values(change)))
        for player in (VETERAN, NEWCOMER):
            await aged.read(check_against_a_recount, player)

    def stored(connection):
        return set(connection.execute(select(schema.totals).where(schema.totals.c.played != 0)))

    kept = await aged.read(stored)
    await aged.write(totals.recount)
    assert await aged.read(stored) == kept


async def end(database, result):
    seq = (await database.read(games.latest_seqs, [result.game]))[result.game] + 1
    await database.append([(result.game, seq, b"{}")], result._replace(seq=seq))


async def test_entries_are_settled_and_take_a_new_name_a_few_at_a_time(any_club, monkeypatch):
    club, days = any_club, Days(any_club)
    monkeypatch.setattr(looks, "AT_ONCE", 1)
    ada, bo = await club.player(name="Ada"), await club.player()
    player, read = ada.player["id"], club.inside.database.read
    for _ in range(2):
        await days.win(ada)
        await read(check_against_a_recount, player)
        await days.close()
    await club.stock(count=6)
    race = (await bo.ok("race.create", variant="klondike"))["race"]["id"]
    await ada.ok("race.join", race=race)
    await bo.ok("race.cancel", race=race)
    sequel = (await bo.ok("race.rematch", race=race))["race"]["id"]  # Ada is only invited.
    await bo.ok("race.join", race=sequel)
    await club.set_time((await bo.ok("race.start", race=sequel))["race"]["starts_at"])
    await bo.ok("race.end", race=sequel)
    await days.score()
    await read(check_against_a_recount, player)
    _, entries, _ = await read(history, player)
    assert [one.settled for one in entries.values()] == [True] * 4

    async def caught_up():
        return not await read(looks.stale_players)

    assert len(await read(looks.differing, player, look("Cy"))) == 2
    await club.player(token=ada.token, name="Cy")
    await until(caught_up)
    assert await read(looks.differing, player, look("Cy")) == []

    # A server that went by an earlier name leaves the looks to be done again.
    earlier = (await read(players.by_id, player))._replace(changed_at=0)
    await club.inside.database.write(
        partial(looks.change, player=player, look="", races=[*entries])
    )
    await club.inside.database.write(partial(looks.end_change, account=earlier))
    await club.restart()
    read = club.inside.database.read
    await until(caught_up)
    assert await read(looks.differing, player, look("Cy")) == []


async def test_generated_games_of_the_second_release_upgrade_and_open(sqlite_url):
    size = LONG_HISTORY._replace(games=400, own_games=200, live=40, own_live=40)
    await year.fill(sqlite_url, size, format_2=True, now=FakeClock().now)
    async with LocalClub(sqlite_url) as club:
        await club.inside.database.read(check_against_a_recount, VETERAN)
        token = year.token_of(VETERAN)
        for game in (await club.json(f"/api/players/{VETERAN}/games?limit=6", token))["games"]:
            record = await club.json(f"/api/games/{game['id']}", token)
            assert record["game"]["moves"] == game["moves"]


def test_the_benchmark_asks_for_every_route_and_request():
    with stores.sqlite() as store:
        asyncio.run(year.fill(store.url, year.NEW))
        with age.visiting(store) as visit:
            laps.run([visit], 1)
        assert laps.untried(visit) == []
        assert all(asyncio.run(chores.waits([store.url], [visit.cast], laps=1)))
