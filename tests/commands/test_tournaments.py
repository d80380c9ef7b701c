"""An evening and a league, in line mode."""

import json

import pytest

from tests.support.cases import WIN
from tests.support.club import instant
from tests.support.process import until


@pytest.fixture
def ada(ada, club):
    ada.env |= {"KIBITZ_SERVER": club.url, "TZ": "UTC"}
    return ada


async def test_a_host_runs_an_evening(ada, club):
    created = await ada.run("tournament", "create", "[b]Friday", "night", "--name", "Host")
    link, members = created.link("tournament"), []
    for name in ("Bo", "Troll"):
        members.append(await (await club.client(name=name)).tournament(created.id("tournament")))
        await members[-1].join()
    assert "Troll is removed" in (await ada.run("tournament", "remove", link, "troll")).out
    added = await ada.run("tournament", "round", link, "--deal", WIN["deal"], "--at", "now")
    assert added.out.startswith("Round 1 (klondike) is about to start")
    assert "Round 1 is about" in (await ada.run("tournament", "start", link, status=1)).err
    await club.set_time(club.clock.now + 10_000)
    await (await (await anext(members[0].rounds())).game()).play("draw")
    ended = await ada.run("tournament", "end", link)
    assert ended.out == "The tournament is finished, 1 member.\n1. Bo: 1 point (1)\n"
    assert "1,Bo," in (await ada.run("standings", link, "--csv")).out


async def test_a_league_keeps_its_hours_across_a_clock_change(ada, club):
    await club.set_time("2030-10-16T12:00Z")
    await club.stock(count=4)
    cup = json.loads((await ada.run("tournament", "create", "League", "--json")).out)["id"]
    await ada.run("tournament", "join", cup)
    weekly = "tournament", "round", cup, "--at", "mon 9am", "--until", "sun", "--every", "week"
    assert "90 days" in (await ada.run(*weekly, "--count", "13", status=1)).err
    added = await ada.run(*weekly, "--count", "2", "--zone", "europe/london", "--json")
    rounds = [json.loads(line) for line in added.out.splitlines()]
    assert [(one["round"], one["starts_at"], one["closes_at"]) for one in rounds] == [
        (1, instant("2030-10-21T08:00Z"), instant("2030-10-28T00:00Z")),
        (2, instant("2030-10-28T09:00Z"), instant("2030-11-04T00:00Z")),
    ]
    await club.set_time("2030-10-22T12:00Z")
    listed = await ada.run("tournament", "list")
    assert "round 1 is open until Mon 28 Oct 00:00 UTC: “League”" in listed.out


async def test_a_member_and_a_bot_stay_for_the_rounds(ada, club):
    cup = await (await club.client()).create_tournament("Cup")
    link = f"{club.url}/tournament/{cup.id}"
    (ada.folder / "brief.py").write_text("def one(game): return None if game.moves else 'draw'")
    bot = await ada.launch("bot", "brief.py:one", "--race", link)
    person = await ada.launch("play", link, "--name", "Ada")
    await until(lambda: cup.state.members == 2, 60)
    for number, typed in enumerate(["", "draw draw resign"], 1):
        race = await cup.add_round(deal=WIN["deal"])
        await race.start()
        await person.expect(f"Round {number}: ")
        await club.set_time(race.state.starts_at)
        await person.expect("Legal")
        await bot.expect("Resigned")
        # The read that the stopped game leaves waiting mustn't swallow the next game's line.
        person.type(typed) if typed else await race.end()
        await person.expect("(you)")
    window = await cup.add_round(deal=WIN["deal"], closes_at=club.clock.now + 60_000)
    await person.expect(f"kibitz race join {club.url}/race/{window.id}")
    await bot.expect("Resigned")
    await cup.end()
    for running, own in ((person, "(0, 1, -) (you)"), (bot, "(2, 2, 1) (you)")):
        result = await running.result()
        assert (result.status, own in result.out) == (0, True), result
