"""Every registered variant's rules, and its solver and adviser as functions of those."""

from kibitz_games.catalogue import EXPERTS

VARIANTS = {name: expert.rules for name, expert in EXPERTS.items()}
AMPLE = 600
"""Seconds for a search that must finish. A test would time out first, so speed decides nothing."""


def solve(rules, position, seconds=AMPLE):
    return EXPERTS[rules.variant.id].solve(position, seconds)


def prove(rules, deal):
    return EXPERTS[rules.variant.id].prove(deal)


def advise(rules, start, line):
    return EXPERTS[rules.variant.id].advise(start, line)
