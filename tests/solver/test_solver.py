"""Verdicts and winning lines."""

from itertools import accumulate, groupby

import pytest

from kibitz_games.klondike.solver import KlondikePuzzle
from kibitz_games.lockout.bound import Bound
from kibitz_games.lockout.moves import tidy_line
from kibitz_games.lockout.solver import LockoutPuzzle
from kibitz_games.shared.play import wins
from kibitz_games.shared.search import Lost, search
from tests.solver.deals import deal_of, random_deals
from tests.support.cases import DEAD, WINS, cases
from tests.support.variants import VARIANTS, prove, solve

KLONDIKE, LOCKOUT = VARIANTS["klondike"], VARIANTS["lockout"]
each_variant = pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)


@each_variant
def test_proven_lines_win_and_never_return_to_a_position(rules):
    proofs = [
        (deal, line) for deal in random_deals(8, deck=rules.deck) if (line := prove(rules, deal))
    ]
    assert proofs
    for deal, line in proofs:
        assert wins(rules, rules.deal(deal), line)
        path = accumulate(line, rules.play, initial=rules.deal(deal))
        assert len({tuple(position.piles.values()) for position in path}) == len(line) + 1


def test_draw_one_takes_cards_as_they_come():
    rules = VARIANTS["klondike-draw1"]
    line = prove(rules, deal_of(WINS["klondike-draw1"]))
    assert line.count("draw") < 100
    assert max(len(list(run)) for _, run in groupby(line)) <= 24


def test_a_lockout_line_loses_its_aimless_moves():
    case = WINS["lockout"]
    start, line = LOCKOUT.deal(deal_of(case)), case["moves"]
    n, there, back = next(
        (n, there, back)
        for n, position in enumerate(accumulate(line, LOCKOUT.play, initial=start))
        for there in LOCKOUT.legal(position)
        for back in LOCKOUT.legal(LOCKOUT.play(position, there))
        if LOCKOUT.play(LOCKOUT.play(position, there), back) == position
    )
    tidied = tidy_line(LOCKOUT, start, [*line[:n], there, back, *line[n:]])
    assert wins(LOCKOUT, start, tidied)
    assert len(tidied) <= len(line)


@each_variant
@pytest.mark.parametrize("left", [0, 1, 45, 70])
def test_a_game_is_solved_from_the_middle(rules, left):
    case = WINS[rules.variant.id]
    path = list(accumulate(case["moves"], rules.play, initial=rules.deal(deal_of(case))))
    verdict, line = solve(rules, path[-1 - left])
    assert verdict == "winnable"
    assert wins(rules, path[-1 - left], line)


def test_a_dead_deal_is_unwinnable():
    assert solve(KLONDIKE, KLONDIKE.deal(deal_of(DEAD))) == ("unwinnable", None)
    assert prove(KLONDIKE, deal_of(DEAD)) is None


def test_verdicts_agree_with_another_solver():
    decided = []
    for case in cases("klondike-verdicts")[:40]:
        puzzle = KlondikePuzzle(KLONDIKE, KLONDIKE.deal(deal_of(case)), draw=3)
        found = search(puzzle, lambda expanded: expanded >= 1000)
        if found != "unknown":
            decided.append("unwinnable" if found == "unwinnable" else "winnable")
            assert decided[-1] == case["verdict"], case["deal"]
    assert decided.count("winnable") >= 15
    assert decided.count("unwinnable") >= 3


@pytest.mark.parametrize("case", cases("klondike-wins")[-3:], ids=range(3))
def test_a_win_may_need_a_card_back_from_a_foundation(case):
    rules = VARIANTS[case["variant"]]
    verdict, line = solve(rules, rules.deal(deal_of(case)))
    assert verdict == "winnable"
    assert any(move.startswith("f") for move in line)


@each_variant
def test_the_search_stops_when_its_time_is_spent(rules, solver_clock):
    position = rules.deal(deal_of(WINS[rules.variant.id]))
    assert solve(rules, position, 1) == ("unknown", None)
    assert next(solver_clock) <= 8


def test_a_search_passes_on_what_it_proves_lost_and_nothing_else():
    (case,), lost = cases("lockout-reviews"), Lost()
    path = list(accumulate(case["moves"], LOCKOUT.play, initial=LOCKOUT.deal(deal_of(case))))
    before, after = (
        LockoutPuzzle(LOCKOUT, path[case["losing_move"] + n], Bound()) for n in (-1, 0)
    )
    assert search(after, lambda expanded: expanded >= 1, lost) == "unknown"
    assert isinstance(search(before, lambda _: False, lost), list)
    assert not lost
    assert search(after, lambda _: False, lost) == "unwinnable"
    assert search(after, lambda expanded: expanded >= 1, lost) == "unwinnable"
    assert isinstance(search(before, lambda _: False, lost), list)


def test_a_full_memory_never_passes_for_a_finished_search():
    puzzle = KlondikePuzzle(KLONDIKE, KLONDIKE.deal(deal_of(WINS["klondike"])), draw=3)
    puzzle.capacity = 20
    assert search(puzzle, lambda expanded: expanded >= 500) == "unknown"
