import asyncio

import pytest

from tests.support.cases import WIN
from tests.support.club import Visitors
from tests.support.forks import ForkedServer
from tests.support.process import until

MOVES = WIN["moves"]


async def test_a_race_from_lobby_to_reveal(any_club, any_races):
    ada, bo, fan = (
        await any_club.player(name="Ada"),
        await any_club.player(name="Bo"),
        await any_club.visitor(),
    )
    race = await any_races.open(ada, bo, boards="open")
    await fan.ok("race.watch", race=race)
    starts_at = (await ada.ok("race.start", race=race))["race"]["starts_at"]
    await any_club.set_time(starts_at - 1)
    assert (await ada.ok("race.start", race=race))["race"]["starts_at"] == starts_at
    assert not ada.pushes("event")
    await any_club.set_time(starts_at)
    first, second = await ada.push("event"), await bo.push("event")
    assert first["piles"] == second["piles"]
    assert (first["started_at"], first["deadline"]) == (starts_at, starts_at + 900_000)
    any_club.clock.now += 42_000
    await bo.play(second["game"], MOVES)
    await fan.push("race", lambda push: push["race"]["standings"][0]["outcome"] == "won")
    assert (await any_club.json(f"/api/races/{race}"))["reveal"] is None
    assert (await any_club.json(f"/api/games/{second['game']}"))["reveal"] is None
    await ada.play(first["game"], MOVES[:1])
    await ada.ok("undo", game=first["game"], seq=2)
    await ada.ok("resign", game=first["game"])
    final = (await fan.push("race", lambda push: push["race"]["state"] == "finished"))["race"]
    assert [
        (s["rank"], s["player"]["name"], s["elapsed_ms"], s["undos"]) for s in final["standings"]
    ] == [
        (1, "Bo", 42_000, 0),
        (2, "Ada", 42_000, 1),
    ]
    assert (await any_club.json(f"/api/games/{first['game']}"))["reveal"]["deal"] == WIN["deal"]
    assert not fan.pushes("event")


@pytest.mark.parametrize(("late", "outcome"), [(-1, "won"), (0, "won"), (1, "timeout")])
async def test_at_the_deadline_log_reply_and_standings_agree(any_club, any_races, late, outcome):
    ada = await any_club.player()
    race, (game,) = await any_races.running(ada, time_limit_ms=60_000)
    seq = await ada.play(game, MOVES[:-1])
    deadline = any_club.clock.now + 60_000
    any_club.clock.now = deadline + late
    reply = await ada.ask("move", game=game, seq=seq, move=MOVES[-1])
    assert reply.get("code") == (None if outcome == "won" else "game_over")
    ended = (await any_club.json(f"/api/games/{game}"))["events"][-1]
    assert ended == ada.events(game)[-1]
    assert (ended["outcome"], ended["at"]) == (outcome, deadline + min(late, 0))
    (standing,) = (await any_races.get(race))["standings"]
    assert (standing["outcome"], standing["elapsed_ms"]) == (outcome, 60_000 + min(late, 0))
    assert standing["home"] == ended["home"] == (52 if outcome == "won" else 51)


async def test_a_reload_keeps_the_seat_the_board_and_the_clock(club, races):
    ada = await club.player()
    race = await races.open(ada)

    async def reload():
        ada.drop()
        tab = await club.visitor()
        assert (await tab.ok("hello", token=ada.token))["races"] == [race]
        tab.token = ada.token
        return tab, await tab.ok("race.join", race=race)

    ada, reply = await reload()
    assert (reply["race"]["entrants"], reply["game"]) == (1, None)
    starts_at = (await ada.ok("race.start", race=race))["race"]["starts_at"]
    ada, reply = await reload()
    assert (reply["race"]["starts_at"], reply["game"]) == (starts_at, None)
    await club.set_time(starts_at)
    game = (await ada.push("event"))["game"]
    await ada.play(game, MOVES[:5])
    club.clock.now += 9000
    ada, reply = await reload()
    assert (reply["game"]["id"], reply["game"]["seq"], reply["game"]["started_at"]) == (
        game,
        6,
        starts_at,
    )


