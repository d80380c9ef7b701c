"""Odds, calls and reactions; and what TV features."""

import asyncio

from kibitz_games.catalogue import EXPERTS
from kibitz_server.lobby.candidates import PRESENT_MS
from kibitz_server.web import limits
from tests.races.conftest import Races
from tests.support.cases import DEAD, WIN
from tests.support.counting import statements

MOVES, QUIET = WIN["moves"], dict.fromkeys(("applause", "gasp", "groan", "think"), 0)


def shows(peer, **expected):
    return peer.push("gallery", lambda push: expected.items() <= push["gallery"].items())


async def test_spectators_call_and_react_and_the_odds_follow_the_game(club):
    ada, bo, cy, visitor = *[await club.player() for _ in range(3)], await club.visitor()
    game = await ada.start(WIN)
    for one in (ada, bo, visitor):
        first = (await one.ok("gallery.watch", game=game))["gallery"]
    assert first == {"game": game, "seq": 1, "odds": first["odds"], "calls": {}, "reactions": QUIET}
    assert 0 < first["odds"] < 1
    for one, move in ((bo, MOVES[0]), (bo, "draw"), (cy, " DRAW "), (cy, "draw")):
        await one.ok("gallery.call", game=game, seq=1, move=move)
    for _ in range(2):
        await bo.ok("gallery.react", game=game, reaction="gasp")
    await shows(visitor, calls={"draw": 2}, reactions=QUIET | {"gasp": 2})
    await visitor.refused("unauthenticated", "gallery.react", game=game, reaction="gasp")
    await bo.refused("bad_request", "gallery.react", game=game, reaction="boo")
    await bo.refused("illegal_move", "gallery.call", game=game, seq=1, move="t1-t1")

    await ada.play(game, MOVES[:1])
    await shows(ada, seq=2, calls={}, reactions=QUIET | {"gasp": 2})
    assert (await bo.refused("stale", "gallery.call", game=game, seq=1, move="draw"))["seq"] == 2
    await bo.ok("gallery.unwatch", game=game)
    bo.frames.clear()
    await ada.play(game, MOVES[1:], 2)
    await bo.refused("game_over", "gallery.call", game=game, seq=len(MOVES) + 2, move="draw")
    await bo.ok("gallery.react", game=game, reaction="applause")
    await shows(visitor, odds=1, reactions=QUIET | {"gasp": 2, "applause": 1})
    assert not bo.pushes("gallery")


async def test_a_dead_end_has_no_chance_and_an_ending_changes_no_odds(club):
    ada = await club.player()
    for moves, dead in (("", False), ("draw " * 8, True)):
        game = await ada.start(DEAD, moves=moves)
        odds = (await ada.ok("gallery.watch", game=game))["gallery"]["odds"]
        assert (odds == 0) == dead
        await shows(ada, game=game, odds=odds, seq=(await ada.ok("resign", game=game))["seq"])


async def test_a_game_without_a_gallery_reckons_no_odds(club, monkeypatch):
    monkeypatch.setattr(EXPERTS["klondike"], "odds", None)
    ada, fan = await club.player(), await club.visitor()
    await fan.ok("watch", game=(game := await ada.start(WIN)))
    await ada.play(game, MOVES)
    assert club.inside.game_cache.games[game].gallery is None


