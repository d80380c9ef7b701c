"""A daily's result in the full screen, and confirming a very fast win."""

from kibitz_client.terminal.confirming_game import ConfirmingPage
from kibitz_client.terminal.lobby import LobbyPage
from kibitz_client.terminal.race import RacePage
from tests.support.days import COUNTED, MOVES, Days
from tests.support.process import until
from tests.terminal.seat import seat


async def win(club, player, pace_ms):
    club.clock.now += pace_ms * COUNTED
    for move in MOVES:
        await player.page.live.play(move)


async def says(player, *texts):
    """As `sees`, for a status that is wrapped over several lines."""
    await until(lambda: all(text in " ".join(player.text().split()) for text in texts))


async def test_a_fast_win_invites_a_fresh_deal_which_says_whether_it_confirmed(club):
    await club.stock(count=8)
    ada = await club.client(name="Ada")
    daily = await ada.daily()
    await daily.join()
    async with seat(ada, RacePage(daily)) as player:
        await player.sees("Time left")
        await win(club, player, 500)
        await says(player, ", unconfirmed", "within 0.75 s a move", "Press n to deal one.")
        for _ in range(2):
            player.app.simulate_key("n")
        await says(player, "To confirm your daily win, win this with no hint")
        await player.press("h")
        await says(player, "Take the hint?")
        await player.press("escape")
        await player.page.live.resign()
        await says(player, "isn't confirmed yet.", "Press n for another deal.")
        await player.press("n")
        await says(player, "To confirm your daily win")
        await win(club, player, 750)
        await says(player, "Your daily win is confirmed: you are number 1 of 1.")
        await player.press("escape")
        await player.sees("You are number 1 of 1: won in")
        assert "onfirm" not in player.text()
    assert len(await ada.games_of(ada.player.id)) == 3


async def test_the_dailys_page_offers_it_until_the_daily_finishes(club):
    days, peer = Days(club), await club.player(name="Ada")
    await days.win(await club.player(name="Bo"))
    await days.win(peer, pace_ms=500)
    await club.stock(count=4)
    ada = await club.client(token=peer.token)
    async with seat(ada, RacePage(await ada.daily())) as player:
        await player.sees("unconfirmed 0:", "n Confirm")
        await player.press("enter")
        await says(player, "or you have a clean, confirmed win")
        await player.press("escape", "n")
        await until(lambda: isinstance(player.page, ConfirmingPage))
        await player.page.live.resign()
        await says(player, "isn't confirmed yet. You can try again until")
        await days.close()
        await says(player, "The daily has finished, so your win there stays unconfirmed.")
        await player.press("escape")
        await player.sees("unconfirmed 0:", "Practise")
        assert "n Confirm" not in player.text()


async def test_the_lobby_lists_the_featured_daily_first(club):
    club.settings["featured_daily"] = "freecell"
    await club.restart()
    async with seat(await club.client(guest=True), LobbyPage()) as visitor:
        await until(lambda: "FreeCell" in visitor.text().partition("Daily race")[2].split("\n")[1])


async def test_an_unconfirmed_win_is_no_ghost_and_a_result_has_its_par(club):
    days, fast = Days(club), await club.player(name="Fast")
    await days.win_fresh(fast, 3000)
    await days.win(fast, pace_ms=500)
    ada = await club.client(name="Ada")
    daily = await ada.daily()
    game = await daily.game()
    async with seat(ada, RacePage(daily)) as player:
        await player.sees("Time left", "unconfirmed 0:")
        await until(lambda: player.page._par_ms)
        assert "ghost" not in player.text()
        await days.win_fresh(fast, 500)
        await player.sees("Leader's ghost")
        await game.resign()
        await says(player, "Par is ")
