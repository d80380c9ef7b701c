"""`kibitz bot --offline`: a batch of games with no server."""

import asyncio
import contextlib
import math
import multiprocessing
import secrets
import signal
import sys
from collections.abc import AsyncGenerator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from typing import Any, NamedTuple

import orjson
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from kibitz_games import Solitaire
from kibitz_protocol.errors import BadRequest, IllegalMove, KibitzError

from .output import say, say_json, warn
from .strategy import Strategy

MAX_EVENTS = 10_000
"""As on a server. A strategy that goes round in circles resigns there."""
Z = 1.96
Result = dict[str, Any]

_strategy = cache(Strategy)


class Batch(NamedTuple):
    strategy: str | None
    variant: str
    deal: str | None
    number: int | None

    def dealt(self, seed: str) -> Solitaire:
        return Solitaire(self.variant, seed=seed, deal=self.deal, number=self.number)


async def run_batch(
    batch: Batch, games: int, seed: str | None, jobs: int, *, as_json: bool
) -> None:
    seed, won = secrets.token_hex(4) if seed is None else seed, 0
    batch.dealt(seed)  # A wrong variant, deal or strategy is said once, before any work.
    if batch.strategy:
        _strategy(batch.strategy)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    console, shared = Console(stderr=True), sys.stdout.isatty()
    bar = Progress(
        *columns,
        console=console,
        transient=True,
        redirect_stdout=shared,
        disable=not console.is_terminal,
    )
    with bar:
        task, seeds = bar.add_task("Playing", total=games), [f"{seed} {n}" for n in range(games)]
        async with contextlib.aclosing(_results(batch, seeds, jobs)) as results:
            async for result in results:
                won += result["outcome"] == "won"
                bar.update(task, advance=1, description=f"Won {won:,}")
                if as_json:
                    say(orjson.dumps(result).decode())
                elif "error" in result:
                    warn(f"{result['error']} The deal: {result['deal']}")
    low, high = wilson(won, games)
    if as_json:
        say_json({"games": games, "won": won, "low": low, "high": high, "seed": seed})
    else:
        rate = f"{won / games:.1%}, and with 95% confidence {low:.1%} to {high:.1%}"
        say(f"Won {won:,} of {games:,}: {rate}. Seed {seed}.")


def wilson(won: int, games: int) -> tuple[float, float]:
    """The Wilson score interval, which stays sound for few games and for rates near 0 or 1."""
    centre, scale = won + Z**2 / 2, games + Z**2
    spread = Z * math.sqrt(won * (games - won) / games + Z**2 / 4)
    return round(max(0, (centre - spread) / scale), 4), round(min(1, (centre + spread) / scale), 4)


async def _results(batch: Batch, seeds: list[str], jobs: int) -> AsyncGenerator[Result, None]:
    """In the order of `seeds`."""
    if jobs == 1:
        for seed in seeds:
            yield await _play(batch, seed)
        return
    ignore_ctrl_c = signal.SIGINT, signal.SIG_IGN
    pool = ProcessPoolExecutor(
        jobs, multiprocessing.get_context("spawn"), signal.signal, ignore_ctrl_c
    )
    ahead: list[Future[Result]] = []
    try:
        for done in range(len(seeds)):
            wanted = seeds[done + len(ahead) : done + 32 * jobs]
            ahead += [pool.submit(_play_in_worker, batch, seed) for seed in wanted]
            yield await asyncio.wrap_future(ahead.pop(0))
    except BrokenProcessPool:
        raise KibitzError("A process that was playing has died.") from None
    finally:
        for child in multiprocessing.active_children():
            child.terminate()
        pool.shutdown(cancel_futures=True)


def _play_in_worker(batch: Batch, seed: str) -> Result:
    return asyncio.run(_play(batch, seed))


async def _play(batch: Batch, seed: str) -> Result:
    """As the same strategy would play it online, except that a wrong move only loses the game."""
    table, ending = batch.dealt(seed), {"outcome": "resigned"}
    while not (game := table.game).outcome and not game.stuck:
        await asyncio.sleep(0)  # For Ctrl-C.
        if game.finishable:
            table.finish()
            continue
        if batch.strategy:
            move = await _strategy(batch.strategy).ask(game, lambda: table.history)
        else:
            move = table.hint()
        if move is None or game.seq >= MAX_EVENTS:
            break
        try:
            table.undo() if move == "undo" else table.play(move)
        except (BadRequest, IllegalMove) as refusal:
            ending = {"outcome": "lost", "error": f"The strategy chose {move!r}. {refusal.message}"}
            break
    result = {"deal": table.deal, "outcome": "won", "home": game.home, "moves": game.moves}
    return result if game.outcome else result | ending
