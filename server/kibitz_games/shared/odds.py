"""A logistic model of the chance that following hints wins. `tests/bench/odds.py` fits it."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from math import exp

Signs = Mapping[str, float]
"""What a player can count on the table, by name."""
FILE = "odds.json"


@cache
def weights(package: str, variant: str) -> Signs:
    """Each sign's weight, and the `constant`, from the file in the game's folder."""
    found: Signs = json.loads(files(package).joinpath(FILE).read_text())[variant]
    return found


def chance(signs: Signs, weights: Signs) -> float:
    total = weights["constant"] + sum([weights[name] * value for name, value in signs.items()])
    return 1 / (1 + exp(min(50, -total)))
