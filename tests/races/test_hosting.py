"""What a host, and an operator, can do with a race."""

import asyncio
import json

import pytest

from kibitz_server.contests.cache.presence import HOST_GONE_MS
from kibitz_server.games import stopping
from kibitz_server.games.verify import Unsound, verify
from tests.races.conftest import Races
from tests.support import forks
from tests.support.cases import DEAD, WIN
from tests.support.club import FakeClock, LocalClub
from tests.support.process import clean_environment, until

MOVES = WIN["moves"]
TERMS = {"variant": "klondike", "deal": WIN["deal"]}


async def people(club, *names):
    return [await club.player(name=name) for name in names]


async def results(races, race):
    found = await races.get(race)
    return found["state"], [(one["player"]["name"], one["outcome"]) for one in found["standings"]]


async def operator(club, *arguments):
    """What a `kibitz-server` command prints, in a process of its own."""
    env = clean_environment() | {"DATABASE_URL": club.settings["database_url"]}
    done = await forks.run("kibitz-server", *arguments, env=env)
    assert done.returncode == 0, done
    return (done.stdout + done.stderr).decode()


def stopped(event):
    return event.get("outcome") == "stopped"


async def test_the_terms_and_their_defaults(club):
    ada = await club.player()
    names = ("title", "hints", "late", "locked", "tournament", "boards")
    for given, expected in [
        ({}, [None, True, False, False, None, "sealed"]),
        ({"boards": "open"}, [None, True, False, False, None, "open"]),
        (
            {"title": " <b>Ünï</b> ", "hints": False, "late": True},
            ["<b>Ünï</b>", False, True, False, None, "sealed"],
        ),
    ]:
        race = (await ada.ok("race.create", **TERMS, **given))["race"]
        assert [race[name] for name in names] == expected
    for bad, cause in [
        ({"late": True, "boards": "open"}, "sealed"),
        ({"title": "x" * 81}, "a title has 1 to 80"),
        ({"title": "a\u202eb"}, "U+202E"),
    ]:
        assert cause in (await ada.refused("bad_request", "race.create", **TERMS, **bad))["message"]


async def test_only_the_host_may(club, races):
    ada, bo = await people(club, "Ada", "Bo")
    live, _ = await races.running(ada, bo)
    daily, _ = await races.enter_daily(bo)
    for kind, fields in (("lock", {}), ("remove", {"player": ada.player["id"]}), ("end", {})):
        for race in (live, daily):
            await bo.refused("forbidden", f"race.{kind}", race=race, **fields)
        await (await club.visitor()).refused("unauthenticated", f"race.{kind}", race=live, **fields)


async def test_a_lock_keeps_out_only_newcomers(any_club, any_races):
    ada, bo, cy = await people(any_club, "Ada", "Bo", "Cy")
    race = await any_races.open(ada, bo)
    first, again = [(await ada.ok("race.lock", race=race))["race"] for _ in range(2)]
    assert first == again and first["locked"]
    refusal = await cy.refused("forbidden", "race.join", race=race)
    assert (await cy.ok("race.watch", race=race))["barred"] == refusal["message"]
    assert (await bo.ok("race.join", race=race))["barred"] is None
    await ada.ok("race.lock", race=race, locked=False)
    await cy.ok("race.join", race=race)
    await ada.ok("race.cancel", race=race)
    await ada.refused("wrong_state", "race.lock", race=race)


async def test_somebody_removed_before_the_deal_stays_out_even_if_they_dodge(any_club, any_races):
    ada, troll, dodger = await people(any_club, "Ada", "Troll", "Dodger")
    race = await any_races.open(ada, troll, dodger)
    await dodger.ok("race.leave", race=race)
    for pest in (troll, dodger):
        asked = [await ada.ok("race.remove", race=race, player=pest.player["id"]) for _ in range(2)]
        assert asked[0]["race"] == asked[1]["race"]
        await pest.refused("forbidden", "race.join", race=race)
        told = await pest.push("race", lambda push: push["barred"])
        assert "removed" in told["barred"] and told["you"] is None
    await ada.refused("not_found", "race.remove", race=race, player="nobody\0")
    await any_club.set_time((await ada.ok("race.start", race=race))["race"]["starts_at"])
    assert await results(any_races, race) == ("running", [("Ada", None)])
    assert (await any_races.get(race))["entrants"] == 1
    assert (await troll.ok("hello", token=troll.token))["races"] == [] == troll.pushes("event")


