"""From steps to the moves of the real game, with no more drawing or shuffling than they need."""

from collections.abc import Callable, Sequence
from functools import partial

from kibitz_protocol.notation import Transfer

from ..shared.building import alternates
from ..shared.cards import RANK, Card, Piles
from ..shared.rules import Position
from .model import CARD, Model, State, Step, takes_back
from .rules import FOUNDATION_OF, TABLEAU, Klondike


def tidy_line(rules: Klondike, position: Position, steps: list[Step]) -> list[str]:
    """Moves that end where the steps do, or at the win if that comes sooner.

    Reordering can leave until last the steps of a card that comes off a foundation and goes back.
    The game is over before them, and the rules allow no more moves.
    """
    model, line = Model(rules.draw, position), []
    state, steps = model.start, _without_detours(model, steps)
    while steps and not rules.won(position):
        step = steps.pop(
            soonest(model, state, steps, partial(_extra_moves, model, state, position))
        )
        state = model.after(state, step)
        for move in moves_for(rules, position, step):
            position = rules.play(position, move)
            line.append(move)
    return line


def _without_detours(model: Model, steps: list[Step]) -> list[Step]:
    """Drops the moves that a card need not make on its way: home and back, or to another pile."""
    state, end, n = model.start, _end(model, model.start, steps), 0
    while n < len(steps):
        card, rest = steps[n][0], steps[n + 1 :]
        again = next((m for m, step in enumerate(rest) if step[0] == card), None)
        options = [] if again is None else [rest[:again] + rest[again + 1 :], rest]
        for shorter in () if card in state[3] else options:
            if _end(model, state, shorter) == end:
                steps = steps[:n] + shorter
                break
        else:
            state, n = model.after(state, steps[n]), n + 1
    return steps


def _extra_moves(model: Model, state: State, position: Position, step: Step) -> float:
    """The extra moves that a step needs now. Uncovering a card is better than going round."""
    card, piles = CARD[step[0]], position.piles
    if step[1] and any(card in piles[name].up[:-1] for name in TABLEAU):
        return 0.5
    return draws(model, state, len(piles["waste"].up), step)


def soonest(
    model: Model, state: State, steps: Sequence[Step], cost: Callable[[Step], float]
) -> int:
    """Which of the steps is cheapest, among those that can go first without spoiling the rest."""
    if not (usual := cost(steps[0])):
        return 0
    end = _end(model, state, steps)
    for price, n in sorted((cost(step), n) for n, step in enumerate(steps)):
        if price >= usual:
            break
        if model.allows(state, steps[n]) and not takes_back(state, steps[n]):
            reordered = [steps[n], *steps[:n], *steps[n + 1 :]]
            if _end(model, state, reordered) == end:
                return n
    return 0


def draws(model: Model, state: State, waste: int, step: Step) -> int:
    """How many draws bring a step's card into play, with `waste` cards in the waste."""
    size, depth, draw = len(state[3]), state[3].find(step[0]) + 1, model.draw
    if not depth:
        return 0
    if depth == size or (depth >= waste and (depth - waste) % draw == 0):
        return -((waste - depth) // draw)
    return -((waste - size) // draw) + 1 + depth // draw


def _end(model: Model, state: State, steps: Sequence[Step]) -> tuple[int, int, int, bytes] | None:
    """Where the cards lie after the steps, or None if one is illegal."""
    for step in steps:
        if not model.allows(state, step):
            return None
        state = model.after(state, step)
    return state[:4]


def moves_for(rules: Klondike, position: Position, step: Step) -> list[str]:
    """The real moves of a step: any draws, or the move that uncovers the card, and then its own."""
    card, home = CARD[step[0]], step[1]
    piles = position.piles
    target = FOUNDATION_OF[card[1]] if home else _place_for(piles, card)
    if card in piles["waste"].up or card in piles["stock"].down:
        draws = []
        while position.piles["waste"].up[-1:] != (card,):
            position = rules.play(position, "draw")
            draws.append("draw")
        return [*draws, f"waste-{target}"]
    source = next(name for name, pile in piles.items() if card in pile.up)
    run = piles[source].up[piles[source].up.index(card) :]
    if home and len(run) > 1:
        uncover = Transfer(source, _place_for(piles, run[1]), len(run) - 1)
        return [str(uncover), f"{source}-{target}"]
    return [str(Transfer(source, target, len(run)))]


def _place_for(piles: Piles, card: Card) -> str:
    """A pile that accepts the card: of two, the one whose top card is further from going home."""
    if RANK[card] == 13:
        return next(name for name in TABLEAU if not piles[name].up)
    tops = {name: up[-1] for name in TABLEAU if (up := piles[name].up) and alternates(card, up[-1])}
    return min(tops, key=lambda name: len(piles[FOUNDATION_OF[tops[name][1]]].up))
