"""Hints: legal, blind to unseen cards, the same everywhere, and never in a circle."""

import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from kibitz_games.shared.play import Play
from tests.rules.tables import line_of
from tests.solver.deals import deal_of, follow_hints, random_deals
from tests.support.cases import DEAD, WINS, cases
from tests.support.variants import VARIANTS, advise

each_variant = pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)


def played(rules, deal, line=()):
    play = Play.dealt(rules, deal)
    for move in line:
        play = play.moved(move)
    return play


@pytest.mark.parametrize(
    ("variant", "least"), [("klondike", 2), ("klondike-draw1", 3), ("lockout", 1)]
)
def test_following_hints_wins_games(variant, least):
    rules = VARIANTS[variant]
    ends = [follow_hints(played(rules, deal)) for deal in random_deals(6, deck=rules.deck)]
    assert sum(rules.won(end.position) for end in ends) >= least


@each_variant
def test_hints_come_to_an_end_after_odd_moves_and_undos(rules):
    random = Random(1)
    for deal in random_deals(3, seed=2, deck=rules.deck):
        play = played(rules, deal)
        for _ in range(random.randrange(20, 200)):
            legal = rules.legal(play.position)
            if not legal or (play.way.moves and random.random() < 0.3):
                play = play.undone()[1]
            else:
                play = play.moved(random.choice(legal))
        assert len(line_of(follow_hints(play))) < len(line_of(play)) + 400


@each_variant
def test_a_game_as_good_as_won_is_finished(rules):
    case = WINS[rules.variant.id]
    end = follow_hints(played(rules, deal_of(case), case["moves"][:-20]))
    assert rules.won(end.position)


@pytest.mark.parametrize("case", cases("klondike-wins")[-3:], ids=range(3))
def test_a_card_taken_back_does_not_send_hints_in_a_circle(case):
    rules, deal = VARIANTS[case["variant"]], deal_of(case)
    n = next(n for n, move in enumerate(case["moves"]) if move.startswith("f"))
    assert len(line_of(follow_hints(played(rules, deal, case["moves"][: n + 1])))) < n + 400


def test_a_dead_deal_is_given_up_once_the_stock_has_been_seen():
    rules, deal = VARIANTS["klondike"], deal_of(DEAD)
    assert line_of(follow_hints(played(rules, deal))) == ["draw"] * 8


def test_an_ace_goes_home_at_once():
    rules = VARIANTS["klondike"]
    deal = tuple(sorted(rules.deck, key=lambda card: (card != "AS", card[0] == "A")))
    assert advise(rules, *played(rules, deal).recalled()) == "t1-f4"


def test_hints_are_the_same_in_every_process():
    program = """
from tests.support.variants import VARIANTS
from kibitz_games.shared.play import Play
from tests.rules.tables import line_of
from tests.solver.deals import follow_hints, random_deals
for rules in VARIANTS.values():
    print(*line_of(follow_hints(Play.dealt(rules, random_deals(1, deck=rules.deck)[0]))))
"""
    elsewhere = subprocess.check_output(
        [sys.executable, "-c", program],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": "1"},
        text=True,
    )
    plays = [played(rules, random_deals(1, deck=rules.deck)[0]) for rules in VARIANTS.values()]
    here = [line_of(follow_hints(one)) for one in plays]
    assert [line.split() for line in elsewhere.splitlines()] == here


@each_variant
def test_recalling_the_latest_moves_gives_the_hints_that_the_whole_line_would(rules, monkeypatch):
    plays = [played(rules, deal) for deal in random_deals(2, seed=3, deck=rules.deck)]
    recent = [line_of(follow_hints(one)) for one in plays]
    monkeypatch.setattr("kibitz_games.shared.play.STRETCHES_RECALLED", 1000)
    assert recent == [line_of(follow_hints(one)) for one in plays]


def test_the_adviser_is_given_no_more_in_a_long_game():
    rules, deal = VARIANTS["klondike"], deal_of(DEAD)
    sizes = [len(played(rules, deal, ["draw"] * n).recalled()[1]) for n in (3, 96, 97, 9600)]
    assert sizes == [3, 96, 65, 96]
