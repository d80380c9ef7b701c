"""From steps to the moves of the real game, with no more shuffling than they need."""

from itertools import accumulate

from kibitz_protocol.notation import Transfer

from ..shared.rules import Position, Rules
from .model import CARD, CELL, HOME, SPACE, State, Step, after, safe_step, settled, state_of, steps
from .rules import CELLS, FOUNDATION_OF, TABLEAU

DETOUR = 12
"""Steps within which a shorter way must rejoin the line."""


def moves_for(rules: Rules, position: Position, way: list[Step]) -> list[str]:
    """The moves of these steps, with every safe move home as soon as it can be made."""
    line, state, left = [], state_of(position), iter(way)
    while step := safe_step(state) or next(left, None):
        line.append(move_for(position, step))
        position, state = rules.play(position, line[-1]), after(state, step)
    return line


def move_for(position: Position, step: Step) -> str:
    piles, card = position.piles, CARD[step.card]
    source = next(name for name, pile in piles.items() if card in pile.up)
    if step.target == HOME:
        target = FOUNDATION_OF[card[1]]
    elif step.target in (CELL, SPACE):
        names = CELLS if step.target == CELL else TABLEAU
        target = next(name for name in names if not piles[name].up)
    else:
        target = next(name for name in TABLEAU if CARD[step.target] in piles[name].up)
    return str(Transfer(source, target, len(piles[source].up) - piles[source].up.index(card)))


def without_detours(start: State, way: list[Step]) -> list[Step]:
    """Shorten a way by dropping steps, or merging two steps of one card, where it ends the same."""
    path, n = list(accumulate(way, _onward, initial=start)), 0
    while n < len(way):
        if (found := _shortcut(path[n : n + DETOUR + 1], way[n : n + DETOUR])) is None:
            n += 1
            continue
        length, shorter = found
        way = way[:n] + shorter + way[n + length :]
        path[n : n + length + 1] = accumulate(shorter, _onward, initial=path[n])
        n = max(0, n - 1)
    return way


def _shortcut(path: list[State], way: list[Step]) -> tuple[int, list[Step]] | None:
    """How many of the first steps can be replaced by fewer, and the steps that replace them."""
    for opening in ([], *([step] for step in way[1:] if step.card == way[0].card)):
        if opening and opening[0] not in steps(path[0]):
            continue
        state, taken = _onward(path[0], opening[0]) if opening else path[0], opening
        for n, step in enumerate(way[1:], 2):
            if step in steps(state):
                state, taken = _onward(state, step), [*taken, step]
            elif step.card != way[0].card:
                break
            if state == path[n] and len(taken) < n:
                return n, taken
    return None


def _onward(state: State, step: Step) -> State:
    return settled(after(state, step))
