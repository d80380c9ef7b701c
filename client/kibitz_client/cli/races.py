"""Commands for entering and following races."""

import asyncio
from datetime import datetime

import click

from kibitz_protocol import Race, RacePage
from kibitz_protocol.errors import WrongState

from .. import http
from ..game import LiveGame
from ..race import LiveRace
from ..terminal import words
from . import lines
from .options import Options, Target, command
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
    await Prompt(opened, game, live).play()
    await live.standing()
    lines.show_notices(live)
    page = await opened.client.standings(live.id, limit=10)
    lines.show_standings(page.race.standings, page.you)
    _show_rematch(opened, page.race)


async def wait_for_deal(opened: Session, live: LiveRace) -> LiveGame:
    told: list[str] = []
    counting = False
    async for race in live.updates():
        if race.state == "cancelled":
            lines.show_notices(live)
        if live.barred or race.state not in ("open", "countdown"):
            break
        if race.starts_at is None:
            before, told = told, _while_open(opened, live)
            for line in told:
                if line not in before:
                    say(line)
        elif not counting:
            counting = True
            say(countdown(opened, race.starts_at))
    return await live.game()


def _while_open(opened: Session, live: LiveRace) -> list[str]:
    news = ["You have a seat. Waiting for the host to start the race.", *lines.notices(live)]
    # `kibitz race start` acts as the person, and not as their bot.
    if live.gathering and live.gathering.may_start and live.you and not live.you.player.bot:
        link = opened.link("race", live.id)
        news.append(f"You may start it, from another shell: kibitz race start {link}")
    return news


def _show_rematch(opened: Session, race: Race) -> None:
    if race.rematch:
        say(f"Rematch: {opened.link('race', race.rematch)}")


def countdown(opened: Session, starts_at: int) -> str:
    seconds = words.seconds_to(starts_at, opened.client.now())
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
        if not live.state.over:
            await opened.racer()
            return await enter(options, opened, live)
        await opened.player()
        reveal = (await opened.client.standings(live.id, limit=1)).reveal
        if reveal is None:
            raise WrongState("That day's deal isn't revealed yet.")
        say(f"Practice on the deal of {live.state.date}: it doesn't count.")
        await Prompt(opened, await opened.client.start(live.state.variant, deal=reveal.deal)).play()


@command
@click.argument("race")
async def join_race(options: Options, race: str) -> None:
    """Take a seat in a race, by its id or link, and play when it starts."""
    target = options.locate(race, "race", "daily")
    async with session(options) as opened:
        live = await find(opened, target)
        # Somebody who is about to be refused isn't asked for a name first.
        await (opened.player() if live.barred or live.state.over else opened.racer())
        await enter(options, opened, live)


@command
@click.argument("race")
async def watch_race(options: Options, race: str) -> None:
    """Follow a race's standings, by its id or link."""
    target = options.locate(race, "race", "daily")
    async with session(options) as opened:
        await spectate(options, opened, await find(opened, target))


@command
@click.option("--offset", type=click.IntRange(0), default=0, help="Skip this many races.")
@click.option("--limit", type=click.IntRange(1, 100), default=20, help="Races to show (20).")
async def list_race(options: Options, offset: int, limit: int) -> None:
    """List the races that you host or entered, past and present."""
    async with session(options) as opened:
        you = opened.client.player
        found = await opened.client.races_of(you.id, offset=offset, limit=limit + 1) if you else []
        for played in found[:limit]:
            lines.list_race(played.race, opened.link("race", played.race.id), words.part_in(played))
        if len(found) > limit:
            say(f"There are more: add --offset {offset + limit}")
        if not found:
            say(f"You have no {'more ' * bool(offset)}races. Host one with: kibitz race create")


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
        _show_page(opened, live, page, offset)


def _show_page(opened: Session, live: LiveRace, page: RacePage, offset: int) -> None:
    lines.introduce_race(page.race, opened.link("race", live.id))
    say(f"The race is {words.race_state(page.race)}.")
    _show_rematch(opened, page.race)
    lines.show_notices(live)
    lines.show_standings(page.race.standings, page.you)
    if (shown := offset + len(page.race.standings)) < page.total:
        say(f"{page.total - shown} more: add --offset {shown}")
    if page.reveal:
        lines.show_reveal(page.reveal)
