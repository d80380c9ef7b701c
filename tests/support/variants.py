"""Every registered variant's rules, and its solver and adviser as functions of those."""

from kibitz_games.catalogue import EXPERTS

VARIANTS = {name: expert.rules for name, expert in EXPERTS.items()}


def solve(rules, position, seconds):
    return EXPERTS[rules.variant.id].solve(position, seconds)


def prove(rules, deal):
    return EXPERTS[rules.variant.id].prove(deal)


def advise(rules, start, line):
    return EXPERTS[rules.variant.id].advise(start, line)
