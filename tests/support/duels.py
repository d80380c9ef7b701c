"""Shortcuts to duels on the deal `WIN`, for a `LocalClub`."""

from typing import NamedTuple

from .cases import WIN
from .peer import Peer


class Seat(NamedTuple):
    """A player in a duel, with their game."""

    peer: Peer
    race: str
    game: str


async def found(peer, count=1):
    """The race in the connection's `duel` push of this number."""
    await peer.push("duel", lambda _: len(peer.pushes("duel")) >= count)
    return peer.pushes("duel")[count - 1]["race"]


async def seek(peer, wait_ms=0, variant="klondike"):
    """Seek, and give the race that follows."""
    count = len(peer.pushes("duel")) + 1
    await peer.ok("duel.seek", variant=variant, wait_ms=wait_ms)
    return await found(peer, count)


class Duels:
    def __init__(self, club):
        self.club = club

    async def stock(self, count=1):
        """Fill the reserve for so many duels. Today's daily takes a deal, and one is kept."""
        await self.club.stock(count=count + 2)

    async def seat(self, peer, race):
        return Seat(peer, race, (await peer.ok("race.join", race=race))["game"]["id"])

    async def alone(self, peer):
        """Take an open run if there is one, and otherwise open one."""
        await self.stock()
        return await self.seat(peer, (await seek(peer))["id"])

    async def pair(self, one, other):
        """A live pair that has just been dealt."""
        await self.stock()
        count = len(one.pushes("duel")) + 1
        await one.ok("duel.seek", variant="klondike", wait_ms=60_000)
        race = await seek(other)
        assert (await found(one, count))["id"] == race["id"]
        await self.club.set_time(race["starts_at"])
        return await self.seat(one, race["id"]), await self.seat(other, race["id"])

    async def win(self, seat, after_ms=120_000):
        """Let time pass first, so that the win is a clean one."""
        await self.club.set_time(self.club.clock.now + after_ms)
        await seat.peer.play(seat.game, WIN["moves"])

    async def resign(self, seat, moves=1):
        if moves:
            await seat.peer.play(seat.game, WIN["moves"][:moves])
        await seat.peer.ok("resign", game=seat.game)

    async def beat(self, winner, loser):
        """A whole rated duel, decided on progress. It gives the two seats."""
        seats = await self.pair(winner, loser)
        await self.resign(seats[0], moves=MOVES_TO_FIRST_HOME)
        assert (await self.get(seats[0].race))["rated"] is None
        await self.resign(seats[1], moves=1)
        assert (await self.get(seats[0].race))["rated"]
        return seats

    async def get(self, race):
        return (await self.club.json(f"/api/races/{race}"))["race"]

    async def rating(self, peer):
        profile = await self.club.json(f"/api/players/{peer.player['id']}")
        return profile["ratings"].get("klondike")


MOVES_TO_FIRST_HOME = next(n for n, move in enumerate(WIN["moves"], 1) if n > 1 and "-f" in move)
"""After this many of `WIN`'s moves, more cards are home than after its first."""
