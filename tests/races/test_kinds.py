"""Shared code asks a race's kind for its terms."""

from dataclasses import replace
from functools import partial

from kibitz_protocol.errors import Forbidden, Sealed
from kibitz_server.contests import kinds
from kibitz_server.contests.kinds.clocks import OwnClocks
from kibitz_server.store import races as stored_races
from tests.races.test_hosting import people
from tests.support.cases import WIN
from tests.support.rows import race_row


class Pair(OwnClocks):
    """A kind that Kibitz lacks: two seats, own clocks, and boards sealed even to a winner."""

    def most_entrants(self, settings):
        return 2

    def why_closed(self, race, now):
        return None

    def why_not_start(self, race, player, *, seated, host_gone):
        return Forbidden("Nobody starts it.")

    def why_sealed(self, race, viewer):
        return Sealed("Not yet.")


async def test_a_new_kind_of_race_needs_nothing_but_its_own_terms(club, monkeypatch):
    monkeypatch.setitem(kinds._ALONE, "pair", Pair())
    now, (ada, bo, cy) = club.clock(), await people(club, "Ada", "Bo", "Cy")
    secret = {"deal": WIN["deal"], "time_limit_ms": 60_000, "due_at": now + 10**6}
    row = replace(race_row("pair"), **secret)
    await club.inside.database.write(partial(stored_races.add, new=[row]))
    games = []
    for player in (ada, bo):
        club.clock.now += 1000
        games.append((await player.ok("race.join", race=row.id))["game"])
        await player.play(games[-1]["id"], WIN["moves"])
    assert [one["started_at"] - now for one in games] == [1000, 2000]
    await cy.refused("limit", "race.join", race=row.id)
    await ada.refused("sealed", "watch", game=games[1]["id"])
    await club.set_time(row.due_at)
    await ada.ok("watch", game=games[1]["id"])
