import asyncio
from itertools import permutations
from unittest.mock import AsyncMock

import pytest
from sqlalchemy import update

from kibitz_server.contests.calendar import Calendar, streaks
from kibitz_server.contests.writer import Writer
from kibitz_server.store import races as stored_races
from kibitz_server.store.schema import events
from tests.races.conftest import Races
from tests.races.test_hosting import operator
from tests.support.cases import WIN
from tests.support.club import FakeClock, LocalClub, instant

HOUR = 3_600_000


@pytest.mark.parametrize(
    ("zone", "day", "closes", "next_day_hours"),
    [
        ("UTC", "2030-06-01", "2030-06-02T00:00Z", 24),
        ("GMT+2", "2030-06-01", "2030-06-02T00:00+02:00", 24),
        ("America/New_York", "2030-03-09", "2030-03-10T00:00-05:00", 23),
        ("America/New_York", "2030-03-10", "2030-03-11T00:00-04:00", 24),
        ("America/New_York", "2030-11-02", "2030-11-03T00:00-04:00", 25),
        ("America/New_York", "2030-11-03", "2030-11-04T00:00-05:00", 24),
        ("America/Havana", "2024-03-09", "2024-03-10T01:00-04:00", 23),  # It skips midnight.
        ("America/Havana", "2024-11-02", "2024-11-03T00:00-04:00", 25),  # It has two.
    ],
)
async def test_a_game_across_midnight_counts_for_the_day_it_began(
    sqlite_url, zone, day, closes, next_day_hours
):
    midnight, clock = instant(closes), FakeClock(closes)
    clock.now -= 30 * HOUR
    async with LocalClub(sqlite_url, clock, time_zone=zone) as club:
        races, ada = Races(club), await club.player()

        async def streak():
            return (await club.json(f"/api/players/{ada.player['id']}"))["streak"]

        await ada.play((await races.enter_daily(ada))[1], WIN["moves"])
        await club.set_time(midnight - 60_000)
        race, game = await races.enter_daily(ada)
        await club.set_time(midnight)
        await (await club.player()).refused("wrong_state", "race.join", race=race)
        await club.set_time(midnight + 60_000)
        assert await streak() == 1
        await ada.play(game, WIN["moves"])
        old = (await club.json(f"/api/daily/klondike?date={day}"))["race"]
        assert (old["id"], old["closes_at"], old["state"]) == (race, midnight, "running")
        assert (old["standings"][0]["outcome"], old["standings"][0]["elapsed_ms"]) == (
            "won",
            120_000,
        )
        assert await streak() == 2
        new, game = await races.enter_daily(ada)
        assert (await races.get(new))["closes_at"] == midnight + next_day_hours * HOUR
        await ada.play(game, WIN["moves"])
        assert await streak() == 3


def test_a_streak_lasts_until_a_whole_day_with_a_daily_is_missed():
    held = [f"06-0{day}" for day in range(1, 10)]
    won = [(f"06-0{day}", True) for day in (1, 2, 3, 6, 6, 7)]
    assert [streaks(won, held, today) for today in ("06-08", "06-09")] == [(2, 3), (0, 3)]
    assert streaks([*won, ("06-08", False)], held, "06-09") == (2, 3)
    assert streaks([*won, ("06-08", False), ("06-09", True)], held, "06-09") == (1, 3)
    assert streaks(won, set(held) - {"06-04", "06-05", "06-08"}, "06-09") == (5, 5)
    assert streaks([], held, "06-09") == (0, 0)


async def test_days_on_which_the_server_was_off_neither_count_nor_break_a_streak(any_club):
    club, token = any_club, (await any_club.player()).token
    for expected in (1, 2):
        ada = await club.player(token=token)
        await ada.play((await Races(club).enter_daily(ada))[1], WIN["moves"])
        await club.stop()
        club.clock.now += 72 * HOUR
        await club.start()
        assert (await club.json(f"/api/players/{ada.player['id']}"))["streak"] == expected


ZONES = ["Pacific/Kiritimati", "UTC", "Etc/GMT+12"]


@pytest.mark.parametrize(("before", "after"), list(permutations(ZONES, 2)))
@pytest.mark.parametrize("hour", ["02", "11"])
async def test_there_is_always_one_open_daily_after_a_change_of_time_zone(
    sqlite_url, before, after, hour
):
    async def live_through(club, steps):
        await club.stock(count=steps)
        for _ in range(steps):
            await club.set_time(club.clock() + 5 * HOUR)
            ada = await club.player(token=token)
            race, _ = await Races(club).enter_daily(ada)
            days = (await club.json("/api/daily/klondike/days"))["races"]
            rows = await club.inside.database.read(stored_races.days, "klondike", "9999", 99)
            assert [one.id for one in rows if one.closes_at > club.clock()] == [race]
            assert (days[0]["id"], days[0]["starts_at"] <= club.clock()) == (race, True)
            dates.append(days[0]["date"])

    clock, dates = FakeClock(f"2030-06-01T{hour}:00Z"), []
    async with LocalClub(sqlite_url, clock, time_zone=before) as club:
        token = (await club.player()).token
        await live_through(club, 5)
    async with LocalClub(sqlite_url, clock, time_zone=after) as club:
        await live_through(club, 12)
    assert dates == sorted(dates) and dates[-1] == str(Calendar(clock, after).today())


