from kibitz_client import connect
from kibitz_client.shared import commentary
from kibitz_client.terminal import watch
from kibitz_client.terminal.play import PlayPage
from kibitz_client.terminal.watch import WatchPage
from tests.support.cases import DEAD, WIN
from tests.support.process import until
from tests.terminal.seat import seat


def test_only_a_big_swing_is_news_and_only_a_certainty_is_round():
    assert commentary.of_odds(0.6, 0.3) == "A big swing: down from 60% to 30%."
    assert (commentary.of_odds(0.6, 0.5), commentary.of_odds(0.6, 0)) == ("", "")
    assert list(map(commentary.percent, (0, 0.001, 0.999, 1))) == ["0%", "1%", "99%", "100%"]


async def test_a_visitor_calls_and_reacts(server, ada):
    game = await ada.start(deal=WIN["deal"])
    gallery = await game.gallery()
    move = next(move for move in game.state.legal if move != "draw")
    async with (
        connect(server.url, guest=True) as guest,
        seat(guest, WatchPage(await guest.watch(game.id))) as visitor,
    ):
        await visitor.sees("LIVE", "Odds", f"{gallery.state.odds:.0%}", "0 of 0")
        await visitor.press(*visitor.keys_for(move))
        await visitor.sees("Your call", "×1")
        await until(lambda: gallery.state.calls == {move: 1})
        await game.play(move)
        await visitor.sees("You called it!", "1 of 1", "✓")
        await visitor.press("space")
        await visitor.sees("? draw")
        await game.play(next(move for move in game.state.legal if move != "draw"))
        await visitor.sees("1 of 2", "✗ draw")
        await visitor.press(*"*!#.")
        await until(lambda: list(gallery.state.reactions.values()) == [1] * 4)
        await game.resign()
        await visitor.sees("Resigned after", "e Review")
        assert "LIVE" not in visitor.text()


async def test_a_player_sees_reactions_and_hides_them(ada, bo):
    live = await ada.start(deal=DEAD["deal"])
    async with seat(ada, PlayPage(live)) as player:
        await (await (await bo.watch(live.id)).gallery()).react("groan")
        await player.sees("Groan            1")
        assert "Odds" not in player.text()
        await player.press("i")
        await until(lambda: "Groan" not in player.text())
        await player.press("i")
        await player.sees("Groan")


async def test_next_visits_each_game_whose_player_is_there(club, monkeypatch):
    monkeypatch.setattr(watch, "LINGER_SECONDS", 0.1)
    guest, players = await club.client(guest=True), [await club.client() for _ in range(4)]
    left, *games = [await one.start(deal=DEAD["deal"], moves="draw") for one in players]
    await players[0]._link.close()
    ids = {game.id for game in games}
    async for lobby in guest.lobby_updates():
        if {game.id for game in lobby.games if game.present} == ids:
            break
    async with seat(guest, WatchPage(await guest.watch(left.id))) as visitor:
        await visitor.sees("has left")
        assert "LIVE" not in visitor.text()
        seen = [left.id]
        for _ in range(4):
            await visitor.press("n")
            await until(lambda: visitor.page.game.id != seen[-1])
            await visitor.sees("LIVE")
            seen.append(visitor.page.game.id)
        assert (set(seen[1:4]), seen[4]) == (ids, seen[1])


async def test_in_a_race_spectators_have_the_gallery_and_the_player_does_not(club):
    ada, bo = await club.client(name="Ada"), await club.client()
    race = await ada.create_race(deal=WIN["deal"], boards="open")
    await race.join()
    await race.start()
    await club.set_time(club.clock.now + 10_000)
    game = await race.game()
    async with seat(bo, WatchPage(await bo.watch(game.id), await bo.race(race.id))) as visitor:
        await visitor.sees("Odds", "- Ada")
        await visitor.press("space", "!")
        await visitor.sees("*0 !1 #0 .0", "0 of 0", "? draw", "×1")
    async with seat(ada, WatchPage(game, race)) as player:
        await player.sees("Watching Ada live")
        assert "Odds" not in player.text()
