"""Commands about races: daily, race and standings."""

import asyncio
import math
from datetime import datetime

import click

from kibitz_protocol import RacePage
from kibitz_protocol.errors import WrongState

from .. import http
from ..game import LiveGame
from ..race import LiveRace
from ..terminal import words
from . import lines
from .options import Options, Target, command, command_options
from .output import pass_on, say
from .prompt import Prompt
from .screen import fill_screen
from .session import Session, dealing, session

_date_option = click.option(
    "--date", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD", help="An earlier day."
)


async def find(opened: Session, target: Target, date: datetime | None = None) -> LiveRace:
    """Followed without standings: whatever shows some asks for them."""
    client = opened.client
    if target.kind == "race":
        return await client.race(target.id, top=0)
    if date:
        past = await client.past_daily(target.id, str(date.date()))
        return await client.race(past.race.id, top=0)
    return await dealing(client.daily(target.id, top=0))


async def spectate(options: Options, opened: Session, live: LiveRace) -> None:
    if options.full_screen:
        from ..terminal.race import RacePage

        await fill_screen(opened, RacePage(live))
    else:
        lines.introduce_race(live.state, opened.link("race", live.id))
        await lines.follow_race(await opened.client.race(live.id))


async def enter(options: Options, opened: Session, live: LiveRace) -> None:
    """Join a race, or come back to it, and play."""
    await live.join()
    if options.full_screen:
        return await spectate(options, opened, live)
    lines.introduce_race(live.state, link := opened.link("race", live.id))
    try:
        game = await wait_for_deal(opened, live)
    except asyncio.CancelledError:
        say(f"Your seat is kept. Come back with: kibitz race join {link}")
        raise
    await Prompt(opened, game).play()
    page = await opened.client.standings(live.id, limit=10)
    lines.show_standings(page.race.standings, page.you)


async def wait_for_deal(opened: Session, live: LiveRace) -> LiveGame:
    said = ""
    async for race in live.updates():
        if race.state not in ("open", "countdown"):
            break
        if race.state != said:
            said = race.state
            if race.starts_at is None:
                say("You have a seat. Waiting for the host to start the race.")
            else:
                say(_countdown(opened, race.starts_at))
    return await live.game()


def _countdown(opened: Session, starts_at: int) -> str:
    seconds = max(0, math.ceil((starts_at - opened.client.now()) / 1000))
    return f"The cards are dealt in {words.count(seconds, 'second')}."


@command
@click.argument("variant", default="klondike")
@_date_option
async def daily(options: Options, variant: str, date: datetime | None) -> None:
    """Race today's deal against the clock.

    With --date, practise an earlier day's deal. You have one attempt a day at each variant.
    In line mode the clock starts at once.
    """
    target = options.locate(variant, "daily")
    async with session(options) as opened:
        live = await find(opened, target, date)
        if options.full_screen:
            return await spectate(options, opened, live)
        await opened.player()
        if not live.state.over:
            return await enter(options, opened, live)
        reveal = (await opened.client.standings(live.id, limit=1)).reveal
        if reveal is None:
            raise WrongState("That day's deal isn't revealed yet.")
        say(f"Practice on the deal of {live.state.date}: it doesn't count.")
        await Prompt(opened, await opened.client.start(live.state.variant, deal=reveal.deal)).play()


@click.group()
@command_options
def race() -> None:
    """Host, join and watch live races."""


