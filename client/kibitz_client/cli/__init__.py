"""The `kibitz` command."""

import click

from . import bot, games, hosting, identity, output, races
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

for _command in (
    games.play,
    games.variants,
    games.watch,
    games.games,
    games.replay,
    games.export,
    races.daily,
    race,
    races.standings,
    bot.bot,
    identity.login,
    identity.whoami,
):
    kibitz.add_command(_command)


def main() -> None:
    output.survive_any_locale()
    kibitz(prog_name="kibitz")
