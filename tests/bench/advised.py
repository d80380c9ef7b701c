"""The adviser's own games, played from seeded deals and kept in a folder, as they are slow."""

import itertools
import json
from pathlib import Path
from random import Random

from kibitz_games.shared.play import Play
from tests.support.variants import VARIANTS, advise

STRAY_EVERY, LONGEST_STRAY = 4, 12


def game(variant, purpose, number):
    """A deal, its moves, and how many came before the adviser had the last word on them all.

    A person's game is tidy for only so long. So every fourth game to fit on strays, somewhere in
    its first half, for a few random moves, and counts from there.
    """
    rules, dice = VARIANTS[variant], Random(f"{variant} {purpose} {number}")
    deal = dice.sample(rules.deck, len(rules.deck))
    play, moves, counts_from = Play.dealt(rules, deal), [], 0
    strays = purpose == "fit" and number % STRAY_EVERY == 0
    begin = dice.randrange(60) if strays else 0
    astray = range(begin, begin + strays * dice.randint(1, LONGEST_STRAY))
    while legal := rules.legal(play.position):
        if len(moves) in astray:
            move, counts_from = dice.choice(legal), len(moves) + 1
        elif (move := advise(rules, *play.recalled())) is None:
            break
        moves.append(move)
        play = play.moved(move)
    return {"deal": deal, "moves": moves, "from": counts_from, "won": rules.won(play.position)}


def lost(variant, wanted):
    """The first games that the adviser loses, as cases."""
    played = (game(variant, "check", number) for number in itertools.count())
    return [
        {"variant": variant, "deal": " ".join(one["deal"]), "moves": one["moves"]}
        for one in itertools.islice((one for one in played if not one["won"]), wanted)
    ]


def games(folder, variant, purpose, count):
    """The first `count`, of which those that the folder lacks are played now."""
    path = Path(folder, f"{variant}-{purpose}.jsonl")
    path.touch()
    found = list(map(json.loads, path.read_text().splitlines()[:count]))
    with path.open("a", buffering=1) as kept:
        for number in range(len(found), count):
            found.append(game(variant, purpose, number))
            print(json.dumps(found[-1]), file=kept)
    return found
