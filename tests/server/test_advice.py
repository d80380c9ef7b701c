"""Hints and house bots."""

import asyncio
from unittest.mock import AsyncMock

from kibitz_games import Solitaire
from kibitz_games.shared.play import Play
from kibitz_server.games.log import Command
from kibitz_server.lobby import bots
from kibitz_server.store import games
from kibitz_server.workers import pool
from tests.support.cases import DEAD, WIN
from tests.support.club import LocalClub, stored_events
from tests.support.process import until
from tests.support.variants import VARIANTS, advise


async def test_following_hints_ends_in_a_win_or_in_none(club):
    ada = await club.client()
    for variant in ("klondike", "klondike-draw1", "lockout"):
        game = await ada.start(variant, deal=WIN["deal"])
        while not game.over and (move := await game.hint()):
            await game.play(move)
        assert 10 < game.state.moves < 1000


async def test_a_win_that_was_found_is_followed_with_no_more_searches(club, monkeypatch):
    advisers = club.inside.hints.advisers
    monkeypatch.setattr(advisers, "run", searches := AsyncMock(wraps=advisers.run))
    game, offline = (
        await (await club.client()).start("freecell", number=1),
        Solitaire("freecell", number=1),
    )

    async def play(move):
        await game.play(move)
        offline.play(move)

    async def follow(count):
        for _ in range(count):
            move = await game.hint()
            assert move == offline.hint()
            await play(move)

    await follow(10)
    assert searches.call_count == 1
    line = club.inside.game_cache.games[game.id].hinted.moves
    for move in line[1:6]:  # As when cards go home by themselves.
        await play(move)
    await follow(1)
    assert searches.call_count == 1
    await play(next(move for move in game.state.legal if move != line[7]))
    while not game.over:
        await follow(1)
    assert game.state.outcome == "won"
    assert 1 < searches.call_count < 8


async def test_a_crowd_gets_an_adviser_for_each_core_and_they_go_when_it_does(monkeypatch):
    advisers, rules = pool.Pool("adviser", most=2, niceness=0), VARIANTS["klondike"]
    asked = Play.dealt(rules, WIN["deal"].split()).recalled()

    async def ask():
        assert await advisers.run("advise", "klondike", *asked, about=None) == advise(rules, *asked)

    async def crowd_has_both():
        await asyncio.gather(*(ask() for _ in range(5)))
        return len(advisers._free) == 2

    try:
        await ask()
        assert len(advisers.workers) == 1
        await until(crowd_has_both)
        assert await advisers.shrink() > 0
        assert len(processes := [one._process for one in advisers.workers]) == 2
        monkeypatch.setattr(pool, "SPARE_SECONDS", 0)
        assert [await advisers.shrink() > 0 for _ in range(2)] == [False, True]
        assert [one.returncode for one in processes].count(None) == 1
        await ask()
    finally:
        await advisers.stop()


async def test_a_hint_is_for_the_player_and_survives_a_restart(club):
    ada, bo = await club.player(), await club.player()
    game = await ada.start(WIN)
    await ada.play(game, WIN["moves"][:20])
    await bo.refused("forbidden", "hint", game=game)
    before = (await ada.ok("hint", game=game))["move"]
    await club.restart()
    ada = await club.player(token=ada.token)
    assert (await ada.ok("hint", game=game))["move"] == before


async def test_no_hint_helps_a_dead_deal(club):
    ada = await club.player()
    game = await ada.start(DEAD)
    await ada.play(game, ["draw"] * 8)
    assert (await ada.ok("hint", game=game))["move"] is None


async def test_a_house_bot_plays_only_for_an_audience_and_at_a_human_pace(club):
    inside = club.inside
    bot = bots.HouseBot(
        0, inside.database, inside.game_cache, inside.hints, inside.lobby, club.clock
    )

    async def moves_after(ms):
        club.clock.now += ms
        await bot.step()
        return [table.state.last.moves for table in inside.game_cache.games.values()]

    assert await moves_after(1000) == []
    fan = await club.visitor()
    await fan.ok("lobby.watch")
    assert [await moves_after(ms) for ms in (1000, 1000, 100, 1000)] == [[0], [1], [1], [2]]
    (game,) = (await fan.ok("lobby.watch"))["games"]
    assert game["player"]["bot"]
    await fan.ok("lobby.unwatch")
    assert await moves_after(1000) == [2]
    await fan.ok("watch", game=game["id"])
    assert await moves_after(1000) == [3]


async def test_a_house_bot_keeps_only_its_latest_games(any_club, monkeypatch):
    monkeypatch.setattr(bots, "GAMES_KEPT", 2)
    inside, dealt = any_club.inside, []
    bot = bots.HouseBot(
        0, inside.database, inside.game_cache, inside.hints, inside.lobby, any_club.clock
    )
    await (await any_club.visitor()).ok("lobby.watch")
    for _ in range(5):
        any_club.clock.now += 10_000
        await bot.step()
        table = list(inside.game_cache.games.values())[-1]
        await table.act(Command.RESIGN)
        dealt.append(table.row.id)
    kept = await inside.database.read(games.load, dealt)
    assert [one and one.row.id for one in kept] == [None, None, None, *dealt[-2:]]
    assert not await stored_events(inside.database, dealt[0])


async def test_a_newcomer_has_a_game_to_watch_and_it_goes_on_after_a_restart(sqlite_url):
    async with LocalClub(sqlite_url, bots=1) as club:
        fan = await club.client(guest=True)
        async with asyncio.timeout(30):
            async for lobby in fan.lobby_updates():
                if lobby.featured:
                    break
        game = await fan.watch(lobby.featured)
        await club.restart()
        club.clock.now += 5000
        await until(lambda: game.state.moves)
        listed = await (await club.visitor()).ok("lobby.watch")
        assert ([one["id"] for one in listed["games"]], listed["featured"]) == ([game.id], game.id)
