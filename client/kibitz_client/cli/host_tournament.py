"""Commands for hosting a tournament."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import click

from kibitz_protocol import TournamentStanding
from kibitz_protocol.errors import Forbidden, KibitzError, WrongState
from kibitz_protocol.zones import read_zone

from .. import rounds
from ..client import Client
from ..shared import schedule, words
from ..shared.lookup import hosts
from ..shared.schedule import add_rounds
from ..tournament import LiveTournament
from . import race_entry, tournament_lines
from .groups import tournament_group
from .host_commands import ContestKind, add_host_commands
from .options import Options, command, json_option, race_options
from .output import say, say_json, show_qr
from .screen import fill_screen
from .session import Session, open_session, with_deal_notice
from .tournaments import ROWS_SHOWN


@asynccontextmanager
async def _open_as_host(
    options: Options, name: str
) -> AsyncIterator[tuple[Session, LiveTournament]]:
    target = options.locate(name, "tournament")
    async with open_session(options) as session:
        live = await session.client.tournament(target.id, top=ROWS_SHOWN)
        if not hosts(session.client, live.state):
            host = words.name_of(live.state.host)
            if live.state.cohosts:
                raise Forbidden(f"Only the host, {host}, or a co-host can do that.")
            raise Forbidden(f"Only the host, {host}, can do that.")
        yield session, live


@command(tournament_group)
@click.argument("title", nargs=-1, required=True)
@click.option(
    "--audience",
    type=click.Choice(["public", "link"]),
    default="link",
    help="Whether the home page lists it, and the lobby its rounds. Default: link.",
)
@json_option
async def create_tournament(
    options: Options, title: tuple[str, ...], audience: str, json: bool
) -> None:
    """Host a tournament, and get a link to share. To play in it, join it too."""
    async with open_session(options) as session:
        await (session.player() if json else session.named_player())
        live = await session.client.create_tournament(" ".join(title), audience=audience)
        if json:
            return say_json(live.state)
        link = session.link("tournament", live.id)
        if options.full_screen:
            show_qr(link)
            # Few lines, so that the code stays whole on a screen of 24.
            return say(
                link, "Give that link to `kibitz watch` to run it, or `kibitz play` to join."
            )
        tournament_lines.introduce(live.state, link)
        say(f"Add a round with: kibitz tournament round {link}")
        say(f"Play in it with: kibitz play {link}")


@command(tournament_group)
@click.argument("tournament")
@click.argument("variant", default="klondike")
@click.option("--at", metavar="TIME", help="When it starts, or `now`. Default: when you start it.")
@click.option("--until", metavar="TIME", help="Make it a window, which closes then.")
@click.option("--every", type=click.Choice(list(schedule.EVERY)), help="Make it a series.")
@click.option("--count", type=click.IntRange(1), help="How many rounds the series has.")
@click.option(
    "--zone", metavar="ZONE", help="Such as Europe/London or UTC+2. Default: this computer's."
)
@race_options
@click.option("--hints", is_flag=True, help="Allow hints.")
@click.option(
    "--boards",
    type=click.Choice(["open", "sealed"]),
    default="sealed",
    help="Whether spectators see the cards during a live round. Default: sealed.",
)
@json_option
async def round_tournament(
    options: Options,
    tournament: str,
    at: str | None,
    until: str | None,
    every: str | None,
    count: int | None,
    zone: str | None,
    json: bool,
    **terms: Any,
) -> None:
    """Add a round, or a series of them, to a tournament that you host.

    A TIME is such as 19:30, 7pm, "tomorrow 9am", "fri 19:00", "7 jun 19:00", "2030-06-07 19:00" or
    +10m. --until counts from --at. A day alone is its beginning for --at, and its end for --until.

    \b
    Eight weeks, each from Monday to Sunday:
      --at mon --until sun --every week --count 8
    Seven days, starting today:
      --at today --until 24:00 --every day --count 7
    """
    if bool(every) != bool(count):
        raise click.UsageError("--every and --count go together.")
    if every and (terms["deal"] is not None or terms["number"]):
        raise click.UsageError("A series takes no --deal or --number: each round needs its own.")
    if terms["boards"] == "open" and (terms["late"] or until):
        raise click.UsageError("--late and --until need sealed boards, or one could watch first.")
    async with _open_as_host(options, tournament) as (session, live):
        try:
            there = read_zone(zone) if zone is not None else None
            now = session.client.now()
            slots = schedule.plan_rounds(at, until, now, every=every, count=count or 1, zone=there)
        except ValueError as fault:
            raise KibitzError(f"No round was added: {fault}.") from None
        added = add_rounds(live, slots, **terms)
        while race := await with_deal_notice(anext(added, None)):
            if json:
                say_json(race)
            else:
                say(tournament_lines.round_line(race, session.link("race", race.id), there))
        if not (json or at or until):
            say(f"Start it with: kibitz tournament start {session.link('tournament', live.id)}")


@command(tournament_group)
@click.argument("tournament")
async def start_tournament(options: Options, tournament: str) -> None:
    """Start the countdown of the next live round."""
    async with _open_as_host(options, tournament) as (session, live):
        if live.state.over:
            raise WrongState("The tournament is finished.")
        for race in rounds.under_way(live.state):  # Running this twice must start only one round.
            verb = "end" if race.state == "running" else "cancel"
            raise WrongState(
                f"{words.round_news(race)}. Wait for it to finish, or: "
                f"kibitz race {verb} {session.link('race', race.id)}"
            )
        if not (waiting := rounds.next_live_round(live.state)):
            link = session.link("tournament", live.id)
            raise WrongState(f"No live round is waiting. Add one: kibitz tournament round {link}")
        started = await session.client.race(waiting.id, top=0)
        await started.start()
        if options.full_screen:
            return await fill_screen(session, live)
        say(tournament_lines.round_line(started.state, session.link("race", started.id)))
        say(race_entry.countdown(session, started.state.starts_at or 0))


async def _read_standings(
    client: Client, tournament: str, offset: int
) -> tuple[list[TournamentStanding], int]:
    page = await client.tournament_standings(tournament, offset=offset)
    return page.tournament.standings, page.total


async def _show_result(_: Session, live: LiveTournament) -> None:
    tournament_lines.show_standings(live.state, live.you)


_TOURNAMENT = ContestKind(
    noun="tournament",
    participants="members",
    remove_help="""Put a player out of a tournament that you host, for good.

    PLAYER is a name as the table shows it, such as "Ada #2", or an id or a profile's link.
    """,
    end_help="Finish a tournament that you host, ending or cancelling its unfinished rounds.",
    open_as_host=_open_as_host,
    read_standings=_read_standings,
    show_result=_show_result,
)
add_host_commands(tournament_group, _TOURNAMENT)
