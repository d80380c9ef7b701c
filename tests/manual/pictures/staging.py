"""Players, games and races for the pictures. Every move is played through the server."""

from kibitz_server.players.accounts import made_up_name
from tests.support.cases import cases
from tests.support.days import Days

DEALS = sorted(cases("klondike-wins"), key=lambda case: len(case["moves"]))
"""Klondike deals with their wins, the shortest first."""
MOVE_MS = 2370
SPARE_DEALS = 5
"""Copies of a deal to stock, since the reserve keeps some back from each player."""


async def players(club, count):
    """They have names that the server makes up, with no word in common. There are 14 at most."""
    names = []
    while len(names) < count:
        name = made_up_name()
        if set(name.split()).isdisjoint(" ".join(names).split()):
            names.append(name)
    return [await club.player(name=name) for name in names]


async def game_under_way(club, player, case, moves):
    """A public game on a proven deal, this many moves in."""
    await club.stock(case, count=SPARE_DEALS)
    reply = await player.ok("start", variant=case["variant"], winnable=True, audience="public")
    club.clock.now += moves * MOVE_MS
    await player.play(reply["game"]["id"], case["moves"][:moves])
    return reply["game"]["id"]


async def watch(club, game, spectators):
    for _ in range(spectators):
        await (await club.player()).ok("watch", game=game)


async def win_daily(club, winners):
    """Each wins today's daily, more slowly than the one before."""
    for place, player in enumerate(winners):
        await Days(club).win(player, pace_ms=3910 + 577 * place)


async def start(club, race, entrants):
    """The first entrant starts the race. Gives each one's game."""
    await club.set_time((await entrants[0].ok("race.start", race=race))["race"]["starts_at"])
    return [(await one.ok("race.join", race=race))["game"]["id"] for one in entrants]


async def race_under_way(club, case, moves):
    """A race with an entrant for each number of moves. Gives its id, the first, and their game."""
    entrants = await players(club, len(moves))
    await club.stock(case, count=SPARE_DEALS)
    race = (await entrants[0].ok("race.create", variant=case["variant"]))["race"]["id"]
    for one in entrants:
        await one.ok("race.join", race=race)
    games = await start(club, race, entrants)
    club.clock.now += moves[0] * MOVE_MS
    for one, game, count in zip(entrants, games, moves, strict=True):
        await one.play(game, case["moves"][:count])
    return race, entrants[0], games[0]
