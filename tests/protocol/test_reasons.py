"""Every refusal that a server can send has a reason of its own, and its values as `params`."""

import ast
from collections import defaultdict
from pathlib import Path

from kibitz_protocol import errors

ROOT = Path(__file__).parents[2]
KINDS = {kind.__name__ for kind in errors.KibitzError.__subclasses__()}


def refusals():
    for path in (ROOT / "server/kibitz_server").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(call, ast.Call) and getattr(call.func, "id", None) in KINDS:
                yield f"{path.name}:{call.lineno}", call


def test_each_has_a_reason_and_no_value_is_written_into_its_message():
    found = list(refusals())
    faulty = [
        where for where, call in found if len(call.args) < 2 or type(call.args[0]) is ast.JoinedStr
    ]
    assert len(found) > 90 and faulty == []


def test_a_reason_has_one_code_and_one_message():
    meanings = defaultdict(set)
    for _, call in refusals():
        if len(call.args) == 2 and all(type(one) is ast.Constant for one in call.args):
            meanings[call.args[1].value].add((call.func.id, call.args[0].value))
    assert {reason: said for reason, said in meanings.items() if len(said) > 1} == {}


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
