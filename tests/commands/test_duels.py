"""Duels and notices in line mode, and a ladder of bots."""

import asyncio
import json
import signal

import pytest

from tests.client.test_duels import hold_back_pushes, resign_after, seekers
from tests.commands.user import User
from tests.support.cases import WIN
from tests.support.duels import MOVES_TO_FIRST_HOME
from tests.support.process import until

TO_FIRST_HOME = " ".join(WIN["moves"][:MOVES_TO_FIRST_HOME])


@pytest.fixture
async def ada(tmp_path, club):
    await club.stock(count=8)
    user = User(tmp_path / "ada", club.url)
    yield user
    await user.leave()


async def test_she_goes_first_and_a_notice_tells_her_how_it_went(ada, club):
    played = await ada.run("duel", "--wait", "0", "--name", "Ada", typed=f"{TO_FIRST_HOME} resign")
    assert "You go first, and we'll tell you how it went." in played.out
    assert "Your run waits for a rival until" in played.out
    assert "--house" in played.err
    assert (
        f"Waiting for a rival at klondike: {played.link('race')}" in (await ada.run("whoami")).out
    )

    await resign_after(await (await club.client(name="Bo")).duel(wait_ms=0), 1)
    assert json.loads((await ada.run("notices", "--keep", "--json")).out)["result"] == "won"
    async with ada.at_console("games") as console:
        await console.expect("You have 1 unread notice. To read: kibitz notices")
    assert "You won your klondike duel against Bo (rating +" in (await ada.run("notices")).out
    assert (await ada.run("notices")).out == "You have no unread notices.\n"
    assert "provisional: it needs at least 4 more opponents" in (await ada.run("ratings")).out


async def test_a_recorded_run_is_not_spoilt_for_its_taker(ada, club):
    run = await (await club.client(name="Bo")).duel(wait_ms=0)
    game = await run.game()
    await club.set_time(club.clock.now + 123_000)
    for move in WIN["moves"]:
        await game.play(move)

    left = await ada.run("duel", "--wait", "0", typed="draw quit")
    assert "You race Bo (1500, provisional), who played earlier." in left.out
    looks = [
        await ada.run("standings", run.id),
        await ada.run("standings", run.id, "--csv", status=1),
        await ada.run("watch", game.id, status=1),
    ]
    assert all("hidden until your own clock gets there" in one.out + one.err for one in looks)
    assert not any("2:03" in one.out + one.err for one in [left, *looks])

    ended = await ada.run("race", "join", run.id, typed="resign")
    assert "You lost: Bo finished in 2:03.0, and you didn't. Your rating is 1" in ended.out
    assert f"Replay of Bo: kibitz replay {club.url}/game/{game.id}" in ended.out
    assert (await ada.run("notices")).out == "You have no unread notices.\n"


async def test_a_live_result_comes_at_the_prompt_and_one_word_races_again(ada, club):
    bo = await club.client(name="Bo")
    async with ada.at_console("duel", "--name", "Ada") as console:
        race = await bo.duel()
        await console.expect("You race Bo (1500, provisional), live.")
        await club.set_time(race.state.starts_at)
        await console.expect("Legal:")
        console.type(f"{WIN['moves'][0]} resign")
        await console.expect("Bo is still playing, so the result is open.")
        await resign_after(race, 1)
        await console.expect("A draw: neither finished, and both reached")
        console.type("a")
        await console.expect("Looking for a rival at Klondike")
        race = await bo.duel()
        await club.set_time(race.state.starts_at)
        await console.expect("Legal:")
        console.type("quit")


async def test_ctrl_c_ends_the_seek(ada, club):
    seeking = await ada.launch("duel", "--wait", "60")
    await seeking.expect("If nobody comes within 60 seconds")
    await until(lambda: seekers(club))
    seeking.process.send_signal(signal.SIGINT)
    assert (await seeking.result()).status == 130
    assert not seekers(club)


async def test_ctrl_c_that_comes_too_late_says_how_to_go_on(ada, club, monkeypatch):
    hold_back_pushes(club, monkeypatch)
    bo, seeking = await club.client(), await ada.launch("duel", "--wait", "0", "--name", "Ada")
    await until(lambda: seekers(club))
    [player] = [one.player.id for one in club.inside.matchmaker._waiting.values()]
    [run] = await until(lambda: bo.runs_of(player))
    seeking.process.send_signal(signal.SIGINT)
    assert f"kibitz race join {club.url}/race/{run.id}" in (await seeking.result()).out


async def test_two_bots_side_by_side_rate_each_other(ada, club):
    (ada.folder / "quitter.py").write_text(
        "def choose(game): return None if game.moves else 'draw'"
    )
    hinted = await ada.run("bot", "--duels", "1", "--wait", "0")
    assert "Won 0, lost 0, drew 0, 1 still open." in hinted.out
    assert "0 home" not in hinted.out
    hinted, quitter = await asyncio.gather(
        ada.launch("bot", "--duels", "1", "--wait", "60"),
        ada.launch("bot", "quitter.py:choose", "--duels", "1", "--wait", "60"),
    )
    link = await hinted.expect("Duel 1 of 1")
    await club.set_time(club.clock.now + 3000)
    await quitter.expect("Resigned after")
    assert link.rpartition(" ")[2] in (lost := await quitter.result()).out
    assert "Won 0, lost 1, drew 0." in lost.out
    assert "Rating at klondike: 1" in (await hinted.result()).out


async def test_a_wrong_request_for_a_duel_is_explained(ada):
    assert "no variant 'chess'" in (await ada.run("duel", "chess", status=1)).err
    assert "takes no --wait" in (await ada.run("duel", "--house", "--wait", "1", status=2)).err


async def test_an_entrant_ends_an_abandoned_race_and_its_old_link_leads_on(ada, club):
    bo = await club.client(name="Bo")
    race = await bo.create_race(deal=WIN["deal"], countdown_ms=1000)
    await race.join()
    racing = await ada.launch("race", "join", race.id, "--name", "Ada")
    await racing.expect("Waiting for the host")
    await race.close()
    await until(lambda: bo.player.id not in club.inside.races.loaded[race.id].attendance.here)
    club.clock.now += 60_000
    await racing.expect("The host has gone")
    await ada.run("race", "start", race.id)
    await club.set_time(club.clock.now + 1000)
    await racing.expect("Legal:")
    racing.type("draw resign")
    told = (await racing.result()).out
    assert "Away: Bo." in told
    assert f"you may end the race. Run: kibitz race end {club.url}/race/{race.id}" in told
    assert "kibitz race rematch" in (await ada.run("race", "end", race.id)).out

    rematch = await ada.run("race", "rematch", race.id)
    joining = await ada.launch("race", "join", race.id)
    assert rematch.link("race") in await joining.expect("Its latest rematch is")
    await joining.expect("You have a seat")
