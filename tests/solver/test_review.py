"""Where a game was lost, and the odds along the way."""

import pickle
from dataclasses import replace
from functools import reduce
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kibitz_games.catalogue import EXPERTS
from kibitz_games.shared import review
from kibitz_games.shared.play import Play, wins
from tests.solver.deals import deal_of
from tests.support.cases import DEAD, WINS, cases

KLONDIKE, LOST = EXPERTS["klondike"], cases("klondike-reviews")


def line_wins(expert, case, found):
    moves = found.moves.split()[: found.winnable_after] + found.line.split()
    return wins(expert.rules, expert.rules.deal(deal_of(case)), moves)


def test_the_losing_move_is_found_in_every_case():
    advice = set()
    for case in LOST:
        found = KLONDIKE.review(deal_of(case), case["moves"], None)
        assert (found.verdict, found.lost_after) == ("lost_by_move", case["losing_move"])
        assert line_wins(KLONDIKE, case, found)
        assert len(found.odds) == len(case["moves"]) + 1
        played = case["moves"][found.winnable_after]
        if found.hint_keeps_win:
            assert played != found.hint == found.line.split()[0]
            play = Play.dealt(KLONDIKE.rules, deal_of(case))
            play = reduce(Play.moved, case["moves"][: found.winnable_after], play)
            for move in found.line.split():  # A draw that only puts the choice off isn't enough.
                assert move == KLONDIKE.advise(*play.recalled())
                if move != "draw":
                    break
                play = play.moved(move)
        advice.add((found.hint == played, found.hint_keeps_win))
    assert advice >= {(True, False), (False, True)}, "there is both bad luck and a bad move"


@pytest.mark.parametrize("variant", WINS)
def test_a_win_and_a_game_given_up_in_every_variant(variant):
    expert, case = EXPERTS[variant], WINS[variant]
    won = expert.review(deal_of(case), case["moves"], None)
    assert (won.verdict, won.winnable_after, won.line) == ("won", len(case["moves"]), "")
    assert (won.lost_after, won.odds[-1]) == (None, 1)
    given_up = expert.review(deal_of(case), case["moves"][:-12], None)
    assert given_up.verdict == "still_winnable"
    assert line_wins(expert, case, given_up)


def test_a_dead_deal_was_never_winnable():
    found = KLONDIKE.review(deal_of(DEAD), ["draw"] * 9, None)
    assert (found.verdict, found.winnable_after, found.line) == ("never_winnable", None, None)
    assert (found.lost_after, found.odds[-1]) == (0, 0)


def test_undone_moves_dont_stand_but_what_they_showed_was_seen():
    case = LOST[0]
    peek = ["draw"] * 8 + [None] * 8
    moves, plays = review.standing(KLONDIKE.rules, deal_of(case), peek + case["moves"])
    assert moves == case["moves"]
    assert "stock" not in plays[0].unseen
    assert KLONDIKE.review(deal_of(case), peek + moves, None).lost_after == case["losing_move"]


def test_out_of_budget_it_says_only_what_it_knows(monkeypatch):
    monkeypatch.setattr(KLONDIKE, "pace", 0)
    case = LOST[0]
    solution = case["moves"][: case["losing_move"] - 1] + case["line"].split()
    found = KLONDIKE.review(deal_of(case), case["moves"], solution)
    assert (found.verdict, found.winnable_after) == ("unknown", case["losing_move"] - 1)
    assert found.lost_after is None


@pytest.mark.parametrize("depth", range(1, review.DEEPEST + 1))
def test_deepening_finishes_what_the_quick_review_left_open(monkeypatch, depth):
    for case in LOST[:4]:
        deal, moves = deal_of(case), case["moves"]
        with monkeypatch.context() as patch:
            patch.setattr(KLONDIKE, "pace", 0)
            quick = KLONDIKE.review(deal, moves, None)
        assert (quick.verdict, quick.line) == ("unknown", None)
        found = KLONDIKE.deepen(deal, moves, quick, depth)
        assert (found.verdict, found.lost_after) == ("lost_by_move", case["losing_move"])
        assert line_wins(KLONDIKE, case, found)
        assert found.hint_keeps_win is not None
        assert (found.moves, found.odds) == (quick.moves, quick.odds)
        assert KLONDIKE.deepen(deal, moves, found, depth) == found


