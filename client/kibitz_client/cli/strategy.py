"""A user's strategy: loading it, and asking it for a move."""

import contextlib
import importlib
import importlib.util
import inspect
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType

import click

from kibitz_protocol import Event, Game
from kibitz_protocol.errors import KibitzError


class Strategy:
    """A function named as `module:function` or `file.py:function`."""

    def __init__(self, name: str) -> None:
        source, _, attribute = name.rpartition(":")
        if not source or not attribute:
            raise click.UsageError("Name the strategy as module:function or file.py:function.")
        with _users_code(f"{source} can't be loaded"):
            module = _import(source)
        if not callable(function := getattr(module, attribute, None)):
            raise KibitzError(f"{source} has no function called {attribute}.")
        self._choose = function
        self.wants_history = _needs(function, "history")

    async def ask(self, game: Game, history: Callable[[], list[Event]]) -> str | None:
        extra = {"history": history()} if self.wants_history else {}
        with _users_code("The strategy failed"):
            move = self._choose(game, **extra)
            if inspect.isawaitable(move):
                move = await move
        if move is None or isinstance(move, str):
            return move
        raise KibitzError(f"The strategy returned {move!r}, not a move such as 'draw', or None.")


def _needs(function: Callable[..., object], name: str) -> bool:
    """A parameter with a default doesn't count: the function may use it as its own memory."""
    others = list(inspect.signature(function).parameters.values())[1:]
    return any(one.name == name and one.default is one.empty for one in others)


def _import(source: str) -> ModuleType:
    if not source.endswith(".py"):
        sys.path.insert(0, os.getcwd())
        try:
            return importlib.import_module(source)
        except ModuleNotFoundError as error:
            if not f"{source}.".startswith(f"{error.name}."):
                raise
            raise KibitzError(f"There is no module called {source}.") from None
    spec = importlib.util.spec_from_file_location("kibitz_strategy", source)
    if not (os.path.isfile(source) and spec and spec.loader):
        raise KibitzError(f"There is no file called {source}.")
    sys.path.insert(0, str(Path(source).resolve().parent))
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@contextlib.contextmanager
def _users_code(failure: str) -> Iterator[None]:
    """Print the traceback of a fault in a strategy, since its author needs it."""
    try:
        yield
    except KibitzError:
        raise
    except Exception as error:
        traceback.print_exc()
        raise KibitzError(f"{failure}: {error!r}") from None
