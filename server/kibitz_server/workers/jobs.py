"""What a worker does, from arguments that have been through JSON."""

from collections.abc import Callable
from typing import Any

from .. import solver
from ..rules import VARIANTS, Rules
from ..rules.base import Position
from ..rules.cards import Pile


def _advise(rules: Rules, start: list[Any], line: list[str]) -> str | None:
    piles = {name: Pile(tuple(down), tuple(up)) for name, (down, up) in start[0].items()}
    return solver.advise(rules, Position(piles, *start[1:]), line)


def _prove(rules: Rules, deal: list[str]) -> list[str] | None:
    return solver.prove(rules, tuple(deal))


_JOBS: dict[str, Callable[..., Any]] = {"advise": _advise, "prove": _prove}


def run(job: str, variant: str, *arguments: Any) -> Any:
    return _JOBS[job](VARIANTS[variant], *arguments)
