"""When a duel is rated, and what that does."""

import random
from statistics import correlation

import pytest

from kibitz_server.contests import rating_model
from kibitz_server.contests.kinds.duel import IN_FLIGHT_MS
from kibitz_server.contests.pairing import pair_up
from tests.duels.test_pairing import seeker
from tests.races.test_hosting import operator, people
from tests.support.cases import WIN
from tests.support.duels import MOVES_TO_FIRST_HOME


def changes(race):
    return {one["player"]["name"]: one["rating_change"] for one in race["standings"]}


async def test_ratings_move_once_as_soon_as_the_order_cant_change(any_club, any_duels):
    ada, bo = await people(any_club, "Ada", "Bo")
    first = await any_duels.alone(ada)
    await any_duels.win(first, after_ms=120_000)
    second, began = await any_duels.alone(bo), any_club.clock.now
    await any_club.set_time(began + 120_000)
    assert (await any_duels.get(first.race))["rated"] is None
    assert await any_duels.rating(ada) is None

    await any_club.set_time(began + 120_000 + IN_FLIGHT_MS)
    race = (await bo.push("race", lambda push: push["race"]["rated"]))["race"]
    assert (race["state"], changes(race)) == ("running", {"Ada": 60, "Bo": -60})
    assert [one["rating"] for one in race["standings"]] == [1500, 1500]

    await any_duels.win(second, after_ms=1000)
    race = await any_duels.get(first.race)
    assert (race["state"], race["rated"], changes(race)["Bo"]) == ("finished", True, -60)
    expected = {"rating": 1560, "provisional": True, "duels": 1, "opponents": 1}
    assert await any_duels.rating(ada) == expected
    assert (await any_duels.rating(bo))["rating"] == 1440


async def test_whoever_takes_a_run_and_is_quicker_wins(club, duels):
    ada, bo = await people(club, "Ada", "Bo")
    first = await duels.alone(ada)
    await duels.win(first, after_ms=120_000)
    await duels.win(await duels.alone(bo), after_ms=119_999)
    assert changes(await duels.get(first.race)) == {"Bo": 60, "Ada": -60}


async def test_a_lead_on_progress_decides_nothing_while_it_could_be_undone(club, duels):
    ada, bo = await duels.pair(*await people(club, "Ada", "Bo"))
    await duels.resign(ada, moves=MOVES_TO_FIRST_HOME)
    await bo.peer.play(bo.game, WIN["moves"][:60])
    assert (await duels.get(ada.race))["rated"] is None
    for seq in range(61, 121):
        await bo.peer.ok("undo", game=bo.game, seq=seq)
    await duels.resign(bo, moves=0)
    assert changes(await duels.get(ada.race)) == {"Ada": 60, "Bo": -60}


async def test_equal_progress_without_a_win_is_a_draw(club, duels):
    ada, bo = await duels.pair(*await people(club, "Ada", "Bo"))
    await ada.peer.play(ada.game, ["draw"])
    await bo.peer.play(bo.game, ["draw"] * 3)
    await club.set_time(club.clock.now + 600_001)
    race = await duels.get(ada.race)
    assert [one["rank"] for one in race["standings"]] == [1, 1]
    assert (race["rated"], changes(race)) == (True, {"Ada": 0, "Bo": 0})


@pytest.mark.parametrize("how", ["resigns", "walks away"])
async def test_whoever_takes_a_run_cant_escape_by_making_no_move(club, duels, how):
    ada, bo = await people(club, "Ada", "Bo")
    first = await duels.alone(ada)
    await duels.resign(first)
    second = await duels.alone(bo)
    if how == "resigns":
        await duels.resign(second, moves=0)
    else:
        bo.drop()
        await club.set_time(club.clock.now + 600_001)
    assert changes(await duels.get(first.race)) == {"Ada": 60, "Bo": -60}


@pytest.mark.parametrize("live", [True, False])
async def test_it_is_unrated_if_the_first_player_or_either_of_a_pair_never_moves(club, duels, live):
    ada, bo = await people(club, "Ada", "Bo")
    idle, winner = await duels.pair(ada, bo) if live else [await duels.alone(x) for x in (ada, bo)]
    await duels.win(winner)
    await club.set_time(club.clock.now + 60_000)
    assert (await duels.get(idle.race))["rated"] is None
    await club.set_time(club.clock.now + 600_000)
    race = await duels.get(idle.race)
    assert (race["state"], race["rated"]) == ("finished", False)
    assert changes(race) == {"Ada": None, "Bo": None} and await duels.rating(bo) is None


