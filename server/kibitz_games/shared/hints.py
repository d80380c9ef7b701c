"""A winning line that the adviser has found, kept so that following it costs no more searches."""

from typing import NamedTuple

from .rules import Position, Rules

MOVES_AHEAD = 20
"""How far a player may go along the line between two hints, such as by sending cards home."""


class KeptLine(NamedTuple):
    """Moves that win from a position."""

    start: Position
    moves: list[str]

    def onward_from(self, rules: Rules, position: Position) -> list[str]:
        """The rest of the line, or nothing if the position isn't on it."""
        reached = self.start
        for number, move in enumerate(self.moves[:MOVES_AHEAD]):
            if reached.piles == position.piles:
                return self.moves[number:]
            reached = rules.play(reached, move)
        return []


def just(hint: str | None) -> list[str]:
    """The hints of an adviser that gives one move at a time."""
    return [hint] if hint else []


def kept(position: Position, hints: list[str]) -> KeptLine | None:
    """What is worth keeping of `Expert.hints`. A lone hint isn't, since it depends on the past."""
    return KeptLine(position, hints) if len(hints) > 1 else None
