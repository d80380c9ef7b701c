"""How much there is of everything."""

from typing import NamedTuple


class Size(NamedTuple):
    """Counts for the whole period. Games outside any race make up the rest of `games`.

    `featured` and `others` are the entrants of each Klondike daily, and of each other one. The
    counts that begin with `own` are the veteran's share.
    """

    days: int
    players: int
    games: int
    featured: int
    others: int
    duels: int
    house: int
    live: int
    tournaments: int
    rounds: int
    open_runs: int
    follows: int
    cases: int
    own_games: int
    own_duels: int
    own_house: int
    own_live: int
    own_tournaments: int
    own_followers: int


YEAR = Size(
    days=365,
    players=50_000,
    games=1_000_000,
    featured=450,
    others=70,
    duels=100_000,
    house=10_000,
    live=15_000,
    tournaments=500,
    rounds=4,
    open_runs=2000,
    follows=150_000,
    cases=3000,
    own_games=20_000,
    own_duels=4000,
    own_house=200,
    own_live=600,
    own_tournaments=60,
    own_followers=3000,
)
NEW = Size(
    days=8,
    players=160,
    games=2600,
    featured=105,
    others=2,
    duels=400,
    house=2,
    live=40,
    tournaments=24,
    rounds=1,
    open_runs=40,
    follows=50,
    cases=80,
    own_games=200,
    own_duels=40,
    own_house=1,
    own_live=30,
    own_tournaments=24,
    own_followers=3,
)
"""Just enough to fill a page of every list, and to have some of each thing that nobody has read."""
PAGE = 20
