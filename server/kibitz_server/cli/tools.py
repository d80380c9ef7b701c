"""Commands that need no database: verifying a record, and solving deals."""

import io
import math
import sys
from typing import BinaryIO

import click
import orjson

from kibitz_games.catalogue import EXPERTS, rules_for
from kibitz_games.shared.cards import check_deal
from kibitz_protocol.errors import BadRequest
from kibitz_protocol.notation import count, read_deal, text_lines
from kibitz_protocol.records import Unsound

from ..games import verify as records


@click.command()
@click.argument("record", type=click.File("rb"), metavar="RECORD.json")
def verify(record: BinaryIO) -> None:
    """Replay an exported game under the rules, and check it against its commitment."""
    try:
        game = records.verify(record.read())
    except Unsound as fault:
        raise click.ClickException(str(fault)) from None
    click.echo(
        f"OK: {game.variant}, {game.outcome} after {count(game.moves, 'move')}. "
        f"All {game.seq} events follow from the deal committed to as {game.commitment}."
    )


@click.command()
@click.option(
    "--variant", default="klondike", show_default=True, help="The game that the deals are of."
)
@click.option(
    "--seconds",
    type=click.FloatRange(0, min_open=True),
    default=1.0,
    show_default=True,
    help="CPU time for each deal.",
)
def solve(variant: str, seconds: float) -> None:
    """Judge the deals on standard input, one a line, with a line of JSON for each.

    A line that isn't a deal gets the verdict "unknown" and an "error", and the exit status is 1.
    """
    try:
        rules = rules_for(variant.strip().lower())
    except BadRequest as error:
        raise click.BadParameter(str(error), param_hint="--variant") from None
    if math.isnan(seconds):
        raise click.BadParameter("it should be a number.", param_hint="--seconds")
    # A second buffer over standard input's own would wait to fill, and hold back the answers.
    source = io.BufferedReader(getattr(sys.stdin.buffer, "raw", sys.stdin.buffer))  # type: ignore[type-var]
    faults = 0
    for number, line in enumerate(text_lines(source), 1):
        try:
            # A spreadsheet saves a line that has commas, or every line, in quotes.
            if not (deal := read_deal(line.replace('"', " "))):
                continue
            check_deal(deal, rules.deck)
        except (ValueError, BadRequest) as error:
            faults += 1
            click.echo(f"Line {number}: {error}", err=True)
            answer = {"verdict": "unknown", "moves": None, "error": f"Line {number}: {error}"}
        else:
            verdict, moves = EXPERTS[rules.variant.id].solve(rules.deal(deal), seconds)
            answer = {"verdict": verdict, "moves": None if moves is None else " ".join(moves)}
        click.echo(orjson.dumps(answer))
    sys.exit(1 if faults else 0)


COMMANDS = (verify, solve)
