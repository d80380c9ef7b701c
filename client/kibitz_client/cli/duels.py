"""Commands about duels: duel and ratings."""

import asyncio
from typing import Any

import click

from kibitz_protocol.notation import count

from ..duels import decided
from ..race import LiveRace
from ..seek import DEFAULT_WAIT_MS
from ..shared import duel_words, words
from ..shared.notices import read_result_of
from ..shared.subjects import Seeking
from . import lines
from .duel_lines import show_duel
from .groups import kibitz
from .keyboard import interactive, read_line
from .notice_lines import mention_unread
from .options import Options, command, paging_options, wait_option
from .output import say, warn
from .race_entry import join_and_play, seek_duel
from .screen import fill_screen
from .session import Session, open_session


@command(kibitz)
@click.argument("variant", default="klondike")
@wait_option
@click.option("--house", is_flag=True, help="Race the house bot instead, unrated.")
@click.option(
    "--pace",
    type=click.Choice(duel_words.PACES),
    help="The house bot's pace. Implies --house. Default: fair.",
)
async def duel(
    options: Options, variant: str, wait_ms: int | None, house: bool, pace: str | None
) -> None:
    """Race one rival now, for a rating.

    You race somebody who is looking too. If nobody comes, you race a game that somebody played
    earlier, or else go first, and a notice tells you how it went.
    """
    if (house or pace) and wait_ms is not None:
        raise click.UsageError("The house bot is always there, so it takes no --wait.")
    async with open_session(options) as session:
        known = await session.variant(variant.strip().lower())
        await session.named_player()
        wait_ms = DEFAULT_WAIT_MS if wait_ms is None else wait_ms
        first = Seeking(known.id, wait_ms, pace or ("fair" if house else None))
        if options.full_screen:
            return await fill_screen(session, first)
        seeking: Seeking | None = first
        while seeking:
            live = await seek_duel(session, seeking)
            await join_and_play(session, live)
            if not (live.you and live.you.outcome):  # They quit, or the input has ended.
                return
            seeking = await _what_next(session, live, seeking)
            await live.close()
        await mention_unread(session)


async def _what_next(session: Session, live: LiveRace, last: Seeking) -> Seeking | None:
    """Offer another duel, and the house bot if nobody was there. A pipe is told the commands."""
    again, alone = last.like(live.state), live.rival is None
    if not interactive():
        where = f"{again.variant} --server {session.client.server}"
        warn(f"Race again: kibitz duel {where}" + f" --pace {again.pace}" * bool(again.pace))
        if alone:
            warn(f"Race the house bot, unrated: kibitz duel {where} --house")
        return None
    choices = "again (a) to race again, " + "bot (b) for the house bot, unrated, " * alone
    while True:
        match (await _answer(session, live, f"Type {choices}or quit (q).")).strip().lower():
            case "a" | "again":
                return again
            case "b" | "bot":
                return again._replace(pace="fair")
            case "q" | "quit" | "exit":
                return None


async def _answer(session: Session, live: LiveRace, question: str) -> str:
    """A result that comes while the question is open is shown, and the question asked again."""
    say(question)
    line = read_line()
    if not decided(live.state):
        result = asyncio.ensure_future(live.result())
        either: list[asyncio.Future[Any]] = [line, result]
        try:
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        finally:
            result.cancel()
        if result.done():
            result.result()
            await show_duel(session, live)
            await read_result_of(session.client, live.id)
            say(question)
    return await asyncio.shield(line) or "quit"


@command(kibitz)
@click.argument("variant", default="klondike")
@click.option("--bots", is_flag=True, help="Show the bots' table instead.")
@paging_options("places")
async def ratings(options: Options, variant: str, bots: bool, offset: int, limit: int) -> None:
    """Show a variant's table of ratings, which leaves out provisional ones."""
    async with open_session(options) as session:
        known = await session.variant(variant.strip().lower())
        page = await session.client.ratings(known.id, offset=offset, limit=limit, bots=bots)
        if not page.total:
            say(f"No {'bot' if bots else 'player'} has a settled rating at {known.name} yet.")
        for row in page.standings:
            you = " (you)" * bool(page.you and page.you.player.id == row.player.id)
            name = words.name_of(row.player)
            say(f"{row.rank}. {name}: {row.rating} after {count(row.duels, 'duel')}{you}")
        lines.show_page_end(offset + len(page.standings), page.total)
        if page.your_rating:
            place = f", number {page.you.rank}" if page.you else ""
            say(f"Your rating: {duel_words.rating_summary(page.your_rating)}{place}.")
