"""Ratings, as the HTTP routes give them."""

from dataclasses import dataclass

from .objects import Player

OPPONENTS_NEEDED = 5
"""A rating is provisional until it is settled, and rests on this many different opponents."""


@dataclass(kw_only=True)
class Rating:
    """A player's rating in one variant. `opponents` counts different ones, up to five."""

    rating: int
    provisional: bool
    duels: int
    opponents: int


@dataclass(kw_only=True)
class RatingStanding:
    """One line of a variant's table. Players with equal ratings share a `rank`."""

    rank: int
    player: Player
    rating: int
    duels: int


@dataclass(kw_only=True)
class RatingPage:
    """One page of a variant's table, which leaves out provisional ratings.

    With a token, `you` is your line if you have one, and `your_rating` is your rating even if it
    is provisional.
    """

    standings: list[RatingStanding]
    total: int
    you: RatingStanding | None
    your_rating: Rating | None


@dataclass(kw_only=True)
class RatedDuel:
    """A duel that moved a rating by `change`, to `rating`."""

    race: str
    at: int
    rival: Player
    rating: int
    change: int


@dataclass(kw_only=True)
class RatingHistory:
    """A player's rated duels in one variant, the latest first."""

    duels: list[RatedDuel]
