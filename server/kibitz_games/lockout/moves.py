"""Lockout moves: which are alike, which make progress, and which a win can do without."""

from collections.abc import Hashable
from itertools import accumulate

from kibitz_protocol.notation import transfer

from ..shared.cards import RANK
from ..shared.rules import Position, Rules
from .rules import LOCKOUT, ROW


def key(position: Position) -> Hashable:
    return (position.extra, *position.piles.values())


def distinct_moves(rules: Rules, position: Position) -> list[str]:
    """The legal moves, less those that differ from another only in which empty pile they fill.

    Empty slots differ when a group lies above one, since filling that one locks it.
    """
    piles = position.piles
    moves: dict[str, str] = {}
    for move in rules.legal(position):
        source, _, rest = move.partition("-")
        target, kind = rest[:2], move
        if target and target not in LOCKOUT and not piles[target].up:
            under_group = target in ROW and piles["l" + target[1]].up
            kind = move if under_group else f"{source}-{target[0]}{rest[2:]}"
        moves.setdefault(kind, move)
    return list(moves.values())


def progress(before: Position, after: Position) -> bool:
    """Whether a move did something that no move can reverse."""
    for name, pile in after.piles.items():
        if pile is not (old := before.piles[name]):
            if name == "waste" or name in ROW or len(pile.down) != len(old.down):
                return True
            if not pile.up and (name in LOCKOUT or RANK[old.up[0]] < 13):
                return True
    return False


def tidy_line(rules: Rules, start: Position, line: list[str]) -> list[str]:
    """A winning line, without the reversible moves that it doesn't need."""
    path = list(accumulate(line, rules.play, initial=start))
    for n in reversed(range(len(line))):
        if not progress(path[n], path[n + 1]):
            rest = _imitated(rules, path[n], path[n + 1 :], line[n + 1 :])
            if rest is not None:
                line = line[:n] + rest
                path[n:] = accumulate(rest, rules.play, initial=path[n])
    return line


def _imitated(
    rules: Rules, position: Position, path: list[Position], line: list[str]
) -> list[str] | None:
    """From `position`, move the cards that `line` moves along `path`. None unless that wins."""
    moves: list[str] = []
    for n, move in enumerate(line):
        if position == path[n]:
            return moves + line[n:]
        if (like := _like(rules, position, path[n], move)) is not None:
            moves.append(like)
            position = rules.play(position, like)
        elif progress(path[n], path[n + 1]):
            return None
    return moves if rules.won(position) else None


def _like(rules: Rules, position: Position, model: Position, move: str) -> str | None:
    """A legal move that puts the card which `move` moves in `model` in the same kind of place."""
    legal = rules.legal(position)
    if (original := transfer(move)) is None:
        return move if move in legal else None
    head = model.piles[original.source].up[-original.size]
    onto, found = model.piles[original.target].up[-1:], None
    for other in legal:
        if (parts := transfer(other)) and position.piles[parts.source].up[-parts.size] == head:
            top = position.piles[parts.target].up[-1:]
            if top == onto and (top or parts.target == original.target):
                return other
            if top and onto and RANK[top[0]] == RANK[onto[0]]:
                found = other
    return found
