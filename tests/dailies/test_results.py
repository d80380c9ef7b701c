"""What goes with a daily's result: the featured daily, par, the percentile and shared links."""

import pytest
from pydantic import ValidationError

from kibitz_server.settings import Settings
from tests.races.test_hosting import people
from tests.support.cases import WIN
from tests.support.club import LocalClub
from tests.support.days import COUNTED
from tests.support.duels import Duels


async def test_the_operator_chooses_the_featured_daily(club, tmp_path):
    assert (await club.json("/api/variants"))["featured"] == "klondike"
    async with LocalClub(f"sqlite:///{tmp_path}/other.db", featured_daily=" FreeCell") as other:
        assert (await other.json("/api/variants"))["featured"] == "freecell"
    with pytest.raises(ValidationError, match="one of klondike"):
        Settings(featured_daily="chess")


async def test_par_is_the_median_of_earlier_clean_wins_and_never_from_today(any_club, any_days):
    async def par():
        return (await any_club.json("/api/daily/klondike"))["par_ms"]

    ada, bot = await any_club.player(), await any_club.player(bot=True)
    await any_days.win(ada, pace_ms=4000)
    await any_days.finish(ada, await ada.start(WIN), 1000)
    await any_days.finish(ada, await any_days.fresh_game(ada, audience="nobody"), 1000)
    await any_days.win_fresh(ada, 100)
    await any_days.win_fresh(bot, 1000)
    await Duels(any_club).win(await Duels(any_club).alone(ada))
    assert await par() is None
    for pace_ms in (2000, 3000):
        await any_days.win_fresh(ada, pace_ms)
    assert await par() == 2500 * COUNTED
    await any_days.close()
    await any_days.win(ada, pace_ms=1000)
    await any_days.win_fresh(ada, 1000)
    assert await par() == 3000 * COUNTED


async def test_a_field_of_twenty_has_percentiles_and_no_par(club, days):
    ada, bo, *others = await people(club, *map(str, range(20)))
    await days.win_fresh(ada, 2000)
    await days.win(ada)
    await days.win(bo, pace_ms=3000)
    client = await club.client(token=bo.token)
    for one in others:
        page = await client.standings((await days.today(ada))["race"]["id"])
        assert page.par_ms and page.race.percentile(page.you) is None
        await days.enter(one)
    page = await client.standings(page.race.id)
    assert page.par_ms is None
    assert list(map(page.race.percentile, page.race.standings[:3])) == [95, 90, None]


async def test_a_shared_link_has_its_day_and_its_senders_result(club, days):
    ada = await club.player(name='Ada "<b>"')
    await days.win(ada, pace_ms=2000)
    await days.close()
    who = ada.player["id"]
    page = await club.json(f"/api/daily/klondike?date=2030-06-01&limit=0&player={who}")
    assert (page["theirs"]["player"]["id"], page["theirs"]["rank"]) == (who, 1)
    for nobody in ("nobody", "%00"):
        assert not (await club.json(f"/api/daily/klondike?date=2030-06-01&player={nobody}"))[
            "theirs"
        ]
    head = (await club.get(f"/daily/klondike?date=2030-06-01&by={who}")).body.decode()
    assert "The daily Klondike race of Saturday, 1 June 2030" in head
    minutes, seconds = divmod(2 * COUNTED, 60)
    assert f"Ada &quot;&lt;b&gt;&quot; won in {minutes}:{seconds:02}." in head
    for query in ("date=soon", "date=2031-01-01&by=%00", "by=x"):
        assert b"won in" not in (await club.get(f"/daily/klondike?{query}")).body
