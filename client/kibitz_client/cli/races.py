"""Commands for entering and following races."""

from datetime import datetime

import click

from kibitz_protocol import RacePage
from kibitz_protocol.errors import Sealed, WrongState

from .. import http
from ..duels import hides_rival, is_duel
from ..race import LiveRace
from ..shared import duel_words, words
from . import duel_lines, lines, tournaments
from .groups import kibitz, race_group
from .options import Options, Target, command, csv_option, paging_options
from .output import say, show_file
from .prompt import Prompt
from .race_entry import (
    find_race,
    find_race_to_join,
    introduce,
    join_and_play,
    show_how_to_confirm,
    show_rematch,
    spectate,
)
from .screen import fill_screen
from .session import Session, open_session

_date_option = click.option(
    "--date", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD", help="An earlier day."
)


@command(kibitz)
@click.argument("variant", required=False)
@_date_option
async def daily(options: Options, variant: str | None, date: datetime | None) -> None:
    """Race today's deal against the clock.

    With no VARIANT, it is the one that the server features. With --date, practise an earlier
    day's deal. You have one attempt a day at each variant. In line mode the clock starts at once.
    """
    named = None if variant is None else options.locate(variant, "daily").on(date)
    async with open_session(options) as session:
        target = named or Target("daily", await session.client.featured_daily()).on(date)
        live = await find_race(session, target)
        shared = await _senders_result(session, live, target)
        if options.full_screen:
            return await fill_screen(session, live, shared)
        if shared:
            say(shared)
        if not live.state.over:
            await session.named_player()
            return await join_and_play(session, live)
        await session.player()
        reveal = (await session.client.standings(live.id, limit=1)).reveal
        if reveal is None:
            raise WrongState("That day's deal isn't revealed yet.")
        say(f"Practice on the deal of {live.state.date}: it doesn't count.")
        game = await session.client.start(live.state.variant, deal=reveal.deal)
        await Prompt(session, game).play()


async def _senders_result(session: Session, live: LiveRace, target: Target) -> str:
    """In words, the standing of whoever shared a daily's link; or nothing."""
    if not (target.by and target.kind == "daily"):
        return ""
    page = await session.client.standings(live.id, limit=0, player=target.by)
    if not page.theirs:
        return ""
    variant = await session.variant(page.race.variant)
    return f"Shared with you: {words.standing(page.theirs, page.race, variant)}."


@command(race_group)
@click.argument("race")
async def join_race(options: Options, race: str) -> None:
    """Take a seat in a race, by its id or link, and play when it starts.

    The link of a race that is over leads to its latest rematch.
    """
    target = options.locate(race, "race", "daily", "tournament")
    if target.kind == "tournament":
        return await tournaments.play(options, target.id)
    async with open_session(options) as session:
        live = await find_race_to_join(session, target)
        await session.entrant(live)
        await join_and_play(session, live)


@command(race_group)
@click.argument("race")
async def watch_race(options: Options, race: str) -> None:
    """Follow a race's standings, by its id or link."""
    await watch_contest(options, options.locate(race, "race", "daily", "tournament"))


async def watch_contest(options: Options, target: Target) -> None:
    if target.kind == "tournament":
        return await tournaments.watch(options, target.id)
    async with open_session(options) as session:
        await spectate(session, await find_race(session, target), boards=target.show)


@command(race_group)
@paging_options("races")
async def list_race(options: Options, offset: int, limit: int) -> None:
    """List the races that you host or entered, past and present."""
    async with open_session(options) as session:
        you = session.client.player
        found = await session.client.races_of(you.id, offset=offset, limit=limit + 1) if you else []
        for played in found[:limit]:
            link = session.link("race", played.race.id)
            lines.list_race(played.race, link, words.participation(played))
        lines.show_list_end(found, offset, limit, "race", "kibitz race create")


@command(kibitz)
@click.argument("race", default="klondike")
@_date_option
@click.option("--bots", is_flag=True, help="In a daily race, show the bots' standings instead.")
@paging_options("places")
@csv_option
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
    target = options.locate(race, "race", "daily", "tournament")
    if target.kind == "tournament":
        if date or bots:
            raise click.UsageError("--date and --bots go with a daily race.")
        return await tournaments.show_standings(options, target.id, offset, limit, csv=csv)
    async with open_session(options) as session:
        if target.id.lower() in {variant.id for variant in await session.client.variants()}:
            target = target._replace(kind="daily", id=target.id.lower())
        live = await find_race(session, target.on(date))
        if csv and hides_rival(live.state, live.you):
            raise Sealed(duel_words.HIDDEN)
        if csv:
            path = http.route("races", live.id, "standings.csv", bots=bots or None)
            return show_file(await session.fetch(path))
        page = await session.client.standings(live.id, offset=offset, limit=limit, bots=bots)
        await introduce(session, live)
        if shared := await _senders_result(session, live, target):
            say(shared)
        if is_duel(live.state):
            await duel_lines.show_duel(session, live)
        else:
            await _show_page(session, live, page, offset)
        if page.reveal:
            lines.show_reveal(page.reveal)


async def _show_page(session: Session, live: LiveRace, page: RacePage, offset: int) -> None:
    say(f"The race is {words.race_state(page.race)}.")
    show_rematch(session, page.race)
    if live.state.state == "running" and live.state.host:  # Its rows say who is away.
        await session.client.race(live.id)
    lines.show_remarks(session, live)
    lines.show_standings(page.race, page.you, await session.variant(page.race.variant))
    lines.show_page_end(offset + len(page.race.standings), page.total)
    lines.show_yardstick(page)
    show_how_to_confirm(session, live)
