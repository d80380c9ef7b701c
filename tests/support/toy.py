"""A small game that no client has heard of, to show that a game needs only registering.

Eight cards lie in two columns, with one pocket and one foundation, which takes them in order.
Its `turn`, labelled Flip, turns the second column end over end.
"""

from kibitz_games.catalogue import EXPERTS
from kibitz_games.shared.cards import EMPTY, RANK, Pile, shifted
from kibitz_games.shared.expert import Expert
from kibitz_games.shared.layout import row_of
from kibitz_games.shared.rules import Position, Rules
from kibitz_protocol.errors import IllegalMove
from kibitz_protocol.notation import transfer
from kibitz_protocol.variants import Button, Layout, Variant

DEAL = "8H 6H 4H AH 2H 7H 5H 3H"
WIN = [
    "t1-f1",
    "t2-p1",
    "turn",
    "t2-f1",
    "p1-f1",
    "t1-f1",
    "turn",
    "t2-f1",
    "t1-f1",
    "t2-f1",
    "t1-f1",
]


class Ladder(Rules):
    def deal(self, cards):
        return Position(
            {"p1": EMPTY, "f1": EMPTY, "t1": Pile(cards[:3], cards[3:4]), "t2": Pile(up=cards[4:])}
        )

    def legal(self, position):
        piles, moves = position.piles, []
        for name in ("p1", "t1", "t2"):
            if up := piles[name].up:
                moves += [f"{name}-f1"] * (RANK[up[-1]] == position.home + 1)
                moves += [f"{name}-p1"] * (not piles["p1"].up)
        return sorted(moves + ["turn"] * (len(piles["t2"].up) > 1))

    def play(self, position, move):
        piles, home = position.piles, position.home
        if parts := transfer(move):
            piles, home = shifted(piles, *parts), home + (parts.target == "f1")
        else:
            piles = piles | {"t2": Pile(up=piles["t2"].up[::-1])}
        return Position(piles, home, home)

    def stuck(self, position, legal, unseen):
        return not legal

    def _why_not_transfer(self, position, move, head):
        return IllegalMove("The ladder goes up one rung at a time.", "rung_skipped")


class Climber(Expert):
    short_search = 0

    def _search(self, position, spent):
        return "unknown"

    def _hints(self, history, line):
        return []


def register(monkeypatch):
    """For servers in this process. The workers don't know the game, so it has no hints."""
    piles = [
        *row_of("p", 1, "Pocket", "pocket", (0, 0), "none"),
        *row_of("f", 1, "Ladder", "foundation", (1, 0), "none", "A"),
        *row_of("t", 2, "Heap", "tableau", (0, 1), "down"),
    ]
    variant = Variant(
        id="ladder",
        name="Ladder",
        family="Ladder",
        rules="Climb from the ace to the eight.",
        layout=Layout(columns=2, rows=2, piles=piles, areas=[]),
        buttons=[Button(move="turn", label="Flip")],
    )
    monkeypatch.setitem(EXPERTS, "ladder", Climber(Ladder(variant, tuple(DEAL.split()))))
