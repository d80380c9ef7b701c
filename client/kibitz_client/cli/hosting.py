"""Commands for hosting a live race."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import click

from kibitz_protocol import Standing

from ..client import Client
from ..race import LiveRace
from ..shared import words
from . import lines
from .options import Options, command, race_options
from .output import say
from .racing import countdown, find, spectate
from .session import Session, dealing, session
from .whom import put_out


@asynccontextmanager
async def _visit(options: Options, race: str) -> AsyncIterator[tuple[Session, LiveRace]]:
    target = options.locate(race, "race")
    async with session(options, playing=True) as opened:
        yield opened, await find(opened, target)


async def _invite(options: Options, opened: Session, live: LiveRace) -> None:
    if options.full_screen:
        await spectate(options, opened, live)
    if live.state.state == "open":
        lines.introduce_race(live.state, link := opened.link("race", live.id))
        say(f"Join it with: kibitz race join {link}")
        if live.gathering and live.gathering.may_start:
            say(f"Start it with: kibitz race start {link}")


@command
@click.argument("variant", default="klondike")
@race_options
@click.option("--no-hints", is_flag=True, help="Race without hints.")
@click.option(
    "--boards",
    type=click.Choice(["open", "sealed"]),
    help="Whether spectators see the cards during the race. Default: sealed.",
)
@click.option(
    "--audience",
    type=click.Choice(["public", "link"]),
    default="public",
    help="Whether the lobby lists it. Default: public.",
)
async def create_race(
    options: Options,
    variant: str,
    title: str | None,
    deal: str | None,
    number: int | None,
    time_limit: int | None,
    countdown: int | None,
    no_undo: bool,
    no_hints: bool,
    late: bool,
    boards: str | None,
    audience: str,
) -> None:
    """Host a race, and get a link to share. To play in it, join it too."""
    if late and boards == "open":
        raise click.UsageError("--late needs sealed boards, or a latecomer could watch first.")
    async with session(options) as opened:
        await opened.racer()
        request = opened.client.create_race(
            variant,
            deal=deal,
            number=number,
            time_limit_ms=time_limit and time_limit * 1000,
            countdown_ms=countdown and countdown * 1000,
            undo=not no_undo,
            boards=boards,
            audience=audience,
            title=title,
            hints=not no_hints,
            late=late,
        )
        await _invite(options, opened, await dealing(request))


@command
@click.argument("race")
async def start_race(options: Options, race: str) -> None:
    """Start the countdown: as the host, or as an entrant once the host has gone."""
    async with _visit(options, race) as (opened, live):
        await live.start()
        if options.full_screen:
            await spectate(options, opened, live)
        else:
            say(countdown(opened, live.state.starts_at or 0))


@command
@click.argument("race")
async def cancel_race(options: Options, race: str) -> None:
    """Call off a race that you host, before the cards are dealt."""
    async with _visit(options, race) as (_, live):
        await live.cancel()
        say("The race is cancelled.")


@command
@click.argument("race")
async def lock_race(options: Options, race: str) -> None:
    """Let nobody new join a race that you host."""
    async with _visit(options, race) as (_, live):
        await live.lock()
        say("The race is locked: nobody new can join.")


@command
@click.argument("race")
async def unlock_race(options: Options, race: str) -> None:
    """Let people join a race that you locked."""
    async with _visit(options, race) as (_, live):
        await live.lock(False)
        say("The race is unlocked.")


@command
@click.argument("race")
async def end_race(options: Options, race: str) -> None:
    """Finish a race that you host now, stopping the games still in play."""
    async with _visit(options, race) as (opened, live):
        await live.end()
        say(f"The race is {words.race_state(live.state)}.")
        page = await opened.client.standings(live.id, limit=10)
        lines.show_standings(page.race, page.you)


@command
@click.argument("race")
async def rematch_race(options: Options, race: str) -> None:
    """Get the sequel to a race that is over: the same terms, on a new deal."""
    async with _visit(options, race) as (opened, live):
        sequel = await dealing(live.rematch())
        if options.full_screen and live.you and not (sequel.barred or sequel.state.over):
            await sequel.join()
        if not options.full_screen and sequel.state.state != "open":
            lines.introduce_race(sequel.state, opened.link("race", sequel.id))
            say(f"The race is {words.race_state(sequel.state)}.")
        await _invite(options, opened, sequel)


@command
@click.argument("race")
@click.argument("player", nargs=-1, required=True)
async def remove_race(options: Options, race: str, player: tuple[str, ...]) -> None:
    """Put an entrant out of a race that you host, for good.

    PLAYER is a name as the standings show it, such as "Ada #2", or an id or a profile's link.
    """
    async with _visit(options, race) as (opened, live):
        rows = await _everyone(opened.client, live)
        await put_out(player, rows, live.remove, "race", "entrants")


async def _everyone(client: Client, live: LiveRace) -> list[Standing]:
    rows: list[Standing] = []
    while True:
        page = await client.standings(live.id, offset=len(rows))
        rows += page.race.standings
        if len(rows) >= page.total:
            return rows
