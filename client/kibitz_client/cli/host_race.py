"""Commands for hosting a live race."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import click

from kibitz_protocol import Standing

from ..client import Client
from ..race import LiveRace
from ..shared import words
from . import lines
from .groups import race_group
from .host_commands import ContestKind, add_host_commands
from .options import Options, command, off_switch, race_options
from .output import say
from .race_entry import countdown, find_race, show_who_started, spectate
from .session import Session, open_session, with_deal_notice


@asynccontextmanager
async def _open_as_host(options: Options, race: str) -> AsyncIterator[tuple[Session, LiveRace]]:
    target = options.locate(race, "race")
    async with open_session(options, playing=True) as session:
        yield session, await find_race(session, target)


async def _show_new_race(session: Session, live: LiveRace) -> None:
    if session.options.full_screen:
        await spectate(session, live)
    if live.state.state == "open":
        lines.introduce_race(live.state, link := session.link("race", live.id))
        say(f"Join it with: kibitz race join {link}")
        if live.gathering and live.gathering.may_start:
            say(f"Start it with: kibitz race start {link}")


@command(race_group)
@click.argument("variant", default="klondike")
@race_options
@off_switch("--no-hints", "hints", "Race without hints.")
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
async def create_race(options: Options, **terms: Any) -> None:
    """Host a race, and get a link to share. To play in it, join it too."""
    if terms["late"] and terms["boards"] == "open":
        raise click.UsageError("--late needs sealed boards, or a latecomer could watch first.")
    async with open_session(options) as session:
        await session.named_player()
        await _show_new_race(session, await with_deal_notice(session.client.create_race(**terms)))


@command(race_group)
@click.argument("race")
async def start_race(options: Options, race: str) -> None:
    """Start the countdown: as the host, or as an entrant once the host has gone."""
    async with _open_as_host(options, race) as (session, live):
        await show_who_started(session, live)
        await live.start()
        if options.full_screen:
            await spectate(session, live)
        else:
            say(countdown(session, live.state.starts_at or 0))


@command(race_group)
@click.argument("race")
async def cancel_race(options: Options, race: str) -> None:
    """Call off a race that you host, before the cards are dealt."""
    async with _open_as_host(options, race) as (_, live):
        await live.cancel()
        say("The race is cancelled.")


@command(race_group)
@click.argument("race")
async def rematch_race(options: Options, race: str) -> None:
    """Get the sequel to a race that is over: the same terms, on a new deal."""
    async with _open_as_host(options, race) as (session, live):
        rematch = await with_deal_notice(live.rematch())
        if options.full_screen and live.you and not (rematch.barred or rematch.state.over):
            await rematch.join()
        if not options.full_screen and rematch.state.state != "open":
            lines.introduce_race(rematch.state, session.link("race", rematch.id))
            say(f"The race is {words.race_state(rematch.state)}.")
        await _show_new_race(session, rematch)


async def _read_standings(client: Client, race: str, offset: int) -> tuple[list[Standing], int]:
    page = await client.standings(race, offset=offset)
    return page.race.standings, page.total


async def _show_result(session: Session, live: LiveRace) -> None:
    say(f"The race is {words.race_state(live.state)}.")
    page = await session.client.standings(live.id, limit=10)
    lines.show_standings(page.race, page.you, await session.variant(page.race.variant))
    if live.state.reason == "abandoned":
        say(f"For a rematch: kibitz race rematch {session.link('race', live.id)}")


_RACE = ContestKind(
    noun="race",
    participants="entrants",
    remove_help="""Put an entrant out of a race that you host, for good.

    PLAYER is a name as the standings show it, such as "Ada #2", or an id or a profile's link.
    """,
    end_help="""Finish a race now: as its host, or as an entrant once only absentees are left.

    The games still in play are stopped. An entrant may end a race once its host has been gone for
    a minute, and everybody who is still to finish is away and has made no move.
    """,
    open_as_host=_open_as_host,
    read_standings=_read_standings,
    show_result=_show_result,
)
add_host_commands(race_group, _RACE)
