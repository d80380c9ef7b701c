"""Seekers on two servers, while those and their database fail."""

import asyncio
import contextlib
import random
from collections import Counter

import pytest

from tests.cluster.service import Service
from tests.cluster.traffic import LOST, Player
from tests.support.cases import WIN
from tests.support.club import Visitors
from tests.support.duels import found, seek
from tests.support.forks import ForkedServer
from tests.support.process import until
from tests.support.services import Wire


@pytest.fixture(scope="module")
def processes(tmp_path_factory, postgres, empty_postgres):
    """Duels use more deals than the other tests of two servers do."""
    with Service(
        tmp_path_factory.mktemp("duels"), postgres, [WIN] * 400, empty_postgres
    ) as running:
        yield running


@pytest.fixture(autouse=True)
async def without_open_runs(service):
    async with service.sql() as sql:
        await sql.execute("UPDATE races SET pool = NULL WHERE pool IS NOT NULL")


async def test_seekers_on_two_servers_are_a_live_pair_even_with_no_wait(east, west):
    ada, bo = await east.player(), await west.player()
    await ada.ok("duel.seek", variant="klondike", wait_ms=60_000)
    race = await seek(bo)
    assert (race["state"], (await found(ada))["id"]) == ("countdown", race["id"])
    dealt = [await one.push("event") for one in (ada, bo)]
    assert dealt[0]["started_at"] == dealt[1]["started_at"]


async def test_nobody_is_paired_with_a_seeker_whose_server_has_died(service, east, west):
    await (await east.player()).ok("duel.seek", variant="klondike", wait_ms=60_000)
    service.servers[0].kill()
    assert (await seek(await west.player()))["entrants"] == 1


class Duellist(Player):
    """Seeks, makes a move and resigns, over and over, on whichever server answers."""

    def __init__(self, urls, first):
        super().__init__(urls, first)
        self.duels, self.stopping, self._dice = [], False, random.Random(first)

    async def _seek(self):
        while True:
            before = len(self.peer.pushes("duel")) if (earlier := self.peer) else 0
            await self.ok("duel.seek", variant="klondike", wait_ms=self._dice.choice([0, 0, 300]))
            peer = self.peer
            before *= peer is earlier
            await until(lambda p=peer, n=before: p.pushes("duel")[n:] or p.socket.close_code)
            if pushes := peer.pushes("duel")[before:]:
                return pushes[0]["race"]["id"]

    async def keep_duelling(self):
        while not self.stopping:
            race = await self._seek()
            while not (game := (await self.ok("race.join", race=race))["game"]):
                await asyncio.sleep(0.2)
            await self.ok("move", game=game["id"], seq=1, move="draw")
            await self.ok("resign", game=game["id"])
            self.duels.append(race)


async def test_kill_9_and_an_outage_leave_nobody_in_two_duels_and_no_run_taken_twice(service):
    players = [Duellist(service.urls, first) for first in range(13)]
    playing = asyncio.gather(*(one.keep_duelling() for one in players))

    async def some_more_duels():
        target = sum(len(one.duels) for one in players) + 6
        await until(lambda: playing.done() or sum(len(one.duels) for one in players) >= target, 40)

    try:
        for server in service.servers:
            await some_more_duels()
            server.kill()
            await service.restart(server)
        await some_more_duels()
        service.postgres.stop("immediate")
        await asyncio.to_thread(service.postgres.start)
        await some_more_duels()
        for one in players:
            one.stopping = True
        await playing
    finally:
        playing.cancel()
        for peer in (peer for one in players for peer in one.peers):
            with contextlib.suppress(*LOST):
                peer.drop()

    told = Counter(race for one in players for race in one.duels)
    assert all(len(set(one.duels)) == len(one.duels) for one in players)
    west = Visitors(service.urls[1])
    races = [(await west.json(f"/api/races/{race}"))["race"] for race in told]
    assert all(race["entrants"] == told[race["id"]] <= 2 for race in races)
    assert all(race["rated"] for race in races if race["entrants"] == 2)
    async with service.sql() as sql:
        ours = "SELECT player FROM entries WHERE race = ANY($1)"
        seats = await sql.fetch(f"SELECT race FROM entries WHERE player IN ({ours})", list(told))
        assert Counter(row["race"] for row in seats) == told
        counted = await sql.fetchval(
            f"SELECT sum(duels) FROM ratings WHERE player IN ({ours})", list(told)
        )
        assert counted == 2 * sum(race["entrants"] == 2 for race in races)


async def test_a_duel_whose_commit_went_unanswered_is_made_once(service):
    async with contextlib.AsyncExitStack() as stack:
        wire = await stack.enter_async_context(Wire(service.database_url))
        variables = service.variables | {"DATABASE_URL": wire.url}
        server = ForkedServer(service.folder, [WIN] * 5, **variables)
        stack.callback(server.kill)
        await asyncio.to_thread(server.start)
        ada = await (await stack.enter_async_context(Visitors(server.url))).player()
        wire.only_after, wire.lose_answer_to = b'"dealt"', b"COMMIT"
        race = await seek(ada)
        assert wire.lose_answer_to is None
        assert (await ada.ok("hello", token=ada.token))["races"] == [race["id"]]
