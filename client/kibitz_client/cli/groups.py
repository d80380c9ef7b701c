"""The groups that commands are added to, and the lobby, which `kibitz` alone opens."""

import click

from kibitz_protocol.notation import count

from ..shared import words
from . import lines
from .notice_lines import mention_unread
from .options import Options, command, command_options, run
from .output import say
from .screen import fill_screen
from .session import Session, open_session


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kibitz")
@command_options
@click.pass_context
def kibitz(context: click.Context) -> None:
    """Play, watch and race solitaire. With no command, open the lobby."""
    if context.invoked_subcommand is None:
        run(lobby(context.ensure_object(Options)))


@kibitz.group("race")
@command_options
def race_group() -> None:
    """Host, join and watch live races."""


@kibitz.group("tournament")
@command_options
def tournament_group() -> None:
    """Host and join tournaments: rounds for points, from one link.

    Give the link to `kibitz play` to play the rounds, or to `kibitz watch` to follow them.
    """


async def lobby(options: Options) -> None:
    async with open_session(options) as session:
        if options.full_screen:
            await fill_screen(session, None)
        else:
            await _list_lobby(session)


@command(kibitz)
async def games(options: Options) -> None:
    """List the live games and races."""
    async with open_session(options) as session:
        await _list_lobby(session)


async def _list_lobby(session: Session) -> None:
    listing = await session.client.lobby()
    if not listing.games:
        say("Nobody is playing. Start a game with: kibitz play")
    for game in listing.games:
        counts = f"{game.home} home, {count(game.moves, 'move')}, {game.watchers} watching"
        featured = ", featured" if game.id == listing.featured else ""
        link = session.link("game", game.id)
        say(f"{link}  {game.variant}, {counts}{featured}: {words.name_of(game.player)}")
    for race in listing.races:
        lines.list_race(race, session.link("race", race.id))
    await mention_unread(session)
