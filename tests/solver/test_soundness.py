"""Every shortcut of the solver, against a search of the real rules that takes none."""

from collections import Counter
from itertools import accumulate
from random import Random

import pytest

from kibitz_games.klondike.bound import Bound
from kibitz_games.klondike.model import CARD, Model
from kibitz_games.klondike.rules import BUILDING, FOUNDATION_OF, TABLEAU
from kibitz_games.klondike.solver import KlondikePuzzle
from kibitz_games.shared.cards import Pile
from kibitz_games.shared.rules import Position
from kibitz_games.shared.search import search
from kibitz_protocol.notation import RANKS, SUITS
from tests.solver.deals import deal_of
from tests.support.cases import cases
from tests.support.variants import VARIANTS, solve


def exhaustive(rules, start, limit):
    """The verdict from trying every legal move, or None past `limit` positions."""
    visited, stack = set(), [start]
    while stack and len(visited) < limit:
        position = stack.pop()
        if rules.won(position):
            return "winnable"
        for move in sorted(rules.legal(position), key=lambda move: "-f" in move):
            after = rules.play(position, move)
            name = (after.extra if rules.variant.id == "lockout" else None, *after.piles.values())
            if name not in visited:
                visited.add(name)
                stack.append(after)
    return None if stack else "unwinnable"


def cramped_klondike(random):
    """A late position with every pile in use. Most cards are home or hidden, so moves are few."""
    height = {suit: random.randint(2, 6) for suit in SUITS}
    piles = {
        name: Pile(up=tuple(rank + suit for rank in RANKS[: height[suit]]))
        for suit, name in FOUNDATION_OF.items()
    }
    cards = [rank + suit for suit in SUITS for rank in RANKS[height[suit] :]]
    random.shuffle(cards)
    talon = [cards.pop(random.randrange(len(cards))) for _ in range(random.randrange(8))]
    waste = random.randint(0, len(talon))
    piles |= {"waste": Pile(up=tuple(talon[:waste])), "stock": Pile(tuple(talon[waste:]))}
    runs = [[cards.pop()] for _ in TABLEAU]
    for run in runs:
        if (card := random.choice(BUILDING.fitting[run[0]] or [None])) in cards:
            cards.remove(card)
            run.append(card)
    for n, name in enumerate(TABLEAU):
        piles[name] = Pile(tuple(cards[n :: len(TABLEAU)]), tuple(runs[n]))
    return Position(piles, sum(height.values()), extra=0)


def spoiled_lockout(random):
    """The late part of a win, after some random moves."""
    rules, case = VARIANTS["lockout"], random.choice(cases("lockout-wins"))
    path = accumulate(case["moves"], rules.play, initial=rules.deal(deal_of(case)))
    left = random.randrange(2, 9)
    position = next(one for one in path if len(one.piles["stock"].down) == left)
    for _ in range(20):
        if legal := rules.legal(position):
            position = rules.play(position, "draw" if "draw" in legal else random.choice(legal))
    return position


def clears_with_no_pruning(table, limit):
    """Whether any steps at all empty the talon and turn up every card, or None past `limit`."""
    steps = [(card, home) for home in (False, True) for card in CARD]
    visited, stack = {table.start}, [table.start]
    while stack and len(visited) < limit:
        state = _, anchors, _, talon, _, _ = stack.pop()
        if not anchors and not talon:
            return True
        onward = {table.after(state, step) for step in steps if table.allows(state, step)}
        stack += sorted(onward - visited)
        visited |= onward
    return None if stack else False


@pytest.mark.parametrize("variant", ["klondike", "klondike-draw1"])
def test_klondike_positions_called_lost_are_lost(variant):
    """Wins prove themselves. Unpruned steps settle larger positions than the real rules can."""
    rules, random, by_rules, by_steps = VARIANTS[variant], Random(variant), [], []
    for _ in range(150):
        position = cramped_klondike(random)
        if search(KlondikePuzzle(rules, position, rules.draw), lambda n: n >= 30) == "unwinnable":
            by_rules.append(exhaustive(rules, position, limit=600))
            by_steps.append(clears_with_no_pruning(Model(rules.draw, position), limit=400))
            assert by_rules[-1] != "winnable" and not by_steps[-1], position
    assert by_rules.count("unwinnable") >= 5
    assert by_steps.count(False) >= 10


def test_lockout_verdicts_match_an_exhaustive_search():
    rules, random, verdicts = VARIANTS["lockout"], Random("lockout"), Counter()
    for _ in range(30):
        position = spoiled_lockout(random)
        if verdict := exhaustive(rules, position, limit=1000):
            assert solve(rules, position).verdict == verdict, position
            verdicts[verdict] += 1
    assert min(verdicts["winnable"], verdicts["unwinnable"]) >= 3


def test_no_position_on_a_known_win_is_given_up():
    for case in cases("klondike-wins")[::-4]:
        rules = VARIANTS[case["variant"]]
        path = list(accumulate(case["moves"], rules.play, initial=rules.deal(deal_of(case))))
        for position in path[:: len(path) // 8]:
            table = Model(rules.draw, position)
            assert Bound(table).hopeful(table.start), position
