"""Live rounds, members, the host and the table."""

import asyncio
import csv
import io

from kibitz_server.contests.cache.presence import HOST_GONE_MS
from tests.races.test_hosting import operator
from tests.support.cases import WIN
from tests.support.club import LocalClub
from tests.support.counting import statements
from tests.tournaments.conftest import DAY, MOVES, Cup

ALL = len(MOVES)


async def test_an_evening_of_three_rounds_with_a_no_show_and_a_restart(any_cup):
    cup = await any_cup.open("Ada", "Bo", "Cy")
    first = await cup.round()
    await cup.start(first)
    await cup.play(first, cup.bo, ALL)
    await cup.play(first, cup.ada, 30)
    assert await cup.table() == [(1, "Ada", [None]), (1, "Bo", [None]), (1, "Cy", [None])]
    await cup.hal.ok("race.end", race=first)
    assert await cup.table() == [(1, "Bo", [3]), (2, "Ada", [2]), (3, "Cy", [0])]

    second = await cup.round()
    await cup.club.restart()
    for name in ("hal", "ada", "bo", "cy"):
        setattr(cup, name, await cup.club.player(token=getattr(cup, name).token))
    await cup.ask(cup.bo, "watch")
    await cup.start(second)
    for player, moves in ((cup.ada, ALL), (cup.bo, 30), (cup.cy, 0)):
        await cup.play(second, player, moves)
    assert await cup.table() == [(1, "Ada", [2, 3]), (1, "Bo", [3, 2]), (3, "Cy", [0, 0])]
    await cup.bo.push("tournament", lambda push: push["you"]["points"] == 5)

    third, never = await cup.round(), await cup.round()
    await cup.join("Di")
    await cup.start(third)
    game = await cup.play(third, cup.di, 30, resign=False)
    final = (await cup.ask(cup.hal, "end"))["tournament"]
    assert [race["state"] for race in final["rounds"]] == ["finished"] * 3 + ["cancelled"]
    assert [race["id"] for race in final["rounds"]] == [first, second, third, never]
    assert (final["state"], final["members"]) == ("finished", 4)
    assert (await cup.club.json(f"/api/games/{game}"))["game"]["outcome"] == "stopped"
    assert (await cup.ask(cup.hal, "end"))["tournament"] == final
    sheet = await cup.club.get(f"/api/tournaments/{cup.id}/standings.csv")
    rows = [row[:2] + row[3:] for row in csv.reader(io.StringIO(sheet.body.decode("utf-8-sig")))]
    assert rows == [
        ["rank", "name", "points", "round_1", "round_2", "round_3", "round_4"],
        ["1", "Ada", "5", "2", "3", "0", ""],
        ["1", "Bo", "5", "3", "2", "0", ""],
        ["3", "Di", "4", "", "", "4", ""],
        ["4", "Cy", "0", "0", "0", "0", ""],
    ]
    (mine,) = await cup.listed(cup.di)
    assert (mine["rank"], mine["points"], mine["waiting"]) == (3, 4, None)
    for verb, fields in [
        ("join", {}),
        ("leave", {}),
        ("lock", {}),
        ("remove", {"player": cup.bo.player["id"]}),
        ("round", {"variant": "klondike"}),
    ]:
        await cup.refused("wrong_state", cup.hal, verb, **fields)


