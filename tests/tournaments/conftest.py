import pytest

from tests.support.cases import WIN

MOVES, HOUR, DAY = WIN["moves"], 3_600_000, 86_400_000


class Cup:
    """A tournament whose rounds are on the deal `WIN`. Its people are attributes, as `cup.ada`."""

    def __init__(self, club):
        self.club = club

    async def open(self, *names, **terms):
        """Hal hosts it, and the others join."""
        self.hal = await self.club.player(name="Hal")
        self.id = (await self.hal.ok("tournament.create", title="Cup", **terms))["tournament"]["id"]
        for name in names:
            await self.join(name)
        return self

    async def join(self, name):
        setattr(self, name.lower(), player := await self.club.player(name=name))
        await self.ask(player, "join")
        return player

    def ask(self, peer, verb, **fields):
        return peer.ok(f"tournament.{verb}", tournament=self.id, **fields)

    def refused(self, code, peer, verb, **fields):
        return peer.refused(code, f"tournament.{verb}", tournament=self.id, **fields)

    async def round(self, **terms):
        terms = {"variant": "klondike", "deal": WIN["deal"]} | terms
        return (await self.ask(self.hal, "round", **terms))["race"]["id"]

    async def start(self, race):
        await self.club.set_time((await self.hal.ok("race.start", race=race))["race"]["starts_at"])

    async def play(self, race, peer, moves, resign=True):
        """So many moves of the winning line, and then give up. Gives the game."""
        game = (await peer.ok("race.join", race=race))["game"]["id"]
        if moves:
            await peer.play(game, MOVES[:moves])
        if resign and moves < len(MOVES):
            await peer.ok("resign", game=game)
        return game

    async def get(self, query=""):
        return (await self.club.json(f"/api/tournaments/{self.id}{query}"))["tournament"]

    async def table(self):
        lines = (await self.get())["standings"]
        assert all(one["points"] == sum(filter(None, one["rounds"])) for one in lines)
        return [(one["rank"], one["player"]["name"], one["rounds"]) for one in lines]

    async def race(self, race):
        return (await self.club.json(f"/api/races/{race}"))["race"]

    async def seated(self, race):
        return [one["player"]["name"] for one in (await self.race(race))["standings"]]

    async def listed(self, peer):
        path = f"/api/players/{peer.player['id']}/tournaments"
        return (await self.club.json(path, peer.token))["tournaments"]


@pytest.fixture
def cup(club):
    return Cup(club)


@pytest.fixture
def any_cup(any_club):
    return Cup(any_club)
