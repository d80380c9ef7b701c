"""Shortcuts to Klondike dailies on the deal `WIN`, for a `LocalClub`."""

from .cases import WIN

MOVES = WIN["moves"]
COUNTED = sum("-f" not in move for move in MOVES)
"""The moves of `WIN` that count towards its pace."""


class Days:
    def __init__(self, club):
        self.club = club

    async def today(self, player):
        if (await player.ask("daily", variant="klondike"))["type"] == "error":
            await self.club.stock()
        return await player.ok("daily", variant="klondike")

    async def own(self, player):
        return (await self.today(player))["you"]

    async def enter(self, player):
        """The player's game in today's daily."""
        race = (await self.today(player))["race"]["id"]
        return (await player.ok("race.join", race=race))["game"]["id"]

    async def finish(self, player, game, pace_ms, extra_ms=0):
        """Win a game that has just been dealt, taking this long for each counted move."""
        self.club.clock.now += pace_ms * COUNTED + extra_ms
        await player.play(game, MOVES)
        return game

    async def win(self, player, pace_ms=2000):
        return await self.finish(player, await self.enter(player), pace_ms)

    async def fresh_game(self, player, **terms):
        await self.club.stock(count=3)
        return (await player.ok("start", variant="klondike", winnable=True, **terms))["game"]["id"]

    async def win_fresh(self, player, pace_ms, extra_ms=0):
        return await self.finish(player, await self.fresh_game(player), pace_ms, extra_ms)

    async def close(self):
        """Go on until today's daily has finished, and its ranks and points are stored."""
        race = (await self.club.json("/api/daily/klondike"))["race"]
        await self.club.set_time(race["closes_at"] + race["time_limit_ms"])
        await self.score()
        return race

    async def score(self):
        for chore in (self.club.inside.ranker, self.club.inside.scorer):
            while not await chore.tick():
                pass
