"""What a crowd, a refusal or a held lock costs everybody else, by counts."""

import asyncio
import re
from functools import partial
from itertools import pairwise

import asyncpg
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kibitz_protocol import Player
from kibitz_protocol.errors import LimitReached
from kibitz_server.contests import steps
from kibitz_server.contests.cache import contests
from kibitz_server.contests.drafts import RaceDraft
from kibitz_server.contests.kinds import daily, kind_of
from kibitz_server.store import progress
from kibitz_server.store.rows import Entry, Progress, RaceRow
from tests.fanout.readers import metric
from tests.races.conftest import Races
from tests.support.cases import DEAD, WIN, WINS
from tests.support.club import LocalClub
from tests.support.counting import statements

CROWD = 200
MOVES = WIN["moves"]


async def everyone(peers, kind, **fields):
    """Their replies, having checked that the store heard far less than a statement for each."""
    with statements() as sent:
        replies = await asyncio.gather(*(peer.ok(kind, **fields) for peer in peers))
    assert len(sent) < len(peers) / 3, (kind, len(sent))
    return replies


async def test_a_crowd_at_midnight_shares_its_round_trips(any_club):
    club = any_club
    peers = await asyncio.gather(*(club.visitor() for _ in range(CROWD)))
    tokens = [reply["token"] for reply in await everyone(peers, "hello")]
    await everyone(peers, "start", variant="klondike", key="first")
    await everyone(peers, "race.create", variant="klondike", deal=WIN["deal"], audience="link")
    with statements() as sent:
        again = (peer.ok("hello", token=token) for peer, token in zip(peers, tokens, strict=True))
        replies = await asyncio.gather(*again)
    assert len(sent) < CROWD / 3
    assert {(len(one["games"]), len(one["races"])) for one in replies} == {(1, 1)}

    for case in WINS.values():  # The scheduler keeps asking for a daily that has no deal.
        await club.stock(case)
    await club.inside.scheduler.tick()
    (race,) = {one["race"]["id"] for one in await everyone(peers, "daily", variant="klondike")}
    replies = await everyone(peers, "race.join", race=race, top=0)
    assert len({one["game"]["id"] for one in replies}) == CROWD
    assert {one["you"]["rank"] for one in replies} == {1}, "nobody has moved yet"

    seats = zip(peers, replies, strict=True)
    await asyncio.gather(*(peer.play(one["game"]["id"], MOVES[:1]) for peer, one in seats))
    await club.restart()
    with statements() as sent:
        await club.set_time(club.clock.now + daily.TIME_LIMIT_MS + 1)
    # A server that has just started has other chores too, which read none of these tables.
    about_games = [one for one in sent if re.search(r"\b(games|events|progress|entries)\b", one)]
    assert len(about_games) < CROWD / 3
    standings = (await club.json(f"/api/races/{race}?limit=1000"))["race"]["standings"]
    assert [(one["outcome"], one["moves"]) for one in standings] == [("timeout", 1)] * CROWD


async def test_a_refused_request_takes_no_commit(any_club, any_races):
    ada, bo = await any_club.player(), await any_club.player()
    race, _ = await any_races.running(ada)
    commits = metric("commit_seconds_count")
    for kind in ("race.leave", "race.start", "race.cancel", "race.join"):
        assert (await bo.ask(kind, race=race))["code"] in ("forbidden", "wrong_state")
        await bo.refused("not_found", kind, race="nosuchrace")
    assert metric("commit_seconds_count") == commits


async def test_a_refusal_inside_a_commit_leaves_the_rest_of_it_alone(any_club, any_races):
    players = [Player(**(await any_club.player()).player) for _ in range(8)]
    host = await any_club.player()
    race, writer = await any_races.open(host), any_club.inside.races.writer
    commits = metric("commit_seconds_count")
    joins = (
        writer.change(race, partial(steps.join, player=one, most=4), one.id) for one in players
    )
    results = await asyncio.gather(*joins, return_exceptions=True)
    assert list(map(type, results)) == [type(None)] * 3 + [LimitReached] * 5
    assert metric("commit_seconds_count") == commits + 1
    assert (await any_races.get(race))["entrants"] == 4


async def test_no_move_and_no_other_race_waits_for_a_races_lock(postgres, monkeypatch):
    monkeypatch.setattr(contests, "TALLY_PATIENCE", 0.1)
    url = postgres.new_database()
    async with LocalClub(url) as club:
        races, holder = Races(club), await asyncpg.connect(url)
        ada, bo, cy = [await club.player() for _ in range(3)]
        race, game = await races.enter_daily(ada)
        before = await races.get(race)
        async with holder.transaction():
            await holder.execute("SELECT FROM races WHERE id = $1 FOR UPDATE", race)
            joining = asyncio.create_task(bo.ok("race.join", race=race))
            await ada.play(game, MOVES)
            await cy.play(await cy.start(DEAD), ["draw"])
            await races.running(cy)
            assert await races.get(race) == before and not joining.done()
            assert (await club.json(f"/api/players/{ada.player['id']}"))["streak"] == 1
        await holder.close()
        after = (await joining)["race"]
        assert after["rev"] > before["rev"]
        assert [(one["outcome"], one["moves"]) for one in after["standings"]] == [
            ("won", len(MOVES)),
            (None, 0),
        ]


async def test_moves_that_a_server_left_untallied_still_count(any_club, any_races, monkeypatch):
    ada = await any_club.player()
    race, (game,) = await any_races.running(ada)
    with monkeypatch.context() as dying:
        dying.setattr(progress, "take", lambda connection, locked: [])
        await ada.play(game, MOVES)
        assert await any_club.inside.database.read(progress.waiting) == [race]
        await any_club.stop()
    await any_club.start()
    await any_club.inside.scheduler.tally()
    assert (await (await any_club.visitor()).ok("lobby.watch"))["races"] == []
    assert await any_club.inside.database.read(progress.waiting) == []
    (standing,) = (await any_races.get(race))["standings"]
    assert (standing["outcome"], standing["moves"]) == ("won", len(MOVES))


@pytest.mark.parametrize("ends", [True, False])
@given(order=st.permutations(range(6)), cuts=st.sets(st.integers(1, 5)))
def test_a_tally_comes_out_the_same_in_any_order_and_any_parts(ends, order, cuts):
    counts = [(1, 0), (2, 0), (2, 1), (3, 1), (3, 2)]
    queued = [Progress("g", n, "r", "p", n, *one, None, None) for n, one in enumerate(counts)]
    queued.append(queued[-1]._replace(outcome="resigned", elapsed_ms=9) if ends else queued[0])
    terms = dict.fromkeys(RaceRow.__dataclass_fields__)
    row = RaceRow(**terms | {"kind": "live", "state": "running", "playing": 1, "rev": 1})
    race = RaceDraft(row, kind_of(row), 0)
    race.seats["p"] = Entry(Player(id="p", name="", bot=False), "in", 1)
    edges = [0, *sorted(cuts), 6]
    for start, stop in pairwise(edges):
        steps.tally(race, [queued[n] for n in order[start:stop]])
        steps.advance(race)
    assert race.seats["p"][4:9] == (4, 3, 2, *(("resigned", 9) if ends else (None, None)))
    assert (race.row.state, race.row.playing) == (("finished", 0) if ends else ("running", 1))
