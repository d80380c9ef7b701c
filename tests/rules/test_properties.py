"""What holds in every game, shown over random play."""

import random
import re
from collections import Counter
from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kibitz_games.shared.cards import EMPTY, RANK
from kibitz_games.shared.play import view
from kibitz_games.shared.stuck import face_down
from kibitz_protocol import codec, fold
from kibitz_protocol.errors import to_reply
from kibitz_server.games import log
from tests.rules.tables import dealt, line_of, random_game
from tests.support.variants import VARIANTS, advise


def games(test):
    """For every registered variant."""
    return pytest.mark.parametrize("variant", VARIANTS)(
        settings(max_examples=8)(given(seed=st.integers(0, 2**32))(test))
    )


@games
def test_no_card_is_lost_or_doubled_and_none_shows_face_down(variant, seed):
    for state in random_game(variant, seed)[0]:
        piles = state.play.position.piles
        assert sorted(card for down, up in piles.values() for card in down + up) == sorted(
            state.play.rules.deck
        )
        for name, cards in state.last.piles.items():
            assert cards == ("??",) * len(piles[name].down) + piles[name].up
        assert state.last.legal == sorted(set(state.last.legal))
        assert {*state.last.obvious, *state.last.forced} <= {*state.last.legal}
        assert 0 <= state.play.rules.progress(state.play.position) <= len(state.play.rules.deck)


@games
def test_undo_restores_the_position_exactly(variant, seed):
    for state in random_game(variant, seed, steps=40)[0][-20:]:
        for move in state.last.legal:
            moved, _ = log.move(state, move, 0)
            if not moved.ended:
                back, (event,) = log.undo(moved, 0)
                assert back.play.position == state.play.position
                assert (event.move, event.legal) == (move, state.last.legal)
                assert (event.score, event.home) == (state.last.score, state.last.home)
                assert (event.moves, event.piles.keys()) == (
                    moved.last.moves,
                    moved.last.piles.keys(),
                )


@games
def test_the_fold_and_a_reload_both_equal_live_play(variant, seed):
    states, events = random_game(variant, seed)
    live, bodies = states[-1], [codec.encode(event) for event in events]
    assert reduce(fold, events, None) == log.game(live)
    loaded = log.restored(log.opened(live.row, bodies[0]), bodies[1:])
    assert codec.encode(log.game(loaded)) == codec.encode(log.game(live))
    assert (loaded.play.unseen, loaded.play.way) == (live.play.unseen, live.play.way)
    assert (loaded.play.position, loaded.undos) == (live.play.position, live.undos)


@games
def test_no_loop_of_moves_earns_points(variant, seed):
    last = random_game(variant, seed, steps=200, undo=0)[0][-1]
    rules, scores = last.play.rules, {}
    # Well clear of the floor at 0, which forgives part of a penalty.
    position = rules.deal(tuple(last.row.deal.split()))._replace(score=100_000)
    for move in line_of(last.play):
        position = rules.play(position, move)
        table = tuple(position.piles.items())
        assert position.score <= scores.get(table, position.score)
        scores[table] = position.score


@games
def test_deals_that_differ_only_in_unseen_cards_give_the_same_output(variant, seed):
    states, events = random_game(variant, seed, steps=seed % 90)
    last, deal = states[-1], states[0].row.deal.split()
    places = last.play.rules.deal(tuple(map(str, range(len(deal))))).piles
    unseen = [int(one) for name, n in last.play.unseen.items() for one in places[name].down[:n]]
    swapped = dict(zip(unseen, random.Random(seed).sample(unseen, len(unseen)), strict=True))
    other = [deal[swapped.get(place, place)] for place in range(len(deal))]
    twin = dealt(variant, other)
    assert twin.last.piles == events[0].piles
    for event in events[1:]:
        if event.kind != "ended":
            twin, (same, *_) = (
                log.undo(twin, 0) if event.kind == "undone" else log.move(twin, event.move, 0)
            )
            assert same == event
    rules, piles = last.play.rules, list(last.play.position.piles)
    face_up = {card for pile in last.play.position.piles.values() for card in pile.up}
    for move in [
        "draw",
        "turn",
        *(f"{a}-{b}{n}" for a in piles for b in piles for n in ("", "x2")),
    ]:
        if move not in last.last.legal:
            refusal = to_reply(rules.why_not(last.play.position, move))
            assert refusal == to_reply(rules.why_not(twin.play.position, move))
            assert refusal.reason not in ("against_rules", "illegal_move")
            # The card that a foundation needs follows from its top card, wherever it may lie.
            named = [value for name, value in refusal.params.items() if name != "wanted"]
            assert face_up.issuperset(filter(RANK.__contains__, named))
    known = last.play.recalled()
    assert known == twin.play.recalled()
    assert advise(rules, *known) in (None, *last.last.legal)


def way_forward(play, positions):
    """Whether any moves make progress, by plain search; None if so many positions can't tell."""
    rules, start = play.rules, play.position

    def stock(position):
        return position.piles.get("stock", EMPTY).down

    def talon(position):
        return len(stock(position) + position.piles.get("waste", EMPTY).up)

    def hidden(position):
        return face_down(position) - len(stock(position))

    visited, todo = set(), [start]
    while todo and len(visited) < positions:
        position = todo.pop()
        for move in rules.legal(position):
            after = rules.play(position, move)
            drew = move == "draw" if rules.variant.id == "lockout" else talon(after) < talon(start)
            new = len(stock(after)) < play.unseen.get("stock", 0)
            if drew or new or after.home > start.home or hidden(after) < hidden(position):
                return True
            if (key := (*view(after).values(), getattr(after.extra, "closed", 0))) not in visited:
                visited.add(key)
                todo.append(after)
    return None if todo else False


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.slow
def test_stuck_agrees_with_a_plain_search(variant):
    """Only what the plain search decides counts, and it must decide enough of both kinds."""
    decided = Counter()
    for seed in range(200):
        for state in random_game(variant, seed, steps=250, undo=0)[0][::-60]:
            stuck = state.last.stuck
            found = None if state.ended else way_forward(state.play, 500 if stuck else 40)
            assert found != stuck
            decided[stuck] += found is not None
        if decided[False] >= 30 and decided[True] >= 2:
            return
    pytest.fail(f"The plain search decided too few: {decided}")


@games
def test_notes_are_in_the_glossary_and_refusals_use_the_names_on_screen(variant, seed):
    states = random_game(variant, seed, steps=80, undo=0)[0]
    for state in states:
        last, rules = state.last, state.play.rules
        assert set(last.notes.values()) <= rules.variant.glossary.keys()
        assert last.notes.keys() <= {*last.legal, *rules.roles, "forced"}
        assert ("forced" in last.notes) == bool(last.forced)
    for state in states[::40]:
        piles = list(rules.roles)
        for move in {f"{a}-{b}{n}" for a in piles for b in piles for n in ("", "x2")} - {
            *state.last.legal
        }:
            message = rules.why_not(state.play.position, move).message
            assert not re.search(r"\b[a-z]\d|-|\{", message.replace("face-up", ""))
