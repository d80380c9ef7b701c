"""What games cost in memory and on disk, and the bounds on both."""

import gc
import tracemalloc
from itertools import cycle, islice
from random import Random

import pytest

from kibitz_server.fanout.topics import TAIL
from kibitz_server.games import cache, loaded, log
from kibitz_server.web import limits
from tests.fanout.readers import metric, seqs
from tests.races.conftest import Races
from tests.rules.tables import dealt
from tests.support.cases import DEAD, WIN, WINS
from tests.support.club import LocalClub, stored_events


def traced(work):
    gc.collect()
    tracemalloc.start()
    try:
        kept = work()
        gc.collect()
        return tracemalloc.get_traced_memory()[0], kept
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("case", [DEAD, *WINS.values()], ids=["draws", *WINS])
def test_an_event_of_a_long_game_takes_no_more_than_it_counts_for(case):
    def wander():
        dice, play = Random(1), dealt(case["variant"], case["deal"]).play
        for _ in range(3000):
            legal = play.rules.legal(play.position)
            play = play.moved(dice.choice(legal)) if legal else play.undone()[1]
        return play

    wander()  # The rules' caches belong to the process, and an earlier test may have filled them.
    assert traced(wander)[0] / 3000 < loaded.EVENT_BYTES <= 250


async def test_a_game_takes_no_more_than_it_counts_for(club):
    ada = await club.player()
    games = [await ada.start(case) for case in islice(cycle(WINS.values()), 30)]
    for game, case in zip(games, cycle(WINS.values()), strict=False):
        await ada.play(game, case["moves"][: 2 * TAIL - 2])
    await club.restart()
    inside = club.inside.game_cache
    tracemalloc.start()
    try:
        for game in games:
            (await inside.get(game)).game()
        # What is freed with the games is theirs. Anything else that grew belongs to the process.
        gc.collect()
        before = tracemalloc.get_traced_memory()[0]
        inside.games.clear()
        gc.collect()
        freed = before - tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    counted = loaded.GAME_BYTES + 2 * TAIL * loaded.EVENT_BYTES
    assert counted / 2 < freed / len(games) < counted


async def test_old_events_leave_memory_and_serve_as_before(any_club):
    club, ada, fan = any_club, await any_club.player(), await any_club.visitor()
    game = await ada.start(DEAD)
    seq = await ada.play(game, ["draw"] * 300)
    for _ in range(40):
        seq = (await ada.ok("undo", game=game, seq=seq))["seq"]
    assert len(club.inside.game_cache.games[game].stream.events) < 2 * TAIL
    assert ada.events(game)[-1]["piles"] == ada.events(game)[259]["piles"]

    assert (await ada.ok("move", game=game, seq=5, move="draw"))["seq"] == 6
    await ada.refused("stale", "undo", game=game, seq=5)
    await fan.ok("watch", game=game, since=0)
    record = await club.json(f"/api/games/{game}")
    assert seqs(fan, game) == [*range(1, seq + 1)]
    assert record["events"] == fan.events(game) and record["events"][1:] == ada.events(game)
    stored = await stored_events(club.inside.database, game)
    assert [log.read(one).seq for one in stored] == seqs(fan, game)


async def test_an_address_past_its_share_is_refused_and_others_play_on(sqlite_url, monkeypatch):
    monkeypatch.setattr("kibitz_server.games.loaded.LONG_GAME", 10)
    async with LocalClub(sqlite_url, proxies=1, max_game_memory_mb=1) as club:
        hog, ada = await club.player_at(1), await club.player_at(2)
        games = []
        while (reply := await hog.ask("start", variant="klondike"))["type"] == "ok":
            games.append(reply["game"]["id"])
        assert reply["code"] == "limit" and "memory" in reply["message"]
        assert len(games) == 500_000 // (loaded.GAME_BYTES + loaded.EVENT_BYTES) + 1
        assert await hog.play(games[0], ["draw"] * 9) == 10
        await hog.refused("limit", "move", game=games[0], seq=10, move="draw")
        assert (await hog.ok("move", game=games[0], seq=9, move="draw"))["seq"] == 10
        await ada.play(await ada.start(DEAD), ["draw"] * 50)

        monkeypatch.setattr(cache, "CROWDED_SECONDS", -1)
        for game in games[1:]:
            await hog.ok("unwatch", game=game)
        await hog.start(DEAD)
        assert len(club.inside.game_cache.games) == 3
        assert await hog.play(games[0], ["draw"], 10) == 11
        assert await hog.play(games[1], ["draw"]) == 2


async def test_a_full_server_says_so_and_stays_within_its_budget(sqlite_url):
    async with LocalClub(sqlite_url, proxies=1, max_game_memory_mb=1) as club:
        first = await club.player_at(0)
        game = await first.start(WIN)
        for number in range(1, 200):
            player = await club.player_at(number)
            if (reply := await player.ask("start", variant="klondike"))["type"] == "error":
                break
        assert (reply["code"], reply["retry_ms"]) == ("unavailable", 5000)
        await club.inside.game_cache.sweep()
        assert 0.98 < metric("game_memory_bytes") / 10**6 < 1.02
        await first.play(game, WIN["moves"])


async def test_an_address_stores_only_so_much_in_a_day(sqlite_url):
    async with LocalClub(sqlite_url, rate_limits=True, proxies=1, daily_events=30) as club:
        hog, ada = await club.player_at(1), await club.player_at(2)
        game = await hog.start(DEAD)
        await hog.refused("illegal_move", "move", game=game, seq=1, move="t1-t2")
        seq = await hog.play(game, ["draw"] * (31 - limits.NEW_GAME_EVENTS))
        refusal = await hog.refused("rate_limited", "move", game=game, seq=seq, move="draw")
        assert "in a day" in refusal["message"]
        await hog.refused("rate_limited", "start", variant="klondike")
        await hog.refused("rate_limited", "race.create", variant="klondike", deal=WIN["deal"])
        await hog.ok("resign", game=game)
        await ada.play(await ada.start(DEAD), ["draw"])


async def test_an_address_at_its_share_can_still_go_on_with_what_it_began(sqlite_url):
    async with LocalClub(sqlite_url, max_game_memory_mb=1) as club:
        ada = await club.player()
        race, _ = await Races(club).enter_daily(ada)
        games = [await ada.start(DEAD) for _ in range(2)]
        await club.restart()
        ada = await club.player(token=ada.token)
        while (await ada.ask("start", variant="klondike"))["type"] == "ok":
            pass
        assert (await ada.ok("race.join", race=race))["game"]
        await ada.play(games[0], ["draw"])
        await ada.ok("resign", game=games[1])


async def test_seats_in_races_that_are_dealt_at_once_cant_fill_the_memory(sqlite_url):
    async with LocalClub(sqlite_url, proxies=1, max_game_memory_mb=1) as club:
        hogs, ada = [await club.player_at(1) for _ in range(10)], await club.player_at(2)
        races = [await Races(club).open(*hogs) for _ in range(8)]
        for race in races:
            await hogs[0].ok("race.start", race=race)
        await club.set_time(club.clock.now + 10_000)
        await club.inside.game_cache.sweep()
        assert 0.7 < metric("game_memory_bytes") / 10**6 < 0.8
        await ada.start(DEAD)
