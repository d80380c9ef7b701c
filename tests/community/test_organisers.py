"""Co-hosts, the list of public tournaments, and rounds in a calendar."""

from datetime import UTC, datetime

from icalendar import Calendar

from kibitz_server.contests import cohosts
from kibitz_server.contests.cache.presence import HOST_GONE_MS
from tests.community.conftest import notices_of
from tests.races.conftest import Races
from tests.support.cases import WIN

TERMS = {"variant": "klondike", "deal": WIN["deal"]}
HOUR = 3_600_000


async def tournament(host, *members, title="Cup", **terms):
    cup = (await host.ok("tournament.create", title=title, **terms))["tournament"]["id"]
    for one in members:
        await one.ok("tournament.join", tournament=cup)
    return cup


async def test_a_cohost_runs_the_evening_when_the_hosts_phone_is_dead(any_club):
    club = any_club
    host, bo, cy, di = [await club.player() for _ in range(4)]
    cup = {"tournament": await tournament(host, host, bo, cy, di)}
    early = (await host.ok("tournament.round", **cup, **TERMS))["race"]["id"]
    await bo.refused("forbidden", "tournament.cohost", **cup, player=bo.player["id"])
    await host.refused(
        "not_found", "tournament.cohost", **cup, player=(await club.player()).player["id"]
    )
    await host.refused("forbidden", "race.cohost", race=early, player=bo.player["id"])
    for _twice in range(2):
        reply = await host.ok("tournament.cohost", **cup, player=bo.player["id"])
    assert reply["tournament"]["cohosts"] == [bo.player["id"]]

    await bo.ok("tournament.leave", **cup)
    assert (await bo.ok("hello", token=bo.token))["tournaments"] == [cup["tournament"]]
    assert (
        len(
            (await club.json(f"/api/players/{bo.player['id']}/tournaments", bo.token))[
                "tournaments"
            ]
        )
        == 1
    )
    await club.set_time((await bo.ok("race.start", race=early))["race"]["starts_at"])
    await bo.ok("race.end", race=early)
    later = (await bo.ok("tournament.round", **cup, **TERMS))["race"]
    assert (later["host"], later["cohosts"]) == (host.player, [bo.player["id"]])
    await bo.ok("tournament.lock", **cup)
    await bo.refused("forbidden", "tournament.remove", **cup, player=host.player["id"])
    for one in (cy, di):
        await bo.ok("tournament.cohost", **cup, player=one.player["id"])
    await bo.ok("tournament.remove", **cup, player=cy.player["id"])
    await bo.ok("tournament.cohost", **cup, player=di.player["id"], cohost=False)
    for one in (cy, di):
        await one.refused("forbidden", "race.start", race=later["id"])
        await one.refused("forbidden", "tournament.end", **cup)
    await bo.ok("tournament.cohost", **cup, player=di.player["id"])
    await di.ok("tournament.end", **cup)
    assert await notices_of(bo) == ["cohost", "tournament_finished"]
    assert await notices_of(host) == ["race_finished", "tournament_finished"]
    assert (await club.json(f"/api/players/{bo.player['id']}/races"))["races"] == []


async def test_a_race_has_cohosts_too_and_its_host_isnt_gone_while_one_is_there(club, monkeypatch):
    monkeypatch.setattr(cohosts, "MOST", 1)
    host, bo, cy = [await club.player() for _ in range(3)]
    race = {"race": await Races(club).open(host, bo, cy)}
    await host.ok("race.cohost", **race, player=bo.player["id"])
    await host.refused("limit", "race.cohost", **race, player=cy.player["id"])
    await host.ok("race.unwatch", **race)
    other = {"race": await Races(club).open(host, cy)}
    await host.ok("race.cohost", **other, player=cy.player["id"])
    await cy.ok("race.leave", **other)
    await host.ok("race.cancel", **other)
    assert await notices_of(cy) == ["cohost", "race_cancelled"]
    for _noticed_then_gone in range(2):
        await club.inside.contests.presence.tick()
        club.clock.now += HOST_GONE_MS
    await cy.refused("forbidden", "race.start", **race)
    await bo.ok("race.cancel", **race)
    assert (await notices_of(host), await notices_of(bo)) == (["race_cancelled"], ["cohost"])


async def test_public_tournaments_are_listed_with_their_next_round(any_club):
    club, ada, hog = any_club, await any_club.player(), await any_club.player()
    now, public = club.clock.now, {"audience": "public"}
    hosts = [await club.player() for _ in range(5)]
    quiet, later, sooner, locked, ended = [await tournament(one, ada, **public) for one in hosts]
    await tournament(ada, ada)
    for _ in range(5):
        await tournament(hog, **public)
    for host, cup, hours in ((hosts[1], later, 3), (hosts[2], sooner, 4), (hosts[2], sooner, 2)):
        await host.ok("tournament.round", tournament=cup, starts_at=now + hours * HOUR, **TERMS)
    await hosts[3].ok("tournament.lock", tournament=locked)
    await hosts[4].ok("tournament.end", tournament=ended)
    listed = (await club.json("/api/tournaments"))["tournaments"]
    assert [one["tournament"]["id"] for one in listed[:3]] == [sooner, later, quiet]
    assert [one["tournament"]["host"] for one in listed[3:]] == [hog.player] * 3
    assert [one["next_round"] and one["next_round"]["round"] for one in listed[:3]] == [2, 1, None]


async def test_a_scheduled_round_is_an_event_for_a_calendar(club):
    ada, title = await club.player(), "Friday; at 8, \\n " + "名" * 60
    cup, starts_at = await tournament(ada, title=title), club.clock.now + HOUR

    async def event(**terms):
        race = (await ada.ok("tournament.round", tournament=cup, **TERMS, **terms))["race"]["id"]
        response = await club.get(f"/api/races/{race}/calendar.ics")
        if response.status == 200:
            assert response.headers["Content-Type"].startswith("text/calendar")
            assert max(map(len, response.body.split(b"\r\n"))) <= 75
            return Calendar.from_ical(response.body).events[0]
        return response.json["reason"]

    live = await event(starts_at=starts_at)
    assert (live["summary"], live["url"]) == (f"{title}: Round 1", f"{club.url}/tournament/{cup}")
    assert (live.start, live.end) == tuple(datetime(2030, 6, 1, 13, m, tzinfo=UTC) for m in (0, 15))
    window = await event(starts_at=starts_at, closes_at=starts_at + 24 * HOUR, title="Final")
    assert window["summary"].endswith(": Final") and window.end.day == 2
    assert await event() == "not_scheduled"
