"""What every command shares: its options, links as arguments, and how it fails."""

import asyncio
import functools
import os
import sys
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, NamedTuple, TypeVar
from urllib.parse import parse_qsl, unquote

import click

from kibitz_protocol.errors import KibitzError
from kibitz_protocol.notation import quote

from ..address import DEFAULT_SERVER, origin, pasted
from . import output

F = TypeVar("F", bound=Callable[..., Any])
Body = Callable[..., Coroutine[Any, Any, None]]
_PAGES = ("game", "race", "daily", "tournament", "player")
_VIEWS = ("screen", "show", "tv")
"""What may follow a page's id in a link, for another view of the same thing."""
INTERRUPTED = 130

number_option = click.option(
    "--number",
    type=click.IntRange(1, 2**31 - 1),
    metavar="N",
    help="The deal with this number, in a game whose deals have numbers.",
)

json_option = click.option("--json", is_flag=True, help="Print JSON, one object to a line.")
wait_option = click.option(
    "--wait",
    "wait_ms",
    type=click.IntRange(0, 60),
    metavar="SECONDS",
    callback=lambda _, __, seconds: seconds and seconds * 1000,
    help="How long a duel waits for a live rival. Default: 5.",
)
csv_option = click.option("--csv", is_flag=True, help="Every place, as CSV.")


def off_switch(flag: str, name: str, help: str) -> Callable[[F], F]:
    """A flag such as `--no-undo`, which gives the argument `name` False."""
    return click.option(
        flag, name, is_flag=True, callback=lambda _, __, given: not given, help=help
    )


def _seconds_option(flag: str, name: str, most: int, help: str) -> Callable[[F], F]:
    """It is typed in seconds, and gives the argument `name` in milliseconds."""
    return click.option(
        flag,
        name,
        type=click.IntRange(1, most),
        metavar="SECONDS",
        callback=lambda _, __, seconds: seconds and seconds * 1000,
        help=help,
    )


def _together(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    def add(function: F) -> F:
        for option in reversed(options):
            function = option(function)
        return function

    return add


def paging_options(things: str) -> Callable[[F], F]:
    shown = f"{things.capitalize()} to show (20)."
    return _together(
        click.option(
            "--offset", type=click.IntRange(0), default=0, help=f"Skip this many {things}."
        ),
        click.option("--limit", type=click.IntRange(1, 100), default=20, help=shown),
    )


race_options = _together(
    click.option("--title", help="What to call the race."),
    click.option("--deal", metavar="CARDS", help="Race on these cards, not on a proven deal."),
    number_option,
    _seconds_option(
        "--time-limit", "time_limit_ms", 7200, "How long the race may last. Default: 900."
    ),
    _seconds_option("--countdown", "countdown_ms", 60, "From the start to the deal. Default: 10."),
    off_switch("--no-undo", "undo", "Race without undo."),
    click.option("--late", is_flag=True, help="Let people join after the start. Seals the boards."),
)
"""The terms of a race or a round. Their arguments are named as the library takes them."""


class Target(NamedTuple):
    """What an argument names: a `daily` by its variant, and anything else by its id."""

    kind: str
    id: str
    day: date | None = None
    """The day of a `daily`, if one is named."""
    solution: bool = False
    """Whether the link is to the solution of the game or race."""
    by: str | None = None
    """The id of the player who shared a daily's link."""
    key: str | None = None
    """What opens a `beat` link to a private game."""
    show: bool = False
    """Whether the link is to a race's boards, side by side."""

    def on(self, day: datetime | None) -> "Target":
        """With the day that `--date` gives, if any."""
        if day is None:
            return self
        if self.kind != "daily":
            raise click.UsageError("--date goes with a daily race, such as klondike.")
        if self.day not in (None, day.date()):
            raise click.UsageError(f"The link is to {self.day}, but --date is {day.date()}.")
        return self._replace(day=day.date())


def usual_server() -> str:
    """The server of a command that names none, as it was written."""
    return os.environ.get("KIBITZ_SERVER") or DEFAULT_SERVER


@dataclass
class Options:
    server: str | None = None
    name: str | None = None
    plain: bool = False
    strict: bool = False

    @property
    def address(self) -> str:
        return origin(self.server or usual_server())

    @property
    def full_screen(self) -> bool:
        return not (self.plain or self.strict) and output.can_fill_screen()

    def locate(self, text: str, *kinds: str) -> Target:
        """Read a link to one of `kinds`, which also sets the server, or an id of the first."""
        text = pasted(text)
        if text and "/" not in text:
            return Target(kinds[0], text)
        address, _, query = text.partition("#")[0].partition("?")
        steps = pasted(address).split("/")
        has_view = len(steps) > 3 and steps[-3] in _PAGES and steps[-1] in _VIEWS
        view = steps.pop() if has_view else None
        match steps[-2:]:
            case [kind, name] if kind in kinds:
                self.server = origin(text)
                fields = dict(parse_qsl(pasted(unquote(query)), keep_blank_values=True))
                day = _linked_day(fields.get("date")) if kind == "daily" else None
                by, key = fields.get("by"), fields.get("key")
                solution, show = "solution" in fields, view == "show"
                return Target(kind, pasted(unquote(name)), day, solution, by, key, show)
            case ["beat", _]:
                raise KibitzError("That link invites you to beat a game. Give it to: kibitz play")
            case [kind, _] if kind in _PAGES:
                raise KibitzError(f"That is a link to a {kind}, and this needs a {kinds[0]}.")
        example = f"{DEFAULT_SERVER}/{kinds[0]}/…"
        raise KibitzError(f"{quote(text)} is neither an id nor a link such as {example}")


def _linked_day(text: str | None) -> date | None:
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        raise KibitzError(
            f"The link's date, {quote(text or '')}, isn't a date in the form YYYY-MM-DD."
        ) from None


def _remember(context: click.Context, option: click.Parameter, value: object) -> None:
    if value is not None and value is not False:
        setattr(context.ensure_object(Options), str(option.name), value)


def command_options(function: F) -> F:
    """The options that are accepted both before and after a command's name."""
    option = functools.partial(click.option, expose_value=False, callback=_remember)
    where = f"The server. Default: $KIBITZ_SERVER, or {DEFAULT_SERVER}."
    function = option("--plain", is_flag=True, help="Print lines, even on a terminal.")(function)
    function = option("--name", metavar="NAME", help="Be called this from now on.")(function)
    return option("--server", metavar="URL", help=where)(function)


def command(group: click.Group, help: str | None = None) -> Callable[[Body], click.Command]:
    """Add a command to `group`, from a coroutine whose first argument is the `Options`.

    The function's first word names it, so that `join_race` is `kibitz race join`.
    """

    def add(body: Body) -> click.Command:
        @functools.wraps(body)
        def start(**arguments: Any) -> None:
            run(body(click.get_current_context().ensure_object(Options), **arguments))

        return command_options(group.command(body.__name__.partition("_")[0], help=help)(start))

    return add


def run(work: Coroutine[Any, Any, None]) -> None:
    try:
        asyncio.run(work)
    except KibitzError as error:
        output.warn(f"Error: {error.message}")
        sys.exit(1)
    except BrokenPipeError:
        raise  # click ends quietly.
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        output.warn(f"Error: {where}{error.strerror or error}")
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
