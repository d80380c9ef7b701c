"""The tables of a week and of a month of dailies, as the HTTP routes give them."""

from dataclasses import dataclass

from .objects import Player


@dataclass(kw_only=True)
class PeriodStanding:
    """`days` has the points from each day of the period, or null. `points` adds the best."""

    rank: int
    player: Player
    points: int
    days: list[int | None]


@dataclass(kw_only=True)
class PeriodPage:
    """One page of the table of a `week` or a `month`, from the date `first` to the date `last`.

    Each player's best `counted` days are added up. `scored` has the dates whose points are in, and
    `you` needs a token.
    """

    variant: str
    period: str
    first: str
    last: str
    counted: int
    scored: list[str]
    standings: list[PeriodStanding]
    total: int
    you: PeriodStanding | None
