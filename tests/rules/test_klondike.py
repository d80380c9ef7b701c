import pytest

from kibitz_games.klondike.rules import BUILDING
from kibitz_games.shared.cards import DECK, Pile
from kibitz_games.shared.play import view
from tests.rules.tables import position
from tests.support.variants import VARIANTS

THREE, ONE = VARIANTS["klondike"], VARIANTS["klondike-draw1"]


def table(**piles):
    return position("klondike", **piles)


def stuck(at, rules=THREE, unseen=()):
    return rules.stuck(at, rules.legal(at), {"stock": len(unseen)} if unseen else {})


def test_the_deal_goes_row_by_row_and_card_29_tops_the_stock():
    piles = THREE.deal(DECK).piles
    assert piles["t1"] == ((), (DECK[0],))
    assert piles["t3"] == ((DECK[2], DECK[8]), (DECK[13],))
    assert piles["t7"].up == (DECK[27],)
    assert piles["stock"].down[-1] == DECK[28]


def test_the_last_card_turned_is_in_play_and_the_waste_turns_over_in_order():
    start = table(stock="5C 4C 3C 2C |")
    first = THREE.play(start, "draw")
    assert view(first)["waste"] == ("2C", "3C", "4C")
    short = THREE.play(first, "draw")
    assert view(short)["waste"] == ("2C", "3C", "4C", "5C")
    assert THREE.play(short, "draw").piles == start.piles
    assert THREE.legal(table()) == []


@pytest.mark.parametrize(
    ("move", "points"),
    [("waste-t1", 5), ("t2-f4", 15), ("t3-f1", 10), ("f3-t4", -15), ("t5-t6", 5), ("t1-t7", 0)],
)
def test_score(move, points):
    at = table(
        score=50, waste="8H", t1="9S", t2="KD | AS", t3="AC", f3="AH 2H", t4="3S",
        t5="QD | 5D", t6="6C", t7="TD",
    )  # fmt: skip
    assert move in THREE.legal(at)
    assert THREE.play(at, move).score == 50 + points


@pytest.mark.parametrize(
    ("rules", "scores"), [(THREE, [130, 130, 110, 90]), (ONE, [30, 0, 0, 0])], ids=["3", "1"]
)
def test_turning_the_waste_over_costs_points_but_never_below_zero(rules, scores):
    at = table(score=130, waste="5C")
    for score in scores:
        at = rules.play(rules.play(at, "draw"), "draw")
        assert at.score == score


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("t1-t2", "The 9♥ can't go on the 10♦: colours must alternate."),
        ("t2-t1", "The 10♦ can't go on the 9♥: it must be one rank lower."),
        ("t1-t4", "The 9♥ can't go on an empty pile: only a king can."),
        ("t1-f3", "The 9♥ can't go there: that foundation needs the A♥."),
        ("t3-f1x2", "Cards go to a foundation one at a time."),
        ("t1-t2x2", "Tableau 1 has only 1 face-up card."),
        ("waste-t1x2", "Only the top card of the waste can move."),
        ("t4-t1", "Tableau 4 is empty."),
        ("t9-t1", "There is no pile called t9."),
        ("t1-t1", "Cards must move to another pile."),
        ("t1-waste", "Only drawn cards go to the waste."),
        ("stock-t1", "The stock is only drawn from."),
    ],
)
def test_a_refusal_says_why(move, reason):
    at = table(t1="2C | 9H", t2="TD", t3="5S 4H", waste="7C 8C")
    assert THREE.why_not(at, move).message == reason


def test_a_loop_at_the_floor_of_zero_gains_nothing_by_repeating():
    at, scores = table(f3="AH 2H", t1="3S"), []
    for _ in range(3):
        at = THREE.play(THREE.play(at, "f3-t1"), "t1-f3")
        scores.append(at.score)
    assert scores == [10, 10, 10]


BLOCKED = {f"t{n}": card for n, card in zip((4, 5, 6, 7), ("QC", "QS", "TC", "TS"), strict=True)}


def test_shuffling_a_card_to_and_fro_is_no_way_forward():
    assert stuck(table(t1="2C | 8S 7H", t2="2D | 8C", t3="4C", **BLOCKED))


def test_splitting_a_run_to_send_a_card_home_is_a_way_forward():
    assert not stuck(table(t1="2C | 3S 2H", t2="2D | 3C", f4="AS 2S", t3="6C", **BLOCKED))


def test_taking_a_card_back_from_a_foundation_is_a_way_forward():
    piles = {"t1": "7D | 2S", "t2": "7H | 4C", "t3": "6C", **BLOCKED}
    assert not stuck(table(f3="AH 2H 3H", **piles))
    assert stuck(table(f3="AH 2H", **piles))


def test_only_the_stock_cards_that_a_draw_can_reach_count():
    piles = {"t1": "6C", "t2": "6S", "t3": "4C", **BLOCKED}
    buried = table(stock="8C AH 8S |", **piles)
    assert stuck(buried)
    assert not stuck(buried, ONE)
    assert not stuck(buried, unseen=["8C"])
    # After a card has left the waste, this pass reaches cards that later ones won't.
    assert not stuck(table(waste="8C", stock="2S AH 2C 8S |", **piles))


def test_colours_that_dont_alternate_are_a_reason_of_their_own():
    refusal = BUILDING.why_not("9H", Pile(down=("AS",), up=("TD",)))
    assert (refusal.reason, refusal.params) == ("same_colour", {"card": "9H", "onto": "TD"})
    assert refusal.message == "The 9♥ can't go on the 10♦: colours must alternate."
