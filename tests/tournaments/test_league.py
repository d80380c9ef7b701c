"""Rounds at set times, windows, and what a round gives away."""

import json

import pytest

from tests.races.test_secrets import SECRET, sees
from tests.support.cases import WIN
from tests.tournaments.conftest import DAY, HOUR, MOVES

ALL = len(MOVES)


async def test_a_scheduled_round_has_its_deal_already_and_starts_by_itself(any_cup):
    cup, club = await any_cup.open("Ada"), any_cup.club
    at = club.clock() + 7 * DAY
    await cup.refused("unavailable", cup.hal, "round", variant="klondike", starts_at=at)
    await club.stock(count=3)
    race = await cup.round(deal=None, starts_at=at)
    await cup.ada.ok("race.watch", race=race)
    for now, state in ((at - 10_001, "open"), (at - 10_000, "countdown"), (at, "running")):
        await club.set_time(now)
        (listed,) = (await cup.get())["rounds"]
        assert (listed["state"], listed["starts_at"], listed["custom"]) == (state, at, False)
        assert (await cup.listed(cup.ada))[0]["waiting"]["id"] == race
    assert (await cup.ada.push("event"))["started_at"] == at


async def test_rounds_that_were_due_during_an_outage_begin_once_it_is_over(any_cup):
    cup, club = await any_cup.open("Ada"), any_cup.club
    at = club.clock() + DAY
    live = await cup.round(starts_at=at)
    await cup.round(starts_at=at, closes_at=at + HOUR)
    await cup.round(starts_at=at, closes_at=at + DAY)
    await club.stop()
    back = club.clock.now = at + 2 * HOUR
    await club.start()
    await club.set_time(back)
    times = [(r["state"], r["starts_at"], r["closes_at"]) for r in (await cup.get())["rounds"]]
    assert times == [
        ("countdown", back + 10_000, None),
        ("running", back, back + HOUR),
        ("running", at, at + DAY),
    ]
    await club.set_time(back + 10_000)
    await cup.play(live, await club.player(token=cup.ada.token), ALL)
    assert await cup.table() == [(1, "Ada", [1, None, None])]


async def test_rounds_that_nobody_plays(cup):
    await cup.open()
    now = cup.club.clock()
    await cup.round()
    await cup.round(starts_at=now + 2 * DAY)
    await cup.round(closes_at=now + 3 * DAY)
    await cup.club.set_time(now + 3 * DAY)
    rounds = [(one["state"], one["reason"]) for one in (await cup.get())["rounds"]]
    assert rounds == [("cancelled", "lapsed"), ("cancelled", "empty"), ("finished", None)]


async def test_the_host_may_start_a_scheduled_round_early(cup):
    await cup.open("Ada")
    race = await cup.round(starts_at=cup.club.clock() + DAY)
    await cup.start(race)
    assert (await cup.race(race))["state"] == "running"


async def test_a_window(any_cup):
    cup, club = await any_cup.open("Ada", "Bo", "Cy"), any_cup.club
    opens = club.clock() + DAY
    closes = opens + 7 * DAY
    later = await cup.round(starts_at=closes, closes_at=closes + 7 * DAY)
    race = await cup.round(starts_at=opens, closes_at=closes, time_limit_ms=HOUR)

    async def waiting(peer):
        return (await cup.listed(peer))[0]["waiting"]["id"]

    terms = await cup.race(race)
    assert [terms[one] for one in ("kind", "state", "entrants")] == ["window", "open", 0]
    await cup.ada.refused("wrong_state", "race.join", race=race)
    await cup.hal.refused("wrong_state", "race.start", race=race)
    club.clock.now = opens  # Before the scheduler has looked.
    won = await cup.play(race, cup.ada, ALL)
    await cup.hal.refused("wrong_state", "race.start", race=race)
    assert (await waiting(cup.ada), await waiting(cup.bo)) == (later, race)

    await cup.ask(cup.ada, "leave")
    await cup.ask(cup.ada, "join")
    assert (await cup.ada.ok("race.join", race=race))["game"]["id"] == won
    await cup.ask(cup.cy, "leave")
    await cup.cy.refused("forbidden", "race.join", race=race)
    await cup.ask(cup.cy, "join")

    await club.set_time(closes - 1)
    game = (await cup.bo.ok("race.join", race=race))["game"]
    assert (game["started_at"], game["deadline"]) == (closes - 1, closes - 1 + HOUR)
    await club.set_time(closes)
    await cup.cy.refused("wrong_state", "race.join", race=race)
    assert (await waiting(cup.bo), await waiting(cup.cy)) == (race, later)
    assert (await cup.race(race))["state"] == "running"
    assert await club.inside.scheduler.tick() >= 0.5, "it has nothing to do until the game ends"
    await cup.play(race, cup.bo, 5)
    assert await cup.table() == [(1, "Ada", [None, 2]), (2, "Bo", [None, 1]), (3, "Cy", [None] * 2)]


