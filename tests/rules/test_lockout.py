import pytest

from tests.rules.tables import position
from tests.support.cases import cases
from tests.support.variants import VARIANTS

LOCKOUT = VARIANTS["lockout"]
ROW = {"f1": "AC", "f2": "9H", "f3": "5S", "f4": "QD"}
TABLEAU = {"t1": "3H | JC", "t2": "JS", "t3": "4C", "t4": "7C"}


def table(**piles):
    return position("lockout", **(ROW | TABLEAU | piles))


@pytest.mark.parametrize(
    ("piles", "move", "reason"),
    [
        ({"waste": "8S"}, "draw", "Place the 8♠ in your hand first."),
        ({"t2": "AH"}, "t1-f4", "The A♥ must go to the row first."),
        ({"waste": "AH", "f3": ""}, "waste-f2", "must take an empty row slot"),
        ({"waste": "AH"}, "waste-f1", "a row slot that isn't a foundation"),
        ({"waste": "TH"}, "waste-p1", "The 10♥ fits the tableau"),
        ({"waste": "8S", "f3": ""}, "waste-l2", "while a row slot is empty"),
        ({"waste": "8S"}, "waste-l3", "A lift needs a loose card that the 8♠ fits"),
        ({"waste": "8S"}, "waste-f2", "To lift it, go to Lockout 2."),
        ({"waste": "8S"}, "waste-p2", "Penalty 1 is"),
        ({"l2": "5H 4S"}, "l2-t1", "Lockout 2 is locked"),
        ({"f3": ""}, "t3-f3", "Only a card in hand can go to Row 3"),
        ({}, "f1-t1", "Cards never leave a foundation."),
        ({}, "t3-f1", "that foundation needs the 2♣"),
        ({}, "draw", "there is no redeal"),
        ({"stock": "2C |"}, "turn", "until the stock is empty"),
        ({"p1": "2C |"}, "p1-t1", "The cards in Penalty 1 are face down."),
    ],
)
def test_a_refusal_says_why(piles, move, reason):
    at = table(**piles)
    assert move not in LOCKOUT.legal(at)
    assert reason in LOCKOUT.why_not(at, move).message


def test_moves_that_lead_nowhere_are_stuck_but_a_card_to_turn_is_not():
    at = table(t1="3H | JC TH", f4="KS")
    assert LOCKOUT.legal(at) == ["t1-t2"]
    assert LOCKOUT.stuck(at, ["t1-t2"], {})
    with_turn = table(t1="3H | JC TH", f4="KS", p1="2D |")
    assert not LOCKOUT.stuck(with_turn, LOCKOUT.legal(with_turn), {})


def test_a_locked_group_is_no_way_forward_until_its_lock_can_move():
    shuffles = {"t2": "KH QS JH", "t3": "KD QC", "t4": "", "l3": "7H 6S 5H 4C 3D 2C"}
    for slot, stuck in [("AD", True), ("9D", True), ("TS", False)]:
        at = table(**shuffles, t1="3H | 4S", f2="AH", f3=slot, f4="AS")
        assert LOCKOUT.stuck(at, LOCKOUT.legal(at), {}) == stuck


def test_the_lessons_picture_is_a_position_of_a_real_game():
    lesson = LOCKOUT.variant.lesson
    shown = {name: tuple(cards) for name, cards in lesson.piles.items()}

    def positions():
        for case in cases("lockout-positions"):
            here = LOCKOUT.deal(tuple(case["deal"].split()))
            for move in case["moves"]:
                yield (here := LOCKOUT.play(here, move))

    here = next(
        one
        for one in positions()
        if all(pile.view() == shown.get(name, ()) for name, pile in one.piles.items())
    )
    assert LOCKOUT.locked(here) == lesson.locked
    notes = LOCKOUT.notes(here, LOCKOUT.legal(here))
    assert notes == lesson.notes | {"l1": "locked", "forced": "hand"}
    assert {role for step in lesson.steps for role in step.roles} == set(LOCKOUT.roles.values())