async def test_each_tab_that_watches_the_race_is_dealt_in(club, races):
    ada = await club.player()
    watching, idle = await club.player(token=ada.token), await club.player(token=ada.token)
    race = await races.open(ada)
    await watching.ok("race.watch", race=race)
    await club.set_time((await ada.ok("race.start", race=race))["race"]["starts_at"])
    assert await watching.push("event") == await ada.push("event")
    await idle.ok("ping")
    assert not idle.pushes("event")


async def test_leaving_and_joining_again_goes_to_the_back(any_club, any_races):
    ada, bo = await any_club.player(name="Ada"), await any_club.player(name="Bo")
    race = await any_races.open(ada, bo)
    for _ in range(2):
        await ada.ok("race.leave", race=race)
    assert await any_races.names(race) == ["Bo"]
    assert (await ada.ok("race.join", race=race))["race"]["entrants"] == 2
    assert await any_races.names(race) == ["Bo", "Ada"]


async def test_a_race_is_cancelled_when_its_countdown_ends_empty_or_after_a_day(club, races):
    ada, bo = await club.player(), await club.player()
    deserted, forgotten = await races.open(ada), await races.open(ada)
    await bo.refused("forbidden", "race.start", race=deserted)
    starts_at = (await ada.ok("race.start", race=deserted))["race"]["starts_at"]
    await bo.refused("wrong_state", "race.join", race=deserted)
    await ada.ok("race.leave", race=deserted)
    await club.set_time(starts_at)
    assert [(await races.get(race))["state"] for race in (deserted, forgotten)] == [
        "cancelled",
        "open",
    ]
    await club.set_time(starts_at + 24 * 3_600_000)
    assert (await races.get(forgotten))["state"] == "cancelled"
    assert (await ada.ok("hello", token=ada.token))["races"] == []


async def test_everyone_who_asks_for_a_rematch_gets_the_same_one(club, races):
    ada, bo, fan = await club.player(), await club.player(), await club.player()
    race, games = await races.running(ada, bo, boards="sealed", undo=False)
    await ada.refused("wrong_state", "race.rematch", race=race)
    for player, game in zip((ada, bo), games, strict=True):
        await player.ok("resign", game=game)
    await fan.refused("forbidden", "race.rematch", race=race)
    await club.stock(count=4)
    replies = await asyncio.gather(*(one.ok("race.rematch", race=race) for one in (ada, bo)))
    (sequel,) = {reply["race"]["id"] for reply in replies}
    assert [replies[0]["race"][term] for term in ("state", "boards", "undo")] == [
        "open",
        "sealed",
        False,
    ]
    await bo.push("race", lambda push: push["race"]["rematch"] == sequel)


async def test_a_countdown_that_an_outage_cut_short_begins_again(any_club, any_races):
    club, ada = any_club, await any_club.player()
    race = await any_races.open(ada, time_limit_ms=60_000)
    await ada.ok("race.start", race=race)
    await club.stop()
    club.clock.now += 3_600_000
    await club.start()
    await club.set_time(back := club.clock())
    ada = await club.player(token=ada.token)
    found = (await ada.ok("race.watch", race=race))["race"]
    assert (found["state"], found["starts_at"]) == ("countdown", back + 10_000)
    await club.set_time(back + 10_000)
    assert (await ada.push("event"))["deadline"] == back + 70_000


async def test_kill_9_in_the_countdown_and_mid_race_and_the_race_goes_on(tmp_path):
    with ForkedServer(tmp_path) as server:
        async with Visitors(server.url) as visitors:
            ada, bo = await visitors.client(), await visitors.client()
            race = await ada.create_race(deal=WIN["deal"], countdown_ms=1000)
            short = await bo.create_race(deal=WIN["deal"], countdown_ms=1000, time_limit_ms=1000)
            for one in (race, short):
                await one.join()
                await one.start()
            server.kill()
            server.start()
            game = await race.game()
            for number, move in enumerate(MOVES):
                if number == 30:
                    server.kill()
                    await until(lambda: bo.now() > short.state.starts_at + 1000)
                    server.start()
                await game.play(move)
            await until(lambda: race.state.over and short.state.over)
            assert [one.state.standings[0].outcome for one in (race, short)] == ["won", "timeout"]