async def test_two_joins_at_once_give_one_attempt(any_club, any_races):
    ada = await any_club.player()
    race, _ = await any_races.enter_daily(await any_club.player())
    tabs = [await any_club.player(token=ada.token) for _ in range(5)]
    replies = await asyncio.gather(*(tab.ok("race.join", race=race) for tab in tabs))
    (game,) = {reply["game"]["id"] for reply in replies}
    await ada.ok("resign", game=game)
    again = await ada.ok("race.join", race=race)
    assert (again["game"]["id"], again["game"]["outcome"]) == (game, "resigned")
    assert again["race"]["entrants"] == 2


async def test_a_day_is_revealed_only_after_its_last_game_can_count(club, races):
    ada = await club.player()
    await club.set_time(instant("2030-06-02T00:00Z") - 1)
    race, game = await races.enter_daily(ada)
    deadline = club.clock.now + HOUR // 2
    await club.set_time(deadline)
    assert (await club.json(f"/api/races/{race}"))["reveal"] is None
    await ada.play(game, WIN["moves"][:1])
    await club.set_time(deadline + 1)
    page = await club.json(f"/api/races/{race}")
    assert (page["race"]["state"], page["race"]["standings"][0]["outcome"]) == (
        "finished",
        "timeout",
    )
    assert page["reveal"]["solution"].split() == WIN["moves"]


async def test_a_server_that_was_off_for_three_days_closes_the_old_and_opens_today(
    any_club, any_races
):
    club, ada = any_club, await any_club.player()
    race, game = await any_races.enter_daily(ada)
    await club.stop()
    club.clock.now += 72 * HOUR
    await club.start()
    await club.stock()
    fan = await club.client(guest=True)
    async for old in (await fan.race(race)).updates():
        assert old.date == "2030-06-01"
    assert (await fan.record(game)).game.outcome == "timeout"
    assert (await fan.daily()).state.date == "2030-06-04"
    days = (await club.json("/api/daily/klondike/days"))["races"]
    assert [(day["date"], day["state"]) for day in days] == [
        ("2030-06-04", "running"),
        ("2030-06-01", "finished"),
    ]
    for missing in ("2030-06-02", "2030-06-05"):
        await club.json(f"/api/daily/klondike?date={missing}", status=404)


async def test_statistics_count_ended_games_but_not_supplied_deals(any_club, any_races):
    club, ada = any_club, await any_club.player()
    await ada.play(await ada.start(WIN), WIN["moves"])
    _, game = await any_races.enter_daily(ada)
    club.clock.now += 90_000
    await ada.play(game, WIN["moves"])
    for audience in ("public", "link", "nobody"):
        club.clock.now += 1
        reply = await ada.ok("start", variant="klondike", audience=audience)
        await ada.play(reply["game"]["id"], ["draw"])
        if audience != "public":
            await ada.ok("resign", game=reply["game"]["id"])
    path = f"/api/players/{ada.player['id']}"
    theirs, own = await club.json(path), await club.json(path, ada.token)
    best = {"best_time_ms": 90_000, "fewest_moves": len(WIN["moves"])}
    assert own["stats"]["klondike"] == {"played": 3, "won": 1, **best}
    assert theirs["stats"]["klondike"] == {"played": 1, "won": 1, **best}
    assert theirs["stats"]["lockout"]["played"] == 0
    assert own["games"][2:] == theirs["games"]
    assert (theirs["games"][0]["outcome"], theirs["games"][0]["moves"]) == (None, 1)


async def test_a_disqualified_win_is_in_no_statistics_until_it_is_put_back(any_club, any_races):
    club, ada = any_club, await any_club.player()
    _, game = await any_races.enter_daily(ada)
    club.clock.now += 90_000
    await ada.play(game, WIN["moves"])

    async def stats():
        views = [await club.json(f"/api/players/{ada.player['id']}", t) for t in (None, ada.token)]
        return {tuple(one["stats"]["klondike"].values()) for one in views}

    await operator(club, "disqualify", game)
    assert await stats() == {(0, 0, None, None)}
    await operator(club, "disqualify", game, "--undo")
    assert await stats() == {(1, 1, 90_000, len(WIN["moves"]))}


@pytest.mark.parametrize("by_host", [False, True])
async def test_a_game_that_cant_be_read_doesnt_hold_its_race_open(
    any_club, any_races, by_host, monkeypatch
):
    club, ada, bo = any_club, await any_club.player(), await any_club.player()
    if by_host:
        race, (game, _) = await any_races.running(ada, bo)
    else:
        race, game = [await any_races.enter_daily(one) for one in (bo, ada)][1]
    monkeypatch.setattr(Writer, "tally_if_free", AsyncMock())  # The moves stay queued.
    await ada.play(game, WIN["moves"][:3])
    spoil = update(events).where(events.c.game == game, events.c.seq == 4).values(body=b"{")
    await club.inside.database.write(lambda connection: connection.execute(spoil))
    await club.restart()
    if by_host:
        await (await club.player(token=ada.token)).ok("race.end", race=race)
    else:
        await club.set_time("2030-06-02T01:00Z")
    found = await any_races.get(race)
    results = {(one["outcome"], one["moves"]) for one in found["standings"]}
    outcome = "stopped" if by_host else "timeout"
    assert (found["state"], results) == ("finished", {(outcome, 0), (outcome, 3)})
    assert await club.inside.scheduler.tick() >= 0.5
