"""Commands for entering and following tournaments."""

import asyncio
from functools import partial

import click

from kibitz_protocol.errors import Forbidden, WrongState

from .. import http
from ..tournament import LiveTournament
from . import lines, race_entry, tournament_lines
from .groups import tournament_group
from .options import Options, command, csv_option, json_option, paging_options
from .output import NewLines, say, say_json, show_file, warn
from .screen import fill_screen
from .session import Session, open_session

ROWS_SHOWN = 10


async def watch(options: Options, tournament: str) -> None:
    async with open_session(options) as session:
        live = await session.client.tournament(tournament)
        if options.full_screen:
            return await fill_screen(session, live)
        tournament_lines.introduce(live.state, session.link("tournament", live.id))
        report = NewLines()
        async for _ in live.updates():
            tournament_lines.show_news(live, session.address, report)


async def play(options: Options, tournament: str) -> None:
    """Join, and stay for the rounds."""
    async with open_session(options) as session:
        live = await _join(session, tournament)
        if options.full_screen:
            return await fill_screen(session, live)
        tournament_lines.introduce(live.state, link := session.link("tournament", live.id))
        try:
            await _play_rounds(session, live)
        finally:
            if live.member and not live.state.over:
                say(f"You are still a member. Come back with: kibitz play {link}")


async def _join(session: Session, tournament: str) -> LiveTournament:
    live = await session.client.tournament(tournament, top=ROWS_SHOWN)
    if not (live.member and live.state.over):
        await session.entrant(live)
        await live.join()
    return live


async def _play_rounds(session: Session, live: LiveTournament) -> None:
    """A window is only offered, since nobody may be at the keyboard when it opens."""
    playing = False
    catch_up = partial(tournament_lines.show_news, live, session.address, NewLines())

    async def narrate() -> None:
        async for _ in live.updates():
            if not (playing or live.state.over):
                catch_up()

    if not live.state.over:
        catch_up()
        say("Live rounds are dealt to you here. Ctrl-C leaves.")
    narrator = asyncio.create_task(narrate())
    try:
        async for race in live.rounds():
            if not race.you:
                link = session.link("race", race.id)
                say(f"Play round {race.state.round} when you are ready: kibitz race join {link}")
                continue
            playing = True
            try:
                await race_entry.join_and_play(session, race)
            except (Forbidden, WrongState) as refusal:  # The next round may go better.
                if live.member:
                    warn(refusal.message)
            else:
                if race.you and not race.you.outcome:  # They quit, or the input has ended.
                    return
            playing = False
            if not live.state.over:
                catch_up()
    finally:
        narrator.cancel()
    catch_up()


async def show_standings(
    options: Options, tournament: str, offset: int, limit: int, *, csv: bool, json: bool = False
) -> None:
    async with open_session(options) as session:
        if csv:
            path = http.route("tournaments", tournament, "standings.csv")
            return show_file(await session.fetch(path))
        page = await session.client.tournament_standings(tournament, offset=offset, limit=limit)
        if json:
            return say_json(page)
        tournament_lines.introduce(page.tournament, session.link("tournament", page.tournament.id))
        for race in page.tournament.rounds:
            say(tournament_lines.round_line(race, session.link("race", race.id)))
        tournament_lines.show_standings(page.tournament, page.you)
        lines.show_page_end(offset + len(page.tournament.standings), page.total)


@command(tournament_group)
@click.argument("tournament")
async def join_tournament(options: Options, tournament: str) -> None:
    """Become a member, by its id or link.

    In line mode it returns at once: `kibitz play LINK` stays for the rounds.
    """
    target = options.locate(tournament, "tournament")
    async with open_session(options) as session:
        live = await _join(session, target.id)
        if options.full_screen:
            return await fill_screen(session, live)
        tournament_lines.introduce(live.state, link := session.link("tournament", live.id))
        tournament_lines.show_news(live, session.address, NewLines())
        if not live.state.over:
            say(f"You are a member. Play the rounds with: kibitz play {link}")


@command(tournament_group)
@click.argument("tournament")
async def leave_tournament(options: Options, tournament: str) -> None:
    """Give up the rounds that you haven't been dealt. You keep your points."""
    target = options.locate(tournament, "tournament")
    async with open_session(options) as session:
        live = await session.client.tournament(target.id, top=0)
        if not live.member:
            return say("You aren't a member.")
        await live.leave()
        say(f"You have left. {live.barred or ''}".strip())


@command(tournament_group)
@paging_options("tournaments")
@json_option
async def list_tournament(options: Options, offset: int, limit: int, json: bool) -> None:
    """List your tournaments, each with the round that is waiting for you."""
    async with open_session(options) as session:
        client, you = session.client, session.client.player
        found = await client.tournaments_of(you.id, offset=offset, limit=limit + 1) if you else []
        for played in found[:limit]:
            link = session.link("tournament", played.tournament.id)
            if json:
                say_json(played)
            else:
                say(tournament_lines.list_line(played, link))
        create = "kibitz tournament create TITLE"
        lines.show_list_end(found, offset, limit, "tournament", create, warn if json else say)


@command(tournament_group)
@click.argument("tournament")
@paging_options("places")
@csv_option
@json_option
async def table_tournament(
    options: Options, tournament: str, offset: int, limit: int, csv: bool, json: bool
) -> None:
    """Show the rounds, and everybody's points in each."""
    if csv and json:
        raise click.UsageError("Choose --csv or --json.")
    target = options.locate(tournament, "tournament")
    await show_standings(options, target.id, offset, limit, csv=csv, json=json)
