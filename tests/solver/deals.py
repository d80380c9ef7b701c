"""Seeded deals, and a player who does as the hints say."""

from random import Random

from kibitz_games.shared.cards import DECK
from tests.support.variants import advise


def deal_of(case):
    return tuple(case["deal"].split())


def random_deals(count, seed=0, deck=DECK):
    random = Random(seed)
    return [tuple(random.sample(deck, len(deck))) for _ in range(count)]


def follow_hints(play, advise=advise):
    """The play once the hints have run out. Fails on an illegal hint or an endless run of them."""
    for _ in range(2000):
        move = advise(play.rules, *play.recalled())
        if move is None:
            return play
        assert move in play.rules.legal(play.position), (play.way, move)
        play = play.moved(move)
    raise AssertionError(f"The hints never end: {play.way}")
