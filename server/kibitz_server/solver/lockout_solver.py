"""Lockout with every card known. It is searched over the real rules, with no move held safe."""

from collections.abc import Hashable
from functools import lru_cache

from ..rules.base import Position, Rules
from ..rules.cards import RANK, Cards, Pile, fits
from ..rules.lockout import LOCKOUT, PENALTY, ROW, TABLEAU
from .search import Puzzle

Step = tuple[str, ...]
P = dict(h=2, b=1, p=1, u=0.5, loose=1.5, g=0.5, r=0.0, a=1, low=0.3)


class LockoutPuzzle(Puzzle[Position, Step]):
    capacity = 100_000
    short_search = 3000

    def __init__(self, rules: Rules, position: Position) -> None:
        self._rules, self.start = rules, position

    def steps(self, state: Position) -> list[tuple[Step, Position]]:
        """Moves, each with the placing of any card that it brings to the hand."""
        found: list[tuple[Step, Position]] = []
        for move in distinct_moves(self._rules, state):
            after = self._rules.play(state, move)
            if after.piles["waste"].up:
                found += [((move, *rest), placed) for rest, placed in self.steps(after)]
            else:
                found.append(((move,), after))
        return found

    def key(self, state: Position) -> Hashable:
        return key(state)

    def won(self, state: Position) -> bool:
        return self._rules.won(state)

    def rank(self, state: Position) -> tuple[int, float]:
        piles = state.piles
        cost = sum([_tangle(piles[name]) for name in TABLEAU + PENALTY]) - P["u"] * state.home
        for slot, place in zip(ROW, LOCKOUT, strict=True):
            if (up := piles[slot].up) and up[0][0] != "A":
                cost += P["loose"]
            if piles[place].up:
                cost += P["g"]
        stock = len(piles["stock"].down)
        return (26 + stock if stock else (52 - state.home) // 2), cost

    def line(self, steps: list[Step]) -> list[str]:
        return [move for step in steps for move in step]


def key(position: Position) -> Hashable:
    return (position.closed, position.turned, *position.piles.values())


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


@lru_cache(maxsize=1 << 14)
def _tangle(pile: Pile) -> float:
    return _column(pile.down + pile.up[:1]) if pile.down or pile.up else 0


@lru_cache(maxsize=1 << 14)
def _column(column: Cards) -> float:
    cost = 0.0 if RANK[column[0]] < 13 else -P["a"]
    for depth, card in enumerate(column):
        cost += P["h"] + P["r"] * (13 - RANK[card]) * (len(column) - 1 - depth)
        for lower in column[:depth]:
            cost += (
                P["b"] * (RANK[lower] < RANK[card] and lower[1] == card[1])
                + P["p"] * fits(card, lower)
                + P["low"] * (RANK[lower] < RANK[card])
            )
    return cost
