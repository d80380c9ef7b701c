"""Players and spectators who carry on through faults, and the check of what they were told."""

import asyncio
import contextlib
import itertools

from websockets.exceptions import WebSocketException

from tests.support.cases import WIN
from tests.support.club import Visitors
from tests.support.peer import Peer
from tests.support.process import until

FOLDED = ("seq", "legal", "moves", "home", "score", "locked", "stuck", "finishable")
LOST = (OSError, WebSocketException)
PAUSE = 0.005
"""Between a player's moves, so that a fault falls among them."""


class Roamer:
    """Goes to the next server when its link is lost, as a load balancer would send it."""

    def __init__(self, urls, first):
        self._urls = itertools.islice(itertools.cycle(urls), first, None)
        self.peers = []
        self.peer = None

    async def dial(self):
        while True:
            with contextlib.suppress(*LOST):
                self.peers.append(await Peer.open(next(self._urls)))
                return self.peers[-1]
            await asyncio.sleep(0.02)


class Player(Roamer):
    """Plays `WIN`, sending each request until it is acknowledged."""

    def __init__(self, urls, first):
        super().__init__(urls, first)
        self.token = self.game = None
        self.acknowledged, self.unavailable = [], 0

    async def ok(self, kind, **fields):
        while True:
            try:
                if self.peer is None:
                    peer = await self.dial()
                    self.token = (await self._insist(peer, "hello", token=self.token))["token"]
                    self.peer = peer
                return await self._insist(self.peer, kind, **fields)
            except LOST:
                self.peer = None

    async def _insist(self, peer, kind, **fields):
        while (reply := await peer.ask(kind, **fields)).get("code") == "unavailable":
            assert reply["retry_ms"] > 0
            self.unavailable += 1
            await asyncio.sleep(0.1)
        assert reply["type"] == "ok", reply
        return reply

    async def play(self, upto):
        while (done := len(self.acknowledged)) < upto:
            move = WIN["moves"][done]
            reply = await self.ok("move", game=self.game, seq=done + 1, move=move)
            self.acknowledged.append((reply["seq"], move))
            await asyncio.sleep(PAUSE)


class Spectator(Roamer):
    def __init__(self, urls, first, game):
        super().__init__(urls, first)
        self.game = game
        self.task = asyncio.create_task(self._follow())

    @property
    def events(self):
        return [event for peer in self.peers for event in peer.events(self.game)]

    async def _follow(self):
        while True:
            peer = await self.dial()
            with contextlib.suppress(*LOST):
                await peer.ok("watch", game=self.game, since=len(self.events))
            while True:
                with contextlib.suppress(TimeoutError):
                    await peer.closed()
                    break


class Traffic:
    """Two solo games and a live race of two, with a player of each kind on each server, and a
    spectator of every game on both. The race is made on the server `host`.
    """

    def __init__(self, service, host=0):
        self._service, self._host = service, host
        self.players = [Player(service.urls, first) for first in (0, 1, 0, 1)]
        self.soloists, self.racers = self.players[:2], self.players[2:]
        self.spectators = []

    async def __aenter__(self):
        deal = {"variant": WIN["variant"], "deal": WIN["deal"]}
        for player in self.soloists:
            player.game = (await player.ok("start", **deal))["game"]["id"]
        host = self.racers[self._host]
        self.race = (await host.ok("race.create", **deal, countdown_ms=1000, boards="open"))[
            "race"
        ]["id"]
        for player in self.racers:
            await player.ok("race.join", race=self.race)
        await host.ok("race.start", race=self.race)
        for player in self.racers:
            player.game = (await player.peer.push("event", lambda one: one.get("race")))["game"]
        for player, first in itertools.product(self.players, (0, 1)):
            self.spectators.append(Spectator(self._service.urls, first, player.game))
        await self.heard(1)
        return self

    async def __aexit__(self, *_):
        for spectator in self.spectators:
            spectator.task.cancel()
        for roamer in (*self.players, *self.spectators):
            for peer in roamer.peers:
                peer.drop()

    def play(self, upto=None):
        """Everyone plays on, to this many moves or to the win."""
        upto = upto or len(WIN["moves"])
        return asyncio.gather(*(player.play(upto) for player in self.players))

    @contextlib.asynccontextmanager
    async def amid(self, upto=None):
        """Run the block while moves are in flight, and then wait for `upto` moves."""
        begun, playing = self.moves(), self.play(upto)
        try:
            await until(lambda: playing.done() or self.moves() >= begun + 8)
            yield
            await playing
        finally:
            playing.cancel()

    def moves(self):
        return sum(len(player.acknowledged) for player in self.players)

    async def heard(self, seq):
        await until(lambda: all(len(spectator.events) >= seq for spectator in self.spectators))

    async def audit(self, *urls):
        """Play to the end. Every acknowledged move is stored once, and everyone saw the log."""
        await self.play()
        await self.heard(len(WIN["moves"]) + 2)
        for player in self.players:
            log = await self._service.stored(player.game)
            assert [(event["seq"], event["move"]) for event in log[1:-1]] == player.acknowledged
            assert log[-1]["outcome"] == "won"
            for spectator in self.spectators:
                if spectator.game == player.game:
                    assert spectator.events == log
                    for url in urls or self._service.urls:
                        record = await Visitors(url).json(f"/api/games/{player.game}")
                        assert record["events"] == log
                        assert fold(spectator.events).items() <= record["game"].items()
        for url in urls or self._service.urls:
            race = (await Visitors(url).json(f"/api/races/{self.race}"))["race"]
            assert race["state"] == "finished"
            results = {one["game"]: (one["outcome"], one["moves"]) for one in race["standings"]}
            assert results == {one.game: ("won", len(WIN["moves"])) for one in self.racers}


def fold(events):
    piles = {}
    for event in events:
        piles |= event["piles"]
    return {"piles": piles} | {name: events[-1][name] for name in FOLDED}
