import pytest

from kibitz_server.games import log
from tests.rules.tables import played
from tests.support.cases import ALL_WINS, cases


@pytest.mark.parametrize("case", ALL_WINS, ids=lambda case: case["variant"])
def test_a_winning_line_wins_and_is_never_called_stuck(case):
    states = played(case)
    assert (states[-1].ended.outcome, states[-1].last.home) == ("won", len(case["deal"].split()))
    assert not any(state.last.stuck for state in states)
    assert states[-2].last.finishable != case["variant"].startswith("spider")


@pytest.mark.parametrize("case", ALL_WINS[::3], ids=lambda case: case["variant"])
def test_finishable_is_exactly_when_finish_wins(case):
    for state in played(case)[:-1]:
        rules, position = state.play.rules, state.play.position
        hidden = any(pile.down for name, pile in position.piles.items() if name != "stock")
        if hidden or state.play.unseen:
            assert not state.last.finishable
        else:
            assert state.last.finishable == (rules.finish(position) is not None)
        if state.last.finishable and state.last.seq % 10 == 0:
            assert log.finish(state, 0)[0].ended.outcome == "won"


@pytest.mark.parametrize("case", cases("lockout-positions"), ids=lambda case: case["shows"])
def test_a_lockout_position_has_exactly_its_legal_moves(case):
    game = log.game(played(case)[-1])
    assert {name: list(cards) for name, cards in game.piles.items()} == case["piles"]
    assert game.legal == case["legal"]
    assert game.score == 10 * game.home
    assert game.locked == [f"l{n}" for n in "1234" if game.piles[f"l{n}"] and game.piles[f"f{n}"]]
    if not game.legal:
        assert game.stuck != (game.outcome == "won")


@pytest.mark.parametrize("case", cases("klondike-dead"))
def test_a_dead_deal_is_stuck_from_the_moment_that_its_stock_has_been_seen(case):
    states = played({**case, "moves": ["draw"] * 12})
    assert [state.last.legal for state in states] == [["draw"]] * 13
    assert [state.last.stuck for state in states] == [False] * 8 + [True] * 5
