"""The `kibitz` command."""

import click

from . import (
    bot,
    devices,
    games,
    hosting,
    identity,
    login,
    organising,
    output,
    races,
    records,
    tournaments,
)
from .options import Options, command_options, run


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kibitz")
@command_options
@click.pass_context
def kibitz(context: click.Context) -> None:
    """Play, watch and race solitaire. With no command, open the lobby."""
    if context.invoked_subcommand is None:
        run(games.lobby(context.ensure_object(Options)))


@click.group()
@command_options
def race() -> None:
    """Host, join and watch live races."""


for _command in (
    hosting.create_race,
    hosting.start_race,
    hosting.cancel_race,
    hosting.lock_race,
    hosting.unlock_race,
    hosting.remove_race,
    hosting.end_race,
    hosting.rematch_race,
    races.join_race,
    races.watch_race,
    races.list_race,
):
    race.add_command(_command)


@click.group()
@command_options
def tournament() -> None:
    """Host and join tournaments: rounds for points, from one link.

    Give the link to `kibitz play` to play the rounds, or to `kibitz watch` to follow them.
    """


for _command in (
    organising.create_tournament,
    organising.round_tournament,
    organising.start_tournament,
    organising.lock_tournament,
    organising.unlock_tournament,
    organising.remove_tournament,
    organising.end_tournament,
    tournaments.join_tournament,
    tournaments.leave_tournament,
    tournaments.list_tournament,
    tournaments.table_tournament,
):
    tournament.add_command(_command)

for _command in (
    games.play,
    games.variants,
    games.watch,
    games.games,
    records.replay,
    records.review,
    records.export,
    races.daily,
    race,
    tournament,
    races.standings,
    bot.bot,
    login.login,
    devices.pair,
    devices.devices,
    devices.key,
    identity.whoami,
    identity.preferences,
):
    kibitz.add_command(_command)


def main() -> None:
    output.survive_any_locale()
    kibitz(prog_name="kibitz")
