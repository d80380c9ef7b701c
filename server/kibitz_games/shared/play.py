"""A deal in play: its position, the way back for undo, and the cards not yet seen."""

from functools import reduce
from sys import intern
from typing import Any, NamedTuple

from kibitz_protocol.notation import FACE_DOWN

from .cards import Cards, Pile
from .rules import Position, Rules, Unseen

STRETCH = 32
"""Moves between the positions that are kept. Undo plays the moves since the last one again."""
STRETCHES_RECALLED = 3
"""Enough moves for the adviser to recall its plan after going right round the stock."""


class Stretch(NamedTuple):
    """A position, the moves from there, and the way to it."""

    start: Position
    moves: tuple[str, ...] = ()
    before: "Stretch | None" = None


class Play(NamedTuple):
    """Never changed once made, so a move that fails to be stored is simply dropped."""

    rules: Rules
    position: Position
    unseen: Unseen
    """Each pile's count of unseen cards, since a deck may hold twins. An undo doesn't raise it."""
    shown: dict[str, Cards]
    """The public view of the piles that the latest step changed."""
    way: Stretch
    """The moves that stand. Its own `moves` are empty only at the deal."""

    @classmethod
    def dealt(cls, rules: Rules, deal: Cards) -> "Play":
        position = rules.deal(tuple(map(intern, deal)))
        unseen = {name: len(pile.down) for name, pile in position.piles.items() if pile.down}
        return cls(rules, position, unseen, view(position), Stretch(position))

    def moved(self, move: str) -> "Play":
        """After a legal move."""
        rules, before, unseen, _, way = self
        position = rules.play(before, move)
        old, shown = before.piles, {}
        for name, pile in position.piles.items():
            if pile is not old[name]:
                shown[name] = pile.view()
                if (left := len(pile.down)) < unseen.get(name, 0):
                    unseen = {one: n for one, n in {**unseen, name: left}.items() if n}
        start, moves, earlier = way if len(way.moves) < STRETCH else (before, (), way)
        return Play(rules, position, unseen, shown, Stretch(start, (*moves, intern(move)), earlier))

    def undone(self) -> tuple[str, "Play"]:
        """The latest move, and the play without it. There must be one."""
        rules, (start, (*moves, move), earlier) = self.rules, self.way
        position = reduce(rules.play, moves, start)
        after = rules.play(position, move).piles
        shown = {name: one.view() for name, one in position.piles.items() if one is not after[name]}
        way = earlier if earlier and not moves else Stretch(start, tuple(moves), earlier)
        return move, Play(rules, position, self.unseen, shown, way)

    def recalled(self) -> tuple[Position, list[str]]:
        """The latest moves that stand, and the position before them with unseen cards blanked."""
        way, moves = self.way, list(self.way.moves)
        for _ in range(STRETCHES_RECALLED - 1):
            if way.before:
                way = way.before
                moves[:0] = way.moves
        return self.blanked(way.start), moves

    def blanked(self, position: Position) -> Position:
        """One of its positions, with `FACE_DOWN` for each card that hasn't been seen."""
        piles = position.piles.copy()
        for name, count in self.unseen.items():
            piles[name] = Pile((FACE_DOWN,) * count + piles[name].down[count:], piles[name].up)
        return position._replace(piles=piles)

    @property
    def progress(self) -> int:
        return self.rules.progress(self.position)

    def finishable(self) -> bool:
        rules, position = self.rules, self.position
        return not self.unseen and not rules.won(position) and rules.finishable(position)

    def facts(self, *, search: bool = True) -> dict[str, Any]:
        """What an event says of the table, apart from its piles and counts.

        Without `search`, as at the deal, it is called neither stuck nor finishable.
        """
        rules, position = self.rules, self.position
        legal = rules.legal(position)
        judged = search and not rules.won(position)
        return {
            "legal": legal,
            "home": position.home,
            "score": position.score,
            "locked": rules.locked(position),
            "stuck": judged and rules.stuck(position, legal, self.unseen),
            "finishable": judged and self.finishable(),
            "obvious": rules.obvious(position, legal),
            "forced": rules.forced(position, legal),
            "notes": rules.notes(position, legal),
        }


def view(position: Position) -> dict[str, Cards]:
    return {name: pile.view() for name, pile in position.piles.items()}


def wins(rules: Rules, position: Position, line: list[str]) -> bool:
    """Whether every move of `line` is legal in its turn, and the last one wins."""
    for move in line:
        if move not in rules.legal(position):
            return False
        position = rules.play(position, move)
    return rules.won(position)
