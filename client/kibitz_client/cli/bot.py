"""`kibitz bot`: play with a strategy function."""

import asyncio
import contextlib
import importlib
import importlib.util
import inspect
import math
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType

import click

from kibitz_protocol import Game
from kibitz_protocol.errors import BadRequest, GameOver, IllegalMove, KibitzError, LimitReached
from kibitz_protocol.notation import MAX_NAME_LENGTH

from ..game import LiveGame
from ..terminal import words
from . import lines, races
from .options import Options, Target, command
from .output import say, warn
from .session import Session, dealing, session

Strategy = Callable[[Game], object]


@command
@click.argument("strategy", required=False)
@click.option("--variant", default="klondike", help="What to play. Default: klondike.")
@click.option("--games", type=click.IntRange(1), help="How many games to play. Default: 1.")
@click.option("--deal", metavar="CARDS", help="Play these cards.")
@click.option("--winnable", is_flag=True, help="Play deals that are proven winnable.")
@click.option("--daily", is_flag=True, help="Play today's daily race.")
@click.option("--race", metavar="RACE", help="Join this race, by its id or link.")
@click.option(
    "--delay",
    type=click.FloatRange(0, 3600),
    default=0,
    metavar="SECONDS",
    help="Wait before each move, for the sake of spectators.",
)
async def bot(
    options: Options,
    strategy: str | None,
    variant: str,
    games: int | None,
    deal: str | None,
    winnable: bool,
    daily: bool,
    race: str | None,
    delay: float,
) -> None:
    """Let a function play, as a bot player of its own.

    STRATEGY is module:function or file.py:function. The function, plain or async, gets the game
    and returns a move, or None to resign. Without one, the bot follows the server's hints.
    """
    if daily + (race is not None) + bool(games or deal is not None or winnable) > 1:
        raise click.UsageError("Choose --daily, --race, or games (--games, --deal, --winnable).")
    if math.isnan(delay):
        raise click.UsageError("--delay takes a number of seconds.")
    target = Target("daily", variant) if daily else None
    if race is not None:
        target = options.locate(race, "race", "daily")
    choose = load(strategy) if strategy else None
    name = options.name or (Path(strategy).name[-MAX_NAME_LENGTH:] if strategy else "Hint follower")
    async with session(options, playing=True, bot=name) as opened:
        if target:
            live = await races.find(opened, target)
            if not (choose or live.state.hints):
                raise KibitzError(
                    "Hints are off in this race, and a bot with no strategy only follows hints. "
                    "It hasn't joined. Give it one: kibitz bot file.py:function --race RACE"
                )
            await live.join()
            await _play(opened, await races.wait_for_deal(opened, live), choose, delay)
            if you := await live.standing():
                say(words.standing(you))
            lines.show_notices(live)
            return
        won = 0
        for _ in range(games or 1):
            start = opened.client.start(variant, deal=deal, winnable=winnable)
            game = await (dealing(start) if winnable else start)
            await _play(opened, game, choose, delay)
            won += game.state.outcome == "won"
        say(f"Won {won} of {games or 1}.")


async def _play(opened: Session, live: LiveGame, choose: Strategy | None, delay: float) -> None:
    player = words.who(live.state.player)
    say(f"{player} plays {live.state.variant}: {opened.link('game', live.id)}")
    with contextlib.suppress(GameOver):  # Time ran out.
        try:
            while not live.over:
                await asyncio.sleep(delay)
                await _step(live, choose)
        except LimitReached as limit:
            warn(limit.message)
            await live.resign()
    say(words.ending(live.state))


async def _step(live: LiveGame, choose: Strategy | None) -> None:
    game = live.state
    if game.finishable:
        await live.finish()
        return
    move = None if game.stuck else await (_ask(choose, game) if choose else live.hint())
    try:
        await (
            live.resign() if move is None else live.undo() if move == "undo" else live.play(move)
        )
    except (BadRequest, IllegalMove) as refusal:
        raise KibitzError(f"The strategy chose {move!r}. {refusal.message}") from None


async def _ask(choose: Strategy, game: Game) -> str | None:
    with _users_code("The strategy failed"):
        move = choose(game)
        if inspect.isawaitable(move):
            move = await move
    if move is None or isinstance(move, str):
        return move
    raise KibitzError(f"The strategy returned {move!r}, not a move such as 'draw', or None.")


def load(strategy: str) -> Strategy:
    source, _, name = strategy.rpartition(":")
    if not source or not name:
        raise click.UsageError("Name the strategy as module:function or file.py:function.")
    with _users_code(f"{source} can't be loaded"):
        module = _import(source)
    function: Strategy | None = getattr(module, name, None)
    if not callable(function):
        raise KibitzError(f"{source} has no function called {name}.")
    return function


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
    """Its author wants the traceback of a fault in a strategy."""
    try:
        yield
    except KibitzError:
        raise
    except Exception as error:
        traceback.print_exc()
        raise KibitzError(f"{failure}: {error!r}") from None
