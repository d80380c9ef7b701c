"""A race among friends, from the host's form to the rematch."""

from kibitz_client.terminal.lobby import LobbyPage
from kibitz_client.terminal.names import distinct_names
from kibitz_client.terminal.race import RacePage
from kibitz_protocol import Player
from tests.support.cases import WIN
from tests.support.process import until
from tests.terminal.seat import seat


async def join(club, race, name):
    theirs = await (await club.client(name=name)).race(race.id)
    await theirs.join()
    return theirs


async def deal(club, race):
    await race.start()
    await club.set_time(race.state.starts_at)


async def test_a_newcomer_hosts_and_runs_the_room(club):
    await club.stock(count=4)
    async with seat(await club.client(guest=True), LobbyPage()) as host:
        await host.press("end", "enter")
        await host.sees("Your name", "Countdown", "Late entry")
        await host.press("space", "enter")
        await host.sees("a name has 1 to 32 characters")
        await host.press("A", "tab", "[", "/", "]", "enter")
        await host.sees("[/] · A's race", "hints off")
        race = host.page.live
        absent, troll = [await join(club, race, "Bo") for _ in range(2)]
        await absent.close()
        await host.sees("Bo #1", "Bo #2", "away")
        await host.press("down", "down", "x")
        await host.sees("Remove Bo #2?")
        await host.press("y", "k")
        await host.sees("Locked, 2 entrants", "Unlock")
        await until(lambda: troll.barred)
        await deal(club, race)
        await host.sees("Time left", "Resign")
        assert "Hint" not in host.text()
        await host.press("escape")
        await host.sees("End")
        await host.press("e", "y")
        await host.sees("The host ended the race early.", "stopped")
        await host.press("m")
        await host.sees("Not yet back: Bo.", "1 entrant")
        await host.press("escape")
        await host.sees("Your races", "open")
        await host.press("end")
        await host.sees("stopped")


async def test_an_entrant_in_another_game_is_called_and_told_of_the_rematch(club):
    await club.stock(count=6)
    race = await (await club.client(name="Bo")).create_race(deal=WIN["deal"], audience="link")
    ada = await club.client(name="Ada")
    await (await (await club.client(token=ada.token)).race(race.id)).join()
    async with seat(ada, LobbyPage()) as player:
        await player.sees("Bo's race")
        await player.press("down", "enter")
        await player.sees("Undo")
        await race.start()
        await player.sees("F2: your race starts in")
        await club.set_time(race.state.starts_at)
        await player.sees("F2: your race's clock is running")
        await player.press("question_mark", "f2")
        await player.sees("Time left")
        await race.end()
        await player.sees("Stopped after", "You are unplaced")
        sequel = await race.rematch()
        await player.sees("m joins")
        await sequel.cancel()
        await player.sees("cancelled")
        await player.press("m")
        await player.sees("Ada's race", "Open to join, 1 entrant")
        assert (await (await race.rematch()).standing()) is None


async def test_an_entrant_starts_for_a_host_who_has_gone_and_a_stranger_is_barred(club):
    race = await (await club.client(name="Bo")).create_race(deal=WIN["deal"])
    await race.join()
    ada = await club.client(name="Ada")
    async with seat(ada, RacePage(await ada.race(race.id))) as player:
        await player.press("j")
        await race.close()
        await player.sees("Waiting for the host", "away")
        club.clock.now += 60_000
        await player.sees("The host has gone")
        await player.press("s")
        await player.sees("Get ready")
        await player.press("l")
        await player.sees("is counting down, so you can't join")
        assert not player.page.query_one("#countdown").display


async def test_a_hint_asks_first_and_an_assisted_leader_has_no_ghost(club):
    await club.stock()
    leader = await (await (await club.client(name="Bo")).daily()).game()
    for move in WIN["moves"]:
        await leader.play(move)
    await (await (await club.client(bot=True)).daily()).join()
    ada = await club.client(name="Ada")
    race = await ada.daily()
    await race.join()
    async with seat(ada, RacePage(race)) as player:
        await player.sees("Time left", "assisted 0:00")
        await player.press("h")
        await player.sees("marks this game as assisted")
        await player.press("n")
        assert (await race.standing()).hints == 0
        await player.press("h", "y")
        await player.sees("Hint: ", "1 hint")
        await player.press("h")
        await player.sees("2 hints")
        assert "ghost" not in player.text()
        await player.press("r", "y")
        await player.sees("2 hints, assisted.", "number 2 of 2")
        await player.press("escape")
        await player.sees("You are number 2 of 2")


async def test_midnight_closes_the_day_and_lets_a_streak_lapse(club):
    await club.stock()
    ada = await club.client(name="Ada")
    game = await (await ada.daily()).game()
    for move in WIN["moves"]:
        await game.play(move)

    async def pass_time(until):
        await club.set_time(until)
        await ada.unfinished()  # It reads the server's clock.

    async with seat(ada, RacePage(await ada.daily())) as player:
        await player.sees("The next deal comes in")
        await pass_time("2030-06-02T00:00:01Z")
        await player.sees("The day has closed", "Press →")
        await player.press("escape")
        await player.sees("streak 1")
        await club.stock()
        await ada.daily(top=0)  # Only a day that had a daily breaks a streak.
        await pass_time("2030-06-03T00:00:01Z")
        await until(lambda: "streak" not in player.text())


def test_names_cut_to_fit_are_told_apart():
    names = "Alexandria the 1st of Egypt", "Аlexandria the 2nd of Egypt", "名" * 32, "名" * 32, "Bo"
    players = [Player(id=f"id0{n}", name=name, bot=False) for n, name in enumerate(names)]
    assert distinct_names(zip(players, [None, None, 1, 2, None], strict=True), 16) == [
        "Alexan…ypt ~id00",
        "Аlexan…ypt ~id01",
        "名名名名…名名 #1",
        "名名名名…名名 #2",
        "Bo",
    ]
