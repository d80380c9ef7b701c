"""Every refusal that a server can send has a reason of its own, and its values as `params`."""

import ast
from collections import defaultdict
from pathlib import Path

import pytest

from kibitz_games import Solitaire
from kibitz_protocol import errors
from tests.support.cases import WIN

ROOT = Path(__file__).parents[2]
KINDS = {"Misread", *(kind.__name__ for kind in errors.KibitzError.__subclasses__())}


def refusals():
    """Each call that makes one, in the server, the games and the protocol."""
    for path in (*(ROOT / "server").rglob("*.py"), *(ROOT / "protocol").rglob("*.py")):
        for call in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(call, ast.Call):
                kind = ast.unparse(call.func).rpartition(".")[2]
                if kind in KINDS:
                    yield path.name, kind, call


def test_each_has_a_reason_and_no_value_is_written_into_its_message():
    found = list(refusals())
    faulty = [
        (file, ast.unparse(call.args[0]))
        for file, _, call in found
        if len(call.args) < 2 or type(call.args[0]) is ast.JoinedStr
    ]
    # `bad_field` words a refusal from a `Misread`, and takes over its params.
    assert len(found) > 170 and faulty == [("errors.py", "f'Bad `{field}`: {fault}.'")]


def test_a_reason_has_one_code_and_one_message():
    codes, messages = defaultdict(set), defaultdict(set)
    for file, kind, call in refusals():
        message, reason = (getattr(one, "value", None) for one in call.args[:2])
        if type(reason) is str:
            codes[reason].add({"Misread": "BadRequest"}.get(kind, kind))
            # An offline game has the server's reasons, in words that suit it.
            if type(message) is str and file != "solitaire.py":
                messages[reason].add(message)
    assert [one for one in (*codes.items(), *messages.items()) if len(one[1]) > 1] == []


FREECELL, KLONDIKE = {"variant": "freecell"}, {"variant": "klondike"}
CARDS = WIN["deal"].split()
BOARD = "\n".join(" ".join(CARDS[column::8]) for column in range(8))
BAD_FIELDS = [
    ("shuffle", {}, "type", "unknown_type", {"given": "'shuffle'"}),
    ("ping", {"colour": 1}, "colour", "unknown_field", {"given": "'colour'"}),
    ("ping", {"x" * 999: 1}, "x" * 40, "unknown_field", {"given": repr("x" * 40 + "…")}),
    ("resign", {}, "game", "missing_field", {"name": "game"}),
    ("resign", {"game": 1}, "game", "not_a_string", {}),
    ("undo", {"game": "g", "seq": "1"}, "seq", "not_an_integer", {}),
    ("undo", {"game": "g", "seq": 1, "after": []}, "after", "not_an_id", {}),
    ("hello", {"bot": 1}, "bot", "not_a_boolean", {}),
    ("hello", {"code": "x" * 129}, "code", "too_long", {"most": 128}),
    (
        "hello",
        {"name": "x" * 33},
        "name",
        "text_too_long",
        {"noun": "name", "most": 32, "length": 33},
    ),
    ("hello", {"name": " "}, "name", "text_empty", {"noun": "name", "most": 32, "length": 0}),
    ("hello", {"device": "\u3164"}, "device", "text_invisible", {"noun": "label"}),
    ("hello", {"code": "a", "key": "b"}, None, "several_credentials", {}),
    (
        "token.replace",
        {"token": "a"},
        "token",
        "wrong_form",
        {"pattern": "^[A-Za-z0-9_-]{43,128}$"},
    ),
    (
        "tournament.create",
        {"title": "a\nb"},
        "title",
        "control_character",
        {"noun": "title", "character": "U+000A"},
    ),
    (
        "preferences",
        {"audience": "all"},
        "audience",
        "not_a_choice",
        {"choices": "public, link, nobody"},
    ),
    ("move", {"game": "g", "seq": 1, "move": "{x}"}, "move", "not_a_move", {"given": "'{x}'"}),
    ("lobby.watch", {"top": 51}, "top", "too_big", {"most": 50}),
    ("start", FREECELL | {"number": 0}, "number", "too_small", {"least": 1}),
    ("start", KLONDIKE | {"number": 1}, "number", "no_numbered_deals", {"family": "Klondike"}),
    (
        "start",
        FREECELL | {"number": 1, "deal": ""},
        None,
        "not_both",
        {"one": "deal", "other": "number"},
    ),
    ("start", FREECELL | {"moves": "draw"}, "moves", "moves_need_deal", {}),
    (
        "start",
        FREECELL | {"moves": "draw up"},
        "moves",
        "not_a_move_in_line",
        {"place": 2, "given": "'up'"},
    ),
    ("start", KLONDIKE | {"deal": "AS {0}"}, "deal", "not_a_card", {"given": "'{0}'", "place": 2}),
    (
        "start",
        KLONDIKE | {"deal": " ".join([CARDS[1], *CARDS[1:]])},
        "deal",
        "wrong_cards",
        {"cards": 52, "wanted": 52, "doubled": CARDS[1], "missing": CARDS[0]},
    ),
    (
        "start",
        FREECELL | {"deal": BOARD[3:]},
        "deal",
        "wrong_pile_size",
        {"pile": "t1", "cards": 6, "line": 1, "wanted": 7, "guessed": 1},
    ),
    ("race.create", KLONDIKE | {"late": True, "boards": "open"}, "late", "late_needs_sealed", {}),
]