async def test_the_host_ends_a_window(cup):
    await cup.open("Ada", "Bo")
    empty, race = [await cup.round(closes_at=cup.club.clock() + DAY) for _ in range(2)]
    await cup.play(race, cup.ada, 3, resign=False)
    for one in (empty, race):
        assert (await cup.hal.ok("race.end", race=one))["race"]["state"] == "finished"
        await cup.bo.refused("wrong_state", "race.join", race=one)
    assert await cup.table() == [(1, "Ada", [None, 1]), (2, "Bo", [None, None])]


async def test_bad_times_and_terms(cup):
    await cup.open()
    now = cup.club.clock()
    for terms, cause in [
        ({"starts_at": now}, "past"),
        ({"closes_at": now // 1000 + 60}, "milliseconds"),
        ({"starts_at": now + 90 * DAY + 1}, "90 days"),
        ({"starts_at": now + DAY, "closes_at": now + 91 * DAY}, "`closes_at`: it is more than 90"),
        ({"starts_at": now + DAY, "closes_at": now + DAY}, "must come after"),
        ({"closes_at": now + DAY, "boards": "open"}, "sealed"),
        ({"audience": "public"}, "its tournament's"),
        ({"variant": "snap"}, "snap"),
    ]:
        terms = {"variant": "klondike"} | terms
        assert cause in (await cup.refused("bad_request", cup.hal, "round", **terms))["message"]
    assert (await cup.get())["rounds"] == []


async def test_it_finishes_after_thirty_idle_days_with_no_round_to_come(any_cup):
    cup, club = await any_cup.open("Ada"), any_cup.club
    began = club.clock()
    await cup.round(closes_at=began + 40 * DAY)
    for day, state in ((31, "open"), (40, "open"), (69, "open"), (70, "finished")):
        await club.set_time(began + day * DAY)
        await club.inside.scheduler.retire_idle_tournaments()
        assert (await cup.get())["state"] == state


async def test_a_long_league_crowds_nothing_out(cup):
    await cup.open("Ada", audience="public")
    terms = {"variant": "klondike", "deal": WIN["deal"]}
    own = (await cup.ada.ok("race.create", **terms))["race"]["id"]
    rounds = [await cup.round(starts_at=cup.club.clock() + n * DAY) for n in range(1, 56)]
    assert (await cup.ada.ok("hello", token=cup.ada.token))["races"] == [own, *rounds[:19]]
    assert (await cup.ada.ok("lobby.watch"))["races"][0]["id"] == own
    played = await cup.club.json(f"/api/players/{cup.ada.player['id']}/races")
    assert [one["race"]["id"] for one in played["races"]] == [own]


async def test_others_see_only_a_players_public_tournaments(cup):
    await cup.open("Ada")
    path = f"/api/players/{cup.ada.player['id']}/tournaments"
    assert (await cup.club.json(path, cup.hal.token))["tournaments"] == []
    (hosted,) = await cup.listed(cup.hal)
    assert (hosted["tournament"]["id"], hosted["rank"]) == (cup.id, None)


@pytest.mark.parametrize("kind", ["live", "window"])
async def test_nothing_shows_a_round_to_anyone_who_could_still_play_it(any_cup, kind):
    cup, club = await any_cup.open("Ada", "Bo", "Quitter", audience="public"), any_cup.club
    await club.stock(count=4)
    terms = {"closes_at": club.clock() + DAY} if kind == "window" else {"late": True}
    race = await cup.round(deal=None, **terms)
    future = await cup.round(deal=None, starts_at=club.clock() + 2 * DAY)
    if kind == "live":
        await cup.ask(cup.bo, "leave")
        await cup.start(race)
        await cup.ask(cup.bo, "join")
    held = await cup.play(race, cup.quitter, 2, resign=False)
    snoops = [cup.hal, cup.bo, await club.player(), await club.visitor()]
    for snoop in snoops:
        await snoop.ok("lobby.watch")
        await cup.ask(snoop, "watch")
        await snoop.ok("race.watch", race=race)
        await snoop.ok("race.watch", race=future)
    game = await cup.play(race, cup.ada, ALL)
    assert await sees(club, cup.ada, held)
    assert not await sees(club, cup.quitter, game)

    ada = cup.ada.player["id"]
    paths = [f"games/{game}{end}" for end in ("", "/splits", "/review")]
    paths += [f"races/{one}{end}" for one in (race, future) for end in ("", "/standings.csv")]
    paths += [f"tournaments/{cup.id}{end}" for end in ("", "/standings.csv")]
    paths += [f"players/{ada}{end}" for end in ("", "/races", "/tournaments")]
    for snoop in snoops:
        await snoop.push("race", lambda push: "won" in str(push))
        assert not await sees(club, snoop, game)
        await snoop.refused("sealed", "watch", game=game, since=0)
        said = [(await club.get(f"/api/{path}", snoop.token)).body.decode() for path in paths]
        assert not SECRET.findall("\n".join([*said, json.dumps(snoop.frames, ensure_ascii=False)]))
    assert (await club.json(f"/api/games/{game}", cup.ada.token))["reveal"] is None

    await cup.play(race, cup.bo, 1)
    await cup.hal.ok("race.end", race=race)
    assert (await club.json(f"/api/races/{race}"))["reveal"]["solution"].split() == MOVES
    assert (await club.json(f"/api/races/{future}"))["reveal"] is None
