"""FreeCell's solver and adviser."""

from itertools import accumulate
from random import Random

import pytest

from kibitz_games.freecell import EXPERTS, adviser
from kibitz_games.freecell.model import after, safe_step, state_of, steps
from kibitz_games.freecell.moves import move_for
from kibitz_games.freecell.rules import CELLS, FOUNDATION_OF, TABLEAU
from kibitz_games.freecell.solver import FreeCellPuzzle
from kibitz_games.shared.cards import Pile
from kibitz_games.shared.play import Play
from kibitz_games.shared.rules import Position
from kibitz_games.shared.search import search
from kibitz_protocol.notation import RANKS, SUITS
from tests.solver.deals import deal_of, follow_hints, random_deals
from tests.support.cases import cases
from tests.support.variants import AMPLE

(EXPERT,) = EXPERTS
RULES = EXPERT.rules


def with_verdict(verdict):
    return [case for case in cases("freecell-verdicts") if case["verdict"] == verdict]


def cramped(random):
    """A position with a few cards home, and no free cell or empty column."""
    height = {suit: random.randint(0, 2) for suit in SUITS}
    piles = {
        name: Pile(up=tuple(rank + suit for rank in RANKS[: height[suit]]))
        for suit, name in FOUNDATION_OF.items()
    }
    cards = [rank + suit for suit in SUITS for rank in RANKS[height[suit] :]]
    random.shuffle(cards)
    piles |= {name: Pile(up=(cards.pop(),)) for name in CELLS}
    piles |= {name: Pile(up=tuple(cards[n :: len(TABLEAU)])) for n, name in enumerate(TABLEAU)}
    return Position(piles, sum(height.values()))


def plain_verdict(start, limit):
    """The verdict from trying every legal move, or None past `limit` positions."""
    visited, stack = set(), [start]
    while stack and len(visited) < limit:
        position = stack.pop()
        if RULES.won(position):
            return "winnable"
        for move in sorted(RULES.legal(position), key=lambda move: "-f" in move):
            onward = RULES.play(position, move)
            name = frozenset((RULES.roles[name], pile) for name, pile in onward.piles.items())
            if name not in visited:
                visited.add(name)
                stack.append(onward)
    return None if stack else "unwinnable"


def meddled(deal, random):
    """A play after some random moves and undos."""
    play = Play.dealt(RULES, deal)
    for _ in range(random.randrange(2, 16)):
        legal = RULES.legal(play.position)
        if not legal or (play.way.moves and random.random() < 0.3):
            play = play.undone()[1]
        else:
            play = play.moved(random.choice(legal))
    return play


def test_winnable_deals_are_won_by_short_lines():
    for case in with_verdict("winnable"):
        verdict, moves = EXPERT.solve(RULES.deal(deal_of(case)), AMPLE)
        assert verdict == "winnable" and len(moves) < 130, case


@pytest.mark.parametrize("case", with_verdict("unwinnable"), ids=lambda case: case["number"])
def test_lost_deals_are_proved_lost(case):
    assert EXPERT.solve(RULES.deal(deal_of(case)), AMPLE).verdict == "unwinnable"


def test_the_short_search_proves_most_deals():
    assert sum(EXPERT.prove(deal) is not None for deal in random_deals(10)) >= 7


def test_steps_are_the_legal_moves():
    for deal in random_deals(3):
        start = RULES.deal(deal)
        for position in accumulate(EXPERT.solve(start, AMPLE).moves, RULES.play, initial=start):
            state, legal = state_of(position), RULES.legal(position)
            reached = {move: state_of(RULES.play(position, move)) for move in legal}
            stepped = {move_for(position, step): after(state, step) for step in steps(state)}
            assert stepped.items() <= reached.items()
            assert set(stepped.values()) == set(reached.values()) - {state}


def test_positions_called_lost_are_lost_in_a_plain_search():
    """Wins prove themselves. Only a safe step leaves moves out, so some must begin with one."""
    random, pruned = Random(0), 0
    for _ in range(500):
        position = cramped(random)
        if search(FreeCellPuzzle(RULES, position), lambda count: count >= 15) == "unwinnable":
            verdict = plain_verdict(position, limit=600)
            assert verdict != "winnable", position
            pruned += bool(verdict and safe_step(state_of(position)))
    assert pruned >= 5


def test_following_hints_wins():
    for deal in random_deals(4):
        assert RULES.won(follow_hints(Play.dealt(RULES, deal)).position)


def test_hints_end_after_random_moves_and_undos_and_mostly_win():
    random = Random(1)
    ends = [follow_hints(meddled(deal, random)) for deal in random_deals(8, seed=1)]
    assert sum(RULES.won(end.position) for end in ends) >= 4


def test_hints_win_after_more_idle_moves_than_are_recalled():
    play = Play.dealt(RULES, RULES.numbered(1))
    for move in EXPERT.solve(play.position, AMPLE).moves:
        if trip := round_trip(play.position):
            break
        play = play.moved(move)
    for move in trip * 50:
        play = play.moved(move)
    assert RULES.won(follow_hints(play).position)


def round_trip(position):
    """Two moves that change nothing, if there are any."""
    for there in RULES.legal(position):
        back = "-".join(reversed(there.split("-")))
        if back in RULES.legal(RULES.play(position, there)):
            return [there, back]
    return None


def test_a_hint_does_not_depend_on_earlier_ones():
    play = Play.dealt(RULES, RULES.numbered(617))
    for _ in range(15):
        move = EXPERT.advise(*play.recalled())
        adviser._plan.cache_clear()
        assert EXPERT.advise(*play.recalled()) == move
        play = play.moved(move)


def test_a_stuck_position_gets_no_hint():
    random = Random(2)
    positions = [cramped(random) for _ in range(150)]
    stuck = [one for one in positions if RULES.stuck(one, RULES.legal(one), {})]
    assert any(map(RULES.legal, stuck))
    assert [EXPERT.advise(one, []) for one in stuck] == [None] * len(stuck)
