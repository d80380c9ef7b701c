from kibitz_client import connect
from kibitz_client.terminal import watch
from kibitz_client.terminal.lobby import LobbyPage
from kibitz_client.terminal.play import PlayPage
from kibitz_client.terminal.replay import ReplayPage
from tests.support.cases import WIN
from tests.support.process import until
from tests.terminal.seat import seat


async def test_a_visitor_goes_from_the_lobby_through_the_featured_games(club, monkeypatch):
    monkeypatch.setattr(watch, "LINGER_SECONDS", 0.1)
    async with (
        connect(club.url, guest=True) as guest,
        connect(club.url, name="[/b][red]Bo") as bo,
        seat(guest, LobbyPage()) as visitor,
    ):
        await visitor.sees("Nobody is playing yet")
        game = await bo.start(deal=WIN["deal"])
        await visitor.sees("★ [/b][red]Bo · Klondike")
        await visitor.press("right", "enter")
        await visitor.sees("Klondike · [/b][red]Bo", "1 watching")
        for move in WIN["moves"][:10]:
            await game.play(move)
        await until(lambda: visitor.page.game == game.state)
        await game.resign()
        await bo.start("lockout")
        await visitor.sees("Lockout · [/b][red]Bo", "Penalty piles")
        assert guest.player is None
        await visitor.press("escape", "left", "enter")
        await visitor.sees("Draw three")
        await visitor.press("enter")
        await until(lambda: isinstance(visitor.page, PlayPage))
        assert visitor.page.game.player == guest.player


async def test_the_lobby_renames_and_resumes(ada):
    game = await ada.start("lockout", audience="nobody")
    async with seat(ada, LobbyPage()) as player:
        await player.sees("Unfinished")
        await player.press("n", "A", "l", "enter")
        await until(lambda: ada.player.name == "Al")
        await player.press("end", "enter")
        await player.sees("Lockout · Al", "Hint")
        assert player.page.game.id == game.id


async def test_a_key_that_bounces_opens_and_closes_one_page(ada):
    async with seat(ada, LobbyPage()) as player:
        await player.sees("Host a race")
        await player.press("down")
        for key, text in (("enter", "Hint"), ("colon", "Type a move"), ("enter", "Hint")):
            for _ in range(3):
                player.app.simulate_key(key)
            await player.sees(text)
        await until(lambda: isinstance(player.page, PlayPage))
        await player.pilot.pause()
        assert [type(page) for page in player.app.screen_stack[1:]] == [LobbyPage, PlayPage]


async def test_a_game_is_left_while_its_moves_pour_in(ada, bo):
    game = await bo.start(deal=WIN["deal"])
    async with seat(ada, watch.WatchPage(await ada.watch(game.id))) as visitor:
        for move in WIN["moves"]:
            await game.play(move)
            if game.state.moves == 5:
                visitor.app.simulate_key("escape")
        await visitor.sees("Host a race")


async def test_without_colour_the_choice_is_underlined(ada, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with seat(ada, LobbyPage()) as player:
        await player.sees("Host a race")
        await player.press("down")
        lines = player.page._compositor.render_strips()
        lit = "".join(part.text for line in lines for part in line if part.style.underline)
        assert lit.strip() == "Lockout"


async def test_a_replay_plays_steps_and_seeks(ada):
    game = await ada.start(deal=WIN["deal"])
    positions = [game.state] + [await game.play(move) for move in WIN["moves"][:5]]
    await game.resign()
    record = await ada.record(game.id)
    record.events[0].player.name = "\x1b[2J"
    async with seat(ada, ReplayPage(record)) as viewer:
        await viewer.press("up", "up")
        await viewer.sees("6/6", "paused", "matches its commitment", "\ufffd[2J")
        await viewer.press("home", "right", "right", "right", "left")
        await viewer.sees("2/6")
        assert viewer.page.game.piles == positions[2].piles
        await viewer.pilot.click("#scrubber", offset=(40, 0))
        await viewer.sees("3/6")
