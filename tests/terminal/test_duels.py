"""Duels, notices and an abandoned race, in full screen."""

from kibitz_client.shared.subjects import Seeking
from kibitz_client.terminal.lobby import LobbyPage
from kibitz_client.terminal.play import PlayPage
from kibitz_client.terminal.race import RacePage
from kibitz_client.terminal.seek import SeekPage
from tests.client.test_duels import cancelled_race, hold_back_pushes, resign_after, seekers
from tests.support.cases import WIN
from tests.support.duels import MOVES_TO_FIRST_HOME
from tests.support.process import until
from tests.terminal.seat import seat

MARKUP = "[/b][red]Bo"


async def test_a_key_in_the_lobby_seeks_and_esc_cancels(club):
    await club.stock(count=4)
    ada, bo = await club.client(name="Ada"), await club.client(name=MARKUP)
    async with seat(ada, LobbyPage()) as player:
        await player.press("r", "r", "enter", "enter")
        await player.sees("Looking for a rival at Klondike", "or else go first")
        await until(lambda: seekers(club))
        await player.press("escape")
        await player.sees("Race now", "Live now")
        await until(lambda: not seekers(club))

        await player.press("r", "enter")
        race = await bo.duel()
        await player.sees(f"You race {MARKUP} (1500, provisional), live.", "Get ready.")
        await club.set_time(race.state.starts_at)
        await player.sees(f"{MARKUP} 1500?", "Live", "Rival   ")
        await resign_after(race, MOVES_TO_FIRST_HOME)
        await player.sees("Resigned after")
        await player.press("space", "r", "y")
        await player.sees("You lost: neither finished", "(-", "v Rival's replay")
        await player.press("v")
        await player.sees("Replay · Klondike", MARKUP)
        await player.press("escape", "m", "m")
        await player.sees("Looking for a rival")
        assert len(player.app.pages) == 2


async def test_esc_that_comes_too_late_leaves_a_way_to_the_duel(club, monkeypatch):
    await club.stock(count=3)
    hold_back_pushes(club, monkeypatch)
    ada = await club.client(name="Ada")
    async with seat(ada, SeekPage(Seeking("klondike", 0))) as player:
        await until(lambda: ada.runs_of(ada.player.id))
        await player.press("escape")
        await player.sees("F2: your race's clock is running")
        await player.press("f2")
        await player.sees("You go first", "Time left")


async def test_a_recorded_run_unfolds_on_the_takers_clock(club):
    await club.stock(count=3)
    run = await (await club.client(name="Bo")).duel(wait_ms=0)
    game = await run.game()
    await club.set_time(club.clock.now + 123_000)
    for move in WIN["moves"]:
        await game.play(move)
    ada = await club.client(name="Ada")
    async with seat(ada, SeekPage(Seeking("klondike", 0))) as player:
        await player.sees("Played earlier", "Rival       0 home")
        await until(lambda: player.page.pace._splits)
        assert "2:03" not in player.text()
        await player.press("escape")
        await player.sees("who played earlier", "hidden until")
        assert "2:03" not in player.text()
        await player.press("j")
        await club.set_time(club.clock.now + 125_000)
        await ada.unfinished()  # This sets the client's clock too.
        await player.sees("Rival      52 home", "Won in 2:03.0", "You lost", "You may play on.")


async def test_a_lone_player_is_offered_the_house_bot_and_later_told_the_result(club):
    await club.stock(count=4)
    ada = await club.client(name="Ada")
    async with seat(ada, SeekPage(Seeking("klondike", 0))) as player:
        await player.sees("You go first", "Time left")
        await player.press("space", "r", "y")
        await player.sees("Your run waits for a rival", "b House bot")
        await player.press("b", "enter")
        await player.sees("You race the house bot, at its easy pace. This race is unrated.")
        await club.set_time(club.clock.now + 3000)
        await player.sees("House Bot (bot)", "Easy pace, unrated")
        await player.press("escape", "escape")
        await player.sees("1 run waiting")
        assert any(key.startswith("run ") for key in player.page.play_menu.jobs)

        await resign_after(await (await club.client(name=MARKUP)).duel(wait_ms=0), 0)
        await player.sees("F3: 1 notice")
        await until(lambda: "1 run waiting" not in player.text())
        await player.press("f3")
        await player.sees(f"You won your klondike duel against {MARKUP}")
        await player.press("enter")
        await player.sees(f"You won: {MARKUP} made no move.")
        assert "F3" not in player.text()
        await until(lambda: none_unread(ada))


async def test_the_lobby_offers_the_house_bot(club):
    await club.stock(count=3)
    async with seat(await club.client(), LobbyPage()) as player:
        await player.press("r", "end", "enter")
        await player.sees("Race the house bot, unrated")
        await player.press("enter")
        await player.sees("The house bot's pace")
        await player.press("end", "enter")
        await player.sees("You race the house bot, at its quick pace.")


async def none_unread(client):
    return not await client.unread_notices()


async def test_news_that_is_announced_is_not_counted_as_a_notice_too(club):
    ada, bo = await club.client(name="Ada"), await club.client(name="Bo")
    await cancelled_race(bo, ada)
    race = await bo.create_race(deal=WIN["deal"])
    await (await ada.race(race.id)).join()
    async with seat(ada, PlayPage(await ada.start())) as player:
        await player.sees("F3: 1 notice")
        await until(lambda: player.app.contests.followed)
        await race.cancel()
        await until(lambda: len(ada._following.inbox.unread) == 2)
        await until(lambda: len(player.app.notices.unread) == 1)
        await player.press("ctrl+n")
        await player.sees("Your freecell race was cancelled.")
        await until(lambda: none_unread(ada))


async def test_an_entrant_ends_a_race_that_only_an_absent_host_holds_open(club):
    await club.stock(count=3)
    ada, bo = await club.client(name="Ada"), await club.client(name="Bo")
    race = await bo.create_race(deal=WIN["deal"])
    await race.join()
    async with seat(ada, RacePage(await ada.race(race.id))) as player:
        await player.press("j")
        await race.close()
        await player.sees("away")
        club.clock.now += 60_000
        await player.sees("The host has gone")
        await player.press("s")
        await player.sees("Get ready")
        await club.set_time(club.clock.now + 10_000)
        await player.sees("Time left", "away")
        await player.press("space", "r", "y")
        await player.sees("e End")
        await player.press("e", "y")
        await player.sees("an entrant ended the race", "m Rematch")
    async with seat(bo, RacePage(await bo.race(race.id))) as host:
        await host.sees("Ada started the race while you were away.")
