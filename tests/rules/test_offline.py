"""The public class, beside the server's own games."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kibitz_games import BadRequest, GameOver, IllegalMove, Solitaire
from kibitz_protocol import codec
from kibitz_protocol.events import Board, part
from tests.rules.tables import random_game
from tests.support.cases import WINS, cases
from tests.support.variants import VARIANTS


def board(value):
    return json.loads(codec.encode(part(value, Board)))


def again(states, events):
    offline = Solitaire(states[0].row.variant, deal=states[0].row.deal)
    for event in events[1:]:
        if event.kind != "ended":
            offline.undo() if event.kind == "undone" else offline.play(event.move)
    return offline


@pytest.mark.parametrize("case", WINS.values(), ids=WINS)
async def test_it_shows_what_the_server_shows(club, case):
    online = await (await club.client()).start(case["variant"], deal=case["deal"])
    offline = Solitaire(case["variant"], deal=case["deal"])
    for move in case["moves"][:12]:
        await online.play(move)
        offline.play(move)
        assert board(offline.game) == board(online.state)
    assert offline.hint() == await online.hint()
    for move in case["moves"][12:]:
        await online.play(move)
        offline.play(move)
    assert (board(offline.game), offline.game.outcome) == (board(online.state), "won")
    with pytest.raises(GameOver):
        offline.play("draw")


@pytest.mark.parametrize("variant", VARIANTS)
@settings(max_examples=6)
@given(seed=st.integers(0, 2**32))
def test_a_sample_has_the_same_history_and_owes_nothing_to_unseen_cards(variant, seed):
    states, events = random_game(variant, seed, steps=seed % 60)
    history = again(states, events).history
    assert list(map(board, history)) == list(map(board, events))
    sample = Solitaire.sample(history, seed=1)
    assert list(map(board, sample.history)) == list(map(board, events))
    assert Solitaire.sample(sample.history, seed=1).deal == sample.deal
    if sum(states[-1].play.unseen.values()) > 12:
        assert Solitaire.sample(history, seed=2).deal != sample.deal


@pytest.mark.parametrize(
    "case",
    [
        one
        for one in cases("spider-positions")
        if "rule 7" in one["shows"] or "5, 7" in one["shows"] or "6, 7" in one["shows"]
    ],
    ids=lambda case: case["shows"][:40],
)
def test_a_sample_follows_a_card_that_goes_home_as_it_shows(case):
    game = Solitaire(case["variant"], deal=case["deal"])
    for move in case["moves"]:
        game.play(move)
    assert Solitaire.sample(game.history).game == replace(game.game, custom=True)


def test_a_seed_gives_one_deal_and_a_copy_goes_its_own_way():
    game = Solitaire("klondike", seed=7)
    assert game.deal == Solitaire(seed=7).deal != Solitaire(seed=8).deal
    other = game.copy()
    other.play(" DRAW ")
    assert (game.game.moves, other.game.moves) == (0, 1)
    other.undo()
    assert other.game.piles == game.game.piles


def test_refusals_name_their_cause():
    game = Solitaire("freecell", number=1)
    for attempt, kind, cause in [
        (lambda: game.play("t1-t2"), IllegalMove, "one rank lower"),
        (lambda: game.play("draw"), IllegalMove, "FreeCell has no draw"),
        (lambda: game.play("?"), BadRequest, "isn't a move"),
        (game.undo, IllegalMove, "no move"),
        (game.finish, IllegalMove, "yet"),
        (lambda: Solitaire("chess"), BadRequest, "spider"),
        (lambda: Solitaire("spider", number=1), BadRequest, "no numbered"),
        (lambda: Solitaire.sample([]), BadRequest, "dealt"),
    ]:
        with pytest.raises(kind, match=cause):
            attempt()
