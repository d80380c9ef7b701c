"""Small, readable positions, and games played straight through the rules."""

import random

from kibitz_games.shared.cards import EMPTY, Pile
from kibitz_games.shared.rules import Position
from kibitz_protocol import Player
from kibitz_server.games import log
from kibitz_server.store.rows import GameRow
from tests.support.cases import ALL_WINS
from tests.support.variants import VARIANTS


def position(variant, passes=None, score=0, **piles):
    """Each pile is written bottom to top, with a bar after its face-down cards: `2C 3C | KH`."""
    opening = VARIANTS[variant].deal(VARIANTS[variant].deck)
    table = dict.fromkeys(opening.piles, EMPTY)
    for name, text in piles.items():
        down, _, up = text.rpartition("|")
        table[name] = Pile(tuple(down.split()), tuple(up.split()))
    home = sum(len(p.up) for n, p in table.items() if n[0] == "f" and p.up and p.up[0][0] == "A")
    return Position(table, home, score, opening.extra if passes is None else passes)


def dealt(variant, deal, undo=True):
    row = GameRow(
        id="game",
        player=Player(id="ada", name="Ada", bot=False),
        variant=variant,
        deal=deal if isinstance(deal, str) else " ".join(deal),
        salt="salt",
        solution=None,
        audience="public",
        custom=True,
        undo=undo,
        started_at=0,
    )
    return log.dealt(row)


def played(case):
    """The state after each of a case's moves, the deal's first."""
    states = [dealt(case["variant"], case["deal"])]
    for move in case["moves"]:
        states.append(log.move(states[-1], move, 0)[0])
    return states


def line_of(play):
    """The moves that stand, from the deal."""
    moves, way = [], play.way
    while way:
        moves[:0], way = way.moves, way.before
    return moves


def random_game(variant, seed, steps=120, undo=0.15):
    """States and events. Half the games follow a winning line for a while, to get further."""
    dice = random.Random(seed)
    case = dice.choice([case for case in ALL_WINS if case["variant"] == variant])
    if dice.random() < 0.5:
        case = {
            "variant": variant,
            "deal": dice.sample(deck := VARIANTS[variant].deck, len(deck)),
            "moves": [],
        }
    states = played({**case, "moves": case["moves"][: dice.randrange(len(case["moves"]) or 1)]})
    events = [state.last for state in states]
    for _ in range(steps):
        state = states[-1]
        if state.play.way.moves and not state.ended and dice.random() < undo:
            state, more = log.undo(state, 0)
        elif state.last.legal:
            state, more = log.move(state, dice.choice(state.last.legal), 0)
        else:
            break
        states.append(state)
        events += more
    return states, events
