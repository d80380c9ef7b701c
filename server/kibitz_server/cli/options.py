"""Settings as flags and variables, and failures as one line."""

import asyncio
import os
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

import click
from pydantic import ValidationError

from kibitz_protocol.errors import KibitzError
from kibitz_protocol.notation import quote

from ..settings import Settings, flag, variable
from ..store import Unusable

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")


def setting_options(*names: str) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for name in reversed(names):
            field = Settings.model_fields[name]
            default = field.default
            shown = ("off", "on")[default] if isinstance(default, bool) else default
            command = click.option(
                flag(name),
                metavar={bool: "on|off", int: "N"}.get(type(default), "TEXT"),
                envvar=variable(name),
                help=f"{field.description}  [{variable(name)}; default: {shown}]",
            )(command)
        return command

    return decorate


def read_settings(given: dict[str, str | None]) -> Settings:
    """A flag before the subcommand counts too, and beats a variable."""
    context = click.get_current_context()
    for name in given:
        if context.parent and not _typed(context, name) and _typed(context.parent, name):
            given[name] = context.parent.params[name]
    if os.environ.get("DYNO"):
        _fit_to_platform(given)
    try:
        return Settings.model_validate(
            {name: value.strip() for name, value in given.items() if value is not None}
        )
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        cause = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        if fault["type"] == "bool_parsing":
            cause = "it should be on or off"
        raise click.ClickException(
            f"Bad {variable(name)} ({flag(name)}) {quote(str(given[name]))}: {cause}."
        ) from None


def _fit_to_platform(given: dict[str, str | None]) -> None:
    """A Procfile platform wipes its disk at every restart, and puts its router in front."""
    if given.get("database_url") is None:
        raise click.ClickException(
            "Set DATABASE_URL to a PostgreSQL database. This platform wipes its disk at every"
            " restart, and a SQLite file with it."
        )
    if given.get("proxies") is None:
        given["proxies"] = "1"


def _typed(context: click.Context, name: str) -> bool:
    return context.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE


def run(work: Coroutine[Any, Any, T]) -> T:
    """Run on uvloop where it is installed. A failure that we foresee ends in one line."""
    try:
        from uvloop import new_event_loop
    except ImportError:
        from asyncio import new_event_loop  # type: ignore[assignment]
    try:
        with asyncio.Runner(loop_factory=new_event_loop) as runner:
            return runner.run(work)
    except (Unusable, KibitzError) as error:
        raise click.ClickException(str(error)) from None
