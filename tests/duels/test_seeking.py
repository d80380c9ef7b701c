"""How a seek ends: in a live pair, an open run, or a new duel."""

import asyncio

import pytest

from kibitz_server.clock import DAY_MS
from tests.races.test_hosting import people
from tests.support.cases import WIN, WINS
from tests.support.club import LocalClub
from tests.support.duels import Duels, found, seek


async def test_two_who_seek_at_once_are_dealt_together_after_three_seconds(any_club, any_duels):
    ada, bo = await people(any_club, "Ada", "Bo")
    await any_duels.stock()
    for one in (ada, bo):
        await one.ok("duel.seek", variant=" Klondike")
    race = await found(ada)
    assert race == await found(bo)
    terms = {"kind": "duel", "state": "countdown", "host": None, "opener": None, "rated": None}
    terms |= {"boards": "sealed", "undo": True, "hints": False, "custom": False, "entrants": 2}
    assert race.items() >= terms.items()
    assert race["starts_at"] == any_club.clock.now + 3000
    ratings = [
        (one["rating"], one["provisional"], one["rating_change"]) for one in race["standings"]
    ]
    assert ratings == [(1500, True, None)] * 2
    await ada.refused("forbidden", "race.leave", race=race["id"])
    await any_club.set_time(race["starts_at"])
    dealt = [await one.push("event") for one in (ada, bo)]
    assert [one["started_at"] for one in dealt] == [race["starts_at"]] * 2
    assert dealt[0]["winnable"] and dealt[0]["commitment"] == dealt[1]["commitment"]
    await ada.refused("forbidden", "hint", game=dealt[0]["game"])


async def test_the_push_follows_the_reply(club, duels):
    ada = await club.player()
    await duels.alone(ada)
    await seek(ada)
    kinds = [one["type"] for one in ada.frames if one["type"] in ("ok", "duel")]
    assert kinds == ["ok", "ok", "duel", "ok", "ok", "duel"]


async def test_a_lone_seeker_goes_first_and_the_next_takes_their_run(any_club, any_duels):
    ada, bo, cy = await people(any_club, "Ada", "Bo", "Cy")
    await any_duels.stock()
    await ada.ok("duel.seek", variant="klondike")
    await any_club.set_time(any_club.clock.now + 4999)
    await any_club.inside.matchmaker.tick()
    assert not ada.pushes("duel")
    any_club.clock.now += 1
    run = await found(ada)
    assert (run["state"], run["opener"], run["entrants"]) == ("running", ada.player["id"], 1)
    await any_duels.win(await any_duels.seat(ada, run["id"]))
    runs = await any_club.json(f"/api/players/{ada.player['id']}/runs")
    assert [one["standings"][0]["outcome"] for one in runs["runs"]] == ["won"]

    any_club.clock.now += DAY_MS
    taken = await seek(bo)
    assert (taken["id"], taken["entrants"]) == (run["id"], 2)
    game = (await bo.ok("race.join", race=run["id"]))["game"]
    assert game["started_at"] == any_club.clock.now
    assert await any_club.json(f"/api/players/{ada.player['id']}/runs") == {"runs": []}
    assert (await any_duels.alone(cy)).race != run["id"]


async def test_nobody_else_joins_a_duel_or_sees_its_deal_before_it_finishes(club, duels):
    ada, bo, cy = await people(club, "Ada", "Bo", "Cy")
    first = await duels.alone(ada)
    await cy.refused("forbidden", "race.join", race=first.race)
    await duels.win(first)
    second = await duels.alone(bo)
    for viewer, game in ((ada, second.game), (bo, first.game), (cy, first.game)):
        await viewer.refused("sealed", "watch", game=game)
    await (await club.visitor()).refused("sealed", "watch", game=first.game)
    assert (await club.json(f"/api/games/{first.game}", ada.token))["reveal"] is None
    assert (await club.json(f"/api/races/{first.race}", ada.token))["reveal"] is None
    await club.json(f"/api/races/{first.race}/solution", status=403)
    await club.json(f"/api/games/{first.game}/review", ada.token, status=403)
    assert (await cy.ok("lobby.watch"))["games"] == []
    assert "duel" not in [one["kind"] for one in (await cy.ok("lobby.watch"))["races"]]
    await duels.resign(second)
    await cy.ok("watch", game=first.game)
    await cy.refused("forbidden", "race.join", race=first.race)
    for request in ("race.start", "race.end", "race.cancel", "race.leave"):
        await ada.refused("forbidden", request, race=first.race)
    await ada.refused("wrong_state", "race.rematch", race=first.race)


