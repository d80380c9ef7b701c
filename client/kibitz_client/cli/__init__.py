"""The `kibitz` command. Importing a module of commands adds them to their group."""

import gc

from . import (  # noqa: F401
    bot,
    duels,
    games,
    host_race,
    host_tournament,
    identity,
    login,
    notices,
    races,
    records,
    tournaments,
)
from .groups import kibitz
from .output import survive_any_locale


def main() -> None:
    gc.freeze()  # No collection need visit the modules, not even those at exit.
    survive_any_locale()
    kibitz(prog_name="kibitz")
