"""Games for the load to play, worked out beforehand by the server's own rules."""

import functools
import random
import re

from kibitz_games.catalogue import EXPERTS
from kibitz_protocol import Player, codec
from kibitz_server.clock import wall_clock
from kibitz_server.games import log
from kibitz_server.ids import new_id, new_salt
from kibitz_server.store.rows import GameRow
from tests.support.cases import WIN, cases

from .wire import request


def row(case=WIN, **changes):
    terms = {
        "id": new_id(),
        "player": Player(id=new_id(), name="Bench", bot=False),
        "audience": "public",
        "custom": True,
        "undo": True,
        "started_at": wall_clock(),
    }
    secret = {"deal": case["deal"], "salt": new_salt(), "solution": None}
    return GameRow(variant=case["variant"], **secret, **terms | changes)


def wander(count):
    """Random legal moves on the deal of `WIN`, the same each time, and their encoded events."""
    choose, state = random.Random(1).choice, log.dealt(row())
    moves, events = [], []
    for _ in range(count):
        moves.append(choose(state.last.legal))
        state, (event,) = log.move(state, moves[-1], wall_clock())
        events.append(codec.encode(event))
    return moves, events


def many_wins():
    """Klondike's and Lockout's wins, under each swap of suits that keeps the colours apart."""
    found = []
    for suits in ("CDHS", "CHDS", "SDHC", "SHDC", "DCSH", "DSCH", "HCSD", "HSCD"):
        homes = {f"f{n}": f"f{'CDHS'.index(suit) + 1}" for n, suit in enumerate(suits, 1)}
        for case in cases("klondike-wins") + cases("lockout-wins"):
            moves = case["moves"]
            if case["variant"] != "lockout":  # There a foundation belongs to no suit.
                moves = [homes.get(word, word) for word in re.split("([- ])", " ".join(moves))]
                moves = "".join(moves).split()
            deal = case["deal"].translate(str.maketrans("CDHS", suits))
            found.append({**case, "deal": deal, "moves": moves})
    return random.Random(1).sample(found, len(found))


@functools.cache
def proved_wins(each):
    """So many random deals of every variant, the same each time, with the solver's wins."""
    dice, found = random.Random(1), []
    for variant, expert in EXPERTS.items():
        wanted = len(found) + each
        while len(found) < wanted:
            deal = tuple(dice.sample(expert.rules.deck, len(expert.rules.deck)))
            if moves := expert.prove(deal):
                found.append({"variant": variant, "deal": " ".join(deal), "moves": moves})
    return dice.sample(found, len(found))


def start(wire, case=WIN):
    return wire.ask("start", variant=case["variant"], deal=case["deal"])["game"]["id"]


def requests(game, moves, seq=1):
    return [request("move", id=n, game=game, seq=n, move=move) for n, move in enumerate(moves, seq)]


def play(wire, frames):
    """Send each request when the one before is answered."""
    for frame in frames:
        wire.send(frame)
        wire.until(b'"type":"ok"')
