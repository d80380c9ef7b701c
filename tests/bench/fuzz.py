"""Feeds spoilt deals, moves and records to their parsers, which must accept or refuse cleanly.

python -m tests.bench.fuzz [--seconds 60] [--seed N]
"""

import argparse
import json
import random
import sys
import time
import traceback
from collections import Counter
from functools import cache

from kibitz_games.shared.cards import check_deal
from kibitz_protocol import Player, codec
from kibitz_protocol.errors import BadRequest, IllegalMove
from kibitz_protocol.notation import read_deal, read_move
from kibitz_server.games import log
from kibitz_server.games.verify import Unsound, verify
from kibitz_server.store.rows import GameRow
from tests.support.cases import WINS
from tests.support.variants import VARIANTS

SCRAPS = [
    *'\0\x1b\t\n\r ,;-x0159TAKCSfts"\\[]{}:?♥\ufe0f\ufeff\u202e\ud800٣²ſİ😀',
    *("10", "x0", "x1", "x999", "stock", "waste", "t0", "f9", "9" * 5000),
]
VALUES = [
    *(None, True, False, 0, 1, -1, 1.0, 1e308, 2**53, 2**63, -(2**63), 2**64 - 1, 10**30, [], {}),
    *(
        "",
        "1",
        "\0",
        "\x1b[2J",
        "a" * 5000,
        "won",
        "timeout",
        "dealt",
        "ended",
        "undone",
        "lockout",
    ),
    *([[]], ["AS"], {"\x1b": 1}, "DEEP"),
]


def spoilt_text(text, chance):
    for _ in range(chance.choice([1, 1, 2, 5])):
        at, other = chance.randint(0, len(text)), chance.randint(0, len(text))
        new = chance.choice(
            ["", chance.choice(SCRAPS), text[other : other + 3], text[at:][:3].swapcase()]
        )
        text = text[:at] + new + text[at + chance.randint(0, 3) :]
    return text


def spoil(value, chance):
    """Change, drop or repeat one thing somewhere inside a JSON value."""
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    inner, roll = value[key], chance.random()
    if inner and isinstance(inner, dict | list) and roll < 0.9:
        spoil(inner, chance)
    elif (roll := chance.random()) < 0.15:
        del value[key]
    elif isinstance(value, list) and roll < 0.3:
        value.insert(key, inner)
    elif isinstance(inner, str) and roll < 0.6:
        value[key] = spoilt_text(inner, chance)
    else:
        value[key] = chance.choice(VALUES)


@cache
def played(variant):
    """A short game: each of its states, and its record."""
    case = WINS[variant]
    row = GameRow(
        id="game",
        player=Player(id="ada", name="Ada", bot=False),
        variant=variant,
        deal=case["deal"],
        salt="salt",
        solution=None,
        audience="public",
        custom=True,
        undo=True,
        started_at=1000,
        deadline=9000,
    )
    states = [log.dealt(row)]
    for move in case["moves"][:8]:
        states.append(log.move(states[-1], move, 2000)[0])
    states.append(log.undo(states[-1], 3000)[0])
    ended = log.end(states[-1], "resigned", 4000)[0]
    events = [state.last for state in (*states, ended)]
    record = {"format": 1, "game": log.game(ended), "events": events, "reveal": row.reveal()}
    return states, codec.encode(record)


def deal(variant, chance):
    cards = read_deal(spoilt_text(WINS[variant]["deal"], chance))
    check_deal(cards, VARIANTS[variant].deck)
    assert sorted(cards) == sorted(VARIANTS[variant].deck)
    assert read_deal(" ".join(cards)) == cards


def move(variant, chance):
    written = read_move(spoilt_text(chance.choice(WINS[variant]["moves"]), chance))
    assert read_move(written) == written
    log.move(chance.choice(played(variant)[0]), written, 5000)


def record(variant, chance):
    states, data = played(variant)
    if chance.random() < 0.2:
        text = spoilt_text(data.decode(), chance)
    else:
        spoil(value := json.loads(data), chance)
        text = json.dumps(value).replace('"DEEP"', "[" * 1010 + "]" * 1010)
    game = verify(text.encode(chance.choice(["utf-8", "utf-16"]), "surrogatepass"))
    truth = json.loads(data)["game"]
    assert (game.seq, game.score, game.commitment) == (
        len(states) + 1,
        truth["score"],
        truth["commitment"],
    )


PARSERS = {deal: (ValueError, BadRequest), move: (ValueError, IllegalMove), record: (Unsound,)}


def attempt(parser, seed):
    """Whether the input made from `seed` was accepted. A refusal must be one short, safe line."""
    chance = random.Random(seed)
    try:
        parser(chance.choice(sorted(WINS)), chance)
    except PARSERS[parser] as refusal:
        assert str(refusal).isprintable(), ascii(str(refusal))
        assert 0 < len(str(refusal)) < 600, len(str(refusal))
        assert type(refusal) is not ValueError or "isn't a" in str(refusal), refusal
        return False
    return True


def main():
    arguments = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    arguments.add_argument("--seconds", type=float, default=60, help="CPU time for each parser")
    arguments.add_argument("--seed", type=int, default=random.randrange(2**40))
    options, faults = arguments.parse_args(), set()
    for parser in PARSERS:
        outcomes, until = Counter(), time.process_time() + options.seconds
        while time.process_time() < until:
            seed = options.seed + outcomes.total()
            try:
                outcomes["accepted" if attempt(parser, seed) else "refused"] += 1
            except Exception as error:
                outcomes["faults"] += 1
                place = traceback.extract_tb(error.__traceback__)[-1]
                if (fault := (parser, type(error), place.filename, place.lineno)) not in faults:
                    faults.add(fault)
                    print(f"{parser.__name__}, --seed {seed}: {error!r:.300} at {place}")
        print(f"{parser.__name__}: {outcomes.total():,} inputs, {dict(outcomes)}", flush=True)
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main()
