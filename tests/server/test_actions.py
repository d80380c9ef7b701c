"""Each action is applied once, and refused for the first reason that the contract lists."""

import asyncio
import hashlib

import pytest

from tests.support.cases import DEAD, WIN, WINS
from tests.support.club import LocalClub


@pytest.mark.parametrize("case", WINS.values(), ids=WINS)
async def test_a_whole_game_is_won_recorded_and_revealed(any_club, case):
    ada = await any_club.player()
    game = await ada.start(case)
    assert (await any_club.json(f"/api/games/{game}"))["reveal"] is None
    any_club.clock.now += 61_000
    last = await ada.play(game, case["moves"])
    assert [frame.get("kind", "ok") for frame in ada.frames[-3:]] == ["moved", "ended", "ok"]
    await any_club.restart()
    record = await any_club.json(f"/api/games/{game}")
    assert record["events"][1:] == ada.events(game)
    summary = record["game"]["outcome"], record["game"]["seq"], record["game"]["elapsed_ms"]
    assert summary == ("won", last + 1, 61_000)
    secret = f"{record['reveal']['salt']}:{case['deal']}"
    assert hashlib.sha256(secret.encode()).hexdigest() == record["game"]["commitment"]


async def test_refusals_come_in_the_contracts_order(club):
    ada, bo, visitor = await club.player(), await club.player(), await club.visitor()
    game, private = await ada.start(DEAD, undo=False), await ada.start(DEAD, audience="nobody")
    await visitor.refused("bad_request", "move", game="x", seq=9, move="sideways")
    await visitor.refused("unauthenticated", "move", game="x", seq=9, move="t1-t2")
    await bo.refused("not_found", "move", game=private, seq=9, move="t1-t2")
    await bo.refused("forbidden", "move", game=game, seq=9, move="t1-t2")
    await ada.refused("forbidden", "undo", game=game, seq=9)
    assert (await ada.refused("stale", "move", game=game, seq=9, move="t1-t2"))["seq"] == 1
    await ada.refused("illegal_move", "move", game=game, seq=1, move="t1-t2")
    await ada.ok("resign", game=game)
    await ada.refused("game_over", "move", game=game, seq=9, move="t1-t2")


async def test_a_retry_gets_the_first_answer_even_after_a_restart(club):
    ada = await club.player()
    game = await ada.start(DEAD, key="k")
    for _ in range(2):
        assert await ada.start(WIN, key="k") == game
        assert (await ada.ok("move", game=game, seq=1, move="DRAW"))["seq"] == 2
        assert (await ada.ok("undo", game=game, seq=2))["seq"] == 3
        assert (await ada.ok("resign", game=game))["seq"] == 4
        await club.restart()
        ada = await club.player(token=ada.token)
    assert len((await club.json(f"/api/games/{game}"))["events"]) == 4


async def test_one_key_from_two_connections_at_once_gives_one_game(any_club):
    ada = await any_club.player()
    tabs = [await any_club.player(token=ada.token) for _ in range(4)]
    assert len(set(await asyncio.gather(*(tab.start(DEAD, key="\x00") for tab in tabs)))) == 1


async def test_of_two_tabs_that_move_at_once_one_wins_and_the_other_catches_up(any_club):
    ada = await any_club.player()
    tab, game = await any_club.player(token=ada.token), await ada.start(WIN)
    moves = (await tab.ok("watch", game=game))["game"]["legal"][:2]
    replies = await asyncio.gather(
        *(
            peer.ask("move", game=game, seq=1, move=m)
            for peer, m in zip((ada, tab), moves, strict=True)
        )
    )
    assert sorted(reply.get("code", "ok") for reply in replies) == ["ok", "stale"]
    assert [reply["seq"] for reply in replies] == [2, 2]
    assert (
        ada.events(game)
        == tab.events(game)
        == (await any_club.json(f"/api/games/{game}"))["events"][1:]
    )


async def test_an_action_sent_ahead_never_builds_on_another_tabs_move(club):
    ada = await club.player()
    tab, game = await club.player(token=ada.token), await ada.start(DEAD)
    await tab.play(game, ["draw"])
    await ada.refused("stale", "move", id="a", game=game, seq=1, move="t1-t2")
    await ada.refused("stale", "move", id="b", game=game, seq=2, move="draw", after="a")
    await ada.refused("stale", "undo", game=game, seq=2, after="b")
    await ada.ok("move", id="a", game=game, seq=2, move="draw", after="never sent")
    await ada.ok("undo", game=game, seq=3, after="a")


async def test_with_undo_off_a_stuck_game_is_lost(club):
    ada = await club.player()
    game = await ada.start(DEAD, undo=False)
    assert await ada.play(game, ["draw"] * 8) == 9
    moved, ended = ada.events(game)[-2:]
    assert (moved["stuck"], ended["stuck"], ended["outcome"]) == (True, False, "lost")


async def test_finish_stores_its_moves_as_one(club):
    ada = await club.player()
    game = await ada.start(WIN)
    await ada.refused("illegal_move", "finish", game=game, seq=1)
    seq = await ada.play(game, WIN["moves"][:-2])
    club.clock.now += 5
    reply = await ada.ok("finish", game=game, seq=seq)
    rest = [event for event in ada.events(game) if event["seq"] > seq]
    assert {event["at"] for event in rest} == {club.clock.now}
    assert (rest[-1]["seq"], rest[-1]["outcome"]) == (reply["seq"], "won")


async def test_time_in_a_game_never_runs_backwards(club):
    ada = await club.player()
    game, began = await ada.start(DEAD), club.clock.now
    club.clock.now -= 5000
    await ada.ok("resign", game=game)
    assert (ada.events(game)[0]["at"], ada.events(game)[0]["elapsed_ms"]) == (began, 0)


async def test_a_game_at_its_limit_can_only_be_ended(sqlite_url):
    async with LocalClub(sqlite_url, max_events=3) as club:
        ada = await club.player()
        game = await ada.start(DEAD)
        await ada.play(game, ["draw"] * 2)
        await ada.refused("limit", "move", game=game, seq=3, move="t1-t2")
        await ada.refused("limit", "undo", game=game, seq=3)
        await ada.ok("resign", game=game)


@pytest.mark.parametrize(
    ("deal", "cause"),
    [
        (WIN["deal"].replace("AS", "KH"), "KH is doubled; AS is missing"),
        (WIN["deal"].replace("AS", ""), "it has 51 cards, not 52; AS is missing"),
        ("", "it has 0 cards"),
    ],
)
async def test_a_wrong_deal_names_the_card(club, deal, cause):
    reply = await (await club.player()).refused(
        "bad_request", "start", variant=" KLONDIKE", deal=deal
    )
    assert cause in reply["message"]


async def test_finish_on_a_won_game_gets_its_answer_at_any_seq(club):
    ada = await club.player()
    game = await ada.start(WIN)
    end = await ada.play(game, WIN["moves"]) + 1
    for seq in (1, end - 1, end):
        assert (await ada.ok("finish", game=game, seq=seq))["seq"] == end
