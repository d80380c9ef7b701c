"""Races, with entrants on two servers."""

import asyncio

from kibitz_server.clock import wall_clock
from tests.cluster.conftest import DEALS
from tests.support.cases import WIN
from tests.support.club import FakeClock, LocalClub
from tests.support.process import until


def over(push):
    return push["race"]["state"] == "finished"


async def test_a_live_race_has_one_start_and_one_timeout_each(service, east, west):
    host = await east.player()
    terms = {"variant": "klondike", "deal": WIN["deal"], "time_limit_ms": 1000}
    race = (await host.ok("race.create", **terms, countdown_ms=1000))["race"]["id"]
    entrants = [await server.player() for server in (east, west) * 10]
    await asyncio.gather(*(one.ok("race.join", race=race) for one in entrants))
    hosts = host, await west.player(token=host.token)
    starts = await asyncio.gather(*(one.ask("race.start", race=race) for one in hosts))
    # On a slow machine, the one-second countdown may be over before the other server answers.
    assert {reply.get("reason") for reply in starts} <= {None, "race_running", "race_finished"}
    (starts_at,) = {reply["race"]["starts_at"] for reply in starts if reply["type"] == "ok"}

    results = [(await one.push("race", over))["race"] for one in entrants]
    assert all(result == results[0] for result in results)
    games = {standing["player"]["id"]: standing["game"] for standing in results[0]["standings"]}
    for one in entrants:
        dealt, ended = log = await service.stored(games[one.player["id"]])
        assert (dealt["at"], ended["at"]) == (starts_at, starts_at + 1000)
        assert ended["outcome"] == "timeout"
        await until(lambda one=one, log=log: one.pushes("event") == log)
    async with service.sql() as sql:
        assert await sql.fetchval("SELECT count(*) FROM games WHERE race = $1", race) == 20
        assert await sql.fetchval("SELECT playing FROM races WHERE id = $1", race) == 0


async def test_one_daily_deal_and_one_board(service, east, west):
    async with service.sql() as sql:
        players = [await server.player() for server in (east, west) * 3]
        replies = await asyncio.gather(*(one.ok("daily", variant="klondike") for one in players))
        (race,) = {reply["race"]["id"] for reply in replies}
        deal = await sql.fetchval("SELECT deal FROM races WHERE id = $1", race)
    line = next(case["moves"] for case in DEALS if case["deal"] == deal)

    ada, bo = players[:2]
    links = ada, await west.player(token=ada.token)
    joins = await asyncio.gather(*(one.ok("race.join", race=race) for one in (*links, bo)))
    hers, again, his = (reply["game"]["id"] for reply in joins)
    assert hers == again != his
    await bo.refused("sealed", "watch", game=hers)
    await asyncio.gather(ada.play(hers, line[:20]), bo.play(his, line))
    await bo.refused("sealed", "watch", game=hers)  # His win was too fast to be clean.

    def final(push):
        board = [(one["game"], one["moves"]) for one in push["race"]["standings"]]
        return board == [(his, len(line)), (hers, 20)]

    pushes = [await one.push("race", final) for one in (bo, ada)]
    assert pushes[0]["race"] == pushes[1]["race"]
    assert [push["you"] for push in pushes] == pushes[0]["race"]["standings"]
    assert await east.json("/api/daily/klondike") == await west.json("/api/daily/klondike")


async def test_both_servers_cross_midnight_and_each_thing_happens_once(postgres):
    url, clock = postgres.new_database(), FakeClock("2030-06-01T23:50Z")
    async with LocalClub(url, clock) as east, LocalClub(url, clock) as west:
        for club in (east, west):
            await club.stock(count=3)
        players = [await club.player() for club in (east, west)]
        race = (await players[0].ok("daily", variant="klondike"))["race"]["id"]
        for player in players:
            await player.ok("race.join", race=race)

        await asyncio.gather(*(club.set_time("2030-06-02T00:31Z") for club in (east, west)))
        for player in players:
            await player.push("race", over)
            assert (await player.push("event"))["outcome"] == "timeout"
        days = postgres.sql("SELECT date, state, playing FROM races ORDER BY date", url)
        assert days.split() == ["2030-06-01|finished|0", "2030-06-02|running|0"]
        assert postgres.sql("SELECT count(*) FROM events", url) == "4"


async def test_a_house_bot_is_one_player_with_one_game(service):
    url = service.postgres.new_database()
    settings = {"bots": 1, "redis_url": f"{service.redis.url}/1"}
    async with (
        LocalClub(url, wall_clock, **settings) as east,
        LocalClub(url, wall_clock, **settings) as west,
    ):
        visitors = [await club.visitor() for club in (east, west)]
        await asyncio.gather(*(visitor.ok("lobby.watch") for visitor in visitors))
        moved = [
            await visitor.push("lobby", lambda push: any(one["moves"] for one in push["games"]))
            for visitor in visitors
        ]
        # The other service on this Redis has games too, but under another database number.
        assert [len(push["games"]) for push in moved] == [1, 1]
        assert moved[0]["featured"] == moved[1]["featured"]
        for table in ("players", "games"):
            assert service.postgres.sql(f"SELECT count(*) FROM {table}", url) == "1"
