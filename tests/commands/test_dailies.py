"""A daily's result in line mode, and confirming a very fast win."""

import pytest

from tests.support.days import COUNTED, MOVES, Days


@pytest.fixture
async def quick(ada, club):
    """Ada at her shell, with an unconfirmed win in today's daily."""
    peer = await club.player(name="Ada")
    await Days(club).win(peer, pace_ms=500)
    await club.stock(count=8)
    ada.env |= {"KIBITZ_SERVER": club.url, "TZ": "America/Los_Angeles"}
    await ada.run("login", typed=peer.token)
    return ada


async def test_a_pipe_is_told_what_confirms_a_win_and_by_when(quick, club):
    for command in ("daily", "standings"):
        out = (await quick.run(command)).out
        assert "The next deal comes on Sat 1 Jun 17:00 PDT." in out
        assert "0 undos, unconfirmed (you)" in out
        assert "within 0.75 s a move" in out and "by Sat 1 Jun 17:30 PDT." in out
        assert f"kibitz play klondike --server {club.url} --winnable" in out


async def test_a_console_deals_the_game_and_says_whether_it_confirmed(quick, club):
    async def win(typed, pace_ms):
        console.type(typed)
        await console.expect("Legal:")
        club.clock.now += pace_ms * COUNTED
        console.type(" ".join(MOVES))

    async with quick.at_console("daily") as console:
        await console.expect("Deal one now?")
        await win("y", 100)
        await console.expect("at over six moves a second, can't confirm your daily win.")
        await win("again", 500)
        await console.expect("Only a fresh deal can confirm your daily win.")
        console.type("quit")
    async with quick.at_console("daily") as console:
        await console.expect("Deal one now?")
        await win("y", 750)
        await console.expect("Your daily win is confirmed: you are number 1 of 1.")
        console.type("quit")
