"""Nothing that a visitor does leaves a reference cycle, since old objects are rarely collected."""

import asyncio
import gc
from collections import Counter
from types import FrameType

import pytest
from aiohttp.web import HTTPException, WebSocketResponse

from kibitz_server import collector
from kibitz_server.contests.cache import budget
from kibitz_server.games import cache
from tests.support.cases import DEAD, WIN
from tests.support.duels import Duels
from tests.support.process import until


@pytest.fixture(autouse=True)
def without_other_tests_objects():
    gc.collect()
    gc.freeze()


@pytest.fixture
def garbage():
    """Gives the server's objects, frames and refusals that only the collector could free."""

    def ours(thing):
        kind = type(thing)
        return "kibitz_" in (
            thing.f_code.co_filename if kind is FrameType else str(kind.__module__)
        )

    def find():
        gc.set_debug(gc.DEBUG_SAVEALL)
        gc.collect()
        gc.set_debug(0)
        found = Counter(repr(one)[:150] for one in gc.garbage if ours(one))
        gc.garbage.clear()
        gc.collect()
        return found

    gc.collect()
    gc.disable()
    yield find
    gc.enable()


async def swept_clean(club):
    await club.inside.game_cache.sweep()
    await club.inside.contests.sweep()
    return not club.inside.races.loaded and not club.inside.game_cache.games


async def test_refusals(any_club, garbage):
    club, ada, bo = any_club, await any_club.player(), await any_club.player()
    game = await ada.start(DEAD)
    race = (await ada.ok("race.create", variant="klondike", deal=WIN["deal"], boards="open"))[
        "race"
    ]["id"]
    garbage()
    for frame in [
        "{",
        "[]",
        b"",
        '{"id": 1}',
        '{"id": 1, "type": "ping", "x": [[[[[[[[[1]]]]]]]]]}',
    ]:
        assert (await ada.exchange(frame))["code"] == "bad_request"
    for code, kind, fields in [
        ("bad_request", "move", {"game": game, "seq": 1, "move": "nonsense"}),
        ("bad_request", "move", {"game": game, "seq": "one", "move": "draw"}),
        ("bad_request", "hello", {"name": "\n"}),
        ("bad_request", "start", {"variant": "klondike", "deal": "AS"}),
        ("bad_request", "start", {"variant": "klondike", "deal": "what"}),
        ("bad_request", "start", {"variant": "klondike", "deal": WIN["deal"], "winnable": True}),
        ("illegal_move", "move", {"game": game, "seq": 1, "move": "t1-t2"}),
        ("stale", "move", {"game": game, "seq": 9, "move": "draw"}),
        ("not_found", "watch", {"game": "nosuchgame"}),
        ("not_found", "race.watch", {"race": "nosuchrace"}),
        ("wrong_state", "race.start", {"race": race}),
        ("unavailable", "daily", {"variant": "klondike"}),
        ("unavailable", "start", {"variant": "klondike", "winnable": True}),
    ]:
        await ada.refused(code, kind, **fields)
        assert not garbage(), (code, kind)
    await bo.refused("forbidden", "race.cancel", race=race)
    for path in ("/api/games/nosuchgame", "/api/daily/klondike", "/api/races/x?limit=x", "/no/x"):
        assert (await club.get(path)).status >= 400
        assert not garbage(), path


async def test_games_and_races_that_leave_memory(any_club, garbage, monkeypatch):
    club, ada, fan = any_club, await any_club.player(), await any_club.visitor()
    garbage()
    race = (await ada.ok("race.create", variant="klondike", deal=WIN["deal"], boards="open"))[
        "race"
    ]["id"]
    await ada.ok("race.join", race=race)
    await fan.ok("lobby.watch")
    await club.set_time((await ada.ok("race.start", race=race))["race"]["starts_at"])
    game = (await ada.push("event"))["game"]
    await fan.ok("watch", game=game, since=0)
    await ada.ok("hint", game=game)
    await ada.play(game, WIN["moves"])
    await ada.push("race", lambda push: push["race"]["state"] == "finished")
    await club.json(f"/api/games/{game}")
    await asyncio.gather(ada.socket.close(), fan.socket.close())
    for module, name in ((cache, "ENDED_SECONDS"), (budget, "IDLE_SECONDS")):
        monkeypatch.setattr(module, name, -1)
    await until(lambda: swept_clean(club))
    assert not garbage()


