"""FreeCell in the form that is quick to search, where cells and empty columns have no names.

A card's number is 4 × (rank − 1) + its suit's place in `SUIT_ORDER`. So the next of its suit is 4
higher, and `suit ^ 1` is the other suit of its colour.
"""

from functools import lru_cache
from typing import NamedTuple

from ..shared.cards import DECK, RANK
from ..shared.rules import Position
from .rules import BUILDING, CELLS, FOUNDATION_OF, TABLEAU, longest_move

SUIT_ORDER = "CSDH"
NUMBER = {card: 4 * (RANK[card] - 1) + SUIT_ORDER.index(card[1]) for card in DECK}
CARD = {number: card for card, number in NUMBER.items()}
FITTING = [bytes(NUMBER[card] for card in BUILDING.fitting[CARD[n]]) for n in range(len(DECK))]
"""The cards that fit on each card."""
HOME, CELL, SPACE = -1, -2, -3

State = tuple[tuple[bytes, ...], bytes, bytes]
"""The columns that aren't empty and the cards in cells, both sorted, and the card that each
foundation wants."""


class Step(NamedTuple):
    card: int
    """It moves with any cards that lie on it."""
    target: int
    """The card that it goes on, or HOME, CELL or SPACE."""


STEP = [[Step(card, to) for to in (*range(len(DECK)), SPACE, CELL, HOME)] for card in sorted(CARD)]
"""Every step, by card and target, since looking one up is far quicker than making it."""


def state_of(position: Position) -> State:
    piles = position.piles
    columns = (bytes(NUMBER[card] for card in piles[name].up) for name in TABLEAU)
    cells = (NUMBER[card] for name in CELLS for card in piles[name].up)
    wanted = (4 * len(piles[FOUNDATION_OF[suit]].up) + n for n, suit in enumerate(SUIT_ORDER))
    return tuple(sorted(filter(None, columns))), bytes(sorted(cells)), bytes(wanted)


def cards_home(state: State) -> int:
    return (sum(state[2]) - 6) // 4  # The four aces add up to 6.


def steps(state: State) -> list[Step]:
    """Every legal move, but for that of a whole column to an empty one, which changes nothing."""
    columns, cells, wanted = state
    free, spaces = len(CELLS) - len(cells), len(TABLEAU) - len(columns)
    most = longest_move(free, spaces, to_empty=False)
    runs = [_run(column)[:most] for column in columns]
    movable = b"".join(runs) + cells
    found = []
    for column in columns:
        top = column[-1]
        if top in wanted:
            found.append(STEP[top][HOME])
        if free:
            found.append(STEP[top][CELL])
        for card in FITTING[top]:
            if card in movable:
                found.append(STEP[card][top])
    for card in cells:
        if card in wanted:
            found.append(STEP[card][HOME])
    if spaces:
        found += [STEP[card][SPACE] for card in cells]
        most = longest_move(free, spaces, to_empty=True)
        for column, run in zip(columns, runs, strict=True):
            found += [STEP[card][SPACE] for card in run[:most] if card != column[0]]
    return found


def after(state: State, step: Step) -> State:
    """The state after a step that is legal."""
    (before, cells, wanted), (card, target) = state, step
    columns = list(before)
    if card in cells:
        moved = _ALONE[card]
        cells = cells.replace(moved, b"")
    else:
        source = 0
        while card not in columns[source]:
            source += 1
        depth = columns[source].index(card)
        moved = columns[source][depth:]
        if depth:
            columns[source] = columns[source][:depth]
        else:
            del columns[source]
    if target >= 0:
        place = 0
        while columns[place][-1] != target:
            place += 1
        columns[place] += moved
    elif target == CELL:
        cells = bytes(sorted(cells + moved))
    elif target == HOME:
        wanted = wanted.replace(moved, _ALONE[card + 4])
    else:  # Bottom cards decide the order, so only a new column can upset it.
        columns = sorted([*columns, moved])
    return tuple(columns), cells, wanted


def safe_step(state: State) -> Step | None:
    """A step home that can't lose a win."""
    columns, cells, wanted = state
    safe = _safe(wanted)
    for column in columns:
        if column[-1] in safe:
            return STEP[column[-1]][HOME]
    for card in cells:
        if card in safe:
            return STEP[card][HOME]
    return None


def settled(state: State) -> State:
    """The state after every safe step."""
    while step := safe_step(state):
        state = after(state, step)
    return state


_ALONE = [bytes([card]) for card in range(len(DECK) + 4)]


@lru_cache(maxsize=1024)
def _run(column: bytes) -> bytes:
    """The cards that head a run, from the top of the column down."""
    start = len(column) - 1
    while start and column[start] in FITTING[column[start - 1]]:
        start -= 1
    return column[start:][::-1]


@lru_cache(maxsize=1024)
def _safe(wanted: bytes) -> bytes:
    """A wanted card is safe once all that could be built on it, and on those, could go home."""
    height = [card // 4 for card in wanted]
    return bytes(
        card
        for suit, card in enumerate(wanted)
        if height[suit] <= min(height[suit ^ 1] + 2, height[suit ^ 2] + 1, height[suit ^ 3] + 1)
    )
