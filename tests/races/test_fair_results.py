"""Hints, pace and the order of a board."""

import asyncio
import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kibitz_server.contests.cache.standings import LiveStandings
from kibitz_server.contests.kinds import kind_of
from kibitz_server.games import log
from kibitz_server.lookalikes import look
from tests.rules.tables import dealt, played
from tests.support.cases import WIN, WINS
from tests.support.rows import entry, race_row

MOVES = WIN["moves"]
THOUGHT = sum("-f" not in move for move in MOVES)
FIRST_HOME = next(n for n, move in enumerate(MOVES, 1) if "-f" in move)


async def board(races, race):
    standings = (await races.get(race))["standings"]
    return [(one["player"]["name"], one["hints"], one["assisted"]) for one in standings]


async def test_a_hint_is_counted_durably_and_ranks_its_win_below_a_clean_one(any_club, any_races):
    club = any_club
    ada, bo, cy = [await club.player(name=name) for name in ("Ada", "Bo", "Cy")]
    seats = [await any_races.enter_daily(one) for one in (ada, bo, cy)]
    race, (hers, his, _) = seats[0][0], [game for _, game in seats]
    tab = await club.player(token=ada.token)
    await asyncio.gather(*(one.ok("hint", game=hers) for one in (ada, tab, ada)))
    await club.restart()
    ada, bo = [await club.player(token=one.token) for one in (ada, bo)]
    assert (await board(any_races, race))[0] == ("Ada", 3, True)
    for player, game in ((ada, hers), (bo, his)):
        club.clock.now += 60_000
        assert await player.play(game, MOVES) == len(MOVES) + 1
    await ada.refused("game_over", "hint", game=hers)
    assert await board(any_races, race) == [("Bo", 0, False), ("Ada", 3, True), ("Cy", 0, False)]

    body = (await club.get(f"/api/races/{race}/standings.csv")).body.decode("utf-8-sig")
    rows = list(csv.reader(io.StringIO(body)))
    assert [row[-5:] for row in rows[:3]] == [
        ["game", "hints", "assisted", "progress", "unconfirmed"],
        [his, "0", "false", "52", "false"],
        [hers, "3", "true", "52", "false"],
    ]
    profiles = [await club.json(f"/api/players/{one.player['id']}") for one in (ada, bo)]
    assert [(one["streak"], one["games"][0]["assisted"]) for one in profiles] == [
        (1, True),
        (1, False),
    ]
    assert [tuple(one["stats"]["klondike"].values()) for one in profiles] == [
        (1, 1, None, None),
        (1, 1, 120_000, len(MOVES)),
    ]


async def test_no_hint_is_given_that_the_game_ended_too_soon_to_count(club, races, monkeypatch):
    ada = await club.player()
    race, game = await races.enter_daily(ada)
    tab = await club.player(token=ada.token)

    async def slow_adviser(table):
        club.clock.now += 60_000
        await tab.play(game, MOVES)
        return "draw"

    monkeypatch.setattr(club.inside.hints, "next_move", slow_adviser)
    await ada.refused("game_over", "hint", game=game)
    assert (await board(races, race))[0][1:] == (0, False)


async def test_hints_can_be_switched_off(club, races):
    ada = await club.player()
    race, (game,) = await races.running(ada, hints=False)
    await club.restart()
    ada = await club.player(token=ada.token)
    assert "off" in (await ada.refused("forbidden", "hint", game=game))["message"]
    assert ((await races.get(race))["hints"], (await board(races, race))[0][1]) == (False, 0)


