"""Reviews and solutions over HTTP, and games that start with their moves."""

import asyncio
from collections import Counter
from unittest.mock import Mock

from kibitz_games.shared.review import Draft
from kibitz_server.games import reviews
from kibitz_server.games.verify import verify
from kibitz_server.tasks import Alarm
from kibitz_server.web.session import Session
from tests.races.conftest import Races
from tests.support.cases import DEAD, WIN, cases
from tests.support.club import LocalClub
from tests.support.process import until

LOST, MOVES = cases("klondike-reviews")[0], WIN["moves"]


async def reviewed(club, game, token=None):
    async def ready():
        response = await club.get(f"/api/games/{game}/review", token)
        assert response.status in (200, 202), response.body
        return response.json

    return await until(ready, 60)


async def resigned(player, case=DEAD, **terms):
    game = await player.start(case, **terms)
    await player.ok("resign", game=game)
    return game


async def test_a_lost_game_is_reviewed_once_and_can_be_played_from_there(any_club):
    club, ada = any_club, await any_club.player()
    game = await ada.start(LOST, audience="nobody")
    await ada.play(game, LOST["moves"])
    path = f"/api/games/{game}"
    assert (await club.json(f"{path}/review", ada.token, 403))["code"] == "sealed"
    await ada.ok("resign", game=game)
    await club.json(f"{path}/review", status=404)
    review = await reviewed(club, game, ada.token)
    assert (review["verdict"], review["lost_after"]) == ("lost_by_move", LOST["losing_move"])

    shown = await club.get(f"{path}/solution", ada.token)
    before = LOST["moves"][: review["winnable_after"]]
    assert [one["move"] for one in shown.json["events"][1:-1]] == before + review["line"].split()
    assert verify(shown.body).outcome == "won"
    profile = await club.json(f"/api/players/{ada.player['id']}", ada.token)
    assert [one["id"] for one in profile["games"]] == [game]

    practice = await ada.start(LOST, moves=" ".join(before))
    seq = await ada.play(practice, review["line"].split(), len(before) + 1)
    assert (await ada.push("event", lambda one: one["seq"] == seq + 1))["outcome"] == "won"

    await club.restart()
    club.inside.reviews.worker.run = None
    assert await club.json(f"{path}/review", ada.token) == review


async def test_a_resigned_daily_is_sealed_until_the_day_is_over(club):
    ada = await club.player()
    race, game = await Races(club).enter_daily(ada)
    await ada.ok("resign", game=game)
    paths = f"games/{game}/review", f"games/{game}/solution", f"races/{race}/solution"
    for path in paths:
        for token in (None, ada.token):
            assert (await club.json(f"/api/{path}", token, 403))["code"] == "sealed"
    await club.set_time("2030-06-02T00:30Z")
    review = await reviewed(club, game)
    assert (review["verdict"], review["line"].split()) == ("still_winnable", MOVES)
    for path in paths[1:]:
        assert verify((await club.get(f"/api/{path}")).body).outcome == "won"


async def test_with_no_winning_line_there_is_no_solution(club):
    ada = await club.player()
    game = await resigned(ada)
    assert (await reviewed(club, game))["verdict"] == "never_winnable"
    await club.json(f"/api/games/{game}/solution", status=404)
    race = await Races(club).open(ada)
    await ada.ok("race.cancel", race=race)
    assert "supplied" in (await club.json(f"/api/races/{race}/solution", status=404))["message"]


async def test_the_queue_is_bounded_and_charged_and_holds_up_no_hint(sqlite_url, monkeypatch):
    monkeypatch.setattr(reviews, "WAIT_SECONDS", 0)
    limits = {"max_queued_reviews": 4, "new_reviews": 3, "rate_limits": True, "proxies": 1}
    async with LocalClub(sqlite_url, **limits) as club:
        ada = await club.player()
        games = [await resigned(ada) for _ in range(5)]

        def ask(game, address):
            headers = {"X-Forwarded-For": f"192.0.2.{address}"}
            return club.get(f"/api/games/{game}/review", headers=headers)

        async with club.inside.reviews.worker._turn:
            for game in (games[0], games[0], games[1]):
                waiting = await ask(game, 1)
                assert (waiting.status, waiting.json, waiting.headers["Retry-After"]) == (
                    202,
                    {},
                    "1",
                )
            assert (await ask(games[2], 1)).status == 503
            assert (await ask(games[2], 2)).status == 202
            assert (await ada.ok("hint", game=await ada.start(WIN)))["move"]
        await asyncio.gather(*(reviewed(club, game) for game in games[:3]))
        assert [(await ask(game, 1)).status for game in (*games[3:], games[0])] == [202, 429, 200]


