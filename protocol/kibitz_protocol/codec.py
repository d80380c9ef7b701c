"""Between bytes and typed messages."""

from functools import cache
from typing import Any, TypeVar

import orjson
from pydantic import TypeAdapter, ValidationError

from .errors import BadRequest
from .events import AnyEvent, Event
from .notation import quote
from .replies import CrowdPush, GalleryPush, LobbyPush, RacePush, TournamentPush
from .requests import REQUESTS, Request

T = TypeVar("T")
Push = Event | CrowdPush | GalleryPush | LobbyPush | RacePush | TournamentPush
PUSHES: dict[str, Any] = {
    "event": AnyEvent,
    "crowd": CrowdPush,
    "gallery": GalleryPush,
    "lobby": LobbyPush,
    "race": RacePush,
    "tournament": TournamentPush,
}

encode = orjson.dumps
_adapter = cache(TypeAdapter[Any])


class Unreadable(BadRequest):
    """A frame that is no request. `id` is its id, if it had one."""

    def __init__(self, message: str, request_id: int | str | None = None) -> None:
        super().__init__(message)
        self.id = request_id


def encode_request(request: Request) -> bytes:
    return encode({name: value for name, value in vars(request).items() if value is not None})


def decode_request(frame: str | bytes, max_nesting: int = 8) -> Request:
    """Raises Unreadable, naming the cause."""
    if not isinstance(frame, str):
        raise Unreadable("A request is sent in a text frame, not a binary one.")
    try:
        fields = orjson.loads(frame)
    except orjson.JSONDecodeError as error:
        raise Unreadable(f"The frame isn't JSON: {error}.") from None
    if type(fields) is not dict:
        raise Unreadable("A request is a JSON object.")
    request_id = fields.get("id")
    if type(request_id) is not int and type(request_id) is not str:
        raise Unreadable("A request needs an `id`: an integer or a string.")
    name = fields.get("type")
    if type(name) is not str:
        raise Unreadable("A request needs a `type`, as a string.", request_id)
    kind = REQUESTS.get(name)
    if kind is None:
        raise Unreadable(f"There is no request of type {quote(name)}.", request_id)
    if None in fields.values():
        known = kind.model_fields
        fields = {k: v for k, v in fields.items() if v is not None or k not in known}
    try:
        request: Request = kind.__pydantic_validator__.validate_python(fields)
    except ValidationError as error:
        # No request nests at all, so only one that is refused anyway needs measuring.
        if _nests_deeper(fields, max_nesting):
            raise Unreadable(f"JSON may nest {max_nesting} deep at most.", request_id) from None
        raise Unreadable(explain(error), request_id) from None
    return request


def _nests_deeper(value: object, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_nests_deeper(one, depth - 1) for one in inner)


def explain(error: ValidationError) -> str:
    """What pydantic found wrong, as one sentence that never repeats a long input."""
    faults = error.errors(include_url=False, include_input=False)
    fault = next((one for one in faults if one["type"] == "extra_forbidden"), faults[0])
    field = ".".join(map(str, fault["loc"]))
    if fault["type"] == "extra_forbidden":
        return f"Unknown field {quote(field)}."
    if fault["type"] == "missing":
        return f"The field `{field}` is missing."
    if field == "after.int":
        return "Bad `after`: it should be an integer or a string."
    cause = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    return f"Bad `{field}`: {cause}." if field else f"Bad request: {cause}."


def decode(kind: type[T], value: object) -> T:
    """Parsed JSON from the server as a `kind`, less unknown fields. Raises ValidationError."""
    result: T = _adapter(kind).validate_python(value)  # type: ignore[arg-type]
    return result


def decode_push(fields: dict[str, Any]) -> Push | None:
    """A push, or None for a type from a later release."""
    kind = PUSHES.get(fields["type"])
    return None if kind is None else decode(kind, fields)