async def test_people_meet_people_and_bots_meet_bots_in_one_variant(club, duels):
    ada, robot, other_robot = await club.player(), *[await club.player(bot=True) for _ in "12"]
    await (await club.player()).ok("duel.seek", variant="freecell", wait_ms=60_000)
    first = await duels.alone(robot)
    assert (await duels.alone(ada)).race != first.race
    assert (await duels.alone(other_robot)).race == first.race


async def test_a_player_whose_game_is_in_play_gets_that_duel_from_any_seek(any_club, any_duels):
    ada = await any_club.player()
    first = await any_duels.alone(ada)
    tab = await any_club.player(token=ada.token)
    assert (await seek(tab, 60_000, "freecell"))["id"] == first.race
    await any_duels.resign(first)
    assert (await any_duels.alone(tab)).race != first.race  # Nor does she take her own run.


async def test_two_tabs_that_seek_get_one_duel(any_club, any_duels):
    ada = await any_club.player()
    tab = await any_club.player(token=ada.token)
    await any_duels.stock(2)
    for one in (ada, tab, ada):
        await one.ok("duel.seek", variant="klondike", wait_ms=1000)
    any_club.clock.now += 1000
    race = await found(ada)
    assert (race["entrants"], (await found(tab))["id"]) == (1, race["id"])
    await ada.ok("ping")
    assert len(ada.pushes("duel")) == 1


@pytest.mark.parametrize("how", ["unseek", "hang up"])
async def test_a_seek_that_has_ended_pairs_nobody(any_club, any_duels, how):
    ada, bo = await people(any_club, "Ada", "Bo")
    await ada.ok("duel.unseek")
    await ada.ok("duel.seek", variant="klondike")
    if how == "unseek":
        await ada.ok("duel.unseek")
    else:
        await ada.socket.close()
        await bo.ok("ping")
    assert (await any_duels.get((await any_duels.alone(bo)).race))["entrants"] == 1
    assert not ada.pushes("duel")


async def test_a_run_that_ended_with_no_move_is_never_offered(club, duels):
    ada, bo = await people(club, "Ada", "Bo")
    first = await duels.alone(ada)
    await duels.resign(first, moves=0)
    assert (await duels.alone(bo)).race != first.race
    race = await duels.get(first.race)
    assert (race["state"], race["rated"]) == ("finished", False)


async def test_a_run_that_nobody_takes_finishes_unrated_after_seven_days(club, duels):
    ada, bo = await people(club, "Ada", "Bo")
    opened_at, first = club.clock.now, await duels.alone(ada)
    await duels.win(first)
    await club.set_time(opened_at + 7 * DAY_MS - 1)
    assert (await duels.get(first.race))["state"] == "running"
    club.clock.now += 1
    assert (await duels.alone(bo)).race != first.race
    await club.set_time(club.clock.now)
    race = await duels.get(first.race)
    assert (race["state"], race["rated"], race["entrants"]) == ("finished", False, 1)


async def test_the_run_with_the_nearest_rating_goes_first_and_then_the_oldest(any_club, any_duels):
    strong, weak, ada, bo, cy = await people(any_club, "Strong", "Weak", "Ada", "Bo", "Cy")
    await any_duels.beat(strong, weak)
    runs = []
    for opener in (strong, strong, strong):
        any_club.clock.now += 1000
        runs.append(await any_duels.alone(opener))
        await any_duels.resign(runs[-1])
    # Others' runs would be taken, so these two are given their ratings directly.
    for run, rating in ((runs[0], 1300), (runs[2], 1490)):
        await any_club.inside.database.write(
            lambda link, run=run, rating=rating: link.exec_driver_sql(
                f"UPDATE races SET opener_rating = {rating} WHERE id = '{run.race}'"
            )
        )
    assert [(await seek(one))["id"] for one in (ada, bo, cy)] == [
        runs[number].race for number in (2, 1, 0)
    ]


async def test_a_new_run_ends_the_oldest_of_a_player_who_has_as_many_as_they_may(sqlite_url):
    async with LocalClub(sqlite_url, max_open_runs=2) as club:
        duels, (ada, bo), runs = Duels(club), await people(club, "Ada", "Bo"), []
        for _ in range(4):
            club.clock.now += 1000
            runs.append(await duels.alone(ada))
            await duels.resign(runs[-1])
        states = [(await duels.get(run.race))["state"] for run in runs]
        assert states == ["finished", "finished", "running", "running"]
        assert (await ada.ok("notices.watch"))["notices"] == []
        await club.stock(WINS["lockout"], count=3)
        await seek(ada, variant="lockout")
        assert (await seek(bo))["id"] == runs[2].race


