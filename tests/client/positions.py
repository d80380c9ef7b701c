"""Positions that the prompts must explain."""

from tests.support.cases import cases

NO_WAY_FORWARD = (
    "2C 4H 2H AS KH JD 2S TD 7C 5C KC 5H 3C 7S AH TC AC 7H JS 9H QC 9S 9D 4C 8D 5D KD TH 8S JH 8H "
    "KS 4D 7D 3H QS 6H 6S 8C JC 5S 9C 6D TS QH 3S 4S QD AD 3D 2D 6C"
)
"""Hints lead to where no move helps, though the game isn't `stuck`."""
LOST = cases("klondike-reviews")[0]


async def out_of_hints(client):
    game = await client.start(deal=NO_WAY_FORWARD)
    while move := await game.hint():
        await game.play(move)
    assert not game.state.stuck
    return game


async def before_a_lift(client):
    """A game of Lockout, the lift that it allows, and the row slot whose card that lifts."""
    for case in cases("lockout-wins"):
        for place, move in enumerate(case["moves"]):
            if move.startswith("waste-l"):
                line = " ".join(case["moves"][:place])
                game = await client.start("lockout", deal=case["deal"], moves=line)
                if game.state.notes.get(move) == "lift":
                    return game, move, f"f{move[-1]}"
    raise AssertionError("no win has a lift")
