import json

import pytest

from kibitz_protocol import Event, asyncapi, codec, fold
from kibitz_protocol.errors import BadRequest, KibitzError, Stale, from_reply, to_reply
from kibitz_protocol.replies import Error
from tests.rules.tables import played
from tests.support.cases import DEAD

DEALT, MOVED = (state.last for state in played({**DEAD, "moves": ["draw"]}))


def wire(message, **more):
    return json.loads(codec.encode(message)) | more


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"type": "ping", "colour": None}, "colour"),
        ({"type": "shuffle"}, "shuffle"),
        ({"type": "move", "game": "g", "seq": 1}, "`move` is missing"),
        ({"type": "move", "game": "g", "seq": True, "move": "draw"}, "`seq`"),
        ({"type": "move", "game": "g", "seq": 1.0, "move": "draw"}, "`seq`"),
        ({"type": "undo", "game": "g", "seq": 1, "after": []}, "`after`"),
        ({"type": "start", "variant": "klondike", "undo": 1}, "`undo`"),
        ({"type": "start", "variant": "klondike", "number": 0}, "`number`"),
        ({"type": "race.create", "variant": "klondike", "countdown_ms": 999}, "1000"),
    ],
)
def test_a_bad_request_names_its_cause(fields, cause):
    with pytest.raises(BadRequest, match=cause) as caught:
        codec.decode_request(json.dumps({"id": "seven", **fields}))
    assert caught.value.request_id == "seven"


def test_a_client_reads_what_a_later_server_may_say():
    assert codec.decode_push({"type": "chat", "text": "hello"}) is None
    event = codec.decode_push(wire(MOVED, kind="shuffled", score=-5, luck=7))
    assert type(event) is Event
    game = fold(fold(None, DEALT), event)
    assert (game.seq, game.score, len(game.piles["waste"])) == (2, -5, 3)
    error = from_reply(Error(code="on_fire", reason="new", params={}, message="Oh dear."))
    assert (type(error), error.code) == (KibitzError, "on_fire")


def test_an_error_crosses_the_wire_as_its_own_type():
    error = from_reply(codec.decode(Error, wire(to_reply(Stale("Behind.", seq=4), 1))))
    assert (type(error), error.seq, str(error)) == (Stale, 4, "Behind.")


def test_the_fold_refuses_a_gap_or_a_repeat():
    with pytest.raises(ValueError, match="starts with"):
        fold(None, MOVED)
    with pytest.raises(ValueError, match="can't follow"):
        fold(fold(fold(None, DEALT), MOVED), MOVED)


def test_every_field_in_the_asyncapi_document_has_a_description():
    schemas = asyncapi.document()["components"]["schemas"]
    fields = [field for one in schemas.values() for field in one.get("properties", {}).values()]
    assert len(fields) > 500 and all(one["description"].endswith(".") for one in fields)
    assert schemas["Move"]["properties"]["game"]["description"] == "The game's id."
