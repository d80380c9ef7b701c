"""Whether other people's races, games and hints make one's own requests dearer."""

from . import hints, lobby


def neighbours(runs):
    """The lobby, `hello` and hints at ten times the usual size, and beside a flooder."""
    lobby.among_races(runs)
    lobby.among_games(runs)
    lobby.flooded(runs)
    hints.in_a_long_game(runs)
    hints.beside_a_bot(runs)