def test_deepening_keeps_the_bounds_that_it_was_given(monkeypatch):
    monkeypatch.setattr(KLONDIKE, "pace", 0)
    case = next(case for case in LOST if case["losing_move"] < len(case["moves"]))
    deal, moves = deal_of(case), case["moves"]
    solution = moves[: case["losing_move"] - 1] + case["line"].split()
    given = replace(KLONDIKE.review(deal, moves, solution), lost_after=len(moves))
    assert KLONDIKE.deepen(deal, moves, given, review.DEEPEST) == given


def test_a_review_is_the_same_however_it_is_sliced_and_each_slice_is_small(monkeypatch):
    deal, moves = deal_of(LOST[0]), LOST[0]["moves"]
    whole = KLONDIKE.review(deal, moves, None)
    monkeypatch.setattr("kibitz_games.shared.expert.SLICE", 0)
    monkeypatch.setattr("kibitz_games.shared.expert.ODDS_IN_A_SLICE", 10)
    so_far, reckoned = None, []
    while isinstance(so_far := KLONDIKE.review_slice(deal, moves, None, so_far), review.Draft):
        reckoned.append(len(so_far.odds))
        so_far = pickle.loads(pickle.dumps(so_far))
    assert so_far == whole
    assert reckoned[:2] == [10, 20]
    assert reckoned.count(len(moves) + 1) > 1, "each search is a slice of its own"


def test_a_lockout_game_is_decided_by_deepening(monkeypatch):
    """The adviser's own game, with budgets so small that the quick review can't decide it."""
    expert, (case,) = EXPERTS["lockout"], cases("lockout-reviews")
    monkeypatch.setattr(expert, "pace", 500)
    quick = expert.review(deal_of(case), case["moves"], None)
    assert quick.verdict == "unknown"
    found = expert.deepen(deal_of(case), case["moves"], quick, review.DEEPEST)
    assert (found.verdict, found.lost_after) == ("lost_by_move", case["losing_move"])
    assert line_wins(expert, case, found)


@pytest.mark.parametrize("effort", review.EFFORTS)
@given(last=st.integers(0, 40), first_lost=st.integers(0, 41), hard=st.sets(st.integers(0, 40)))
def test_a_bisection_is_never_wrong_and_is_exact_if_nothing_is_hard(effort, last, first_lost, hard):
    def judge(position, spent):
        return (
            "unknown" if position in hard else ["other"] if position < first_lost else "unwinnable"
        )

    found = review.Bisection(["played"] * last)
    assert found.run(judge, range(last + 1), effort, pace=1000)
    assert found.won_at < first_lost
    assert found.lost_at >= min(first_lost, last + 1)
    if not hard:
        assert (found.won_at + 1, found.lost_at) == (min(first_lost, last + 1),) * 2


@pytest.mark.parametrize("variant", WINS)
def test_the_odds_dont_depend_on_where_the_unseen_cards_lie(variant):
    expert, case, dice = EXPERTS[variant], WINS[variant], Random(1)
    rules, seen = expert.rules, set()
    for length in range(0, len(case["moves"]), 9):
        play = reduce(Play.moved, case["moves"][:length], Play.dealt(rules, deal_of(case)))
        opening, deal = rules.variant.opening, list(deal_of(case))
        places = [place for name, count in play.unseen.items() for place in opening[name][:count]]
        for place, card in zip(
            places, dice.sample([deal[n] for n in places], len(places)), strict=True
        ):
            deal[place] = card
        other = reduce(Play.moved, case["moves"][:length], Play.dealt(rules, deal))
        seen.add(odds := expert.odds_of(play, just_dealt=not length))
        assert odds == expert.odds_of(other, just_dealt=not length)
    assert len(seen) > 1
    assert all(0 < one <= 1 for one in seen)