async def test_removing_the_last_in_play_stops_their_game_and_finishes(any_club, any_races):
    club = any_club
    ada, bo = await people(club, "Ada", "Bo")
    race, (hers, his) = await any_races.running(ada, bo)
    await bo.play(his, MOVES[:5])
    await ada.play(hers, MOVES)
    for _ in range(2):
        reply = await ada.ok("race.remove", race=race, player=bo.player["id"])
        assert (reply["race"]["state"], reply["race"]["entrants"]) == ("finished", 1)
    assert (await bo.push("event", stopped))["seq"] == 7
    refusal = await bo.refused("game_over", "move", game=his, seq=7, move=MOVES[5])
    assert "stopped" in refusal["message"]
    await ada.refused("wrong_state", "race.remove", race=race, player=ada.player["id"])
    await ada.refused("wrong_state", "race.end", race=race)
    await bo.refused("forbidden", "race.rematch", race=race)


async def test_a_removed_winner_no_longer_sees_sealed_boards(club, races):
    ada, bo = await people(club, "Ada", "Bo")
    race, (hers, his) = await races.running(ada, bo, boards="sealed")
    await bo.play(his, MOVES)
    await bo.ok("watch", game=hers)
    await ada.ok("race.remove", race=race, player=bo.player["id"])
    await bo.refused("sealed", "watch", game=hers)


async def test_ending_a_race_stops_every_game_and_their_records_verify(any_club, any_races):
    club = any_club
    ada, bo, cy = await people(club, "Ada", "Bo", "Cy")
    await ada.refused("wrong_state", "race.end", race=await any_races.open(ada))
    race, games = await any_races.running(ada, bo, cy)
    await ada.play(games[0], MOVES)
    await bo.ok("undo", game=games[1], seq=await bo.play(games[1], MOVES[:3]))
    club.clock.now += 7000
    first, again = [(await ada.ok("race.end", race=race))["race"] for _ in range(2)]
    assert first == again and (first["state"], first["reason"]) == ("finished", "host")
    shown = ("outcome", "moves", "undos", "elapsed_ms")
    assert sorted([one[name] for name in shown] for one in first["standings"][1:]) == [
        ["stopped", 0, 0, 7000],
        ["stopped", 3, 1, 7000],
    ]
    for player, game in zip((bo, cy), games[1:], strict=True):
        await player.push("event", stopped)
        assert verify((await club.get(f"/api/games/{game}")).body).outcome == "stopped"


async def test_only_a_race_game_can_have_been_stopped(club):
    ada = await club.player()
    await ada.ok("resign", game=(game := await ada.start(DEAD)))
    record = json.dumps(await club.json(f"/api/games/{game}")).replace("resigned", "stopped")
    with pytest.raises(Unsound, match="can't happen"):
        verify(record.encode())


async def test_a_game_that_outruns_its_stop_is_stopped_at_the_next_try(club, races, monkeypatch):
    ada = await club.player()
    race, (game,) = await races.running(ada)
    stale = [await club.inside.database.read(stopping.games.last_events, [game])]
    await ada.play(game, MOVES[:2])
    real = stopping.games.last_events
    monkeypatch.setattr(
        stopping.games, "last_events", lambda *given: stale.pop() if stale else real(*given)
    )
    (standing,) = (await ada.ok("race.end", race=race))["race"]["standings"]
    assert (standing["outcome"], standing["moves"], stale) == ("stopped", 2, [])


async def test_a_latecomer_plays_on_the_common_clock(any_club, any_races):
    club = any_club
    ada, bo, cy, di = await people(club, "Ada", "Bo", "Cy", "Di")
    race = await any_races.open(ada, late=True, time_limit_ms=60_000)
    starts_at = (await ada.ok("race.start", race=race))["race"]["starts_at"]
    assert (await bo.ok("race.join", race=race))["game"] is None
    await club.set_time(starts_at)
    await bo.push("event")
    club.clock.now += 30_000
    assert (await cy.ok("race.watch", race=race))["barred"] is None
    game = (await cy.ok("race.join", race=race))["game"]
    assert (game["started_at"], game["deadline"]) == (starts_at, starts_at + 60_000)
    await cy.play(game["id"], MOVES)
    club.clock.now += 30_000
    await di.refused("wrong_state", "race.join", race=race)
    await club.set_time(club.clock.now + 1)
    assert await results(any_races, race) == (
        "finished",
        [("Cy", "won"), ("Ada", "timeout"), ("Bo", "timeout")],
    )
    assert verify((await club.get(f"/api/games/{game['id']}")).body).elapsed_ms == 30_000


