"""FreeCell and Spider: known positions, and what a player is told."""

from random import Random
from zlib import crc32

import pytest

from kibitz_games.shared.play import Play, view
from tests.rules.tables import played, position
from tests.support.cases import WINS, cases
from tests.support.variants import VARIANTS

FREECELL, SPIDER = VARIANTS["freecell"], VARIANTS["spider"]
POSITIONS = cases("freecell-positions") + cases("spider-positions")


@pytest.mark.parametrize("case", POSITIONS, ids=lambda case: case["shows"][:40])
def test_a_known_position(case):
    state = played(case)[-1]
    assert (state.last.legal, state.last.score) == (case["legal"], case["score"])
    assert {name: list(up) for name, up in view(state.play.position).items()} == case["piles"]
    assert state.last.stuck == case.get("stuck", state.last.stuck)


@pytest.mark.parametrize(
    ("variant", "dead_ends", "checksum"),
    [
        ("freecell", 111, 3391980253),
        ("spider-1suit", 263, 3766477726),
        ("spider-2suit", 285, 2906065759),
        ("spider", 340, 1125927696),
    ],
)
def test_dead_ends_are_judged_as_stored_games_have_them(variant, dead_ends, checksum):
    """The figures are those of the release with schema 0008, whose search took no shortcuts."""
    rules, dice, verdicts = VARIANTS[variant], Random(1), []
    for _ in range(12):
        at = rules.deal(tuple(dice.sample(sorted(rules.deck), len(rules.deck))))
        for _ in range(60):
            legal = rules.legal(at)
            verdicts.append(rules.stuck(at, legal, {}))
            if not legal:
                break
            at = rules.play(at, "draw" if "draw" in legal else dice.choice(legal))
    assert (sum(verdicts), crc32(bytes(verdicts))) == (dead_ends, checksum)


def test_numbered_deals_are_microsofts():
    known = [one for one in cases("freecell-wins") + cases("freecell-verdicts") if "number" in one]
    assert {1, 617, 11982} <= {case["number"] for case in known}
    for case in known:
        assert " ".join(FREECELL.numbered(case["number"])) == case["deal"]


def freecell(**piles):
    return position("freecell", **{f"t{n}": f"K{'CDHS'[n % 4]}" for n in range(1, 9)} | piles)


def test_a_run_that_is_too_long_says_how_many_could_move():
    at = freecell(t1="9H 8S 7H 6S", t2="TS", c1="2C", c2="3C")
    assert "has 4 cards, and only 3 can move" in FREECELL.why_not(at, "t1-t2x4").message
    at = freecell(t1="9H 8S 7H 6S", t2="TS", t3="", c1="2C", c2="3C")
    assert "t1-t2x4" in FREECELL.legal(at)
    assert "only 3 can move" in FREECELL.why_not(at, "t1-t3x4").message


@pytest.mark.parametrize(
    ("rules", "at", "tap"),
    [
        (FREECELL, freecell(t1="5C AH", t2="2S"), "t1-f3"),
        (FREECELL, freecell(t1="5C 9H", t2="TS", t3=""), "t1-t2"),
        (FREECELL, freecell(t1="5C 9H", t3="", c1="2C"), "t1-c2"),
        (SPIDER, position("spider", t1="2C | 9H", t2="TS", t3="TH"), "t1-t3"),
        (SPIDER, position("spider", t1="2C | 9H", t3="TS"), "t1-t3"),
    ],
)
def test_what_a_tap_means(rules, at, tap):
    assert [one for one in rules.obvious(at, rules.legal(at)) if one.startswith("t1-")] == [tap]


def test_progress_in_spider_counts_face_up_cards_that_follow_suit():
    assert SPIDER.progress(position("spider", t1="TH | 9H 8H 7S 6S 5S", t2="4C 2C")) == 3


def test_the_adviser_is_given_no_twin_of_a_card_that_is_up():
    case = WINS["spider-1suit"]
    start, _ = Play.dealt(VARIANTS["spider-1suit"], tuple(case["deal"].split())).recalled()
    assert sum(card != "??" for down, up in start.piles.values() for card in down + up) == 10
