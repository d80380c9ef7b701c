"""Packs and records give their games whatever becomes of advice, and damage is noticed."""

import base64
import json
import zlib
from pathlib import Path
from random import Random

import pytest

from kibitz_games.catalogue import EXPERTS
from kibitz_protocol.records import facts
from kibitz_server.games import log, pack_format, packing
from kibitz_server.games.builder import encoded
from kibitz_server.games.pack_format import PackError
from kibitz_server.games.verify import verify
from kibitz_server.store.rows import StoredGame
from tests.compatibility.test_releases import RELEASES
from tests.rules.tables import dealt, random_game
from tests.support.cases import WINS

FORMAT_1 = json.loads(Path(__file__).with_name("format_1_packs.json").read_bytes())
"""Written by the release that had format 1, from the games that `in_format_1` plays again.

Lockout's is of the first release's events.
"""


def unpacked_game(row):
    return log.for_packing(StoredGame(row, None, 1, 0, None, None))


def packed(game, rows):
    body = packing.pack(game, rows)
    assert isinstance(body, bytes), body
    return game._replace(pack=body, packed=game.packed + len(rows), solution=None)


def events_of(game):
    return [json.loads(event) for event, _ in packing.replay(game, packing.read(game))]


def in_format_1(variant):
    """A won game with an undo in it, as it is stored, and its events."""
    case = FORMAT_1[variant]
    row, moves = dealt(variant, case["deal"]).row, case["moves"].split()
    row.solution = case["moves"]
    events = [(state := log.dealt(row)).last]
    for move in [moves[0], None, *moves]:
        at = state.last.at + state.last.seq * 37
        state, more = log.move(state, move, at) if move else log.undo(state, at)
        events += more
    last, row.solution = state.last, None
    result, pack = (last.home, last.moves, "won", last.elapsed_ms), base64.b64decode(case["pack"])
    game = log.for_packing(StoredGame(row, None, last.seq, last.seq, pack, result))
    return game, [json.loads(encoded(event)) for event in events]


def change_all_advice(monkeypatch):
    for expert in EXPERTS.values():
        rules = expert.rules
        monkeypatch.setattr(rules, "legal", lambda position, was=rules.legal: was(position)[::-1])
        monkeypatch.setattr(rules, "obvious", lambda _, legal: legal[:1])
        monkeypatch.setattr(rules, "forced", lambda _, legal: legal[-1:])
        monkeypatch.setattr(rules, "notes", lambda *_: {"stock": "new"})


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("variant", EXPERTS)
def test_any_game_unpacks_the_same_in_one_go_or_in_two(variant, seed):
    states, made = random_game(variant, seed, steps=60)
    row, cut = states[0].row, Random(seed).randint(1, len(made))
    row.solution = " ".join(WINS[variant]["moves"])
    rows = list(map(encoded, [log.dealt(row).last, *made[1:]]))
    game = packed(packed(unpacked_game(row), rows[:cut]), rows[cut:])
    assert game == packed(unpacked_game(row), rows)
    assert events_of(game) == list(map(json.loads, rows))
    assert packing.read(game).solution == row.solution


@pytest.mark.parametrize("variant", FORMAT_1)
def test_both_formats_give_their_game_whatever_becomes_of_advice(variant, monkeypatch):
    old, events = in_format_1(variant)
    new = packed(old, [])
    assert (old.pack[0], new.pack[0], events_of(old), events_of(new)) == (1, 2, events, events)

    change_all_advice(monkeypatch)
    for game in (old, new):
        found = events_of(game)
        assert list(map(facts, found)) == list(map(facts, events))
        assert (found[0]["notes"], found[0]["legal"]) == (
            {"stock": "new"},
            events[0]["legal"][::-1],
        )
        assert packing.read(game).solution == FORMAT_1[variant]["moves"]
    assert packed(old, []) == new
    as_rows = old._replace(pack=None, packed=0, result=None, solution=FORMAT_1[variant]["moves"])
    assert packed(as_rows, [json.dumps(event).encode() for event in events]).pack == new.pack