async def test_a_visitor_is_told_why_they_cant_join_and_why_it_was_cancelled(club, races):
    ada, fan = await club.player(), await club.visitor()
    called_off, deserted, forgotten = [await races.open(ada) for _ in range(3)]
    await ada.ok("race.cancel", race=called_off)
    await ada.ok("race.start", race=deserted)
    assert "counting down" in (await fan.ok("race.watch", race=deserted))["barred"]
    await ada.ok("race.leave", race=deserted)
    await club.set_time(club.clock.now + 24 * 3_600_000)
    reasons = [(await races.get(race))["reason"] for race in (called_off, deserted, forgotten)]
    assert reasons == ["host", "empty", "lapsed"]


async def test_a_ban_frees_a_race_before_the_deal_and_after(any_club, any_races):
    club = any_club
    ada, troll = await people(club, "Ada", "Troll")
    waiting = await any_races.open(ada, troll)
    running, (hers, his) = await any_races.running(ada, troll, boards="open")
    await ada.ok("resign", game=hers)
    await ada.ok("watch", game=his)
    await ada.ok("race.unwatch", race=running)
    await operator(club, "ban", troll.player["id"])
    await ada.push("event", stopped)
    assert await any_races.names(waiting) == ["Ada"]
    assert await results(any_races, running) == (
        "finished",
        [("Ada", "resigned"), ("Banned player", "stopped")],
    )


async def test_a_disqualification_frees_a_race(any_club, any_races):
    ada, cheat = await people(any_club, "Ada", "Cheat")
    race, (hers, his) = await any_races.running(ada, cheat)
    await ada.ok("resign", game=hers)
    await operator(any_club, "disqualify", his)
    await cheat.push("event", stopped)
    assert "disqualified" in (await cheat.push("race", lambda push: push["barred"]))["barred"]
    assert await results(any_races, race) == ("finished", [("Ada", "resigned")])


async def check_the_host_can_be_missed(east, west):
    """The host and Cy are on `east`, and Bo on `west`, which may be the same server."""

    async def pass_time(ms):
        east.clock.now += ms
        for club in (east, west, east):
            await club.inside.contests.presence.tick()

    async def seen_by_bo():
        return (await bo.ok("race.watch", race=race))["gathering"]

    (ada, cy, fan), bo = await people(east, "Ada", "Cy", "Fan"), await west.player()
    race = await Races(east).open(ada, bo, cy)
    await pass_time(10 * HOST_GONE_MS)
    assert await seen_by_bo() == {"away": [], "missing": [], "host_gone": False, "may_start": False}
    ada.drop()
    await until(lambda: len(east.inside.races.loaded[race].watchers) == 1 + (east is west))
    await pass_time(0)
    await pass_time(HOST_GONE_MS - 1)
    assert (await seen_by_bo())["away"] == [ada.player["id"]]
    await bo.refused("forbidden", "race.start", race=race)
    await pass_time(1)
    for entrant in (bo, cy):
        assert (await entrant.push("race", lambda push: push["gathering"]["host_gone"]))[
            "gathering"
        ]["may_start"]
    await fan.refused("forbidden", "race.start", race=race)
    await bo.refused("forbidden", "race.cancel", race=race)

    back = await east.player(token=ada.token)
    await back.ok("race.watch", race=race)
    await pass_time(0)
    await bo.refused("forbidden", "race.start", race=race)
    await back.ok("race.unwatch", race=race)
    await pass_time(0)
    await pass_time(HOST_GONE_MS)
    first, again = [(await bo.ok("race.start", race=race))["race"] for _ in range(2)]
    assert first == again and first["state"] == "countdown"


async def test_entrants_may_start_once_the_host_has_been_gone_a_minute(club):
    await check_the_host_can_be_missed(club, club)


