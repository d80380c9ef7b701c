"""What FreeCell's odds are reckoned from."""

from collections.abc import Sequence

from ..shared.odds import Signs
from ..shared.rules import Position
from .model import state_of
from .solver import burden


def signs(position: Position, legal: Sequence[str]) -> Signs:
    columns, cells, wanted = state_of(position)
    return {
        "burden": sum([burden(column, wanted) for column in columns]),
        "cells": len(cells),
        "cells_full": len(cells) == 4,
        "columns": len(columns),
        "home": position.home,
        "choices": len(legal) ** 0.5,
        "few_choices": len(legal) < 3,
    }
