"""Commands about a game that has been played: replay, review and export."""

import asyncio
import os
from contextlib import AsyncExitStack
from pathlib import Path

import click

from kibitz_protocol import Record, fold
from kibitz_protocol.errors import KibitzError
from kibitz_protocol.records import Unsound, read_record

from .. import http
from ..link import Disconnected
from ..shared import words
from ..shared.review import positions
from ..shared.subjects import Solution
from . import lines
from .groups import kibitz
from .options import Options, Target, command
from .output import say, say_json, show_file, warn
from .own_data import save_own_data
from .review_lines import show_review
from .screen import fill_screen
from .session import open_session, with_notice


@command(kibitz)
@click.argument("game")
async def replay(options: Options, game: str) -> None:
    """Replay a game from its id, its link or an exported file, or with - from a pipe.

    A link that ends in ?solution replays the solution of that game or race.
    """
    record = _read_file(game)
    target = Target("game", record.game.id) if record else _locate_record(options, game)
    if target.solution:
        return await _replay_solution(options, target)
    async with AsyncExitStack() as stack:
        if record and not options.full_screen:
            return _show_record(record, game)
        try:
            session = await stack.enter_async_context(open_session(options))
        except Disconnected:
            if record is None:
                raise
            warn("Only a server knows how to lay the cards out, and none answers.")
            return _show_record(record, game)
        source = game if record else session.link("game", target.id)
        record = record or await session.client.record(target.id)
        known = await session.client.variants() if options.full_screen else []
        if fold(None, record.events[0]).variant in [variant.id for variant in known]:
            await fill_screen(session, record)
        else:
            _show_record(record, source)


def _locate_record(options: Options, text: str) -> Target:
    """A game or its solution, or a race's solution. A race itself has no record."""
    target = options.locate(text, "game", "race")
    if target.kind == "race" and not target.solution:
        raise KibitzError("That is a link to a race, and this needs a game.")
    return target


async def _replay_solution(options: Options, target: Target) -> None:
    async with open_session(options) as session:
        client, link = session.client, session.link(target.kind, target.id)
        solve = client.race_solution if target.kind == "race" else client.solution
        record = await with_notice(solve(target.id), "The server is working it out.")
        if options.full_screen:
            await fill_screen(session, Solution(record, link))
        else:
            _show_record(record, f"{link}?solution")


def _read_file(name: str) -> Record | None:
    """The record in the file `name`, or None if that names no file."""
    if "://" in name or not (name == "-" or name.lower().endswith(".json") or os.path.exists(name)):
        return None
    with click.open_file(name, "rb") as file:
        data = file.read()
    try:
        record, _ = read_record(data)
        positions(record)
    except Unsound as fault:
        raise KibitzError(f"{name}: {fault}") from None
    except ValueError as error:
        raise KibitzError(f"{name} is damaged: {error}.") from None
    return record


def _show_record(record: Record, source: str) -> None:
    lines.introduce(game := fold(None, record.events[0]), source)
    for event in record.events[1:]:
        game = lines.show_event(game, event)
    if record.reveal:
        lines.show_reveal(record.reveal)
        say(words.commitment_check(record))
    if not game.outcome:
        say("The game isn't over yet.")


@command(kibitz)
@click.argument("game")
@click.option("--json", is_flag=True, help="Print the review as the server gives it.")
async def review(options: Options, game: str, json: bool) -> None:
    """Say where a finished game was lost, what would have won, and whether it was bad luck."""
    game_id = options.locate(game, "game").id
    async with open_session(options) as session:
        found = await with_notice(session.client.review(game_id), "The server is working it out.")
        if json:
            return say_json(found)
        await show_review(session, await session.client.record(game_id))


@command(kibitz)
@click.argument("game", metavar="[GAME|FILE.zip]", required=False)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write to this file. Default: standard output for a game, kibitz-DATE.zip for your data.",
)
@click.option("--replace", is_flag=True, help="Let your data replace a file, without asking.")
async def export(options: Options, game: str | None, output: Path | None, replace: bool) -> None:
    """Save all your data as a zip file; or a game's record as JSON, from its id or link."""
    if game is None or (game.lower().endswith(".zip") and "://" not in game):
        if game and output:
            raise click.UsageError("Name the file once: as FILE.zip, or with --output.")
        if str(output) == "-":
            raise click.UsageError("Your data is saved in a file, not written to standard output.")
        return await save_own_data(options, Path(game) if game else output, replace=replace)
    if replace:
        raise click.UsageError("--replace is for your data, not for a game.")
    target = _locate_record(options, game)
    path = http.route(f"{target.kind}s", target.id, *["solution"] * target.solution)
    async with open_session(options, links=False) as session:
        body = await session.fetch(path)
    if output is None or str(output) == "-":
        show_file(body)
    else:
        await asyncio.to_thread(output.write_bytes, body)
