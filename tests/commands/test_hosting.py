"""Running a race, and being told of it, in line mode."""

import contextlib
import os
import pty

import pytest

from tests.support.cases import WIN
from tests.support.process import until


@pytest.fixture
def ada(ada, club):
    ada.env["KIBITZ_SERVER"] = club.url
    return ada


async def join(club, race, name):
    client = await club.client(name=name)
    await (await client.race(race)).join()
    return client


async def test_a_host_runs_the_room_from_invitation_to_rematch(ada, club):
    await club.stock(count=4)
    terms = "--title", "[b]Friday", "--no-hints", "--late", "--audience", "link"
    created = await ada.run("race", "create", "--name", "Host", "--deal", WIN["deal"], *terms)
    assert "Title: [b]Friday\nAlso: hints off, late entry." in created.out
    race = created.id("race")
    assert "Hints are off" in (await ada.run("bot", "--race", race, status=1)).err
    bo, _, cy = [await join(club, race, name) for name in ("Bo", "Al", "Cy")]
    _, troll = [await join(club, race, "Di") for _ in range(2)]

    unclear = (await ada.run("race", "remove", race, "di", status=1)).err
    assert f"Di #2 (id {troll.player.id})" in unclear
    assert "Cy (id" in (await ada.run("race", "remove", race, "Zed", status=1)).err
    assert "Di #2 is removed" in (await ada.run("race", "remove", race, "DI", "#2")).out
    await ada.run("race", "remove", race, f"{club.url}/player/{cy.player.id}")

    await ada.run("race", "lock", race)
    assert "has locked" in (await ada.run("race", "join", race, status=1)).err
    await ada.run("race", "unlock", race)
    await ada.run("race", "start", race)
    await club.set_time(club.clock.now + 10_000)
    assert "Di: stopped after" in (await ada.run("race", "end", race)).out

    sequel = await ada.run("race", "rematch", race)
    assert sequel.id("race") == (await bo.race(race)).state.rematch
    first, second = (await ada.run("race", "list")).out.splitlines()
    assert first.startswith(sequel.link("race"))
    assert second.endswith("3 entrants, hints off, late entry, hosted: Host's race, “[b]Friday”")


async def test_somebody_waiting_hears_that_the_host_has_gone_and_that_they_are_out(ada, club):
    bo = await club.client(name="Bo")
    race = await bo.create_race(deal=WIN["deal"])
    await race.join()
    waiting = await ada.launch("race", "join", race.id)
    await waiting.expect("Waiting for the host")
    await race.close()
    await until(lambda: bo.player.id not in club.inside.races.loaded[race.id].attendance.here)
    club.clock.now += 60_000
    await waiting.expect("The host has gone")
    await waiting.expect(f"kibitz race start {club.url}/race/{race.id}")
    await race.standing()
    await race.remove(race.state.standings[1].player.id)
    result = await waiting.result()
    assert (result.status, "removed you" in result.err) == (1, True)


async def test_a_pipe_is_told_once_what_a_hint_costs(ada, club):
    await club.stock()
    out = (await ada.run("daily", typed="hint\nhint\nresign")).out
    assert (out.count("marks this game as assisted"), out.count("Hint: ")) == (1, 2)
    assert out.endswith("didn't play, 2 hints, assisted (you)\n")


async def test_a_person_is_asked_for_a_name_and_before_a_hint(ada, club):
    await club.stock()
    ours, theirs = pty.openpty()
    os.set_blocking(ours, False)
    shown = bytearray()

    def has_shown(text):
        with contextlib.suppress(BlockingIOError):
            shown.extend(os.read(ours, 65536))
        return text in shown

    talk = [
        (b"What should others call you?", b"x" * 33),
        (b"1 to 32 characters", b"Ada"),
        (b"Legal", b"hint"),
        (b"Take the hint?", b"n"),
        (b"No hint was taken", b"hint"),
        (b"Take the hint?", b"y"),
        (b"Hint: ", b"resign"),
        (b"1. Ada: resigned after 0:00.0, didn't play, 1 hint, assisted", b""),
    ]
    try:
        await ada.launch("daily", "--plain", stdin=theirs, stdout=theirs)
        for said, answer in talk:
            await until(lambda said=said: has_shown(said), 60)
            shown.clear()
            os.write(ours, answer + b"\n")
    finally:
        os.close(ours)
        os.close(theirs)