async def test_seeks_duels_and_notices(any_club, garbage, monkeypatch):
    club, players = any_club, [await any_club.player() for _ in range(3)]
    garbage()
    await players[1].ok("notices.watch")
    await Duels(club).beat(*players[1:])
    await players[1].push("notice")
    await players[0].ok("duel.seek", variant="spider", wait_ms=0)
    await club.inside.matchmaker.tick()
    await asyncio.gather(*(one.socket.close() for one in players))
    for module, name in ((cache, "ENDED_SECONDS"), (budget, "IDLE_SECONDS")):
        monkeypatch.setattr(module, name, -1)
    await until(lambda: swept_clean(club))
    assert not garbage()


@pytest.mark.parametrize("politely", [True, False])
async def test_a_connection_is_freed_at_once(club, garbage, politely):
    def held():
        return sum(issubclass(type(one), WebSocketResponse) for one in gc.get_objects())

    before, fan = held(), await club.visitor()
    await fan.ok("ping")
    assert held() == before + 1
    await fan.socket.close() if politely else fan.drop()
    await until(lambda: held() == before)
    assert not garbage()


@pytest.mark.usefixtures("garbage")
async def test_a_request_that_no_route_has_is_freed_at_once(club):
    def held():
        return sum(issubclass(type(one), HTTPException) for one in gc.get_objects())

    before = held()
    for path, status in [("/no/page", 404), ("/api/nothing", 404), ("/api/cookie", 405)]:
        assert (await club.get(path)).status == status
    await until(lambda: held() == before)


async def test_old_objects_are_collected_if_the_load_cant_explain_them_or_is_light(monkeypatch):
    blocks, load, collections = 1000, 0, []
    monkeypatch.setattr(collector.sys, "getallocatedblocks", lambda: blocks)
    for name in ("freeze", "set_threshold"):
        monkeypatch.setattr(gc, name, lambda *_: None)
    monkeypatch.setattr(gc, "collect", lambda generation=2: collections.append(generation))
    tended = collector.Collector(lambda: load)
    for blocks, load, full in [(1000, 0, 0), (6000, 5000, 0), (1100, 0, 0), (6000, 0, 1)]:  # noqa: B007
        collections.clear()
        await tended.tick()
        assert collections == [1] + [2] * full

    monkeypatch.setattr(collector, "LIGHT_SECONDS", -1)
    for blocks, load, full in [(10**7, 10**7, 0), (6000, 0, 1)]:  # noqa: B007
        collections.clear()
        await tended.tick()
        assert collections == [1] + [2] * full


@pytest.mark.parametrize("players", [10, 400, 1500, 5000])
def test_young_objects_are_collected_often_enough_to_keep_the_pause_short(players):
    def pause_after(rest):
        """Each moves twice a second, and only their latest move's objects are still alive."""
        return players * min(1, 2 * rest) * 20e-6

    rest = collector.LONGEST_REST
    for _ in range(10):
        rest = collector.next_rest(rest, pause_after(rest))
    assert pause_after(rest) <= collector.WANTED_PAUSE * 1.01
    assert (rest == collector.LONGEST_REST) == (players <= 400)

    for _ in range(10):
        rest = collector.next_rest(rest, 0)
    assert rest == collector.LONGEST_REST


def test_collections_never_come_one_on_another():
    assert collector.next_rest(collector.SHORTEST_REST, 60) == collector.SHORTEST_REST
