import re

from kibitz_client.terminal import watch
from kibitz_client.terminal.lobby import LobbyPage
from kibitz_client.terminal.play import PlayPage
from kibitz_client.terminal.race import RacePage
from tests.support.cases import WIN
from tests.support.process import until
from tests.support.tied_race import tied_race
from tests.terminal.seat import seat


async def test_a_race_from_the_seats_to_practice(ada, bo):
    race = await ada.create_race(deal=WIN["deal"], countdown_ms=1000)
    theirs = await bo.race(race.id)
    async with seat(ada, RacePage(race)) as player:
        await theirs.join()
        await player.press("j")
        await player.sees("2 entrants", "[/b][red]Bo", "ready")
        await player.press("s")
        rival = await theirs.game()
        await player.sees("Time left", "[/b][red]Bo")
        await player.press("space")
        for move in WIN["moves"]:
            await rival.play(move)
        await player.sees("1 [/b][red]Bo", "assisted 0:", "2 Ada")
        await player.press("r", "y")
        await player.sees("Resigned after")
        await player.press("escape")
        await player.sees("Finished", "assisted win", "You are number 2 of 2")
        await player.press("enter")
        await player.sees("Replay · Klondike · [/b][red]Bo")
        await player.press("escape", "p")
        await until(lambda: isinstance(player.page, PlayPage))
        assert player.page.game.piles == (await bo.record(rival.id)).events[0].piles


async def test_a_sealed_game_explains_itself_and_opens_when_the_race_ends(ada, bo, monkeypatch):
    monkeypatch.setattr(watch, "POLL_SECONDS", 0.1)
    race = await bo.create_race(deal=WIN["deal"], countdown_ms=1000, boards="sealed")
    await race.join()
    await race.start()
    game = await race.game()
    async with seat(ada, RacePage(await ada.race(race.id))) as visitor:
        await visitor.sees("no move yet")
        await visitor.press("enter")
        await visitor.sees("This game is sealed", "0 cards home")
        while game.state.home < 2:
            await game.play(WIN["moves"][game.state.moves])
        await visitor.sees("2 cards home")
        await game.resign()
        await visitor.sees("Replay · Klondike")


async def test_the_daily_waits_for_a_key_and_runs_the_leaders_ghost(club):
    await club.stock()
    leader = await (await (await club.client(name="Bo")).daily()).game()
    club.clock.now += 60_000
    for move in WIN["moves"]:
        await leader.play(move)
    guest = await club.client(guest=True)
    async with seat(guest, RacePage(await guest.daily())) as player:
        await player.sees("One attempt a day", "1 entrant")
        assert guest.player is None
        player.app.simulate_key("j")
        player.app.simulate_key("j")
        await player.sees("Your name")
        await player.press("escape")
        await until(lambda: isinstance(player.page, RacePage))
        assert guest.player is None
        await player.press("j", "A", "l", "enter")
        await player.sees("Time left", "Leader's ghost", "won in 1:00", "2 Al")
        await player.press("escape", "escape")
        await player.sees("Unfinished", " daily")


async def test_earlier_dailies_are_browsed(club):
    await club.stock()
    ada = await club.client(name="Ada")
    await (await ada.daily()).join()
    await club.set_time("2030-06-02T12:00Z")
    await club.stock()
    async with seat(ada, RacePage(await ada.daily())) as player:
        await player.press("right")
        await player.sees("There is no daily race of 2030-06-03")
        await player.press("left")
        await player.sees("2030-06-01", "out of time", "Practise")
        await player.press("b")
        await player.sees("The board of bots")
        assert "Ada" not in player.text()


async def test_the_lobby_hosts_a_race_which_is_cancelled_and_rematched(club):
    await club.stock(count=4)
    async with seat(await club.client(), LobbyPage()) as player:
        await player.press("end", "enter")
        await player.sees("Create the race")
        await player.press("enter")
        await player.sees("Open to join, 1 entrant", "press s to start", "sealed boards")
        first = player.page.live.id
        await player.press("l")
        await player.sees("0 entrants")
        await player.press("c", "y")
        await player.sees("Cancelled", "The host cancelled the race.")
        await player.press("m")
        await player.sees("Open to join")
        assert player.page.live.id != first


async def test_each_screen_asks_for_its_rows_and_shows_a_place_below_them(club):
    await club.stock()
    players = [await club.client(name=f"P{number}") for number in range(1, 23)]
    games = [await (await one.daily(top=0)).game() for one in players]
    for game in [*games[:20], games[19]]:  # Nineteen tie, and the next has a move more.
        await game.play("draw")
    race = await players[19].daily(top=0)
    async with seat(players[19], RacePage(race)) as player:
        await player.sees("Time left", "20 P20")
        await until(lambda: len(race.state.standings) == 5)
        await games[20].play(WIN["moves"][0])
        await player.sees("1 P21", "21 P20")
        await player.press("r", "y")
        await player.sees("Resigned after")
        await player.press("escape")
        await player.sees("You are number 21 of 22")
        await games[21].play(WIN["moves"][0])
        await player.sees("You are number 22 of 22")
        assert len(race.state.standings) == 22


async def test_a_spectator_keeps_their_row_and_the_lobby_rests_meanwhile(club):
    await club.stock()
    for number in range(1, 21):
        await (await (await club.client(name=f"P{number}")).daily(top=0)).join()
    ada = await club.client()
    game = await (await ada.daily(top=0)).game()
    club.clock.now += 60_000  # A quicker win wouldn't unseal the other boards.
    for move in WIN["moves"]:
        await game.play(move)
    lobby_tops = club.inside.lobby.watchers.values()
    async with seat(ada, LobbyPage()) as visitor:
        await until(lambda: sorted(lobby_tops) == [0, 50])
        await visitor.press(*["down"] * 5, "enter")
        await visitor.sees("Draw three")
        await visitor.press("enter")
        await visitor.sees("You are number 1 of 21")
        await until(lambda: list(lobby_tops) == [0])
        race = visitor.page.live
        await visitor.press(*["down"] * 18, "enter")
        await visitor.sees("Watching P18 live")
        await until(lambda: len(race.state.standings) == 16)
        await visitor.press("escape")
        await until(lambda: len(race.state.standings) == 21)
        await visitor.press("enter")
        await visitor.sees("Watching P18 live")


async def test_the_table_explains_ties_bots_and_idlers(club):
    race, visitor = await tied_race(club), await club.client(guest=True)
    async with seat(visitor, RacePage(await visitor.race(race))) as viewer:
        await viewer.sees("as assisted 5:00.0", "didn't play")
        ranks = re.findall(r"^\s*(\d) +(\w+)", viewer.text(), re.MULTILINE)
    assert ranks == [("1", "Ada"), ("1", "Bo"), ("3", "Rex"), ("4", "Idle")]