async def test_a_round_is_a_race_for_members_only(cup):
    await cup.open("Ada")
    race, stranger = await cup.round(late=True), await cup.club.player()
    terms = await cup.race(race)
    names = "kind", "tournament", "round", "audience", "boards", "hints", "host"
    assert [terms[one] for one in names] == [
        "live",
        cup.id,
        1,
        "link",
        "sealed",
        False,
        cup.hal.player,
    ]
    for outsider in (stranger, cup.hal):
        assert "members" in (await outsider.refused("forbidden", "race.join", race=race))["message"]
    assert "members" in (await (await cup.club.visitor()).ok("race.watch", race=race))["barred"]

    await cup.hal.socket.close()
    await cup.ada.ok("race.watch", race=race)
    await cup.club.set_time(cup.club.clock() + 2 * HOST_GONE_MS)
    await cup.club.inside.contests.presence.tick()
    await cup.club.set_time(cup.club.clock() + 2 * HOST_GONE_MS)
    await cup.ada.refused("forbidden", "race.start", race=race)
    assert not (await cup.ada.ok("race.watch", race=race))["gathering"]["host_gone"]

    cup.hal = await cup.club.player(token=cup.hal.token)
    await cup.start(race)
    await cup.ada.push("event", lambda event: event.get("race") == race)
    await stranger.refused("forbidden", "race.join", race=race)
    await cup.join("Late")
    assert await cup.seated(race) == ["Ada"]
    await cup.play(race, cup.late, 1)
    await cup.play(race, cup.ada, 0)
    assert await cup.table() == [(1, "Late", [2]), (2, "Ada", [0])]
    assert not (await cup.ada.ok("race.watch", race=race))["may_rematch"]
    await cup.ada.refused("wrong_state", "race.rematch", race=race)


async def test_leaving_keeps_points_and_removal_keeps_everyone_elses(any_cup):
    cup = await any_cup.open("Ada", "Bo", "Troll", "Oops")
    await cup.ask(cup.oops, "leave")
    played = await cup.round()
    await cup.start(played)
    for player, moves in ((cup.ada, ALL), (cup.bo, 30), (cup.troll, 1)):
        await cup.play(played, player, moves)
    running, waiting = await cup.round(), await cup.round()
    await cup.start(running)
    game = await cup.play(running, cup.troll, 3, resign=False)

    left = await cup.ask(cup.bo, "leave")
    assert (left["you"]["left"], left["you"]["points"], left["tournament"]["members"]) == (
        True,
        2,
        2,
    )
    await cup.bo.refused("forbidden", "race.join", race=waiting)
    for _twice in range(2):
        await cup.ask(cup.hal, "remove", player=cup.troll.player["id"])
    assert await cup.table() == [(1, "Ada", [3, None, None]), (2, "Bo", [2, None, None])]
    assert (await cup.seated(running), await cup.seated(waiting)) == (["Ada", "Bo"], ["Ada"])
    await cup.troll.push(
        "event", lambda one: (one["game"], one.get("outcome")) == (game, "stopped")
    )
    await cup.troll.push("tournament", lambda push: "removed" in str(push["barred"]))
    await cup.refused("forbidden", cup.troll, "join")
    await cup.troll.refused("forbidden", "race.join", race=waiting)
    assert await cup.listed(cup.troll) == await cup.listed(cup.oops) == []

    await cup.ask(cup.hal, "lock")
    assert "locked" in (await cup.refused("forbidden", cup.bo, "join"))["message"]
    await cup.ask(cup.ada, "join")
    await cup.ask(cup.hal, "lock", locked=False)
    assert (await cup.ask(cup.bo, "join"))["you"]["points"] == 2
    assert await cup.seated(waiting) == ["Ada", "Bo"]
    await cup.refused("not_found", cup.hal, "remove", player="nobody\0")


async def test_only_the_host_may(cup):
    await cup.open("Ada")
    visitor = await cup.club.visitor()
    for verb, fields in [
        ("lock", {}),
        ("remove", {"player": cup.ada.player["id"]}),
        ("round", {"variant": "klondike"}),
        ("end", {}),
    ]:
        await cup.refused("forbidden", cup.ada, verb, **fields)
        await cup.refused("unauthenticated", visitor, verb, **fields)
        await cup.ada.refused("not_found", f"tournament.{verb}", tournament="no\0", **fields)
    await cup.club.json("/api/tournaments/nothing", status=404)


async def test_the_host_sees_who_is_here_and_names_follow(cup):
    await cup.open("Ada", "Bo")
    assert (await cup.ask(cup.hal, "watch"))["away"] == []
    await cup.ask(cup.ada, "watch", top=0)
    await cup.ask(cup.bo, "unwatch")
    await cup.hal.push("tournament", lambda push: push["away"] == [cup.bo.player["id"]])
    await cup.bo.hello(token=cup.bo.token, name="ADA")
    await cup.hal.push(
        "tournament",
        lambda push: [one["namesake"] for one in push["tournament"]["standings"]] == [1, 2],
    )
    await cup.ada.push("tournament", lambda push: push["you"]["namesake"] == 1)
    bare = [one for one in cup.ada.pushes("tournament") if not one["tournament"]["standings"]]
    assert len(bare) == 1, "presence is no news to whoever asked for no standings"
    for one in (cup.hal, cup.bo):
        assert (await one.ok("hello", token=one.token))["tournaments"] == [cup.id]


