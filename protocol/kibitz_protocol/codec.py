"""Between bytes and typed messages."""

from functools import cache
from typing import Any, TypeVar

import orjson
from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from .errors import BadRequest, bad_field
from .events import AnyEvent, Event
from .notation import QUOTED, Misread, quote
from .replies import (
    CrowdPush,
    DevicesPush,
    DuelPush,
    GalleryPush,
    LobbyPush,
    NoticePush,
    PlayingPush,
    RacePush,
    ResultPush,
    TournamentPush,
)
from .requests import REQUESTS, Request

T = TypeVar("T")
Push = (
    Event
    | CrowdPush
    | GalleryPush
    | LobbyPush
    | RacePush
    | TournamentPush
    | DuelPush
    | NoticePush
    | ResultPush
    | PlayingPush
    | DevicesPush
)
PUSHES: dict[str, Any] = {
    "event": AnyEvent,
    "crowd": CrowdPush,
    "gallery": GalleryPush,
    "lobby": LobbyPush,
    "race": RacePush,
    "tournament": TournamentPush,
    "duel": DuelPush,
    "notice": NoticePush,
    "result": ResultPush,
    "playing": PlayingPush,
    "account": DevicesPush,
}

encode = orjson.dumps
_adapter = cache(TypeAdapter[Any])


def encode_request(request: Request) -> bytes:
    return encode({name: value for name, value in vars(request).items() if value is not None})


def decode_request(frame: str | bytes, max_nesting: int = 8) -> Request:
    """Raises BadRequest, naming the cause, and with the frame's `request_id` if it has one."""
    if not isinstance(frame, str):
        raise BadRequest("A request is sent in a text frame, not a binary one.", "binary_frame")
    try:
        fields = orjson.loads(frame)
    except orjson.JSONDecodeError as error:
        message = "The frame isn't JSON: {detail}."
        raise BadRequest(message, "not_json", detail=str(error), position=error.pos) from None
    if type(fields) is not dict:
        raise BadRequest("A request is a JSON object.", "not_an_object")
    if type(fields.get("id")) not in (int, str):
        raise BadRequest("A request needs an `id`: an integer or a string.", "no_id", field="id")
    try:
        return _request(fields, max_nesting)
    except BadRequest as error:
        error.request_id = fields["id"]
        raise


def _request(fields: dict[str, Any], max_nesting: int) -> Request:
    name = fields.get("type")
    if type(name) is not str:
        raise BadRequest("A request needs a `type`, as a string.", "no_type", field="type")
    kind = REQUESTS.get(name)
    if kind is None:
        message = "There is no request of type {given}."
        raise BadRequest(message, "unknown_type", field="type", given=quote(name))
    if None in fields.values():
        known = kind.model_fields
        fields = {k: v for k, v in fields.items() if v is not None or k not in known}
    try:
        request: Request = kind.__pydantic_validator__.validate_python(fields)
    except ValidationError as error:
        # A valid request has no nesting, so the depth is measured only when one is refused.
        if _nests_deeper(fields, max_nesting):
            message = "JSON may nest {most} deep at most."
            raise BadRequest(message, "nested_too_deep", most=max_nesting) from None
        raise explain(error) from None
    return request


def _nests_deeper(value: object, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_nests_deeper(one, depth - 1) for one in inner)


def explain(error: ValidationError) -> BadRequest:
    """What pydantic found wrong, as a refusal that never repeats a long input."""
    faults = error.errors(include_url=False, include_input=False)
    fault = next((one for one in faults if one["type"] == "extra_forbidden"), faults[0])
    field = ".".join(map(str, fault["loc"]))
    if fault["type"] == "extra_forbidden":
        message = "Unknown field {given}."
        return BadRequest(message, "unknown_field", field=field[:QUOTED], given=quote(field))
    if fault["type"] == "missing":
        return BadRequest(
            "The field `{name}` is missing.", "missing_field", field=field, name=field
        )
    if field == "after.int":
        return bad_field("after", Misread("it should be an integer or a string", "not_an_id"))
    if not field:
        return BadRequest("Bad request: {detail}.", "bad_shape", detail=str(_cause(fault)))
    return bad_field(field, _cause(fault))


def _cause(fault: ErrorDetails) -> Misread:
    """The reasons are our own, so that they stay the same whatever pydantic calls a fault."""
    match fault["type"], fault.get("ctx"):
        case _, {"error": Misread() as cause}:
            return cause
        case "int_type", _:
            return Misread("it should be a valid integer", "not_an_integer")
        case "string_type", _:
            return Misread("it should be a valid string", "not_a_string")
        case "bool_type", _:
            return Misread("it should be a valid boolean", "not_a_boolean")
        case _, {"ge": int(n)}:
            return Misread("it should be greater than or equal to {least}", "too_small", least=n)
        case _, {"le": int(n)}:
            return Misread("it should be less than or equal to {most}", "too_big", most=n)
        case "string_too_long", {"max_length": int(n)}:
            return Misread("String should have at most {most} characters", "too_long", most=n)
        case _, {"pattern": str(form)}:
            return Misread("String should match pattern '{pattern}'", "wrong_form", pattern=form)
        case "literal_error", {"expected": str(listed)}:
            choices = listed.replace(" or ", ", ").replace("'", "")
            return Misread("it should be " + listed, "not_a_choice", choices=choices)
    detail = fault["msg"].replace("Input should", "it should")
    return Misread("{detail}", "bad_value", detail=detail)


def decode(kind: type[T], value: object) -> T:
    """Parsed JSON from the server as a `kind`, less unknown fields. Raises ValidationError."""
    result: T = _adapter(kind).validate_python(value)  # type: ignore[arg-type]
    return result


def decode_push(fields: dict[str, Any]) -> Push | None:
    """A push, or None for a type from a later release."""
    kind = PUSHES.get(fields["type"])
    return None if kind is None else decode(kind, fields)
