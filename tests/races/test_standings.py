import csv
import io
from functools import partial

import pytest

from kibitz_server.web.spreadsheet import as_text
from tests.races.test_hosting import operator
from tests.support.cases import WIN

MOVES = WIN["moves"]


async def table(club, race, query=""):
    response = await club.get(f"/api/races/{race}/standings.csv{query}")
    return list(csv.DictReader(io.StringIO(response.body.decode("utf-8-sig"))))


async def test_equal_results_keep_one_order_across_pages_restarts_and_the_csv(any_club, any_races):
    names = ["=1+1", "Zoë", 'a,"b"', "猫", "Al", "Bo", "Cy"]
    for name in names:
        race, _ = await any_races.enter_daily(await any_club.player(name=name))
    for _ in range(2):
        pages = [await any_races.get(race, f"?offset={n}&limit=3") for n in (0, 3, 6, 9)]
        standings = [one for page in pages for one in page["standings"]]
        assert [(one["rank"], one["player"]["name"]) for one in standings] == [
            (1, name) for name in names
        ]
        assert {row["rank"] for row in await table(any_club, race)} == {"1"}
        assert [row["name"] for row in await table(any_club, race)] == ["'=1+1", *names[1:]]
        await any_club.restart()


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("+1", "'+1"),
        ("-1", "'-1"),
        ("@a", "'@a"),
        ("＝1", "'＝1"),
        ("a;=1", "a;'=1"),
        ("a-b", "a-b"),
    ],
)
def test_a_name_never_becomes_a_formula(name, cell):
    assert as_text(name) == cell


async def test_bots_have_a_board_of_their_own_only_in_a_daily(club, races):
    bot, ada = await club.player(name="Bot", bot=True), await club.player(name="Ada")
    for player in (bot, ada):
        race, _ = await races.enter_daily(player)
    assert (await races.names(race), await races.names(race, "?bots=true")) == (["Ada"], ["Bot"])
    assert [row["name"] for row in await table(club, race, "?bots=true")] == ["Bot"]
    assert (await bot.ok("race.watch", race=race))["you"]["rank"] == 1
    assert await races.names(await races.open(bot, ada)) == ["Bot", "Ada"]


async def test_a_new_name_reaches_the_standings(club, races):
    ada = await club.player(name="Ada")
    await races.enter_daily(ada)
    await ada.ok("hello", token=ada.token, name="Countess")
    await ada.push("race", lambda push: "Countess" in str(push["race"]["standings"]))


async def test_splits_give_the_cards_home_over_time(club, races):
    ada = await club.player()
    race, game = await races.enter_daily(ada)
    first = next(n for n, move in enumerate(MOVES, 1) if "-f" in move)
    club.clock.now += 7000
    seq = await ada.play(game, MOVES[:first])
    club.clock.now += 1000
    await ada.ok("undo", game=game, seq=seq)
    page = await club.json(f"/api/games/{game}/splits")
    splits = page["splits"]
    assert page["race"] == race
    assert [(one["elapsed_ms"], one["home"]) for one in splits] == [(0, 0), (7000, 1), (8000, 0)]


async def test_the_operator_takes_a_result_off_the_board_and_puts_it_back(any_club, any_races):
    cheat, ada = await any_club.player(name="Cheat"), await any_club.player(name="Ada")
    await any_races.enter_daily(ada)
    race, game = await any_races.enter_daily(cheat)
    await cheat.play(game, MOVES)

    disqualify = partial(operator, any_club, "disqualify")

    await ada.push("race", lambda push: len(push["race"]["standings"]) == 2)
    ada.frames.clear()
    assert "'Cheat' is off the board" in await disqualify(f"{any_club.url}/game/{game}")
    await ada.push("race", lambda push: len(push["race"]["standings"]) == 1)
    assert [(row["rank"], row["name"]) for row in await table(any_club, race)] == [("1", "Ada")]
    assert (await cheat.ok("race.join", race=race))["game"]["id"] == game
    assert "back on the board" in await disqualify(game, "--undo")
    assert await any_races.names(race) == ["Cheat", "Ada"]


async def test_a_watcher_gets_the_rows_asked_for_and_their_own_place_below_them(club, races):
    ada, *rivals = [await club.player() for _ in range(4)]
    race, _ = await races.enter_daily(ada)
    reply = await ada.ok("race.watch", race=race, top=1)
    assert reply["you"] == reply["race"]["standings"][0]
    fan = await club.visitor()
    assert (await fan.ok("race.watch", race=race, top=0))["race"]["standings"] == []
    assert (await fan.ok("daily", variant="klondike", top=0))["race"]["standings"] == []
    for rival in rivals:
        await rival.play((await races.enter_daily(rival))[1], MOVES)
    last = await ada.push("race", lambda push: push["you"]["rank"] == 4)
    assert (len(last["race"]["standings"]), last["you"]["player"]) == (1, ada.player)
    last = await fan.push("race", lambda push: push["race"]["rev"] >= last["race"]["rev"])
    assert (last["race"]["standings"], last["you"]) == ([], None)
    for top in (-1, 101, "5", 1.5):
        assert (
            "`top`"
            in (await fan.refused("bad_request", "race.watch", race=race, top=top))["message"]
        )


async def test_a_new_stage_and_ones_own_result_dont_wait_for_the_budget(club, races, monkeypatch):
    monkeypatch.setattr("kibitz_server.fanout.pacing.LEAST_RATE", 0.01)
    monkeypatch.setattr("kibitz_server.fanout.pacing.RATE_PER_ROW", 0)
    monkeypatch.setattr("kibitz_server.fanout.pacing.LONGEST_REST", 10**9)
    ada, bo = await club.player(), await club.player()
    _, (hers, _) = await races.running(ada, bo)
    await ada.push("race", lambda push: push["race"]["state"] == "running")
    await ada.ok("resign", game=hers)
    await ada.push("race", lambda push: push["you"]["outcome"] == "resigned")
    await bo.ok("ping")
    assert "resigned" not in str(bo.pushes("race"))
