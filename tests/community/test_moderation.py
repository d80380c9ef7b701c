"""Reports, what moderators do about them, and the log."""

import asyncio

from kibitz_server.web.limits import REPORTS_AN_HOUR
from tests.community.conftest import moderator_of, notices_of, operator
from tests.races.conftest import Races
from tests.support.cases import DEAD, WIN
from tests.support.club import LocalClub


async def cases(club, mod):
    return (await club.json("/api/mod/reports", mod.token))["cases"]


async def open_reasons(club, mod):
    return sorted(case["reason"] for case in await cases(club, mod))


async def test_reports_are_grouped_counted_once_and_come_with_their_evidence(any_club, mod):
    club, troll = any_club, await any_club.player(name="Rude")
    fans, player = [await club.player() for _ in range(3)], troll.player["id"]
    race, (game, _) = await Races(club).running(troll, fans[0], title="Rude race")
    club.clock.now += 60_000
    await troll.play(game, WIN["moves"])
    for fan in fans * 2:
        await fan.ok("report", player=player, reason="cheating", race=race)
    await fans[0].ok("report", player=player, reason="cheating", game=game)
    await fans[0].ok("report", player=player, reason="name")
    await troll.hello(token=troll.token, name="Innocent")
    for fan in fans[:2]:  # The second names the wrong player, and it counts against the author.
        await fan.ok("report", player=fans[2].player["id"], reason="title", race=race)

    cheating, title, name = await cases(club, mod)
    assert [
        (one["reason"], one["reporters"], one["player"]) for one in (cheating, title, name)
    ] == [
        ("cheating", 3, troll.player),
        ("title", 2, troll.player),
        ("name", 1, troll.player),
    ]
    assert [one["reported"][0]["words"] for one in (title, name)] == ["Rude race", "Rude"]
    (evidence,) = (one["game"] for one in cheating["reported"])
    assert (evidence["id"], evidence["sealed"], evidence["disqualified"]) == (game, True, False)
    assert 1000 < evidence["pace_ms"] < 2000

    await troll.ok("resign", game=(hidden := await troll.start(DEAD, audience="nobody")))
    file = await club.json(f"/api/mod/players/{player}", mod.token)
    assert file["games"] == [evidence]
    assert (await club.get(f"/api/games/{game}", mod.token)).json["code"] == "sealed"
    for code, fields in [
        ("not_found", {"game": hidden}),
        ("not_found", {"race": "nothing"}),
        ("not_found", {"player": "nobody"}),
        ("bad_request", {"player": fans[0].player["id"]}),
        ("bad_request", {"player": fans[1].player["id"], "game": game}),
        ("bad_request", {"reason": "He is rude"}),
    ]:
        await fans[0].refused(code, "report", **{"player": player, "reason": "cheating"} | fields)


async def test_each_action_closes_its_reports_is_logged_once_and_can_be_undone(any_club, mod):
    club, troll, fan = any_club, await any_club.player(name="Rude"), await any_club.player()
    races, player = Races(club), troll.player["id"]
    race, (game, _) = await races.running(troll, fan, title="Rude race")
    twin, other = [await races.open(troll, title=title) for title in ("Rude race", "Fine")]
    reasons = ["cheating", "name", "title"]
    for reason in reasons:
        await fan.ok("report", player=player, reason=reason, race=race)

    async def shown():
        titles = [(await races.get(one))["title"] for one in (race, twin, other)]
        return (await races.get(other))["host"]["name"], titles, len(await races.names(race))

    before, second_tab = await shown(), await club.player(token=mod.token)
    rude = ["Rude race", "Rude race", "Fine"]
    for kind, fields, answers, after in [
        ("rename", {"player": player, "name": "Kind"}, "name", ("Kind", rude, 2)),
        ("retitle", {"contest": race}, "title", ("Rude", [None, None, "Fine"], 2)),
        ("disqualify", {"game": game}, "cheating", ("Rude", rude, 1)),
        ("dismiss", {"player": player, "reason": "name"}, "name", before),
    ]:
        twice = await asyncio.gather(
            *(one.ok(f"mod.{kind}", **fields) for one in (mod, second_tab))
        )
        (action,) = twice[0]["actions"] + twice[1]["actions"]
        assert (action["kind"], action["moderator"], action["at"]) == (
            kind,
            mod.player,
            club.clock.now,
        )
        assert await shown() == after
        if kind == "dismiss":
            await fan.ok("report", player=player, reason=answers)
        assert await open_reasons(club, mod) == [one for one in reasons if one != answers]
        (undo,) = (await mod.ok("mod.undo", action=action["id"]))["actions"]
        assert (await mod.ok("mod.undo", action=action["id"]))["actions"] == []
        await mod.refused("wrong_state", "mod.undo", action=undo["id"])
        assert (await shown(), await open_reasons(club, mod)) == (before, reasons)

    log = (await club.json("/api/mod/log", mod.token))["actions"]
    assert [(one["undo"], one["undone"]) for one in log[:-1]] == [(True, False), (False, True)] * 4
    assert (log[-1]["kind"], log[-1]["moderator"]) == ("moderator", None)
    assert (await club.json(f"/api/mod/log?before={log[1]['id']}", mod.token))["actions"] == log[2:]
    assert await notices_of(troll) == ["renamed"] * 2 + ["retitled"] * 2 + ["disqualified"]