async def test_a_person_who_wins_too_fast_is_unrated_but_a_bot_is_not(club, duels):
    for bot, rated in ((False, False), (True, True)):
        quick, slow = await duels.pair(await club.player(bot=bot), await club.player(bot=bot))
        await duels.resign(slow)
        await duels.win(quick, after_ms=100)
        assert (await duels.get(quick.race))["rated"] is rated


async def test_a_disqualification_takes_that_duels_changes_back(any_club, any_duels):
    ada, bo, cy = await people(any_club, "Ada", "Bo", "Cy")
    await any_duels.beat(ada, cy)
    before = await any_duels.rating(ada)
    won, _ = await any_duels.beat(ada, bo)
    after = [await any_duels.rating(one) for one in (ada, bo)]
    await any_club.inside.ranker.tick()

    for _ in range(2):
        await operator(any_club, "disqualify", won.game)
    assert [await any_duels.rating(one) for one in (ada, bo)] == [before, None]
    race = await any_duels.get(won.race)
    assert (race["rated"], changes(race)) == (False, {"Bo": None})
    history = await any_club.json(f"/api/players/{ada.player['id']}/ratings/klondike")
    assert [(one["rival"]["name"], one["rating"], one["change"]) for one in history["duels"]] == [
        ("Cy", 1560, 60)
    ]

    await operator(any_club, "disqualify", won.game, "--undo")
    assert [await any_duels.rating(one) for one in (ada, bo)] == after


async def test_the_table_lists_ratings_that_are_settled_on_five_opponents(any_club, any_duels):
    async def table(query="", token=None):
        return await any_club.json(f"/api/ratings/klondike{query}", token)

    players = await people(any_club, *"ABCDEF")
    for _ in range(2):
        assert (await table())["total"] == 0
        for number, one in enumerate(players):
            for other in players[number + 1 :]:
                await any_duels.beat(one, other)
    whole = await table(token=players[2].token)
    assert [(one["rank"], one["player"]["name"], one["duels"]) for one in whole["standings"]] == [
        (rank, name, 10) for rank, name in enumerate("ABCDEF", 1)
    ]
    assert (whole["total"], whole["you"]) == (6, whole["standings"][2])
    assert whole["your_rating"] == await any_duels.rating(players[2])
    assert (await table("?offset=3&limit=2"))["standings"] == whole["standings"][3:5]
    assert (await table("?bots=true"))["standings"] == []
    await any_club.json("/api/ratings/chess", status=404)


def test_two_identities_who_feed_each_other_stay_provisional():
    dice = random.Random(1)
    for wins in (1, 0.5):
        pair = [rating_model.first_rating(name, "klondike", False) for name in ("ada", "alt")]
        for _ in range(1000):
            pair = rating_model.after_duel(*pair, "won" if dice.random() < wins else "lost")
            assert all(one.provisional for one in pair)


def simulate(seed, players=1000, duels=30):
    """True strengths, and ratings. In each lap, groups of 20 seek at once, and are paired."""
    dice = random.Random(seed)
    strengths = {str(number): dice.gauss(1500, 200) for number in range(players)}
    ratings = {one: rating_model.first_rating(one, "klondike", False) for one in strengths}
    for _ in range(duels):
        order = dice.sample(list(strengths), players)
        for start in range(0, players, 20):
            group = [seeker(one, ratings[one].rating) for one in order[start : start + 20]]
            for pair in pair_up(group, now=5000)[0]:
                one, other = (each.player.id for each in pair)
                won = dice.random() < 1 / (1 + 10 ** ((strengths[other] - strengths[one]) / 400))
                ratings[one], ratings[other] = rating_model.after_duel(
                    ratings[one], ratings[other], "won" if won else "lost"
                )
    return list(strengths.values()), list(ratings.values())


def rank_correlation(strengths, ratings):
    def ranks(values):
        return list(map({value: rank for rank, value in enumerate(sorted(values))}.get, values))

    return correlation(ranks(strengths), ranks([one.mean for one in ratings]))


def test_after_30_duels_each_ratings_rank_a_thousand_players_by_their_true_strength():
    strengths, ratings = simulate(seed=1)
    assert {(one.duels, one.provisional) for one in ratings} == {(30, False)}
    assert rank_correlation(strengths, ratings) >= 0.9
