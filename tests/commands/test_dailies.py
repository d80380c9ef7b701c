"""Dailies in line mode: confirming a very fast win, and the links that players share."""

import pytest

from tests.support.cases import WINS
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
    out = (await quick.run("daily")).out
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
        await win("new", 751)
        await console.expect("That wasn't quite the 0.75 s a move")
        await win("new", 750)
        await console.expect("Your daily win is confirmed: you are number 1 of 1.")
        console.type("quit")


async def test_shared_links_have_their_senders_result(ada, club):
    days, peer = Days(club), await club.player(name="Bo")
    await days.win(peer)
    await days.close()
    link = f"{club.url}/daily/klondike?date=2030-06-01&by={peer.player['id']}"
    assert "Shared with you: 1. Bo: won in" in (await ada.run("standings", link)).out

    game = await days.finish(peer, await days.fresh_game(peer, audience="nobody"), 2000)
    bo = await club.client(token=peer.token)
    out = (await ada.run("play", bo.challenge_link(await bo.challenge(game)), typed="resign")).out
    assert "To beat on this deal: Bo, won in" in out and "private, practice" in out


async def test_with_no_variant_the_daily_is_the_featured_one(ada, club):
    club.settings["featured_daily"] = "freecell"
    await club.restart()
    await club.stock(WINS["freecell"])
    assert "plays freecell" in (await ada.run("daily", "--server", club.url, typed="resign")).out
