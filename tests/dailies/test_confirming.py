"""A very fast win in a daily waits for its player to show that pace on a fresh deal."""

import asyncio

import pytest

from tests.races.conftest import Races
from tests.races.test_hosting import operator, people
from tests.support.cases import WIN, WINS
from tests.support.club import FakeClock, LocalClub
from tests.support.counting import statements
from tests.support.days import COUNTED, MOVES, Days
from tests.support.duels import Duels


async def board(club, query=""):
    standings = (await club.json(f"/api/daily/klondike{query}"))["race"]["standings"]
    return [(one["player"]["name"], one["unconfirmed"]) for one in standings]


async def test_it_ranks_between_clean_and_assisted_wins_until_it_is_confirmed(any_club, any_days):
    ada, bo, cy, dee = await people(any_club, "Ada", "Bo", "Cy", "Dee")
    await any_days.win(ada, pace_ms=400)
    await any_days.win(bo, pace_ms=1000)
    await any_days.finish(cy, await any_days.enter(cy), 1000, extra_ms=-1)
    await any_days.win(dee, pace_ms=100)
    assert await board(any_club) == [("Bo", False), ("Ada", True), ("Cy", True), ("Dee", False)]
    assert [(await any_days.today(one))["confirm_ms"] for one in (ada, bo, dee)] == [
        600,
        None,
        None,
    ]
    path = f"/api/races/{(await any_days.today(ada))['race']['id']}/standings.csv"
    assert (await any_club.get(path)).body.splitlines()[2].endswith(b",false,52,true")

    await any_days.win_fresh(ada, 600, extra_ms=1)
    assert (await any_days.own(ada))["unconfirmed"]
    await any_days.win_fresh(ada, 600)
    await ada.push(
        "race",
        lambda push: (
            push["you"]["outcome"] and push["you"]["rank"] == 1 and not push["you"]["unconfirmed"]
        ),
    )
    assert await board(any_club) == [("Ada", False), ("Bo", False), ("Cy", True), ("Dee", False)]
    assert (await any_days.today(ada))["confirm_ms"] is None


async def test_somebody_who_has_shown_the_pace_never_sees_it(any_club, any_days):
    ada = await any_club.player()
    await any_days.win_fresh(ada, 700)
    await any_days.win(ada, pace_ms=500)
    await ada.push("race", lambda push: push["you"]["outcome"])
    assert not any(push["you"]["unconfirmed"] for push in ada.pushes("race"))


@pytest.mark.parametrize(
    "how", ["supplied deal", "live race", "hint", "too fast", "other variant", "other player"]
)
async def test_only_their_own_clean_win_on_a_fresh_deal_of_it_confirms(club, days, how):
    ada, bo = await people(club, "Ada", "Bo")
    await days.win(ada, pace_ms=500)
    if how == "supplied deal":
        await days.finish(ada, await ada.start(WIN), 500)
    elif how == "live race":
        await club.stock(count=3)
        race = (await ada.ok("race.create", variant="klondike"))["race"]["id"]
        await ada.ok("race.join", race=race)
        await club.set_time((await ada.ok("race.start", race=race))["race"]["starts_at"])
        await days.finish(ada, (await ada.ok("race.join", race=race))["game"]["id"], 500)
    elif how == "hint":
        await ada.ok("hint", game=(game := await days.fresh_game(ada)))
        await days.finish(ada, game, 500)
    elif how == "too fast":
        await days.win_fresh(ada, 100)
    elif how == "other variant":
        await club.stock(other := WINS["klondike-draw1"], count=3)
        game = (await ada.ok("start", variant=other["variant"], winnable=True))["game"]["id"]
        club.clock.now += 200 * len(other["moves"])
        await ada.play(game, other["moves"])
    else:
        await days.win_fresh(bo, 500)
    assert await board(club) == [("Ada", True)]


async def test_a_duel_confirms_unless_it_is_disqualified(club, days):
    ada, bo = await people(club, "Ada", "Bo")
    await days.win(ada, pace_ms=500)
    seats = await Duels(club).pair(ada, bo)
    club.clock.now += 500 * COUNTED
    for seat in seats:
        await seat.peer.play(seat.game, MOVES)
    await operator(club, "disqualify", seats[1].game)
    await days.win(bo, pace_ms=500)
    assert await board(club) == [("Ada", False), ("Bo", True)]
    await operator(club, "disqualify", seats[0].game)
    await operator(club, "disqualify", seats[1].game, "--undo")
    assert await board(club) == [("Bo", False), ("Ada", True)]


