"""The protocol as an AsyncAPI 3 document, generated from the message types."""

import ast
import inspect
import sys
from collections import ChainMap
from functools import cache
from itertools import pairwise
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from .codec import PUSHES
from .replies import PROTOCOL, Error
from .requests import REQUESTS


class _Schemas(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def dataclass_schema(self, schema: Any) -> JsonSchemaValue:
        return _described(super().dataclass_schema(schema), schema["cls"])

    def model_schema(self, schema: Any) -> JsonSchemaValue:
        return _described(super().model_schema(schema), schema["cls"])

    def tagged_union_schema(self, schema: Any) -> JsonSchemaValue:
        # Every known kind of event is also a plain `Event`, so `oneOf` would match none.
        return {"anyOf": [self.generate_inner(choice) for choice in schema["choices"].values()]}


def _described(schema: JsonSchemaValue, kind: type) -> JsonSchemaValue:
    """Give each field the docstring that follows it in its class, or else in the nearest base.

    Pydantic can do this too, but only as a class is defined, which would slow every start.
    """
    known = ChainMap(
        *(_docstrings(base.__module__).get(base.__name__, {}) for base in kind.__mro__)
    )
    for name, field in schema["properties"].items():
        field["description"] = "What kind of message this is." if name == "type" else known[name]
    return schema


@cache
def _docstrings(module: str) -> dict[str, dict[str, str]]:
    """For each class in one of the protocol's modules, its fields' docstrings."""
    if not module.startswith(f"{__package__}."):
        return {}
    tree = ast.parse(inspect.getsource(sys.modules[module]))
    found: dict[str, dict[str, str]] = {}
    for kind in (one for one in tree.body if isinstance(one, ast.ClassDef)):
        for pair in pairwise(kind.body):
            match pair:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    found.setdefault(kind.name, {})[name] = " ".join(text.split())
    return found


def _message(name: str) -> dict[str, str]:
    return {"$ref": f"#/channels/socket/messages/{name}"}


def document() -> dict[str, Any]:
    """The document, from the server's side: it receives requests and sends the rest."""
    replies = {kind.reply.__name__: kind.reply for kind in REQUESTS.values()}
    kinds: dict[str, Any] = {**REQUESTS, **replies, "error": Error, **PUSHES}
    payloads, schemas = TypeAdapter.json_schemas(
        [(name, "validation", TypeAdapter(kind)) for name, kind in kinds.items()],
        ref_template="#/components/schemas/{model}",
        schema_generator=_Schemas,
    )
    for kind in REQUESTS.values():
        schemas["$defs"][kind.__name__]["required"].insert(0, "type")
    channel = {"$ref": "#/channels/socket"}
    requests = {
        name: {
            "action": "receive",
            "summary": kind.__doc__,
            "channel": channel,
            "messages": [_message(name)],
            "reply": {
                "channel": channel,
                "messages": [_message(kind.reply.__name__), _message("error")],
            },
        }
        for name, kind in REQUESTS.items()
    }
    pushes = {
        name: {"action": "send", "channel": channel, "messages": [_message(name)]}
        for name in PUSHES
    }
    messages = {name: {"name": name, "payload": payloads[name, "validation"]} for name in kinds}
    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "Kibitz",
            "version": str(PROTOCOL),
            "description": "Live solitaire. Each text frame is one JSON object.",
        },
        "defaultContentType": "application/json",
        "channels": {"socket": {"address": "/ws", "messages": messages}},
        "operations": requests | pushes,
        "components": {"schemas": schemas["$defs"]},
    }
