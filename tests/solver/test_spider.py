"""Spider's solver and adviser."""

from functools import cache
from random import Random

import pytest

from kibitz_games.shared.cards import EMPTY, Pile
from kibitz_games.shared.play import Play, wins
from kibitz_games.shared.rules import Position
from kibitz_games.spider import EXPERTS, model
from kibitz_games.spider.rules import FOUNDATIONS, TABLEAU
from tests.support.variants import AMPLE

ONE_SUIT, TWO_SUITS, FOUR_SUITS = EXPERTS
LOW = "AS 2S 3S 4S 5S 6S 7S 8S"
each_level = pytest.mark.parametrize("expert", EXPERTS, ids=lambda one: one.rules.variant.id)


def deal(expert, seed):
    deck = expert.rules.deck
    return tuple(Random(seed).sample(deck, len(deck)))


@cache
def proven(expert):
    """The first deal that has a proof, and the proof."""
    deals = (deal(expert, seed) for seed in range(10))
    return next((cards, line) for cards in deals if (line := expert.prove(cards)))


def table(*columns, stock=""):
    """A column is written "face down | face up". All other cards count as home."""
    piles = dict.fromkeys(FOUNDATIONS + TABLEAU, EMPTY) | {"stock": Pile(tuple(stock.split()))}
    for name, column in zip(TABLEAU, columns, strict=False):
        down, _, up = column.rpartition("|")
        piles[name] = Pile(tuple(down.split()), tuple(up.split()))
    return Position(piles, home=104 - sum(len(down + up) for down, up in piles.values()))


def follow_hints(expert, play):
    for _ in range(500):
        if (move := expert.advise(*play.recalled())) is None:
            return play
        assert move in expert.rules.legal(play.position)
        play = play.moved(move)
    raise AssertionError(f"The hints never end: {play.way}")


def hints_from(expert, position):
    line = []
    while move := expert.advise(position, line):
        line.append(move)
        assert len(line) < 100
    return line


def wander(play, random, steps):
    """Random moves and undos."""
    for _ in range(steps):
        legal = play.rules.legal(play.position)
        if not legal or (play.way.moves and random.random() < 0.25):
            play = play.undone()[1]
        else:
            play = play.moved(random.choice(legal))
    return play


@each_level
def test_a_proof_wins_and_never_comes_back_to_a_table(expert):
    rules, (cards, line) = expert.rules, proven(expert)
    position, met = rules.deal(cards), set()
    assert wins(rules, position, line)
    for move in line:
        position = rules.play(position, move)
        met.add(model.columns_of(position))
    assert len(met) == len(line) < 260


@each_level
def test_the_model_has_the_moves_of_the_real_rules(expert):
    """The verdict "unwinnable" rests on this. A proof leads through spaces and complete runs."""
    rules, (cards, line) = expert.rules, proven(expert)
    position = rules.deal(cards)
    for played in line:
        columns, rows = model.columns_of(position), model.rows_of(position)
        modelled = {
            model.written(shift): model.shifted(columns, shift)
            for shift in model.every_shift(columns)
        }
        if rows and model.may_draw(columns):
            modelled["draw"] = model.drawn(columns, rows[0])
        legal = rules.legal(position)
        assert modelled == {move: model.columns_of(rules.play(position, move)) for move in legal}
        position = rules.play(position, played)


def test_a_game_is_solved_from_the_middle():
    play = wander(Play.dealt(TWO_SUITS.rules, deal(TWO_SUITS, 2)), Random(0), 12)
    assert TWO_SUITS.solve(play.position, AMPLE).verdict == "winnable"


def test_a_search_that_runs_out_of_time_says_unknown(solver_clock):
    assert FOUR_SUITS.solve(FOUR_SUITS.rules.deal(deal(FOUR_SUITS, 3)), 5) == ("unknown", None)
    assert 5 < next(solver_clock) <= 12


def test_a_stuck_game_is_unwinnable_and_gets_no_hint():
    """The five can cross between the sixes for ever."""
    position = table(
        "2S 2S | 6S 5S",
        "3S 3S | 6S",
        "4S 4S 5S | AS",
        "7S 7S | AS",
        "8S 8S | 9S",
        "TS TS | 9S",
        "QS | JS",
        "QS | JS",
        "KS",
        "KS",
    )
    assert ONE_SUIT.rules.stuck(position, ONE_SUIT.rules.legal(position), {})
    assert ONE_SUIT.solve(position, AMPLE) == ("unwinnable", None)
    assert ONE_SUIT.advise(position, []) is None


@pytest.mark.parametrize(
    "position",
    [
        table("KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", "KS QS JS TS", stock=f"AS 9S {LOW}"),
        table("KS QS JS", stock=f"{LOW} 9S TS"),
    ],
    ids=["a run is split to fill the spaces", "too few cards are left to fill them"],
)
def test_the_last_draw_is_reached_over_empty_columns(position):
    assert ONE_SUIT.solve(position, AMPLE).verdict == "winnable"
    assert wins(ONE_SUIT.rules, position, hints_from(ONE_SUIT, position))


@pytest.mark.parametrize(("expert", "least"), [(ONE_SUIT, 3), (TWO_SUITS, 1)], ids=["1", "2"])
def test_following_hints_wins_games(expert, least):
    rules = expert.rules
    ends = [follow_hints(expert, Play.dealt(rules, deal(expert, seed))) for seed in range(3)]
    assert sum(rules.won(end.position) for end in ends) >= least


@each_level
def test_hints_come_to_an_end_after_odd_moves_and_undos(expert):
    random, (cards, line) = Random(1), proven(expert)
    for share in (0.3, 0.8):
        play = Play.dealt(expert.rules, cards)
        for move in line[: int(share * len(line))]:
            play = play.moved(move)
        end = follow_hints(expert, wander(play, random, 30))
        assert not end.position.piles["stock"].down
