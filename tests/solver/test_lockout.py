"""Lockout's model against the real rules, and its shortcuts against a search that takes none."""

from collections import Counter
from itertools import accumulate
from random import Random

from kibitz_games.lockout.bound import Bound
from kibitz_games.lockout.model import ALL_HOME, every_step, key, safe_step, state_of
from kibitz_games.lockout.solver import LockoutPuzzle, real_steps
from kibitz_games.shared.search import search
from tests.rules.tables import position
from tests.solver.deals import deal_of, random_deals
from tests.support.cases import cases
from tests.support.variants import VARIANTS

RULES, WINS = VARIANTS["lockout"], cases("lockout-wins")


def path_of(case):
    return list(accumulate(case["moves"], RULES.play, initial=RULES.deal(deal_of(case))))


def wander(start, random, moves):
    """The positions of a random game, which leans towards drawing so as to get somewhere."""
    for _ in range(moves):
        yield start
        if not (legal := RULES.legal(start)):
            return
        draws = "draw" in legal and random.random() < 0.4
        start = RULES.play(start, "draw" if draws else random.choice(legal))


def spoiled(random):
    """A position some random moves away from the late part of a win."""
    left = random.randrange(1, 12)
    path = path_of(random.choice(WINS))
    start = next(one for one in path if len(one.piles["stock"].down) == left)
    return list(wander(start, random, random.randrange(5, 40)))[-1]


def wins_with_no_pruning(start, limit):
    """Whether any steps at all win, or None past `limit` states."""
    visited, stack = {start}, [start]
    while stack and len(visited) < limit:
        state = stack.pop()
        if state.wanted == ALL_HOME:
            return True
        onward = [after for after in every_step(state) if after not in visited]
        visited.update(onward)
        stack += sorted(onward, key=lambda after: sum(after.wanted))
    return None if stack else False


def test_the_model_takes_the_steps_that_the_rules_allow():
    random = Random("model")
    starts = [RULES.deal(deal) for deal in random_deals(25)] + [spoiled(random) for _ in range(15)]
    for start in starts:
        for one in wander(start, random, 120):
            real = Counter(state_of(after) for _, after in real_steps(RULES, one))
            assert Counter(every_step(state_of(one))) == real, one


def test_states_with_one_key_have_steps_with_the_same_keys():
    alike = 0
    for deal in random_deals(10):
        onward, states = {}, [state_of(RULES.deal(deal))]
        for state in states:
            steps = every_step(state)
            keys = sorted(map(key, steps))
            alike += key(state) in onward
            assert onward.setdefault(key(state), keys) == keys
            if len(states) < 500:
                states += [after for after in steps if after not in states]
    assert alike > 100


def test_no_position_on_a_known_win_is_given_up():
    for case in WINS:
        bound = Bound()
        for one in reversed(path_of(case)):
            assert bound.hopeful(state_of(one)), one


def test_positions_called_lost_are_lost():
    """Wins prove themselves."""
    random, confirmed, by_bound = Random("lost"), 0, 0
    for _ in range(120):
        one = spoiled(random)
        if search(LockoutPuzzle(RULES, one, Bound()), lambda n: n >= 200) == "unwinnable":
            wins = wins_with_no_pruning(state_of(one), limit=1500)
            assert not wins, one
            confirmed += wins is False
            by_bound += wins is False and not Bound().hopeful(state_of(one))
    assert confirmed > by_bound >= 10


def test_a_safe_step_keeps_a_win():
    checked = 0
    for case in WINS:
        bound = Bound()
        for one in path_of(case)[::5]:
            if len(one.piles["stock"].down) < 8 and (safe := safe_step(state_of(one))):
                assert safe in every_step(state_of(one))
                puzzle = LockoutPuzzle(RULES, one, bound)
                assert search(puzzle, lambda n: n >= 60) != "unwinnable", one
                checked += 1
    assert checked > 100


def test_a_card_is_not_safe_while_it_keeps_its_twin_off_the_tableau():
    def is_safe(stock, t1):
        table = position("lockout", f1="AH", stock=f"{stock} |", t1=t1)
        return safe_step(state_of(table)) is not None

    assert is_safe("9C", "3S 2H")
    assert not is_safe("2D", "3S 2H")
    assert not is_safe("9C", "TH | 2H"), "the ten would take the nine"