async def test_the_same_key_gives_the_same_tournament_and_round(any_cup):
    cup = await any_cup.open(key="k")
    tabs = [await cup.club.player(token=cup.hal.token) for _ in range(3)]
    made = await asyncio.gather(*(tab.ok("tournament.create", title="x", key="k") for tab in tabs))
    assert {one["tournament"]["id"] for one in made} == {cup.id}
    terms = {"variant": "klondike", "deal": WIN["deal"], "key": "k"}
    timed = terms | {"starts_at": cup.club.clock() + DAY}
    added = await asyncio.gather(*(cup.ask(tab, "round", **timed) for tab in tabs))
    (race,) = {one["race"]["id"] for one in added}
    await cup.club.set_time(timed["starts_at"] + 1)
    assert await cup.round(**timed) == race
    assert [one["id"] for one in (await cup.get())["rounds"]] == [race]
    assert (await cup.hal.ok("race.create", **terms))["race"]["id"] != race


async def test_limits(sqlite_url):
    limits = {"max_tournaments": 1, "max_rounds": 2, "max_entrants": 2, "max_races": 1}
    async with LocalClub(sqlite_url, **limits) as club:
        cup = await Cup(club).open("Ada", "=Bo")
        await cup.hal.refused("limit", "tournament.create", title="Another")
        await cup.refused("limit", cup.hal, "join")
        await cup.round(), await cup.round()
        await cup.refused("limit", cup.hal, "round", variant="klondike")
        await cup.hal.ok("race.create", variant="klondike", deal=WIN["deal"])
        page = await club.json(f"/api/tournaments/{cup.id}?offset=1&limit=1", cup.ada.token)
        (line,) = page["tournament"]["standings"]
        assert (page["total"], line["player"]["name"], page["you"]["rank"]) == (2, "=Bo", 1)
        assert b",'=Bo," in (await club.get(f"/api/tournaments/{cup.id}/standings.csv")).body
        await cup.ask(cup.hal, "end")
        await cup.hal.ok("tournament.create", title="Another")


async def test_an_operator_disqualifies_and_bans(cup):
    await cup.open("Ada", "Cheat")
    race = await cup.round()
    await cup.start(race)
    await cup.play(race, cup.ada, 30)
    game = await cup.play(race, cup.cheat, ALL)
    await operator(cup.club, "disqualify", game)
    assert await cup.table() == [(1, "Ada", [1]), (2, "Cheat", [None])]
    await operator(cup.club, "disqualify", "--undo", game)
    assert await cup.table() == [(1, "Cheat", [2]), (2, "Ada", [1])]
    await operator(cup.club, "ban", cup.cheat.player["id"])
    assert await cup.seated(await cup.round()) == ["Ada"]


async def test_a_crowd_joins_at_once_and_a_page_reads_no_member(any_cup):
    cup = await any_cup.open()
    first = await cup.round()
    crowd = [await cup.club.player() for _ in range(45)]
    joins = (cup.ask(one, "join", top=0) for one in crowd)
    *_, second = await asyncio.gather(*joins, cup.round())
    assert len(await cup.seated(first)) == len(await cup.seated(second)) == 45
    await cup.get()
    with statements() as sent:
        assert (await cup.get())["members"] == 45
    assert not [one for one in sent if "members" in one]


async def test_a_qr_code(club):
    picture = await club.get("/api/qr.svg?link=https://example.org/tournament/x")
    assert (picture.status, picture.headers["Content-Type"]) == (200, "image/svg+xml")
    assert b"<path" in picture.body
    for bad in ("", "javascript:x", "http://a%20b", "http://" + "x" * 200):
        assert "link" in (await club.json(f"/api/qr.svg?link={bad}", status=400))["message"]