async def test_an_easy_review_goes_ahead_of_hard_ones_and_addresses_share_the_rest(
    sqlite_url, monkeypatch
):
    monkeypatch.setattr(reviews, "WAIT_SECONDS", 0)
    async with LocalClub(sqlite_url, proxies=1) as club:
        ada, inside, slices = await club.player(), club.inside.reviews, []
        *hard, easy = games = [await resigned(ada) for _ in range(6)]
        real, clock = inside.worker.run, [0]
        monkeypatch.setattr(reviews, "time", Mock(monotonic=lambda: clock[0]))

        async def hard_ones_never_end(*arguments, about):
            slices.append(games.index(about["game"]))
            clock[0] += 1
            return await real(*arguments, about=about) if about["game"] == easy else Draft(None, [])

        def ask(game, address):
            headers = {"X-Forwarded-For": f"192.0.2.{address}"}
            return club.get(f"/api/games/{game}/review", headers=headers)

        inside.alarm = Alarm()  # The chore rests, and the test takes each turn.
        inside.worker.run = hard_ones_never_end
        for game, address in zip(hard, (1, 2, 2, 2, 3), strict=True):
            await ask(game, address)
        for _ in range(12):
            await inside.tick()
        assert Counter(slices) == {0: 3, 1: 1, 2: 1, 3: 1, 4: 6}
        await ask(easy, 2)
        await inside.tick()
        assert (await ask(easy, 2)).json["verdict"] == "never_winnable"


async def test_a_game_starts_with_moves_that_undo_takes_back(any_club):
    ada = await any_club.player()
    terms = {"variant": "klondike", "deal": WIN["deal"], "key": "k"}
    game = (await ada.ok("start", **terms, moves=" ,\n".join(MOVES[:40]).upper()))["game"]
    assert (game["seq"], game["moves"], game["custom"]) == (41, 40, True)
    assert (await ada.ok("start", **terms, moves="draw"))["game"] == game
    await any_club.restart()
    ada = await any_club.player(token=ada.token)
    assert (await ada.ok("watch", game=game["id"], since=0))["game"] == game
    await ada.ok("undo", game=game["id"], seq=41)
    assert [one.get("move") for one in ada.events(game["id"])] == [None, *MOVES[:40], MOVES[39]]

    won = (await ada.ok("start", **terms | {"key": "won"}, moves=" ".join(MOVES)))["game"]
    assert verify((await any_club.get(f"/api/games/{won['id']}")).body).outcome == "won"
    assert (await ada.ok("hello", token=ada.token))["games"] == [game["id"]]
    long = await ada.ok("start", variant="klondike", deal=DEAD["deal"], moves="draw " * 1500)
    assert long["game"]["moves"] == 1500


async def test_bad_moves_make_no_game(club):
    ada = await club.player()
    for code, fields, cause in [
        ("bad_request", {"deal": None, "moves": "draw"}, "needs the `deal`"),
        ("bad_request", {"moves": "draw what"}, "at place 2, 'what'"),
        ("bad_request", {"moves": "draw " * 1501}, "at most 1,500"),
        ("illegal_move", {"moves": "draw draw t1-t1"}, "Move 3, t1-t1"),
        ("illegal_move", {"moves": " ".join([*MOVES, "draw"])}, f"Move {len(MOVES) + 1}, draw"),
    ]:
        terms = {"variant": "klondike", "deal": WIN["deal"]} | fields
        assert cause in (await ada.refused(code, "start", **terms))["message"]
    assert (await ada.ok("hello", token=ada.token))["games"] == []


async def test_a_line_is_paid_for_even_if_it_is_refused(club, monkeypatch):
    owed = []
    monkeypatch.setattr(Session, "owe_time", lambda _, seconds: owed.append(seconds))
    terms = {"variant": "klondike", "deal": DEAD["deal"], "moves": "draw " * 200 + "t1-t1"}
    await (await club.player()).refused("illegal_move", "start", **terms)
    assert sum(owed) > 0