@command
@click.argument("variant", default="klondike")
@click.option("--deal", metavar="CARDS", help="Race on these cards, not on a proven deal.")
@click.option(
    "--time-limit",
    type=click.IntRange(1, 7200),
    metavar="SECONDS",
    help="How long the race may last. Default: 900.",
)
@click.option(
    "--countdown",
    type=click.IntRange(1, 60),
    metavar="SECONDS",
    help="From the start to the deal. Default: 10.",
)
@click.option("--no-undo", is_flag=True, help="Race without undo.")
@click.option(
    "--boards",
    type=click.Choice(["open", "sealed"]),
    default="open",
    help="Whether spectators see the cards during the race. Default: open.",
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
    deal: str | None,
    time_limit: int | None,
    countdown: int | None,
    no_undo: bool,
    boards: str,
    audience: str,
) -> None:
    """Host a race, and get a link to share. To play in it, join it too."""
    async with session(options, playing=True) as opened:
        request = opened.client.create_race(
            variant,
            deal=deal,
            time_limit_ms=time_limit and time_limit * 1000,
            countdown_ms=countdown and countdown * 1000,
            undo=not no_undo,
            boards=boards,
            audience=audience,
        )
        live = await dealing(request)
        if options.full_screen:
            await spectate(options, opened, live)
        link = opened.link("race", live.id)
        if live.state.state == "open":
            lines.introduce_race(live.state, link)
            say(f"Join it with: kibitz race join {link}")
            say(f"Start it with: kibitz race start {link}")


@command
@click.argument("race")
async def join_race(options: Options, race: str) -> None:
    """Take a seat in a race, by its id or link, and play when it starts."""
    target = options.locate(race, "race", "daily")
    async with session(options) as opened:
        live = await find(opened, target)
        await opened.player()
        await enter(options, opened, live)


@command
@click.argument("race")
async def start_race(options: Options, race: str) -> None:
    """Start the countdown of a race that you host."""
    target = options.locate(race, "race")
    async with session(options, playing=True) as opened:
        live = await find(opened, target)
        await live.start()
        if options.full_screen:
            await spectate(options, opened, live)
        else:
            say(_countdown(opened, live.state.starts_at or 0))


@command
@click.argument("race")
async def cancel_race(options: Options, race: str) -> None:
    """Call off a race that you host, before the cards are dealt."""
    target = options.locate(race, "race")
    async with session(options, playing=True) as opened:
        await (await find(opened, target)).cancel()
        say("The race is cancelled.")


@command
@click.argument("race")
async def watch_race(options: Options, race: str) -> None:
    """Follow a race's standings, by its id or link."""
    target = options.locate(race, "race", "daily")
    async with session(options) as opened:
        await spectate(options, opened, await find(opened, target))


for _command in (create_race, join_race, start_race, cancel_race, watch_race):
    race.add_command(_command)


@command
@click.argument("race", default="klondike")
@_date_option
@click.option("--bots", is_flag=True, help="A daily race's board of bots.")
@click.option("--offset", type=click.IntRange(0), default=0, help="Skip this many places.")
@click.option("--limit", type=click.IntRange(1, 100), default=20, help="Places to show (20).")
@click.option("--csv", is_flag=True, help="Every place, as CSV.")
async def standings(
    options: Options,
    race: str,
    date: datetime | None,
    bots: bool,
    offset: int,
    limit: int,
    csv: bool,
) -> None:
    """Show a race's standings, and its deal once it is over.

    RACE is an id, a link, or a variant for its daily race. Default: klondike.
    """
    target = options.locate(race, "race", "daily")
    async with session(options) as opened:
        if target.id.lower() in {variant.id for variant in await opened.client.variants()}:
            target = Target("daily", target.id.lower())
        elif date and target.kind == "race":
            raise click.UsageError("--date goes with a variant, such as klondike.")
        live = await find(opened, target, date)
        if csv:
            path = http.route("races", live.id, "standings.csv", bots=bots or None)
            return pass_on(await opened.fetch(path))
        page = await opened.client.standings(live.id, offset=offset, limit=limit, bots=bots)
        _show_page(page, offset, opened.link("race", live.id))


def _show_page(page: RacePage, offset: int, link: str) -> None:
    lines.introduce_race(page.race, link)
    say(f"The race is {words.race_state(page.race)}.")
    lines.show_standings(page.race.standings, page.you)
    if (shown := offset + len(page.race.standings)) < page.total:
        say(f"{page.total - shown} more: add --offset {shown}")
    if page.reveal:
        lines.show_reveal(page.reveal)
