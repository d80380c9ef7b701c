import pytest

from tests.support.cases import WIN


class Races:
    """Shortcuts to races on the deal `WIN`."""

    def __init__(self, club):
        self.club = club

    async def open(self, *entrants, **terms):
        """A live race that the first entrant hosts."""
        reply = await entrants[0].ok("race.create", variant="klondike", deal=WIN["deal"], **terms)
        for entrant in entrants:
            await entrant.ok("race.join", race=reply["race"]["id"])
        return reply["race"]["id"]

    async def running(self, *entrants, **terms):
        """A live race that has just been dealt, and each entrant's game."""
        race = await self.open(*entrants, **terms)
        await self.club.set_time(
            (await entrants[0].ok("race.start", race=race))["race"]["starts_at"]
        )
        dealt = [
            await one.push("event", lambda event: event.get("race") == race) for one in entrants
        ]
        return race, [event["game"] for event in dealt]

    async def enter_daily(self, player):
        """Today's race, and the player's game."""
        if (await player.ask("daily", variant="klondike"))["type"] == "error":
            await self.club.stock()
        race = (await player.ok("daily", variant="klondike"))["race"]["id"]
        return race, (await player.ok("race.join", race=race))["game"]["id"]

    async def get(self, race, query=""):
        return (await self.club.json(f"/api/races/{race}{query}"))["race"]

    async def names(self, race, query=""):
        return [one["player"]["name"] for one in (await self.get(race, query))["standings"]]


@pytest.fixture
def races(club):
    return Races(club)


@pytest.fixture
def any_races(any_club):
    return Races(any_club)
