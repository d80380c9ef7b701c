"""Every name that a program written against this release may use."""

import dataclasses
import inspect
from collections import ChainMap

import click

import kibitz_client
import kibitz_games
import kibitz_protocol
from kibitz_client.cli import kibitz
from kibitz_protocol import asyncapi
from kibitz_protocol.errors import KibitzError
from kibitz_server.cli import main as kibitz_server
from tests.support.variants import VARIANTS


def in_asyncapi(document):
    """Each message with its fields and their fixed values, however deep, by their wire names."""
    schemas = document["components"]["schemas"]

    def walk(schema, path):
        if "$ref" in schema:
            schema = schemas[schema["$ref"].rpartition("/")[2]]
        yield path
        for value in schema.get("enum", [schema["const"]] if "const" in schema else []):
            yield f"{path}={value}"
        for name, field in schema.get("properties", {}).items():
            yield from walk(field, f"{path}.{name}")
        for inner in [*schema.get("anyOf", []), *([schema["items"]] if "items" in schema else [])]:
            yield from walk(inner, path)

    messages = document["channels"]["socket"]["messages"]
    for name, operation in document["operations"].items():
        replies = operation.get("reply", {}).get("messages", [])
        for reference in operation["messages"] + replies:
            message = reference["$ref"].rpartition("/")[2]
            label = "error" if message == "error" else name + " ok" * (reference in replies)
            yield from walk(messages[message]["payload"], f"wire {label}")


def _in_python(value, path):
    yield path
    if inspect.isfunction(value):
        yield from (
            f"{path}({name})" for name in inspect.signature(value).parameters if name != "self"
        )
    elif dataclasses.is_dataclass(value):
        yield from (f"{path}.{field.name}" for field in dataclasses.fields(value))
    elif inspect.isclass(value):
        own = (vars(kind) for kind in value.__mro__ if kind.__module__.startswith("kibitz"))
        for name, member in ChainMap(*own).items():
            if not name.startswith("_"):
                yield from _in_python(member, f"{path}.{name}")


def _in_command(command, path):
    yield path
    for option in command.params:
        if isinstance(option, click.Option):
            yield from (f"{path} {flag}" for flag in option.opts + option.secondary_opts)
            if option.envvar:
                yield f"variable {option.envvar}"
    for name, inner in getattr(command, "commands", {}).items():
        yield from _in_command(inner, f"{path} {name}")


def public_names():
    for package in (kibitz_client, kibitz_games, kibitz_protocol):
        for name in package.__all__:
            yield from _in_python(getattr(package, name), f"python {package.__name__}.{name}")
    yield from _in_command(kibitz, "command kibitz")
    yield from _in_command(kibitz_server, "command kibitz-server")
    yield from (f"code {kind.code}" for kind in KibitzError.__subclasses__())
    yield from (f"variant {variant}" for variant in VARIANTS)
    yield from in_asyncapi(asyncapi.document())