async def test_a_gallery_is_for_those_who_may_see_the_cards(club):
    ada, bo, fan = [await club.player() for _ in range(3)]
    tabs = [await club.visitor() for _ in range(2)]
    _, (game, other) = await Races(club).running(ada, bo, boards="open")
    _, (sealed,) = await Races(club).running(ada, boards="sealed")
    private = await ada.start(WIN, audience="nobody")
    asks = [("watch", {}), ("react", {"reaction": "gasp"}), ("call", {"seq": 9, "move": "t1-t1"})]
    for code, who, which in [
        ("forbidden", ada, game),
        ("sealed", bo, game),
        ("sealed", fan, sealed),
        ("not_found", fan, private),
    ]:
        for verb, fields in asks:
            await who.refused(code, f"gallery.{verb}", game=which, **fields)
    for tab, entrant in zip(tabs, (ada, bo), strict=True):
        await tab.ok("gallery.watch", game=game)
        await tab.hello(token=entrant.token)
    await fan.ok("gallery.watch", game=game)
    await ada.play(game, MOVES[:1])
    await shows(fan, seq=2)
    for tab in tabs:
        await tab.ok("ping")
        assert not tab.pushes("gallery")
    await bo.ok("resign", game=other)
    await bo.ok("gallery.watch", game=other)
    await bo.ok("gallery.watch", game=game)


async def test_a_crowd_costs_few_pushes_and_no_reads_and_waits_its_turn(club):
    ada, fans = await club.player(), [await club.player() for _ in range(20)]
    _, (game,) = await Races(club).running(ada, boards="open")
    for fan in fans:
        await fan.ok("gallery.watch", game=game)
    with statements() as sent:
        cheers = (fan.ok("gallery.react", game=game, reaction="applause") for fan in fans * 30)
        await asyncio.gather(*cheers)
    assert len(sent) < 200
    await shows(fans[0], reactions=QUIET | {"applause": 600})
    assert len(fans[0].pushes("gallery")) < 30
    limiter = limits.Limiter(club.inside.settings)
    assert max(limiter.gallery_pause() for _ in range(3 * limits.GALLERY_REQUESTS_A_SECOND)) > 1


async def test_tv_prefers_a_person_and_a_close_game_and_never_one_that_is_left(club):
    bot, ada, bo, piped = [await club.player(bot=not n) for n in range(4)]
    fan = await club.visitor()
    await fan.ok("lobby.watch")

    async def featured(game):
        fan.frames.clear()
        if (await fan.ok("lobby.watch"))["featured"] != game:
            await fan.push("lobby", lambda lobby: lobby["featured"] == game)

    bots = await bot.start(WIN)
    await featured(bots)
    left = await piped.start(WIN, moves="draw")
    await fan.ok("watch", game=left)
    await fan.push("crowd", lambda crowd: crowd["present"])
    await piped.socket.close()
    await fan.push("crowd", lambda crowd: not crowd["present"])
    await featured(bots)
    listed = [(one["id"], one["present"]) for one in (await fan.ok("lobby.watch"))["games"]]
    assert listed == [(bots, True), (left, False)]

    settled = await ada.start(WIN, moves=" ".join(MOVES[:-25]))
    await featured(settled)
    await fan.ok("watch", game=settled)
    close = await bo.start(WIN)
    await featured(close)
    await bo.ok("unwatch", game=close)
    await featured(settled)
    await bo.play(close, MOVES[:1])
    await featured(close)
    club.clock.now += PRESENT_MS
    await featured(None)


async def test_a_crowds_reactions_dont_hold_up_the_move_of_one_who_reacted(club, monkeypatch):
    monkeypatch.setattr(limits.Limiter, "gallery_pause", lambda _: 3600)
    ada, bo = await club.player(), await club.player()
    star, own = await ada.start(WIN), await bo.start(WIN)
    await bo.ok("gallery.react", game=star, reaction="gasp")
    await bo.play(own, MOVES[:1])
    assert bo.events(own)[-1]["move"] == MOVES[0]


async def test_a_win_can_be_applauded_long_after(club):
    ada, bo = await club.player(), await club.player()
    await ada.ok("gallery.watch", game=(game := await ada.start(WIN)))
    await ada.play(game, MOVES)
    club.inside.game_cache.games[game].used -= 3600
    await club.inside.game_cache.sweep()
    await bo.ok("gallery.react", game=game, reaction="applause")
    assert await shows(ada, reactions=QUIET | {"applause": 1})
