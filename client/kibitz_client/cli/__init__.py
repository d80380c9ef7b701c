"""The `kibitz` command."""

import click

from . import bot, games, identity, output, races
from .options import Options, command_options, run


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kibitz")
@command_options
@click.pass_context
def kibitz(context: click.Context) -> None:
    """Play, watch and race solitaire. With no command, open the lobby."""
    if context.invoked_subcommand is None:
        run(games.lobby(context.ensure_object(Options)))


for _command in (
    games.play,
    games.watch,
    games.games,
    games.replay,
    games.export,
    races.daily,
    races.race,
    races.standings,
    bot.bot,
    identity.login,
    identity.whoami,
):
    kibitz.add_command(_command)


def main() -> None:
    output.survive_any_locale()
    kibitz(prog_name="kibitz")
