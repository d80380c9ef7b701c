"""What a player is told of, wherever they were."""

import asyncio

from kibitz_server.clock import DAY_MS
from kibitz_server.store import notices
from tests.races.conftest import Races
from tests.races.test_hosting import TERMS, operator, people
from tests.support.club import FakeClock, LocalClub
from tests.support.counting import statements
from tests.support.duels import Duels
from tests.tournaments.conftest import Cup


async def unread(peer):
    return (await peer.ok("notices.watch"))["notices"]


async def kinds(*peers):
    return [[one["kind"] for one in await unread(peer)] for peer in peers]


async def cancel_a_race(host, *entrants):
    race = (await host.ok("race.create", **TERMS))["race"]["id"]
    for one in entrants:
        await one.ok("race.join", race=race)
    await host.ok("race.cancel", race=race)
    return race


async def test_a_finish_and_a_rematch_are_told_to_all_but_whoever_asked(any_club, any_races):
    ada, bo, cy, fan = await people(any_club, "Ada", "Bo", "Cy", "Fan")
    race, games = await any_races.running(ada, bo, cy, title="Friday")
    await fan.ok("race.watch", race=race)
    for player, game in zip((ada, bo, cy), games, strict=True):
        any_club.clock.now += 1000
        await player.ok("resign", game=game)
    await any_club.stock(count=3)
    sequels = [(await one.ok("race.rematch", race=race))["race"]["id"] for one in (bo, cy)]
    told = await kinds(ada, bo, cy, fan)
    assert told == [["race_finished", "rematch"], ["race_finished"], ["rematch"], []]
    finish, rematch = await unread(ada)
    assert finish["id"] < rematch["id"] and finish["at"] == any_club.clock.now
    assert (finish["race"], finish["game"], finish["title"]) == (race, games[0], "Friday")
    assert (rematch["race"], rematch["player"], rematch["name"]) == (
        sequels[0],
        bo.player["id"],
        "Bo",
    )


async def test_a_host_isnt_told_of_their_own_doing(club, races):
    ada, bo, cy = await people(club, "Ada", "Bo", "Cy")
    await cancel_a_race(ada, ada, bo)
    race, _ = await races.running(ada, bo, cy)
    for _ in range(2):
        await ada.ok("race.remove", race=race, player=cy.player["id"])
    await ada.ok("race.end", race=race)
    assert await kinds(ada, bo, cy) == [[], ["race_cancelled", "race_finished"], ["removed"]]


async def test_what_the_clock_or_an_operator_does_is_told_to_everybody(club, races):
    ada, bo = await people(club, "Ada", "Bo")
    await ada.ok("race.create", **TERMS)
    _, (game,) = await races.running(bo)
    await races.enter_daily(ada)
    await club.set_time(club.clock.now + 2 * DAY_MS)
    await operator(club, "disqualify", game)
    assert await kinds(ada, bo) == [["race_cancelled"], ["race_finished", "disqualified"]]


async def test_members_hear_of_rounds_removals_and_the_end(any_club):
    cup = await Cup(any_club).open("Ada", "Bo", "Cy")
    window = await cup.round(
        starts_at=any_club.clock.now + 1000, closes_at=any_club.clock.now + DAY_MS
    )
    second, _ = await cup.round(), await cup.round()
    await cup.hal.ok("race.remove", race=second, player=cup.ada.player["id"])
    await cup.ask(cup.hal, "remove", player=cup.bo.player["id"])
    await cup.hal.ok("race.cancel", race=window)
    await cup.ask(cup.hal, "end")
    assert await kinds(cup.hal, cup.ada, cup.bo, cup.cy) == [
        [],
        ["removed", "race_cancelled", "tournament_finished"],
        ["removed"],
        ["race_cancelled", "tournament_finished"],
    ]
    from_round, from_cup = (await unread(cup.ada))[0], (await unread(cup.bo))[0]
    where = ("race", "tournament", "round", "title")
    assert [from_round[name] for name in where] == [second, cup.id, 2, "Cup"]
    assert [from_cup[name] for name in where] == [None, cup.id, None, "Cup"]


