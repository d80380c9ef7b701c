"""Games outside any race."""

from kibitz_protocol import Player
from kibitz_server.games import log

from .. import games
from .sizes import PAGE

_AUDIENCES = ["public"] * 8 + ["link", "nobody"]


def add_day(world):
    """As many as bring the veteran's games, and then everybody's, up to date."""
    size, people, played = world.size, world.people, world.played
    while played[people.veteran.id] < world.so_far(size.own_games, world.day):
        _game(world, people.veteran)
    while played[None] < world.so_far(size.games, world.day):
        _game(world, people.one())


def add_present(world):
    """The newcomer's first page of games, and some that are in play, and so not yet packed."""
    while world.played[world.people.newcomer.id] < PAGE:
        _game(world, world.people.newcomer, "public")
    for person in world.people.crowd[:PAGE]:
        player = Player(id=person.id, name=person.name, bot=person.bot)
        row, home, (dealt,), _ = log.new_game(games.row(player=player, started_at=world.now))
        world.add("games", vars(row) | {"player": person.id, "home": home})
        world.add("events", {"game": row.id, "seq": 1, "body": dealt})
        world.played[None] += 1


def _game(world, person, audience=None):
    dice, its = world.dice, world.models[world.variant()]
    luck, custom = dice.random(), dice.random() < 0.03
    model = dice.choice(its.won if luck < 0.45 else its.resigned if luck < 0.9 else its.abandoned)
    terms = {"audience": audience or dice.choice(_AUDIENCES), "hints": int(dice.random() < 0.15)}
    terms.update(custom=custom, fresh=not custom, key=f"{dice.getrandbits(256):064x}")
    world.game(person, model, world.instant(), terms)