async def test_words_that_a_moderator_replaced_cant_be_put_back(club):
    mod, troll = await moderator_of(club), await club.player(name="Rude Name")
    player, terms = troll.player["id"], {"variant": "klondike", "deal": WIN["deal"]}
    cup = (await troll.ok("tournament.create", title="Friday (insult)"))["tournament"]["id"]
    (renamed,) = (await mod.ok("mod.rename", player=player))["actions"]
    await mod.ok("mod.retitle", contest=cup)
    assert (await club.json(f"/api/tournaments/{cup}"))["tournament"][
        "title"
    ] == "Untitled tournament"
    assert (await club.player(token=troll.token)).player["name"] == renamed["after"] != "Rude Name"

    code = (await troll.ok("pair"))["code"]
    for words in ("Rude Name", "rude_name", "Rudе Nаmе 2", "The (RUDE NAME)", "FRIDAY insult!"):
        for kind, fields in [
            ("hello", {"token": troll.token, "name": words}),
            ("race.create", {"title": words, **terms}),
            ("tournament.create", {"title": words}),
            ("tournament.round", {"tournament": cup, "title": words, **terms}),
        ]:
            assert (await troll.ask(kind, **fields)).get("reason") == "words_taken_away"
    await (await club.visitor()).refused("forbidden", "hello", code=code, name="Rude Name")
    await club.player(code=code)
    await troll.ok("tournament.create", title="Friday")
    await troll.hello(token=troll.token, name="Polite")
    await club.player(name="Rude Name")

    await mod.ok("mod.undo", action=renamed["id"])
    assert (await troll.hello(token=troll.token)).player["name"] == "Polite"
    await troll.hello(token=troll.token, name="Rude Name")


async def test_moderation_is_for_moderators_alone(club):
    mod, other, ada = await moderator_of(club), await moderator_of(club), await club.player()
    assert [(await one.ok("hello", token=one.token))["moderator"] for one in (mod, ada)] == [
        True,
        False,
    ]
    await mod.refused("forbidden", "mod.ban", player=other.player["id"])
    (action,) = (await other.ok("mod.rename", player=mod.player["id"]))["actions"]
    await mod.refused("forbidden", "mod.undo", action=action["id"])
    await mod.refused("forbidden", "mod.dismiss", player=mod.player["id"], reason="name")
    await club.inside.moderation.appoint(mod.player["id"], undo=True)
    for path in ("reports", "log", f"players/{ada.player['id']}"):
        for token, status in ((None, 401), (ada.token, 403), (mod.token, 403), (other.token, 200)):
            await club.json(f"/api/mod/{path}", token, status)
    for one in (ada, mod):
        await one.refused("forbidden", "mod.rename", player=other.player["id"])
        await one.refused("forbidden", "mod.undo", action=1)
    await (await club.visitor()).refused("unauthenticated", "mod.ban", player=ada.player["id"])


async def test_reports_are_rate_limited_for_a_player_and_for_an_address(
    ready_sqlite_url, monkeypatch
):
    monkeypatch.setitem(REPORTS_AN_HOUR, "reports", 12)
    async with LocalClub(ready_sqlite_url, rate_limits=True, proxies=1) as club:
        report = {"player": (await club.player()).player["id"], "reason": "name"}
        for number, allowed in ((1, 10), (1, 2), (2, 10)):
            fan = await club.player_at(number)
            for _ in range(allowed):
                await fan.ok("report", **report)
            await fan.refused("rate_limited", "report", **report)


async def test_the_commands_do_the_same_and_share_the_log(any_club, mod):
    club, troll, races = any_club, await any_club.player(name="Rude"), Races(any_club)
    race, _ = await races.running(troll, title="Rude race")
    link = f"{club.url}/player/{troll.player['id']}/tv?overlay"
    assert "is now 'Chess'" in await operator(club, "retitle", f"{club.url}/race/{race}", "Chess")
    assert "off the board of 1 race" in await operator(club, "ban", link, "--disqualify")
    assert await races.names(race) == []
    assert "already" in await operator(club, "ban", link)
    assert "back on" in await operator(club, "ban", link, "--undo", "--disqualify")
    assert await races.names(race) == ["Rude"]
    (action,) = (await mod.ok("mod.rename", player=troll.player["id"], name="Kind"))["actions"]
    assert "'Kind' is now 'Rude'" in await operator(club, "undo", str(action["id"]))
    assert "is a moderator" in await operator(club, "moderator", link)
    lines = (await operator(club, "log", "--limit", "3")).splitlines()
    assert (
        lines[0] == f"{action['id']}  2030-06-01 12:00 UTC  'Mod': 'Rude' is now 'Kind'. (undone)"
    )
    assert lines[2].endswith("the operator: 'Rude' is a moderator.")