async def test_whoever_went_first_is_told_how_their_duel_went(club):
    duels, (ada, bo) = Duels(club), await people(club, "Ada", "Bo")
    first = await duels.alone(ada)
    await duels.win(first)
    await unread(ada)
    await duels.resign(await duels.alone(bo))
    notice = (await ada.push("notice"))["notice"]
    expected = {"kind": "race_finished", "race": first.race, "game": first.game, "name": "Bo"}
    expected |= {"race_kind": "duel", "result": "won", "rating_change": 60, "variant": "klondike"}
    assert notice.items() >= expected.items()
    assert await unread(bo) == []


async def test_notices_wait_through_a_restart_until_they_are_read(any_club):
    ada, bo = await people(any_club, "Ada", "Bo")
    made = [await cancel_a_race(ada, bo) for _ in range(3)]
    await any_club.restart()
    await (await any_club.visitor()).refused("unauthenticated", "notices.watch")
    ada, bo = [await any_club.player(token=one.token) for one in (ada, bo)]
    waiting = await unread(bo)
    assert [one["race"] for one in waiting] == made
    await ada.ok("notices.read", until=waiting[-1]["id"])
    for _ in range(2):
        await bo.ok("notices.read", until=waiting[1]["id"])
    assert await unread(bo) == waiting[2:]
    await bo.ok("notices.read", until=10**15)
    later = await cancel_a_race(ada, bo)
    assert (await bo.push("notice"))["notice"]["race"] == later


async def test_only_a_players_latest_are_kept(any_club):
    ada, bo = await people(any_club, "Ada", "Bo")
    made = [await cancel_a_race(ada, bo) for _ in range(notices.KEPT + 3)]
    assert [one["race"] for one in await unread(bo)] == made[3:]
    await any_club.inside.notices.trim()
    count = await any_club.inside.database.read(
        lambda link: link.exec_driver_sql("SELECT count(*) FROM notices").scalar()
    )
    assert count == notices.KEPT


async def test_each_is_made_and_heard_once_on_two_servers(postgres):
    """Connections that begin to watch amid the notices each get every one, and in order."""
    url, clock = postgres.new_database(), FakeClock()
    async with LocalClub(url, clock) as east, LocalClub(url, clock) as west:
        bo = await east.player()
        seats = [await club.player(token=bo.token) for club in (east, west)]
        hosts = [await club.player() for club in (east, west)]
        lapsing = await Races(east).open(hosts[0], bo)

        async def keep_cancelling(host, seat):
            return [await cancel_a_race(host, seat) for _ in range(8)]

        async def keep_arriving():
            tabs = [await club.player(token=bo.token) for club in (east, west) * 4]
            return [(tab, await unread(tab)) for tab in tabs]

        *made, tabs = await asyncio.gather(*map(keep_cancelling, hosts, seats), keep_arriving())
        tomorrow = clock.now + DAY_MS
        await asyncio.gather(east.set_time(tomorrow), west.set_time(tomorrow))
        for tab, heard in tabs:
            await tab.push("notice", lambda push: push["notice"]["race"] == lapsing)
            heard += [push["notice"] for push in tab.pushes("notice")]
            assert heard == await unread(bo)
            assert sorted(one["race"] for one in heard) == sorted([*made[0], *made[1], lapsing])


async def test_a_whole_tournament_is_told_by_one_statement(any_club):
    cup = await Cup(any_club).open(*(f"M{number}" for number in range(30)))
    with statements() as sent:
        await cup.ask(cup.hal, "end")
    assert sum("INTO notices" in one for one in sent) == 1
    assert await kinds(cup.m0, cup.m29) == [["tournament_finished"]] * 2