async def test_with_no_deal_for_a_pair_whoever_can_takes_an_open_run(club, duels):
    ada, bo = await people(club, "Ada", "Bo")
    for opener, taker in ((ada, bo), (bo, ada)):
        await duels.resign(run := await duels.alone(opener))
        club.inside.reserve.deals["klondike"].clear()
        count = len(taker.pushes("duel")) + 1
        for one in (ada, bo):
            await one.ok("duel.seek", variant="klondike", wait_ms=1000)
        club.clock.now += 1000
        assert (await found(taker, count))["id"] == run.race
        await opener.ok("duel.unseek")
        await duels.resign(await duels.seat(taker, run.race))


async def test_runs_that_wait_come_after_other_races_in_a_greeting(club, duels):
    ada = await club.player()
    race = (await ada.ok("race.create", variant="klondike", deal=WIN["deal"]))["race"]["id"]
    club.clock.now += 1000
    await duels.resign(run := await duels.alone(ada))
    await duels.get(run.race)
    assert (await ada.ok("hello", token=ada.token))["races"] == [race, run.race]


async def test_a_player_who_abandons_runs_leaves_deals_for_others(sqlite_url):
    async with LocalClub(sqlite_url) as club:
        duels, reserve = Duels(club), club.inside.reserve
        reserve._size = 9  # As with `reserve=8`, but with no prover to refill it.
        await club.stock(count=10)
        await club.set_time(club.clock.now)
        ada, bo = await people(club, "Ada", "Bo")
        for _ in range(4):
            await duels.resign(await duels.seat(ada, (await seek(ada))["id"]), moves=0)
        await ada.ok("duel.seek", variant="klondike", wait_ms=0)
        await club.inside.matchmaker.tick()
        await ada.ok("duel.unseek")
        assert (len(ada.pushes("duel")), len(reserve.deals["klondike"])) == (4, 5)
        assert (await seek(bo))["entrants"] == 1


async def test_a_seek_waits_while_its_deal_is_proved(club, duels):
    ada = await club.player()
    await ada.ok("duel.seek", variant="klondike", wait_ms=0)
    await club.inside.matchmaker.tick()
    assert not ada.pushes("duel")
    await duels.stock()
    assert (await found(ada))["state"] == "running"


async def test_a_crowd_gets_one_duel_each_and_each_duel_one_deal(any_club, any_duels):
    crowd = await asyncio.gather(*(any_club.player() for _ in range(120)))
    await any_club.stock(count=62)
    await any_club.set_time(any_club.clock.now)
    races = await asyncio.gather(*(seek(one, 60_000) for one in crowd))
    seated = {race["id"]: [one["player"]["id"] for one in race["standings"]] for race in races}
    everybody = sorted(player for pair in seated.values() for player in pair)
    assert everybody == sorted(one.player["id"] for one in crowd)
    assert (len(seated), len(any_club.inside.reserve.deals["klondike"])) == (60, 1)


async def test_a_banned_players_runs_are_offered_no_more(club, duels):
    ada, bo = await people(club, "Ada", "Bo")
    first = await duels.alone(ada)
    await duels.win(first)
    await club.inside.contests.writers.withdraw(
        (await club.inside.accounts.find(ada.player["id"])).player
    )
    assert (await duels.alone(bo)).race != first.race


async def test_a_bad_seek_is_refused_with_its_cause(club):
    await (await club.visitor()).refused("unauthenticated", "duel.seek", variant="klondike")
    ada = await club.player()
    assert (await ada.refused("bad_request", "duel.seek", variant="chess"))["field"] == "variant"
    for wait_ms in (-1, 60_001):
        refusal = await ada.refused("bad_request", "duel.seek", variant="spider", wait_ms=wait_ms)
        assert refusal["field"] == "wait_ms"


async def test_a_rivals_pace_can_be_read_without_their_cards(club, duels):
    first = await duels.alone(await club.player())
    await duels.win(first)
    splits = await club.json(f"/api/games/{first.game}/splits")
    assert [one["progress"] for one in splits["progress"]] == list(range(53))
    assert not any(card in str(splits["progress"]) for card in WIN["deal"].split())