def test_format_2_depends_on_neither_the_legal_moves_nor_the_order_of_piles(monkeypatch):
    old, events = in_format_1("freecell")
    game = packed(old, [])
    monkeypatch.setattr(game.rules, "legal", lambda _: [])
    monkeypatch.setattr(game.rules, "roles", dict(reversed(game.rules.roles.items())))
    assert [(one.get("move"), one["piles"]) for one in events_of(game)] == [
        (one.get("move"), one["piles"]) for one in events
    ]
    assert packing.read(game).solution == FORMAT_1["freecell"]["moves"]


def test_records_verify_whatever_becomes_of_advice(monkeypatch):
    records = [path.read_bytes() for one in RELEASES for path in one.glob("records/*.json")]
    before = list(map(verify, records))
    change_all_advice(monkeypatch)
    assert list(map(verify, records)) == before != []


def test_a_pack_holds_no_name():
    old, _ = in_format_1("klondike")
    inflated = [zlib.decompress(one.pack[6:], wbits=-15) for one in (old, packed(old, []))]
    assert [b"Ada" in body for body in inflated] == [True, False]


def test_every_flipped_bit_and_every_cut_of_format_2_is_noticed():
    game = packed(in_format_1("klondike")[0], [])
    size, number = len(game.pack), int.from_bytes(game.pack)
    flipped = [(number ^ 1 << bit).to_bytes(size) for bit in range(8 * size)]
    for pack in [*flipped, *(game.pack[:cut] for cut in range(size)), game.pack + b"\0"]:
        with pytest.raises(PackError):
            packing.read(game._replace(pack=pack))


def test_a_pack_is_bound_to_its_game_and_deal():
    game = packed(in_format_1("klondike")[0], [])
    for change, cause in [
        ({"id": "another"}, "checksum"),
        ({"deal": " ".join(reversed(game.deal.split()))}, "checksum"),
        ({"terms": game.terms | {"variant": "klondike-draw1"}}, "checksum"),
        ({"terms": game.terms | {"started_at": 1}}, "checksum"),
        ({"packed": game.packed + 1}, "row says"),
        ({"pack": b"\3" + game.pack[1:]}, "format is 3, and this release reads 1 and 2"),
    ]:
        with pytest.raises(PackError, match=cause):
            packing.read(game._replace(**change))


@pytest.mark.parametrize(
    ("numbers", "place", "value", "cause"),
    [
        (0, 0, 1, "out of range"),
        (0, 9, 200, "can't be played"),
        (0, 1, 5, "can't be played"),
        (0, 9, 2, "after the game's end"),
        (0, -1, 2, "result in its game's row"),
        (1, 9, 8, "out of range"),
        (2, 9, 0, "result in its game's row"),
        (3, 0, 9, "damaged"),
    ],
    ids=["start", "move", "undo", "early end", "outcome", "flag", "time", "solution"],
)
def test_damage_to_format_1_is_noticed_and_not_rewritten(numbers, place, value, cause):
    """Each case changes the low byte of one number, and deflates the pack again."""
    game, _ = in_format_1("freecell")
    body = bytearray(zlib.decompress(game.pack[6:], wbits=-15))
    body[len("Ada") + 8 * game.packed * numbers + place % game.packed] = value
    damaged = game._replace(pack=game.pack[:6] + zlib.compress(body, wbits=-15))
    refusal = packing.pack(damaged, [])
    assert (type(refusal), cause in str(refusal)) == (PackError, True), refusal


def test_format_1_of_the_wrong_length_is_refused():
    game, _ = in_format_1("klondike")
    for pack in [game.pack + b"\0", *(game.pack[:cut] for cut in range(len(game.pack)))]:
        with pytest.raises(PackError):
            packing.read(game._replace(pack=pack))


def test_the_bytes_of_format_2_stay_readable():
    pack = bytes.fromhex(
        "02040002001d4b494dcc5128315428315228cd4bc957284a2dce4ccf4b4d5148294a2c676066606064666165"
        "6062c00e187149404101508120481d0e7966366664b30179e1fd3c"
    )
    steps, solution = pack_format.read(pack, b"owner", EXPERTS["klondike"].rules)
    assert solution == "draw t1-t2x3"
    assert steps == [
        ("deal", (False, False), 0),
        ("t1-t2x3", (True, False), 70_000),
        ("undo", (False, True), 1),
        ("resigned", (False, False), 2),
    ]