async def test_a_bad_request_has_its_field_its_reason_and_its_values(club):
    ada = await club.player()
    for kind, fields, *expected in BAD_FIELDS:
        refusal = await ada.refused("bad_request", kind, **fields)
        assert [refusal["field"], refusal["reason"], refusal["params"]] == expected
    for kind in ("start", "daily", "race.create"):
        refusal = await ada.refused("bad_request", kind, variant="snap")
        assert (refusal["field"], refusal["reason"]) == ("variant", "unknown_variant")


@pytest.mark.parametrize(
    ("move", "reason", "params"),
    [
        ("t1-t2", "not_one_lower", {"card": "6S", "onto": "9C"}),
        ("t8-f1", "foundation_needs_other", {"card": "TC", "wanted": "AC"}),
        ("t1-t9", "no_pile", {"pile": "t9"}),
        (
            "t1-t2x8",
            "too_few_face_up",
            {"pile": "t1", "label": "Column 1", "variant": "freecell", "cards": 7},
        ),
    ],
)
async def test_an_illegal_move_has_the_same_reason_online_and_off(club, move, reason, params):
    ada = await club.player()
    game = (await ada.ok("start", variant="freecell", number=1))["game"]["id"]
    refusal = await ada.refused("illegal_move", "move", game=game, seq=1, move=move)
    with pytest.raises(errors.IllegalMove) as offline:
        Solitaire("freecell", number=1).play(move)
    assert (refusal["reason"], refusal["params"]) == (reason, params)
    assert (offline.value.reason, offline.value.params) == (reason, params)


async def test_the_socket_and_http_give_a_reason_its_values_and_its_field(club):
    ada = await club.player()
    refusal = await ada.refused("not_found", "race.watch", race="none")
    assert (refusal["reason"], refusal["params"]) == ("no_contest", {"contest": "race"})
    assert await club.json("/api/daily/freecell?date={x}", status=400) == {
        "code": "bad_request",
        "message": "Bad `date`: '{x}' isn't a date in the form YYYY-MM-DD.",
        "reason": "not_a_date",
        "params": {"name": "date", "given": "'{x}'"},
        "field": "date",
    }


def test_a_count_in_a_message_agrees_with_its_noun():
    said = [errors.LimitReached("{most:#round}", "x", most=most).message for most in (1, 1500)]
    assert said == ["1 round", "1,500 rounds"]
