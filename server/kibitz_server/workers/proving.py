"""The prover's job, which imports nothing of the server's, to keep its process small."""

from kibitz_games.catalogue import EXPERTS
from kibitz_games.shared.cards import Cards
from kibitz_games.shared.play import wins


def proved_line(variant: str, deal: Cards) -> list[str] | None:
    """A win, if one is soon found. It is checked here, so "winnable" rests on the rules alone."""
    expert = EXPERTS[variant]
    line = expert.prove(deal)
    if line and not wins(expert.rules, expert.rules.deal(deal), line):
        raise AssertionError("The solver's line doesn't win.")
    return line