@pytest.mark.parametrize(
    ("bot", "slack", "assisted"), [(False, 0, False), (False, -1, True), (True, -1, False)]
)
async def test_a_win_at_over_six_moves_a_second_is_assisted(club, races, bot, slack, assisted):
    ada = await club.player(bot=bot)
    race, (game,) = await races.running(ada)
    seq = await ada.play(game, ["draw"])
    seq = (await ada.ok("undo", game=game, seq=seq))["seq"]
    seq = await ada.play(game, MOVES[:-1], seq)
    await club.restart()
    club.clock.now += -(-(THOUGHT + 1) * 1000 // 6) + slack
    await (await club.player(token=ada.token)).play(game, MOVES[-1:], seq)
    assert (await board(races, race))[0][1:] == (0, assisted)


@pytest.mark.parametrize("case", WINS.values(), ids=WINS)
def test_pace_leaves_out_a_finish_and_is_the_same_after_loading(case):
    states = played(case)
    for before in [state for state in states if state.last.finishable][:1]:
        assert log.finish(before, 0)[0].pace.moves == before.pace.moves > 0
    events = [log.encoded(state.last) for state in states[1:-1]]
    assert log.restored(dealt(case["variant"], case["deal"]), events).pace == states[-2].pace


async def test_a_tie_goes_to_who_got_there_sooner(any_club, any_races):
    club = any_club
    ada, bo = await club.player(name="Ada"), await club.player(name="Bo")
    race, hers = await any_races.enter_daily(ada)
    club.clock.now += 5000
    await ada.play(hers, MOVES[:FIRST_HOME])
    _, his = await any_races.enter_daily(bo)
    club.clock.now += 4000  # Later by the wall, and sooner on his own clock.
    await bo.play(his, MOVES[:FIRST_HOME])
    await ada.ok("resign", game=hers)
    await club.restart()
    assert await any_races.names(race) == ["Bo", "Ada"]


@pytest.mark.parametrize(
    "twin",
    [
        "ALINA",
        "A lina",
        "Аlіnа",
        "AIina",
        "A1ina",
        "Ａlina",
        "Alína",
        "Ali\u200bna",
        "Alina\u3164",
        "Alina #2",
        "Alina ♯2",
        "Alina (bot)",
        "𝐀lina",
    ],
)
def test_names_that_look_alike(twin):
    assert look(twin) == look("Alina") != look("Aline")


@given(
    st.lists(
        st.tuples(
            st.integers(0, 6), st.sampled_from(["Ada", "ada", "Ada #1", "Bo", "猫"]), st.booleans()
        )
    )
)
def test_two_entrants_never_look_alike(changes):
    boards = LiveStandings(race := race_row(), kind_of(race))
    for number, name, seated in changes:
        boards.update([entry(number, name)._replace(status="in" if seated else "left")])
    rows = boards.top(10).standings
    shown = [one.player.name.lower() + f" #{one.namesake}" * bool(one.namesake) for one in rows]
    assert len(set(shown)) == len(rows)
    looks = [look(one.player.name) for one in rows]
    assert [bool(one.namesake) for one in rows] == [looks.count(one) > 1 for one in looks]


async def test_each_board_is_counted_apart(club, races):
    for bot in (True, True, False):
        race, _ = await races.enter_daily(await club.player(bot=bot))
    found = await races.get(race)
    assert (found["entrants"], found["ranked"], found["ranked_bots"]) == (3, 1, 2)


async def test_spider_ranks_by_cards_in_suit_order_as_well_as_cards_home(any_club, any_races):
    club, case = any_club, WINS["spider-2suit"]
    ada, bo = await club.player(name="Ada"), await club.player(name="Bo")
    race = (await ada.ok("race.create", variant=case["variant"], deal=case["deal"]))["race"]["id"]
    for player in (ada, bo):
        await player.ok("race.join", race=race)
    await club.set_time((await ada.ok("race.start", race=race))["race"]["starts_at"])
    await bo.play((await bo.push("event"))["game"], case["moves"][:20])
    expected = played(case)[20].play.progress
    standings = (await ada.ok("race.end", race=race))["race"]["standings"]
    shown = [(one["player"]["name"], one["home"], one["progress"]) for one in standings]
    assert expected > 13 and shown == [("Bo", 13, expected), ("Ada", 0, 0)]


def test_a_namesakes_number_outlasts_the_removal_of_another():
    boards, adas = (
        LiveStandings(race := race_row(), kind_of(race)),
        [entry(number, "Ada") for number in (1, 2, 3)],
    )
    boards.update([*adas, adas[1]._replace(status="left", mark="removed")])
    assert [one.namesake for one in boards.top(9).standings] == [1, 3]
