"""Deals as they are supplied: typed, pasted or by number."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kibitz_games import BadRequest, Solitaire
from kibitz_games.shared.deals import places
from tests.support.cases import WINS, cases
from tests.support.variants import VARIANTS

TYPED = cases("typed-deals")
PYSOL = TYPED[0]["text"]
CAUSES = {
    "says that only an opening position can be dealt": "only an opening position",
    "names the pile": "t6 has 7",
}


@pytest.mark.parametrize("case", TYPED, ids=lambda case: case["form"])
async def test_a_typed_deal(club, case):
    ada = await club.player()
    reply = await ada.ask("start", variant=case["variant"], deal=case["text"])
    if "refusal" in case:
        assert reply["code"] == "bad_request" and CAUSES[case["refusal"]] in reply["message"]
    else:
        await ada.ok("resign", game=reply["game"]["id"])
        record = await club.json(f"/api/games/{reply['game']['id']}")
        assert record["reveal"]["deal"] == case["deal"]


@pytest.mark.parametrize("saved", ["\ufeff{}", "\n\n{}\n \n", "  {}"])
@pytest.mark.parametrize(
    "case", [one for one in TYPED if "deal" in one], ids=lambda one: one["form"]
)
def test_as_an_editor_saves_it(case, saved):
    for text in (case["text"], case["text"].lower(), case["text"].replace(" ", "\t")):
        assert Solitaire(case["variant"], deal=saved.format(text)).deal == case["deal"]


def test_spider_pile_by_pile():
    deal = WINS["spider"]["deal"].split()
    stock, *columns = ([deal[n] for n in pile] for pile in places(VARIANTS["spider"]).values())
    for lines in ([*columns, stock[::-1]], [stock[::-1], *columns]):
        assert Solitaire("spider", deal="\n".join(map(" ".join, lines))).deal.split() == deal


@pytest.mark.parametrize(
    ("variant", "text", "cause"),
    [
        ("klondike", "AS XX", "'XX', at place 2"),
        ("klondike", PYSOL.replace("Talon: 4H", "Talon: 4H ==>"), "under way"),
        ("klondike", PYSOL.replace("<6S>", "6S"), "t3 has 1 card face down on line 4"),
        ("klondike", PYSOL.replace("Talon", "Deck"), "'Deck' isn't a label"),
        ("klondike", PYSOL.replace(" 9D", ""), "23 cards besides the piles, but .* has 24"),
        ("klondike", PYSOL.replace("9D", "9C"), "9C is doubled"),
        ("klondike", "QC\n<KC> 3H", "it has 2 piles, but an opening position has 7"),
        ("klondike", ": AS", "it has 1 pile,"),
        ("klondike", "AS", "it has 1 card, not 52"),
        ("lockout", PYSOL, "no labels"),
    ],
)
def test_a_deal_that_cant_be_read_says_why(variant, text, cause):
    with pytest.raises(BadRequest, match=cause):
        Solitaire(variant, deal=text)


@pytest.mark.parametrize(("kind", "made"), [("start", "game"), ("race.create", "race")])
async def test_a_numbered_deal_counts_as_supplied(club, kind, made):
    ada, stranger = await club.player(), await club.visitor()
    assert (await ada.ok(kind, variant="freecell", number=617))[made]["custom"]
    for bad in [
        {"number": 0},
        {"number": 2**31},
        {"number": 1, "deal": WINS["freecell"]["deal"]},
        {"number": 1, "winnable": True},
        {"number": 1, "variant": "klondike"},
    ]:
        await stranger.refused("bad_request", kind, **{"variant": "freecell"} | bad)


@settings(max_examples=300)
@given(
    st.sampled_from(TYPED),
    st.integers(0, 400),
    st.integers(0, 9),
    st.text(":<>=\n\r -0AH\0", max_size=4),
)
def test_a_spoilt_board_is_dealt_whole_or_refused_in_a_line(case, at, cut, junk):
    text = case["text"][:at] + junk + case["text"][at + cut :]
    try:
        deal = Solitaire(case["variant"], deal=text).deal
    except BadRequest as refusal:
        assert refusal.message.isprintable() and len(refusal.message) < 250
    else:
        assert sorted(deal.split()) == sorted(VARIANTS[case["variant"]].deck)
