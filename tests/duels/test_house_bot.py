"""The unrated race against the house bot."""

import pytest

from kibitz_server.lobby import rival
from tests.support.cases import WIN
from tests.support.club import FakeClock, LocalClub
from tests.support.duels import Duels


async def begin(club, player, **terms):
    await Duels(club).stock()
    race = (await player.ok("duel.house", variant="klondike", **terms))["race"]
    await club.set_time(race["starts_at"])
    return await Duels(club).seat(player, race["id"])


async def let_the_bot_play(club, turns, every_ms):
    for _ in range(turns):
        club.clock.now += every_ms
        await club.inside.house_rival.tick()


async def bot_of(club, seat):
    standings = (await Duels(club).get(seat.race))["standings"]
    return next(one for one in standings if one["player"]["id"] != seat.peer.player["id"])


@pytest.mark.parametrize(("pace", "moves"), [("easy", 3), ("fair", 5), ("quick", 10)])
async def test_the_bot_keeps_its_pace_with_its_cards_sealed(club, duels, pace, moves):
    ada = await club.player()
    seat = await begin(club, ada, pace=pace)
    await let_the_bot_play(club, 30, 300)
    race, bot = await duels.get(seat.race), await bot_of(club, seat)
    assert (race["kind"], race["pace"], race["rated"]) == ("house", pace, None)
    assert (bot["player"]["name"], bot["player"]["bot"], bot["moves"]) == ("House Bot", True, moves)
    await ada.refused("sealed", "watch", game=bot["game"])
    await ada.refused("forbidden", "hint", game=seat.game)
    await (await club.player()).refused("forbidden", "race.join", race=seat.race)
    assert seat.race not in str(await ada.ok("lobby.watch"))


async def test_a_win_ends_it_at_once_and_moves_no_rating(any_club, any_duels):
    ada = await any_club.player(name="Ada")
    seat = await begin(any_club, ada)
    await any_duels.win(seat)
    race = (await ada.push("race", lambda push: push["race"]["state"] == "finished"))["race"]
    assert [one["outcome"] for one in race["standings"]] == ["won", "stopped"]
    assert await any_duels.rating(ada) is None
    assert (await ada.ok("notices.watch"))["notices"] == []


async def test_a_bot_that_wins_first_beats_a_later_win(club, duels):
    ada = await club.player(name="Ada")
    seat = await begin(club, ada, pace="quick")
    while not (await bot_of(club, seat))["outcome"]:
        await let_the_bot_play(club, 20, 900)
    await ada.play(seat.game, WIN["moves"])
    standings = (await duels.get(seat.race))["standings"]
    assert [(one["player"]["name"], one["outcome"]) for one in standings] == [
        ("House Bot", "won"),
        ("Ada", "won"),
    ]


async def test_the_bot_plays_on_until_it_has_passed_somebody_who_resigned(club, duels):
    seat = await begin(club, await club.player(), pace="quick")
    await duels.resign(seat, moves=30)
    while (race := await duels.get(seat.race))["state"] == "running":
        await let_the_bot_play(club, 1, 900)
    bot, person = race["standings"]
    assert (bot["outcome"], bot["progress"]) == ("stopped", person["progress"] + 1)


async def test_asking_again_gives_the_same_race_which_goes_on_after_a_restart(club, duels):
    ada = await club.player()
    seat = await begin(club, ada)
    await let_the_bot_play(club, 2, 1800)
    await club.restart()
    ada = await club.player(token=ada.token)
    assert (await ada.ok("duel.house", variant="spider"))["race"]["id"] == seat.race
    await let_the_bot_play(club, 2, 1800)
    assert (await bot_of(club, seat))["moves"] == 4
    await duels.resign(seat._replace(peer=ada), moves=60)
    assert (await begin(club, ada)).race != seat.race
    assert (await duels.get(seat.race))["state"] == "finished"


async def test_a_server_plays_only_so_many_at_once(sqlite_url):
    async with LocalClub(sqlite_url, max_house_races=1) as club:
        await begin(club, await club.player())
        bo = await club.player()
        assert (await bo.refused("limit", "duel.house", variant="klondike"))["params"] == {
            "most": 1
        }
        await bo.refused("bad_request", "duel.house", variant="klondike", pace="slow")


async def test_a_host_who_removes_themselves_still_has_only_one_race(club, duels):
    ada, made = await club.player(), []
    await duels.stock(2)
    for _ in range(2):
        made.append((await ada.ok("duel.house", variant="klondike"))["race"]["id"])
        await ada.ok("race.remove", race=made[-1], player=ada.player["id"])
    assert (await duels.get(made[0]))["state"] == "cancelled"


async def test_a_race_that_ends_on_another_server_gives_up_its_place(postgres, monkeypatch):
    monkeypatch.setattr(rival, "REFRESH_SECONDS", 0)
    url, clock = postgres.new_database(), FakeClock()
    async with LocalClub(url, clock, max_house_races=1) as east, LocalClub(url, clock) as west:
        await Duels(east).stock(2)
        ada, bo = await east.player(), await east.player()
        race = (await ada.ok("duel.house", variant="klondike"))["race"]["id"]
        await ada.ok("race.unwatch", race=race)
        await (await west.player(token=ada.token)).ok("race.cancel", race=race)
        await east.inside.house_rival.tick()
        await bo.ok("duel.house", variant="klondike")
