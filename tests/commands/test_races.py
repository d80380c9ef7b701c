import csv

from tests.support.cases import WIN
from tests.support.tied_race import tied_race


async def test_a_race_is_hosted_joined_watched_and_ranked(ada, bo):
    terms = "--deal", WIN["deal"], "--countdown", "1"
    created = await ada.run("race", "--name", "=1+1", "create", *terms)
    link = created.link("race")
    watching = await ada.launch("race", "watch", link)
    racing = await ada.launch("race", "join", link)
    race = await bo.race(created.id("race"))
    await race.join()
    await racing.expect("Waiting for the host")
    await watching.expect("open to join")
    assert "The cards are dealt in" in (await ada.run("race", "start", link)).out
    rival = await race.game()
    sealed = await ada.run("watch", rival.id, status=1)
    assert "This game is sealed" in sealed.err
    assert "Bo: 0 cards home, playing" in sealed.err
    racing.type(" ".join(WIN["moves"]))
    assert "(you)" in await racing.expect("1. =1+1: won in")
    await rival.resign()
    *_, state, first, second = (await watching.result()).out.splitlines()
    assert state == "The race is finished, 2 entrants."
    assert first.startswith("1. =1+1: won in")
    assert second.startswith("2. Bo: resigned")
    page = (await ada.run("standings", race.id, "--limit", "1")).out
    assert "1 more" in page
    assert f"Deal: {WIN['deal']}" in page
    rows = list(csv.reader((await ada.run("standings", link, "--csv")).out.splitlines()))
    assert (len(rows), "Bo" in rows[2]) == (3, True)


async def test_an_entrant_hears_that_the_race_is_off(ada, bo):
    race = await bo.create_race(deal=WIN["deal"])
    racing = await ada.launch("race", "join", race.id)
    await racing.expect("Waiting for the host")
    await race.cancel()
    result = await racing.result()
    assert (result.status, "called off" in result.err) == (1, True)
    assert "The host cancelled the race." in result.out


async def test_time_runs_out_while_the_player_thinks(ada, bo):
    race = await bo.create_race(deal=WIN["deal"], countdown_ms=1000, time_limit_ms=1000)
    racing = await ada.launch("race", "join", race.id)
    await racing.expect("Waiting for the host")
    await race.start()
    assert "Out of time after 0:01.0" in (await racing.result()).out


async def test_the_daily_is_one_attempt_and_later_a_practice_deal(ada, club):
    await club.stock()
    ada.env["KIBITZ_SERVER"] = club.url
    first = await ada.run("daily", "--name", "Ada", typed="draw")
    again = await ada.run("daily", f"{club.url}/daily/klondike", typed="resign")
    assert first.id() == again.id()
    assert "1. Ada: resigned" in again.out
    await ada.run("bot", "--daily", "--name", "Hal")
    assert "1. Hal (bot): " in (await ada.run("standings", "--bots")).out

    await club.set_time("2030-06-02T12:00Z")
    past = (await ada.run("standings", "klondike", "--date", "2030-06-01")).out
    assert ("1. Ada" in past, "Hal" in past) == (True, False)
    solution = past.partition("Solution: ")[2]
    practice = await ada.run("daily", "--date", "2030-06-01", typed=solution)
    assert "Won in" in practice.out


async def test_a_link_to_an_earlier_daily_is_to_that_day_in_every_command(ada, club):
    await club.stock()
    ada.env["KIBITZ_SERVER"] = club.url
    race = (await ada.run("daily", "--name", "Ada", typed="draw resign")).link("race")
    await club.set_time("2030-06-02T12:00Z")
    link = f"{club.url}/daily/klondike?date=2030-06-01"
    for command in (["standings"], ["watch"], ["race", "watch"]):
        assert "1. Ada: resigned" in (await ada.run(*command, link)).out
    assert "Practice on the deal of 2030-06-01" in (await ada.run("daily", link)).out
    assert race in (await ada.run("race", "join", link)).out
    assert "has closed" in (await ada.run("bot", "--race", link, status=1)).err
    clash = await ada.run("standings", link, "--date", "2030-06-02", status=2)
    assert "The link is to 2030-06-01, but --date is 2030-06-02." in clash.err

    assert "Won in" in (await ada.run("replay", f"{race}?solution")).out
    assert "this needs a game" in (await ada.run("replay", race, status=1)).err


async def test_standings_explain_ties_bots_and_idlers(ada, club):
    link = f"{club.url}/race/{await tied_race(club)}"
    rows = [row for row in (await ada.run("standings", link)).out.splitlines() if row[1] == "."]
    assert [row.partition(",")[0] for row in rows] == [
        "1. Ada: won in 6:40.0",
        "1. Bo: won in 6:40.0",
        "3. Rex (bot): won in 5:00.0",
        "4. Idle: resigned after 6:40.0",
    ]
    assert rows[3].endswith(", didn't play")
    assert ["ranked as assisted" in row for row in rows] == [False, False, True, False]
    assert "\n1. Bo: " in (await ada.run("standings", link, "--offset", "1")).out


async def test_a_race_is_sealed_unless_asked_and_nobody_leads_before_the_deal(ada, bo):
    opened = await ada.run("race", "create", "--deal", WIN["deal"], "--boards", "open")
    created = await ada.run("race", "create", "--deal", WIN["deal"])
    assert ("open boards" in opened.out, "sealed boards" in created.out) == (True, True)
    await (await bo.race(created.id("race"))).join()
    assert "Bo: ready" in (await ada.run("standings", created.link("race"))).out.splitlines()