async def test_it_can_be_confirmed_after_midnight_but_not_after_the_finish(any_club, any_days):
    ada, bo = await people(any_club, "Ada", "Bo")
    for one in (ada, bo):
        await any_days.win(one, pace_ms=500)
    race = (await any_days.today(ada))["race"]
    await any_club.stock()
    await any_club.set_time(race["closes_at"] + 60_000)
    await any_days.win_fresh(bo, 500)
    await any_club.restart()
    ada = await any_club.player(token=ada.token)
    await any_club.set_time(race["closes_at"] + race["time_limit_ms"])
    await any_days.win_fresh(ada, 500)
    for _ in ("before its ranks are stored", "and after"):
        assert await board(any_club, f"?date={race['date']}") == [("Bo", False), ("Ada", True)]
        assert (await ada.ok("race.watch", race=race["id"]))["confirm_ms"] is None
        await any_days.score()


async def test_it_keeps_a_streak_but_is_no_best_time(any_club, any_days):
    async def profile():
        found = await any_club.json(f"/api/players/{ada.player['id']}")
        stats = found["stats"]["klondike"]
        return (
            found["streak"],
            stats["won"],
            stats["best_time_ms"],
            found["games"][-1]["unconfirmed"],
        )

    ada = await any_club.player()
    await any_days.win(ada, pace_ms=500)
    assert await profile() == (1, 1, None, True)
    await any_days.win_fresh(ada, 700)
    assert await profile() == (1, 2, 500 * COUNTED, False)


async def test_only_a_persons_clean_confirmed_win_unseals_a_daily(club, days):
    best, fast, hinted, hasty = await people(club, "Best", "Fast", "Hinted", "Hasty")
    bot, line = await club.player(bot=True), await days.win(best)
    await hinted.ok("hint", game=await days.enter(hinted))
    for player, pace_ms in ((hinted, 2000), (fast, 500), (hasty, 100), (bot, 2000)):
        game = await days.win(player, pace_ms)
        await best.ok("watch", game=game)
        await player.refused("sealed", "watch", game=line)
        await player.refused("sealed", "gallery.watch", game=line)
        for route in ("", "/timing"):
            await club.json(f"/api/games/{line}{route}", player.token, status=403)
    await days.win_fresh(fast, 500)
    await fast.ok("watch", game=line)


async def test_a_bots_win_and_a_live_races_are_never_unconfirmed(club, days):
    ada, bot = await club.player(), await club.player(name="Bot", bot=True)
    await days.win(bot, pace_ms=500)
    assert await board(club, "?bots=true") == [("Bot", False)]
    race, (game,) = await Races(club).running(ada)
    await days.finish(ada, game, 500)
    assert not (await Races(club).get(race))["standings"][0]["unconfirmed"]


async def test_confirming_rewrites_one_entry(club, days):
    crowd = await people(club, *"ABCDEF")
    for one in crowd:
        await days.win(one, pace_ms=500)
    game, before = await days.fresh_game(crowd[3]), (await days.today(crowd[3]))["race"]
    with statements() as sent:
        await days.finish(crowd[3], game, 500)
        after = (await days.today(crowd[3]))["race"]
    assert after["rev"] == before["rev"] + 1 and after["standings"][0]["player"]["name"] == "D"
    (write,) = (one for one in sent if "INTO entries" in one)
    assert write.count("(?") == 1


async def test_the_two_wins_may_come_at_once_on_two_servers(postgres):
    url, clock = postgres.new_database(), FakeClock()
    async with LocalClub(url, clock) as east, LocalClub(url, clock) as west:
        best = await Days(east).win(await east.player())
        await west.stock(count=10)
        for _ in range(3):
            ada = await east.player()
            tab = await west.player(token=ada.token)
            games = await Days(east).enter(ada), await Days(west).fresh_game(tab)
            clock.now += 500 * COUNTED
            await asyncio.gather(ada.play(games[0], MOVES), tab.play(games[1], MOVES))
            await tab.ok("watch", game=best)
