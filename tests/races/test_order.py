"""The order of a race's entrants, its ties, and the ranks that are stored."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import text

from kibitz_server.contests import order, ranker
from kibitz_server.contests.cache.standings import LiveStandings
from kibitz_server.contests.kinds import kind_of
from kibitz_server.contests.kinds.tournament import points
from tests.races.test_hosting import operator
from tests.support.cases import WIN
from tests.support.rows import entry, race_row
from tests.tournaments.conftest import Cup

MOVES = WIN["moves"]
few = st.integers(0, 2)
wins = st.fixed_dictionaries(
    {"outcome": st.just("won"), "elapsed_ms": few, "moves": st.integers(1, 2), "hints": few}
)
others = st.fixed_dictionaries({"home": few, "partial": few, "moves": few, "reached_ms": few})
changes = st.lists(st.tuples(st.integers(0, 6), wins | others))


def beats(one, other, bots_apart):
    """The rule as the manual gives it."""

    def group(entry):
        if entry.outcome == "won":
            return 1 + bool(entry.hints or (entry.player.bot and not bots_apart))
        return 3 if entry.moves else 4

    if group(one) != group(other) or group(one) == 4:
        return group(one) < group(other)
    if one.outcome == "won":
        return one.elapsed_ms < other.elapsed_ms
    if one.progress != other.progress:
        return one.progress > other.progress
    return (one.moves, one.reached_ms) < (other.moves, other.reached_ms)


@pytest.mark.parametrize("kind", ["live", "daily"])
@given(changes)
async def test_a_rank_is_one_more_than_the_entrants_who_did_better(kind, changes):
    boards, latest, apart = (
        LiveStandings(race := race_row(kind), kind_of(race)),
        {},
        kind == "daily",
    )
    for number, result in changes:
        latest[number] = entry(number, bot=number > 3, **result)
        boards.update([latest[number]])
    for bots in (False, True):
        rivals = [one for one in latest.values() if (apart and one.player.bot) == bots]
        ranks = {one.joined: 1 + sum(beats(r, one, apart) for r in rivals) for one in rivals}
        expected = sorted((rank, f"p{number}") for number, rank in ranks.items())
        whole = [one async for some in boards.whole(bots=bots) for one in some]
        assert [(one.rank, one.entry.player.id) for one in whole] == expected
        for offset, (rank, player) in enumerate(expected):
            page = boards.page(offset, 1, bots=bots, player=player)
            assert (page.standings, page.own.rank) == ([page.own], rank)


@given(st.lists(st.tuples(wins | others, st.booleans()), max_size=9))
def test_points_are_as_the_rule_reads(results):
    entries = [
        entry(number, bot=number == 1, **result)._replace(status="in" if stays else "left")
        for number, (result, stays) in enumerate(results)
    ]
    entrants = [one for one in entries if one.status == "in"]
    race = race_row()
    assert points(race, kind_of(race), entries) == {
        one.player.id: one.moves and len(entrants) - sum(beats(r, one, False) for r in entrants)
        for one in entrants
    }


async def ranks(club, race):
    page = (await club.json(f"/api/races/{race}"))["race"]["standings"]
    shown = [(one["rank"], one["player"]["name"]) for one in page]
    body = (await club.get(f"/api/races/{race}/standings.csv")).body.decode("utf-8-sig")
    assert [(int(row["rank"]), row["name"]) for row in csv.DictReader(io.StringIO(body))] == shown
    return shown


async def test_ties_share_a_rank_and_points_and_a_bots_win_follows_a_persons(any_club):
    club, cup = any_club, await Cup(any_club).open("Idle", "Ada", "Bo", "Cy")
    await cup.ask(bot := await club.player(name="Bot", bot=True), "join")
    await cup.start(race := await cup.round())
    await cup.play(race, bot, len(MOVES))
    for player in (cup.ada, cup.bo):
        await cup.play(race, player, 1)
    club.clock.now += 100_000
    await cup.play(race, cup.cy, len(MOVES))
    await cup.hal.ok("race.end", race=race)
    assert await ranks(club, race) == [(1, "Cy"), (2, "Bot"), (3, "Ada"), (3, "Bo"), (5, "Idle")]
    assert [line[2] for line in await cup.table()] == [[5], [4], [3], [3], [0]]


async def test_stored_ranks_outlast_a_new_order_and_a_disqualification(any_club, monkeypatch):
    club, cup = any_club, await Cup(any_club).open("Ada", "Bo", "Cy", "Di")
    await cup.start(race := await cup.round())
    games = [await cup.play(race, one, n) for one, n in ((cup.ada, 40), (cup.bo, 1), (cup.cy, 1))]
    await cup.hal.ok("race.end", race=race)
    before, table = await ranks(club, race), await cup.table()
    assert before == [(1, "Ada"), (2, "Bo"), (2, "Cy"), (4, "Di")]
    monkeypatch.setattr(ranker, "ENTRIES_AT_ONCE", 3)
    await club.inside.ranker.tick()
    # By their results alone, Cy would now come first.
    change = text("UPDATE entries SET partial = 50 WHERE game = :game").bindparams(game=games[2])
    await club.inside.database.write(lambda connection: connection.execute(change))
    monkeypatch.setattr(order, "NO_MOVE", -1)
    await club.restart()
    assert await ranks(club, race) == before
    await operator(club, "disqualify", games[0])
    assert await ranks(club, race) == [(1, "Bo"), (1, "Cy"), (3, "Di")]
    assert [line[1:] for line in await cup.table()][:2] == [("Bo", [3]), ("Cy", [3])]
    await operator(club, "disqualify", games[0], "--undo")
    assert (await ranks(club, race), await cup.table()) == (before, table)
