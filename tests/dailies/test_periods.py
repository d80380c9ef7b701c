"""The tables of a week and a month."""

from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from kibitz_server.contests.periods import Period, points
from tests.races.test_hosting import operator, people


async def table(club, period, query="", token=None):
    return await club.json(f"/api/daily/klondike/{period}{query}", token)


def lines(page):
    return [(one["rank"], one["player"]["name"], one["points"]) for one in page["standings"]]


async def test_a_week_adds_each_players_best_five_days(any_club, any_days):
    await any_club.set_time("2030-06-03T12:00Z")  # A Monday.
    ada, bo, cy, idle = await people(any_club, "Ada", "Bo", "Cy", "Idle")
    bot = await any_club.player(name="Bot", bot=True)
    for day in range(7):
        playing = [bo, cy] if day == 2 else [bo, cy, ada] if day == 4 else [ada, bo, cy]
        for place, one in enumerate([*playing, bot]):
            await any_days.win(one, pace_ms=2000 + place)
        await any_days.enter(idle)
        assert len((await table(any_club, "week"))["scored"]) == day
        await any_days.close()

    assert lines(await table(any_club, "week")) == []
    week = await table(any_club, "week", "?date=2030-06-05", ada.token)
    assert (week["first"], week["last"], week["counted"]) == ("2030-06-03", "2030-06-09", 5)
    assert lines(week) == [(1, "Ada", 500), (2, "Bo", 425), (3, "Cy", 291)]
    assert week["you"]["days"] == [100, 100, None, 100, 50, 100, 100]
    assert (week["total"], week["you"]) == (3, week["standings"][0])
    month = await table(any_club, "month", "?offset=1&limit=1")
    assert (month["last"], month["counted"], lines(month)) == ("2030-06-30", 22, [(2, "Ada", 550)])
    assert lines(await table(any_club, "month", "?bots=true")) == [(1, "Bot", 700)]
    assert lines(await any_club.json("/api/daily/freecell/month")) == []


async def test_a_disqualification_scores_the_day_again(any_club, any_days):
    ada, bo, cy = await people(any_club, "Ada", "Bo", "Cy")
    game = await any_days.win(ada, pace_ms=1500)
    for one in (bo, cy):
        await any_days.win(one)
    await any_days.close()
    before = await table(any_club, "month")
    assert [(rank, points) for rank, _, points in lines(before)] == [(1, 100), (2, 66), (2, 66)]
    assert lines(await table(any_club, "month", "?offset=2"))[0][0] == 2
    await operator(any_club, "disqualify", game)
    await any_days.score()
    assert sorted(lines(await table(any_club, "month"))) == [(1, "Bo", 100), (1, "Cy", 100)]
    await operator(any_club, "disqualify", game, "--undo")
    await any_days.score()
    assert await table(any_club, "month") == before


async def test_a_bad_period_or_date_is_refused(club):
    await club.json("/api/daily/klondike/year", status=404)
    await club.json("/api/daily/klondike/week?date=2030-13-01", status=400)
    await club.json("/api/daily/klondike/week?date=9999-12-31", status=404)
    assert (await table(club, "week", "?date=0001-01-01"))["total"] == 0


@given(st.dates(max_value=date(9000, 1, 1)), st.sampled_from(["week", "month"]))
def test_every_day_of_a_period_is_in_that_period(day, kind):
    period = Period.around("klondike", kind, day)
    assert period.first <= day <= period.last
    assert {Period.around("klondike", kind, one) for one in (period.first, period.last)} == {period}


@given(st.integers(1, 500_000).flatmap(lambda n: st.tuples(st.integers(1, n), st.just(n))))
def test_only_first_place_gets_the_most_points_and_every_mover_gets_some(place):
    assert 1 <= points(*place, moved=True) <= 100
    assert (points(*place, moved=True) == 100) == (place[0] == 1)
