"""What Lockout's odds are reckoned from."""

from collections.abc import Sequence

from ..shared.cards import RANK
from ..shared.odds import Signs
from ..shared.rules import Position
from .rules import LOCKOUT, PENALTY, ROW, TABLEAU
from .value import unseen_cards, value


def signs(position: Position, legal: Sequence[str]) -> Signs:
    piles = position.piles
    worth, stock = value(position, unseen_cards(position)), len(piles["stock"].down)
    down = sum([len(piles[name].down) for name in TABLEAU])
    buried = sum([len(piles[name].down) for name in PENALTY])
    loose = sum([RANK[up[0]] > 1 for name in ROW if (up := piles[name].up)])
    late, left = not stock, stock / 38
    return {
        "worth": worth,
        "worth_early": worth * left,
        "worth_late": worth * late,
        "stock": stock,
        "stock_squared": stock * left,
        "late": late,
        "down": down,
        "down_early": down * left,
        "buried": buried,
        "buried_root": buried**0.5,
        "buried_late": buried * late,
        "loose": loose,
        "grouped": sum([len(piles[name].up) for name in LOCKOUT]),
        "home": position.home,
        "in_hand": len(piles["waste"].up),
        "turned": position.extra.turned,
        "choices": len(legal) ** 0.5,
        "choices_late": len(legal) ** 0.5 * late,
    }
