"""A finished race on default terms, with every kind of standing that needs explaining."""

from .cases import WIN

NAMES = "Idle", "Rex", "Ada", "Bo"
"""In the order that they join. Ada and Bo tie, the bot Rex is faster, and Idle makes no move."""


async def tied_race(club):
    """Gives its id."""
    players = [await club.player(name=name, bot=name == "Rex") for name in NAMES]
    created = await players[0].ok("race.create", variant="klondike", deal=WIN["deal"])
    race = created["race"]["id"]
    for one in players:
        await one.ok("race.join", race=race)
    await players[0].ok("race.start", race=race)
    await club.set_time(club.clock.now + 10_000)
    games = [(await one.ok("race.join", race=race))["game"]["id"] for one in players]
    for place, later_ms in ((1, 300_000), (2, 100_000), (3, 0)):
        club.clock.now += later_ms
        await players[place].play(games[place], WIN["moves"])
    await players[0].ok("resign", game=games[0])
    await players[0].push("race", lambda push: push["race"]["state"] == "finished")
    return race
