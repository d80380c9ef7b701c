"""What Spider's odds are reckoned from."""

from collections.abc import Sequence

from ..shared.odds import Signs
from ..shared.rules import Position
from .adviser import COST
from .model import columns_of, run_length
from .rules import TABLEAU


def signs(position: Position, legal: Sequence[str]) -> Signs:
    columns, piles = columns_of(position), position.piles
    depths = [len(piles[name].down) for name in TABLEAU]
    cost, draws = sum(map(COST, columns)) / 100, len(piles["stock"].down) // len(TABLEAU)
    down, last = sum(depths), not draws
    return {
        "cost": cost,
        "cost_early": cost * draws,
        "cost_last": cost * last,
        "draws": draws,
        "draws_squared": draws * draws,
        "last": last,
        "down": down,
        "down_early": down * draws,
        "down_root": down**0.5,
        "uncovered": depths.count(0),
        "spaces": columns.count(b"") ** 0.5,
        "spaces_last": columns.count(b"") ** 0.5 * last,
        "in_runs": sum(map(run_length, columns)),
        "home": position.home,
        "choices": len(legal) ** 0.5,
        "choices_last": len(legal) ** 0.5 * last,
    }