async def test_two_servers_agree_on_who_is_here(postgres):
    url, clock = postgres.new_database(), FakeClock()
    async with LocalClub(url, clock) as east, LocalClub(url, clock) as west:
        await check_the_host_can_be_missed(east, west)


async def test_a_host_isnt_gone_for_the_time_that_the_server_was_off(club, races):
    ada, bo = await people(club, "Ada", "Bo")
    race = await races.open(ada, bo)
    await club.stop()
    club.clock.now += 10 * HOST_GONE_MS
    await club.start()
    bo = await club.player(token=bo.token)
    await bo.refused("forbidden", "race.start", race=race)
    club.clock.now += HOST_GONE_MS
    await bo.ok("race.start", race=race)


async def test_a_rematch_from_invitation_to_start(any_club, any_races):
    club = any_club
    ada, bo, cy, troll = await people(club, "Ada", "Bo", "Cy", "Troll")
    race, _ = await any_races.running(ada, bo, cy, troll, title="Friday", hints=False, late=True)
    await ada.ok("race.remove", race=race, player=troll.player["id"])
    await ada.ok("race.end", race=race)
    await club.stock(count=8)

    first = await bo.ok("race.rematch", race=race)
    assert [first["race"][name] for name in ("title", "hints", "late", "entrants")] == [
        "Friday",
        False,
        True,
        0,
    ]
    await cy.push("race", lambda push: push["race"]["rematch"] == first["race"]["id"])
    await bo.ok("race.cancel", race=first["race"]["id"])
    views = [await one.ok("race.watch", race=first["race"]["id"]) for one in (ada, bo, cy, troll)]
    assert [view["may_rematch"] for view in views] == [True, True, True, False]
    asked = [cy.ok("race.rematch", race=first["race"]["id"]), bo.ok("race.rematch", race=race)]
    (sequel,) = {reply["race"]["id"] for reply in await asyncio.gather(*asked)}
    assert sequel != first["race"]["id"]
    assert [(await any_races.get(one))["rematch"] for one in (race, first["race"]["id"])] == [
        sequel
    ] * 2

    await troll.refused("forbidden", "race.join", race=sequel)
    missing = (await cy.ok("race.join", race=sequel))["gathering"]["missing"]
    assert sorted(one["name"] for one in missing) == ["Ada", "Bo"]
    assert (await ada.ok("race.watch", race=sequel))["gathering"]["may_start"]
    await club.set_time((await ada.ok("race.start", race=sequel))["race"]["starts_at"])
    assert await any_races.names(sequel) == ["Cy"]


async def test_a_player_finds_their_races_and_others_only_the_public_ones(any_club, any_races):
    club = any_club
    ada, bo = await people(club, "Ada", "Bo")
    hosted = (await ada.ok("race.create", **TERMS, audience="link"))["race"]["id"]
    club.clock.now += 1
    won, (_, game) = await any_races.running(bo, ada)
    club.clock.now += 90_000
    await ada.play(game, MOVES)
    await bo.ok("race.end", race=won)
    await ada.ok("race.leave", race=await any_races.open(bo, ada))
    await any_races.enter_daily(ada)

    async def listed(query="", token=None):
        found = await club.json(f"/api/players/{ada.player['id']}/races{query}", token)
        return [(one.pop("race")["id"], *one.values()) for one in found["races"]]

    past = (won, True, "won", 90_000, False)
    assert await listed(token=ada.token) == [(hosted, False, None, None, False), past]
    assert await listed() == await listed(token=bo.token) == [past]
    assert await listed("?offset=1&limit=1", ada.token) == [past]


async def test_somebody_removed_from_a_cancelled_rematch_stays_out_of_the_next(club, races):
    ada, troll = await people(club, "Ada", "Troll")
    race, _ = await races.running(ada, troll)
    await ada.ok("race.end", race=race)
    await club.stock(count=4)
    second = (await ada.ok("race.rematch", race=race))["race"]["id"]
    await ada.ok("race.remove", race=second, player=troll.player["id"])
    await ada.ok("race.cancel", race=second)
    await troll.refused("forbidden", "race.rematch", race=race)
    third = await ada.ok("race.rematch", race=race)
    assert third["gathering"]["missing"] == [ada.player]
    await troll.refused("forbidden", "race.join", race=third["race"]["id"])
