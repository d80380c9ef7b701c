"""Hints for Klondike: the first move towards the best table that the cards seen can make.

Hints can't loop. Every step but taking a card back is progress, and a card is taken back only
for a step that can't be reversed; the hints that follow are then bound to choose such a step.
Drawing stops changing the state once the waste has been turned over, and so the plan too.
"""

from collections.abc import Iterator
from functools import lru_cache, partial
from heapq import heappop, heappush

from ..shared.rules import Position
from .model import (
    ANY,
    CARDS,
    NUMBER,
    TAKEN_BACK,
    UNSEEN,
    WON,
    Model,
    State,
    Step,
    foundations,
    free,
    home_cards,
    members,
    served_by,
    takes_back,
)
from .moves import draws, moves_for, soonest
from .rules import Klondike

Plan = tuple[Step, ...]

LOOK = {1: 15, 3: 40}
"""States that a hint expands, by the size of a draw."""
LOOK_FURTHER = 200
"""States that it expands while it has found no way to turn a card up."""
WORTH_STOPPING = 2
"""What a plan must gain to interrupt the first pass through the stock."""
DEPTH = (0.5, 4, 9, 17, 25, 37, 47)
"""The cost of an anchor, by the number of cards beneath it."""


def advise(rules: Klondike, history: list[Position], line: list[str]) -> str | None:
    position = history[-1]
    model, waste = Model(rules.draw, position), len(position.piles["waste"].up)
    state = model.start
    if UNSEEN in state[3]:
        step = _while_stock_unseen(model, waste)
        return moves_for(rules, position, step)[0] if step else "draw"
    if bound := _after_taking_back(model, history, line):
        plan = _plan(model, bound)[0][:1]
    else:
        plan = _plan(model, state)[0]
    return moves_for(rules, position, _nearest(model, waste, plan))[0] if plan else None


def _nearest(model: Model, waste: int, plan: Plan) -> Step:
    return plan[soonest(model, model.start, plan, partial(draws, model, model.start, waste))]


def _while_stock_unseen(model: Model, waste: int) -> Step | None:
    """A step that is safe or gains much, and needs no draw. Others wait until the stock is seen."""
    state = up, anchors, wanted, talon, _, _ = model.start
    in_play = up & free(up, anchors) | (1 << talon[waste - 1] if waste else 0)
    if safe := in_play & foundations(wanted)[0]:
        return members(safe)[-1], True
    plan, gain = _plan(model, state)
    if gain <= WORTH_STOPPING:
        return None
    step = _nearest(model, waste, plan)
    return None if draws(model, state, waste, step) or takes_back(state, step) else step


def _after_taking_back(model: Model, history: list[Position], line: list[str]) -> State | None:
    """If a card just came back from a foundation, the state in which the next step must use it."""
    n = next((n for n in reversed(range(len(line))) if line[n][0] == "f"), None)
    if n is None or Model(model.draw, history[n + 1]).start[:4] != model.start[:4]:
        return None
    card = NUMBER[history[n].piles[line[n][:2]].up[-1]]
    bound = (*model.start[:5], TAKEN_BACK | served_by(card))
    return bound if any(_options(model, bound)) else None


def _options(model: Model, state: State, back: int = 2) -> Iterator[tuple[Plan, State]]:
    """Steps, each after the preparation that it needs, which may take `back` cards back."""
    allowed = state[5]
    held = allowed != ANY and allowed & TAKEN_BACK
    for step, after in model.steps(state):
        if returns := takes_back(state, step):
            if not back:
                continue
        elif held and not (allowed >> step[0] & 1 and (after[1], after[3]) != (state[1], state[3])):
            continue
        if after[5] == ANY:
            yield (step,), after
        else:
            for rest, end in _options(model, after, back - returns):
                yield (step, *rest), end


@lru_cache(maxsize=256)  # The hints that draw towards a card all ask the same.
def _plan(model: Model, start: State) -> tuple[Plan, float]:
    """The way to the best state in sight, as far as a card turning up, and what it gains."""
    up, _, wanted, talon, _, _ = start
    unseen = ~(up | home_cards(wanted) | sum(1 << card for card in {*talon, *model.below}))
    best: Plan = ()
    most, opens = float("-inf"), UNSEEN in talon
    visited = {start}
    queue: list[tuple[float, int, State, int, Plan]] = [(0, 0, start, 0, ())]
    for count in range(LOOK_FURTHER):
        if not queue or (opens and count >= LOOK[model.draw]):
            break
        _, _, state, length, plan = heappop(queue)
        for steps, after in _options(model, state):
            if after not in visited:
                visited.add(after)
                way = plan if state[1] > CARDS else plan + steps
                value = _value(model, after, unseen) - 0.2 * (length + len(steps))
                opens = opens or after[1] > CARDS or after[2] == WON
                if value > most:
                    best, most = way, value
                heappush(queue, (-value, len(visited), after, length + len(steps), way))
    return best, most - _value(model, start, unseen)


def _value(model: Model, state: State, unseen: int) -> float:
    """How promising a state is. The weights were fitted by playing random deals."""
    up, anchors, wanted, talon, waste, _ = state
    if wanted == WON:
        return 1000
    tops = free(up, anchors)
    playable = tops >> 4 | wanted
    reached, talon_value = _talon(model, talon, waste)
    return (
        talon_value
        + _anchors_value(model, anchors)
        + _home_value(wanted)
        + 3.6 * (anchors & playable).bit_count()
        + 1.5 * (reached & playable).bit_count()
        + 0.9 * (unseen & wanted & CARDS).bit_count()
        + 0.5 * (tops & CARDS).bit_count()
    )


@lru_cache(maxsize=1024)
def _talon(model: Model, talon: bytes, waste: int) -> tuple[int, float]:
    """The cards in reach, and the worth of keeping the talon, whose low cards are handiest."""
    reached = sum({1 << card for card in model.reachable(talon, waste)})
    return reached, 2.1 * len(talon) - 0.13 * sum([card // 4 for card in talon]) + 2.2 * (waste > 0)


@lru_cache(maxsize=256)
def _anchors_value(model: Model, anchors: int) -> float:
    turned = (anchors >> UNSEEN).bit_count()
    return 7.4 * turned - sum([DEPTH[len(model.below[card])] for card in members(anchors)])


@lru_cache(maxsize=1024)
def _home_value(wanted: int) -> float:
    heights = [card // 4 for card in members(wanted)]
    return 1.9 * sum(heights) - 0.16 * (heights[0] - heights[-1]) ** 2
