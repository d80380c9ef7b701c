"""A deal in play: its position, the way back for undo, and the cards seen."""

from sys import intern
from typing import Any, NamedTuple

from kibitz_protocol.notation import FACE_DOWN

from .base import Position, Rules
from .cards import Card, Cards, Pile


class Play(NamedTuple):
    """Never changed once made, so a move that fails to be stored is simply dropped."""

    rules: Rules
    position: Position
    seen: frozenset[Card]
    """The cards that have lain face up, even if an undo covered them again."""
    shown: dict[str, Cards]
    """The public view of the piles that the latest step changed."""
    previous: "Step | None" = None

    @classmethod
    def dealt(cls, rules: Rules, deal: Cards) -> "Play":
        position = rules.deal(tuple(map(intern, deal)))
        seen = frozenset(card for pile in position.piles.values() for card in pile.up)
        return cls(rules, position, seen, view(position))

    def moved(self, move: str) -> "Play":
        """After a legal move."""
        rules, before, seen, _, previous = self
        position = rules.play(before, move)
        old, shown = before.piles, {}
        changed: tuple[Any, ...] = ()
        for name, pile in position.piles.items():
            if pile is not old[name]:
                shown[name] = pile.view()
                changed += (name, *old[name])
                if not seen.issuperset(pile.up):
                    seen = seen.union(pile.up)
        return Play(rules, position, seen, shown, (move, previous, before[1:], changed))

    def undone(self) -> tuple[str, "Play"]:
        """The latest move, and the play without it. There must be a `previous` step."""
        assert self.previous is not None
        move, earlier, counts, changed = self.previous
        back = {changed[at]: Pile(*changed[at + 1 : at + 3]) for at in range(0, len(changed), 3)}
        position = Position(self.position.piles | back, *counts)
        shown = {name: pile.view() for name, pile in back.items()}
        return move, Play(self.rules, position, self.seen, shown, earlier)

    def line(self) -> list[str]:
        """The moves that stand, from the deal."""
        moves, step = [], self.previous
        while step is not None:
            moves.append(step[0])
            step = step[1]
        return moves[::-1]

    def known(self, deal: Cards) -> Cards:
        """The deal with the cards that haven't been seen blanked out."""
        return tuple(card if card in self.seen else FACE_DOWN for card in deal)

    def finishable(self) -> bool:
        rules, position = self.rules, self.position
        if len(self.seen) < len(rules.deck) or rules.won(position):
            return False
        for name, pile in position.piles.items():
            if pile.down and name != "stock":
                return False
        return rules.finishable(position)


Step = tuple[str, "Step | None", tuple[Any, ...], tuple[Any, ...]]
"""A move, the step before, and what the move replaced: the position's fields after `piles`, and
the name, `down` and `up` of each pile. Plain tuples are small, and the collector ignores them.
"""


def view(position: Position) -> dict[str, Cards]:
    return {name: pile.view() for name, pile in position.piles.items()}


def wins(rules: Rules, position: Position, line: list[str]) -> bool:
    """Whether every move of `line` is legal in its turn, and the last one wins."""
    for move in line:
        if move not in rules.legal(position):
            return False
        position = rules.play(position, move)
    return rules.won(position)
